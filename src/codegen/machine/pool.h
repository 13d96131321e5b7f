/* pool.h: a machine's memory for frames and arrays. The size of a block is a power of two, and each
 * size has a free list. A machine therefore stops calling malloc once it has run its program a few
 * times, and less than half of a large block is wasted. */
#ifndef MINIMO_CODEGEN_MACHINE_POOL_H
#define MINIMO_CODEGEN_MACHINE_POOL_H

#include "base/limit.h"
#include "codegen/bytecode.h"

/* The most cells that a pool may hold. */
enum {
    POOL_LIMIT_LOG2 = 28,
    POOL_LIMIT = 1 << POOL_LIMIT_LOG2
};
_Static_assert(POOL_LIMIT * sizeof(VmCell) >> 30 == LIMIT_ARRAY_GIGABYTES, "the stated limit");

typedef struct PoolBlock {
    struct PoolBlock *older; /* links all blocks, so that they can be freed in the end */
    struct PoolBlock *next_free;
    size_t size_log2;
    VmCell cells[];
} PoolBlock;

typedef struct {
    Cleanup cleanup;
    Arena *owner;
    PoolBlock *newest;
    PoolBlock *free_lists[POOL_LIMIT_LOG2 + 1];
    size_t total; /* the cells in all blocks */
} CellPool;

void pool_init(CellPool *pool, Arena *owner);

/* Adds a block of 2^size_log2 cells to its free list. Returns false if memory has run out. */
bool pool_grow(CellPool *pool, size_t size_log2);

static inline PoolBlock *pool_block_of(VmCell *cells)
{
    return (PoolBlock *)((char *)cells - offsetof(PoolBlock, cells));
}

static inline size_t pool_capacity(VmCell *cells)
{
    return cells ? (size_t)1 << pool_block_of(cells)->size_log2 : 0;
}

/* Returns the base-2 logarithm of the size of the block for `count` cells. The smallest block has
 * 8. */
static inline size_t pool_size_log2(size_t count)
{
    return count <= 8 ? 3 : 64 - (size_t)__builtin_clzll(count - 1);
}

/* Returns uninitialised cells, or NULL if memory has run out. `count` must not exceed
 * POOL_LIMIT. */
static inline VmCell *pool_take(CellPool *pool, size_t count)
{
    size_t size_log2 = pool_size_log2(count);
    if (!pool->free_lists[size_log2] && !pool_grow(pool, size_log2))
        return NULL;
    PoolBlock *block = pool->free_lists[size_log2];
    pool->free_lists[size_log2] = block->next_free;
    return block->cells;
}

static inline void pool_return(CellPool *pool, VmCell *cells)
{
    if (!cells)
        return;
    PoolBlock *block = pool_block_of(cells);
    block->next_free = pool->free_lists[block->size_log2];
    pool->free_lists[block->size_log2] = block;
}

#endif
