/* dense.h: LU factors of a small full matrix. */
#ifndef MINIMO_NUMERICS_LINEAR_DENSE_H
#define MINIMO_NUMERICS_LINEAR_DENSE_H

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    uint32_t size;
    uint32_t rank;
    double *entries; /* by columns: the matrix, then its factors, with the pivots inverted */
    uint32_t *row_swaps, *column_swaps;
} DenseLu;

DenseLu dense_new(Arena *arena, uint32_t size);

static inline double *dense_column(const DenseLu *dense, uint32_t column)
{
    return dense->entries + (size_t)column * dense->size;
}

/* With partial pivoting. Returns the magnitude of the smallest pivot: 0 if there are no factors. */
double dense_factor(DenseLu *dense);

/* With complete pivoting, until all that is left is `negligible`: this sets `rank`. */
void dense_factor_deficient(DenseLu *dense, double negligible);

/* Turns the right-hand side into the solution, in which the unknowns beyond the rank are 0. Returns
 * by how much the equations beyond the rank are missed. */
double dense_solve(const DenseLu *dense, double *vector);

#endif
