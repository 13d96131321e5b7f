/* matrix.h: a square matrix with a fixed pattern that is factored again and again: by KLU where it
 * is large and sparse, else as a dense one. */
#ifndef MINIMO_RUNTIME_MATRIX_H
#define MINIMO_RUNTIME_MATRIX_H

#include "runtime/dense.h"
#include "runtime/pattern.h"

typedef struct {
    Pattern pattern;
    double *values; /* one for each entry of the pattern; factoring leaves them alone */
    Arena *arena;
    struct Klu *klu;
    Dense dense;
    bool is_dense; /* the latest factors are those in `dense` */
} Matrix;

Matrix matrix_new(Arena *arena, Pattern pattern);

/* Returns the magnitude of the smallest pivot: 0 if there are no factors. */
double matrix_factor(Matrix *matrix);

/* For a singular matrix, as dense_factor_deficient. False if it is too large for that. */
bool matrix_factor_deficient(Matrix *matrix, double negligible);

/* As dense_solve. */
double matrix_solve(const Matrix *matrix, double *vector);

#endif
