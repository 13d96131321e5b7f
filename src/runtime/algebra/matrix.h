/* matrix.h: a square matrix with a fixed pattern that is factored again and again. One that is
 * large and sparse goes to KLU, unless it is a narrow band that needs no pivoting. */
#ifndef MINIMO_RUNTIME_ALGEBRA_MATRIX_H
#define MINIMO_RUNTIME_ALGEBRA_MATRIX_H

#include "runtime/algebra/band.h"
#include "runtime/algebra/dense.h"

typedef enum {
    FACTORS_DENSE,
    FACTORS_BAND,
    FACTORS_KLU
} FactorKind;

typedef struct {
    Pattern pattern;
    double *values; /* one for each entry of the pattern; factoring leaves them alone */
    Arena *arena;
    bool is_sparse;
    FactorKind factors; /* which of these has the latest */
    Dense dense;
    Band *band;
    struct Klu *klu;
} Matrix;

Matrix matrix_new(Arena *arena, Pattern pattern);

/* Returns the magnitude of the smallest pivot: 0 if there are no factors. */
double matrix_factor(Matrix *matrix);

/* For a singular matrix, as dense_factor_deficient. False if it is too large for that. */
bool matrix_factor_deficient(Matrix *matrix, double negligible);

/* As dense_solve. */
double matrix_solve(const Matrix *matrix, double *vector);

#endif
