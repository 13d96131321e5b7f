/* dense.h: the LU factorisation of a small dense matrix, which may be singular. */
#ifndef MINIMO_NUMERICS_LINEAR_DENSE_H
#define MINIMO_NUMERICS_LINEAR_DENSE_H

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    uint32_t size;
    uint32_t rank;   /* the number of pivots that the latest factorisation found */
    double *entries; /* by columns: first the matrix, later its factors with the pivots inverted */
    uint32_t *row_swaps, *column_swaps; /* what step k exchanged row k and column k with */
} DenseLu;

DenseLu dense_new(Arena *arena, uint32_t size);

static inline double *dense_column(const DenseLu *dense, uint32_t column)
{
    return dense->entries + (size_t)column * dense->size;
}

/* Factors the matrix in place with partial pivoting. Returns the magnitude of the smallest
 * pivot, or 0 if the matrix is singular, in which case the factors must not be used. */
double dense_factor(DenseLu *dense);

/* Factors the matrix in place with complete pivoting, and stops when no remaining entry is
 * larger than `negligible`. Afterwards `rank` is the numerical rank. */
void dense_factor_rank_deficient(DenseLu *dense, double negligible);

/* The sign of the determinant, after dense_factor has succeeded. */
int dense_determinant_sign(const DenseLu *dense);

/* Overwrites the right-hand side with the solution, in which the unknowns that got no pivot are
 * 0. Returns the largest residual of the equations that got no pivot, which is 0 if the system
 * is consistent. */
double dense_solve(const DenseLu *dense, double *vector);

#endif
