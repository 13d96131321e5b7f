/* Copies, compares, sorts and searches lists of indices. */
#include "base/indices.h"

#include <stdlib.h>
#include <string.h>

IndexList indices_copy(Arena *arena, IndexList indices)
{
    return (IndexList){ARENA_COPY(arena, uint32_t, indices.items, indices.count), indices.count,
                       indices.count};
}

bool indices_equal(IndexList a, IndexList b)
{
    return a.count == b.count &&
           (a.count == 0 || memcmp(a.items, b.items, a.count * sizeof *a.items) == 0);
}

void indices_extend(Arena *arena, IndexList *indices, uint32_t count, uint32_t index)
{
    VEC_RESERVE(arena, *indices, count);
    while (indices->count < count)
        indices->items[indices->count++] = index;
}

static int compare_indices(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

void indices_sort(IndexList indices)
{
    if (indices.count > 1)
        qsort(indices.items, indices.count, sizeof *indices.items, compare_indices);
}

bool indices_contain(IndexList sorted, uint32_t index)
{
    return sorted.count > 0 &&
           bsearch(&index, sorted.items, sorted.count, sizeof index, compare_indices);
}
