/* indices.h: operations on whole lists of indices. */
#ifndef MINIMO_BASE_INDICES_H
#define MINIMO_BASE_INDICES_H

#include "base/vec.h"

#include <stdbool.h>

/* Returns a list whose only item is `*index`. The list points to that index, and must not grow. */
static inline IndexList indices_of_one(uint32_t *index)
{
    return (IndexList){index, 1, 1};
}

IndexList indices_copy(Arena *arena, IndexList indices);
bool indices_equal(IndexList a, IndexList b);

/* Appends copies of `index` until the list has at least `count` items. */
void indices_extend(Arena *arena, IndexList *indices, uint32_t count, uint32_t index);

/* Sorts the list into ascending order. */
void indices_sort(IndexList indices);

/* Finds out by binary search whether a sorted list contains `index`. */
bool indices_contain(IndexList sorted, uint32_t index);

#endif
