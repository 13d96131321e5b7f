/* Gets a pool's blocks from malloc, and frees them with the arena that owns the pool. */
#include "codegen/machine/pool.h"

#include <stdlib.h>

/* If malloc fails for less than a megabyte, the process is out of memory, and the model's arrays
 * are not the cause. */
enum {
    LARGE_LOG2 = 17
};

static void release(Cleanup *cleanup)
{
    PoolBlock *block = ((CellPool *)cleanup)->newest;
    while (block) {
        PoolBlock *older = block->older;
        free(block);
        block = older;
    }
}

void pool_init(CellPool *pool, Arena *owner)
{
    *pool = (CellPool){.cleanup.release = release, .owner = owner};
    arena_on_free(owner, &pool->cleanup);
}

bool pool_grow(CellPool *pool, size_t size_log2)
{
    assert(size_log2 <= POOL_LIMIT_LOG2);
    size_t count = (size_t)1 << size_log2;
    if (pool->total + count > POOL_LIMIT)
        return false;
    PoolBlock *block = malloc(sizeof *block + count * sizeof(VmCell));
    if (!block && size_log2 < LARGE_LOG2)
        arena_exhausted(pool->owner);
    if (!block)
        return false;
    *block = (PoolBlock){.older = pool->newest, .size_log2 = size_log2};
    pool->newest = block;
    pool->total += count;
    pool_return(pool, block->cells);
    return true;
}
