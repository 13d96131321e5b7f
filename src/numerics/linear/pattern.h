/* pattern.h: the sparsity pattern of a square matrix, and the colouring of its columns. */
#ifndef MINIMO_NUMERICS_LINEAR_PATTERN_H
#define MINIMO_NUMERICS_LINEAR_PATTERN_H

#include "base/vec.h"

#include <stdbool.h>

/* The positions at which a matrix may be nonzero, in compressed sparse column form. Column j has
 * the entries from starts[j] to starts[j + 1] - 1, and `rows` gives the row of each, in
 * increasing order. If `starts` is NULL, the matrix is taken to be dense. */
typedef struct {
    const uint32_t *starts;
    const uint32_t *rows;
} Sparsity;

/* A Sparsity together with its size, whose arrays are present even for a dense matrix. */
typedef struct {
    uint32_t size;
    const uint32_t *starts;
    const uint32_t *rows;
} SparsityPattern;

/* The result shares the arrays of `sparsity`, if that has any. */
SparsityPattern pattern_of(Arena *arena, uint32_t size, Sparsity sparsity);

/* Returns a copy of the pattern that includes every diagonal entry. */
SparsityPattern pattern_with_diagonal(Arena *arena, SparsityPattern pattern);

static inline uint32_t pattern_entries(SparsityPattern pattern)
{
    return pattern.starts[pattern.size];
}

/* Returns the index of the entry at this place, or NO_INDEX if there is none. */
uint32_t pattern_entry_at(SparsityPattern pattern, uint32_t row, uint32_t column);

/* Goes through the indices of the entries of one column. */
#define PATTERN_EACH(entry, pattern, column) \
    for (uint32_t entry = (pattern).starts[column]; entry < (pattern).starts[(column) + 1]; entry++)

/* A row with so many entries is worth a treatment of its own. It costs a colour for each. */
enum {
    LONG_ROW = 16
};

/* A colour is a set of columns of which no two have an entry in the same row. One directional
 * derivative therefore yields all these columns of a Jacobian. */
typedef IndexList Colour;
typedef VEC(Colour) Colouring;

/* Partitions the columns into colours. Their number is small, but not always the least possible. */
Colouring pattern_colour(Arena *arena, SparsityPattern pattern);

#endif
