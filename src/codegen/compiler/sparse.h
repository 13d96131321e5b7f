/* sparse.h: arrays of numbers that are zero almost everywhere. One function mentions few of a
 * store's ids, but mostly neighbours, and so finds them in the cache where a hash map would not. */
#ifndef MINIMO_CODEGEN_COMPILER_SPARSE_H
#define MINIMO_CODEGEN_COMPILER_SPARSE_H

#include "base/map.h"

enum {
    SPARSE_PAGE = 32
};

/* A zeroed one is all zeros. */
typedef struct {
    Map pages; /* where each begins in `numbers` */
    IndexList numbers;
} Sparse;

static inline uint32_t sparse_get(const Sparse *sparse, uint32_t at)
{
    uint32_t page = map_get(&sparse->pages, at / SPARSE_PAGE);
    return page == NO_INDEX ? 0 : sparse->numbers.items[page + at % SPARSE_PAGE];
}

/* Valid until the next call. */
static inline uint32_t *sparse_at(Arena *arena, Sparse *sparse, uint32_t at)
{
    uint32_t page = map_get(&sparse->pages, at / SPARSE_PAGE);
    if (page == NO_INDEX) {
        page = sparse->numbers.count;
        map_put(arena, &sparse->pages, at / SPARSE_PAGE, page);
        for (unsigned i = 0; i < SPARSE_PAGE; i++)
            VEC_PUSH(arena, sparse->numbers, 0);
    }
    return &sparse->numbers.items[page + at % SPARSE_PAGE];
}

#endif
