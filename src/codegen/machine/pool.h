/* pool.h: a machine's memory, for frames and arrays. Blocks come in powers of two and are kept for
 * the next use, so a warm machine never calls malloc, and a growing array wastes a bounded share.
 */
#ifndef MINIMO_CODEGEN_MACHINE_POOL_H
#define MINIMO_CODEGEN_MACHINE_POOL_H

#include "base/limit.h"
#include "codegen/bytecode.h"

/* In cells. */
enum {
    POOL_LIMIT_LOG2 = 28,
    POOL_LIMIT = 1 << POOL_LIMIT_LOG2
};
_Static_assert(POOL_LIMIT * sizeof(Cell) >> 30 == LIMIT_ARRAY_GIGABYTES, "the stated limit");

typedef struct Block {
    struct Block *older; /* every block, to free them in the end */
    struct Block *next_spare;
    size_t size_log2;
    Cell cells[];
} Block;

typedef struct {
    Cleanup cleanup;
    Arena *owner;
    Block *newest;
    Block *spares[POOL_LIMIT_LOG2 + 1];
    size_t total; /* cells */
} Pool;

void pool_init(Pool *pool, Arena *owner);

/* Adds a spare block of that size, unless memory has run out. */
bool pool_grow(Pool *pool, size_t size_log2);

static inline Block *pool_block_of(Cell *cells)
{
    return (Block *)((char *)cells - offsetof(Block, cells));
}

static inline size_t pool_capacity(Cell *cells)
{
    return cells ? (size_t)1 << pool_block_of(cells)->size_log2 : 0;
}

/* Of the block that holds this many cells. */
static inline size_t pool_size_log2(size_t count)
{
    return count <= 8 ? 3 : 64 - (size_t)__builtin_clzll(count - 1);
}

/* Uninitialised; NULL when memory has run out. `count` is at most POOL_LIMIT. */
static inline Cell *pool_take(Pool *pool, size_t count)
{
    size_t size_log2 = pool_size_log2(count);
    if (!pool->spares[size_log2] && !pool_grow(pool, size_log2))
        return NULL;
    Block *block = pool->spares[size_log2];
    pool->spares[size_log2] = block->next_spare;
    return block->cells;
}

static inline void pool_return(Pool *pool, Cell *cells)
{
    if (!cells)
        return;
    Block *block = pool_block_of(cells);
    block->next_spare = pool->spares[block->size_log2];
    pool->spares[block->size_log2] = block;
}

#endif
