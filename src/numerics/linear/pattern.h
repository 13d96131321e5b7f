/* pattern.h: where a square matrix may be nonzero, and which columns can be found at once. */
#ifndef MINIMO_NUMERICS_LINEAR_PATTERN_H
#define MINIMO_NUMERICS_LINEAR_PATTERN_H

#include "base/vec.h"

#include <stdbool.h>

/* Where a matrix may be nonzero: column j has the rows from starts[j] to before starts[j + 1], in
 * rising order. `starts` is NULL where the matrix is to be taken as full. */
typedef struct {
    const uint32_t *starts;
    const uint32_t *rows;
} Sparsity;

/* A Sparsity that is always spelt out. Column j has the entries from starts[j] to starts[j + 1]. */
typedef struct {
    uint32_t size;
    const uint32_t *starts;
    const uint32_t *rows;
} SparsityPattern;

SparsityPattern pattern_of(Arena *arena, uint32_t size, Sparsity sparsity);
SparsityPattern pattern_with_diagonal(Arena *arena, SparsityPattern pattern);

static inline uint32_t pattern_entries(SparsityPattern pattern)
{
    return pattern.starts[pattern.size];
}

/* Columns that share no row, so that one evaluation yields them all (Curtis, Powell and Reid). */
typedef IndexList Colour;
typedef VEC(Colour) Colouring;

Colouring pattern_colour(Arena *arena, SparsityPattern pattern);

#endif
