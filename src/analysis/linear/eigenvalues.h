/* eigenvalues.h: the eigenvalues of a dense real matrix. */
#ifndef MINIMO_ANALYSIS_LINEAR_EIGENVALUES_H
#define MINIMO_ANALYSIS_LINEAR_EIGENVALUES_H

#include "analysis/linear/state_space.h"

#include <complex.h>

typedef VEC(double complex) RootList;

/* Finds them in the order of rising magnitude. Of a conjugate pair, the one with the positive
 * imaginary part comes first. A real or imaginary part that rounding errors alone can explain is
 * exactly 0. Returns false after an error. */
bool eigenvalues_of(Call *call, MatrixView matrix, RootList *roots);

/* Loads LAPACK, so that its absence is reported even for a model that has no states. Returns false
 * after an error. */
bool eigenvalues_are_available(Call *call);

#endif
