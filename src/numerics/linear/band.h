/* band.h: the LU factorisation of a band matrix. Rows are never exchanged, so the factors stay
 * within the band, but not every regular matrix can be factored. */
#ifndef MINIMO_NUMERICS_LINEAR_BAND_H
#define MINIMO_NUMERICS_LINEAR_BAND_H

#include "numerics/linear/pattern.h"

typedef struct {
    SparsityPattern pattern;
    uint32_t half_bandwidth; /* the largest distance of an entry from the diagonal */
    double *entries; /* each row holds L, the inverse of the pivot, and U divided by the pivot */
} BandLu;

/* Returns NULL if more than half of the band would be zeros, since a sparse LU then does less
 * work. */
BandLu *band_new(Arena *arena, SparsityPattern pattern);

/* Factors the matrix that has these values at the entries of the pattern, and returns the
 * magnitude of the smallest pivot. Returns 0 and leaves no factors if a pivot is zero, or less
 * than `threshold` times an entry below it. */
double band_factor(BandLu *band, const double *values, double threshold);

/* Overwrites the right-hand side with the solution. */
void band_solve(const BandLu *band, double *vector);

#endif
