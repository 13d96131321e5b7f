/* pattern.h: where a square matrix may be nonzero, and which columns can be found at once. */
#ifndef MINIMO_RUNTIME_ALGEBRA_PATTERN_H
#define MINIMO_RUNTIME_ALGEBRA_PATTERN_H

#include "dae/plan.h"

/* A Sparsity that is always spelt out. Column j has the entries from starts[j] to starts[j + 1]. */
typedef struct {
    uint32_t size;
    const uint32_t *starts;
    const uint32_t *rows;
} Pattern;

Pattern pattern_of(Arena *arena, uint32_t size, Sparsity sparsity);
Pattern pattern_with_diagonal(Arena *arena, Pattern pattern);

static inline uint32_t pattern_entries(Pattern pattern)
{
    return pattern.starts[pattern.size];
}

/* Columns that share no row, so that one evaluation yields them all (Curtis, Powell and Reid). */
typedef IndexList Colour;
typedef VEC(Colour) Colouring;

Colouring pattern_colour(Arena *arena, Pattern pattern);

#endif
