/* matrix.h: a square matrix with a fixed sparsity pattern, which is factored many times with new
 * values. It chooses a dense, a band or a sparse LU factorisation by itself. */
#ifndef MINIMO_NUMERICS_LINEAR_MATRIX_H
#define MINIMO_NUMERICS_LINEAR_MATRIX_H

#include "numerics/linear/band.h"
#include "numerics/linear/dense.h"

typedef enum {
    LU_DENSE,
    LU_BAND,
    LU_KLU
} LuKind;

typedef struct {
    SparsityPattern pattern;
    double *values; /* one for each entry of the pattern; factoring does not change them */
    Arena *arena;
    bool is_sparse; /* it is large and sparse enough for the band LU or KLU */
    LuKind lu_kind; /* which of the following holds the latest factors */
    DenseLu dense;
    BandLu *band; /* NULL unless the pattern is a narrow band */
    struct Klu *klu;
} SparseMatrix;

SparseMatrix matrix_new(Arena *arena, SparsityPattern pattern);

/* Returns the magnitude of the smallest pivot, or 0 if the matrix is singular, in which case the
 * factors must not be used. */
double matrix_factor(SparseMatrix *matrix);

/* Returns the number of entries in the latest factors if those are KLU's, and else 0. */
double matrix_sparse_factor_entries(const SparseMatrix *matrix);

/* Factors a singular matrix by dense_factor_rank_deficient. Returns false if the matrix is too
 * large for a dense factorisation. */
bool matrix_factor_rank_deficient(SparseMatrix *matrix, double negligible);

/* Overwrites the right-hand side with the solution. Returns the largest residual of the
 * equations that got no pivot, which is 0 unless the matrix is rank deficient and the system
 * inconsistent. */
double matrix_solve(const SparseMatrix *matrix, double *vector);

#endif
