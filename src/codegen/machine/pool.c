#include "codegen/machine/pool.h"

#include <stdlib.h>

/* Where a smaller block cannot be had, the model's arrays are not to blame. */
enum {
    LARGE_LOG2 = 17
};

static void release(Cleanup *cleanup)
{
    Block *block = ((Pool *)cleanup)->newest;
    while (block) {
        Block *older = block->older;
        free(block);
        block = older;
    }
}

void pool_init(Pool *pool, Arena *owner)
{
    *pool = (Pool){.cleanup.release = release, .owner = owner};
    arena_on_free(owner, &pool->cleanup);
}

bool pool_grow(Pool *pool, size_t size_log2)
{
    size_t count = (size_t)1 << size_log2;
    if (pool->total + count > POOL_LIMIT)
        return false;
    Block *block = malloc(sizeof *block + count * sizeof(Cell));
    if (!block && size_log2 < LARGE_LOG2)
        arena_exhausted(pool->owner);
    if (!block)
        return false;
    *block = (Block){.older = pool->newest, .size_log2 = size_log2};
    pool->newest = block;
    pool->total += count;
    pool_return(pool, block->cells);
    return true;
}
