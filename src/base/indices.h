/* indices.h: lists of indices as values. */
#ifndef MINIMO_BASE_INDICES_H
#define MINIMO_BASE_INDICES_H

#include "base/vec.h"

#include <stdbool.h>

/* A list that borrows this one index, and must not grow. */
static inline IndexList indices_of_one(uint32_t *index)
{
    return (IndexList){index, 1, 1};
}

IndexList indices_copy(Arena *arena, IndexList indices);
bool indices_equal(IndexList a, IndexList b);

/* Appends `index` until the list has at least `count`. */
void indices_extend(Arena *arena, IndexList *indices, uint32_t count, uint32_t index);

/* Into rising order, which indices_hold expects. */
void indices_sort(IndexList indices);
bool indices_hold(IndexList sorted, uint32_t index);

#endif
