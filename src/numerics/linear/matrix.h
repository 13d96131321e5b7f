/* matrix.h: a square matrix with a fixed pattern that is factored again and again. One that is
 * large and sparse goes to KLU, unless it is a narrow band that needs no pivoting. */
#ifndef MINIMO_NUMERICS_LINEAR_MATRIX_H
#define MINIMO_NUMERICS_LINEAR_MATRIX_H

#include "numerics/linear/band.h"
#include "numerics/linear/dense.h"

typedef enum {
    FACTORS_DENSE,
    FACTORS_BAND,
    FACTORS_KLU
} FactorKind;

typedef struct {
    SparsityPattern pattern;
    double *values; /* one for each entry of the pattern; factoring leaves them alone */
    Arena *arena;
    bool is_sparse;
    FactorKind factors; /* which of these has the latest */
    DenseLu dense;
    BandLu *band;
    struct Klu *klu;
} SparseMatrix;

SparseMatrix matrix_new(Arena *arena, SparsityPattern pattern);

/* Returns the magnitude of the smallest pivot: 0 if there are no factors. */
double matrix_factor(SparseMatrix *matrix);

/* For a singular matrix, as dense_factor_deficient. False if it is too large for that. */
bool matrix_factor_deficient(SparseMatrix *matrix, double negligible);

/* As dense_solve. */
double matrix_solve(const SparseMatrix *matrix, double *vector);

#endif
