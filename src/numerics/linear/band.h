/* band.h: LU factors of a matrix whose entries lie near the diagonal. Rows are never exchanged, so
 * the factors stay within the band, and not every regular matrix has them. */
#ifndef MINIMO_NUMERICS_LINEAR_BAND_H
#define MINIMO_NUMERICS_LINEAR_BAND_H

#include "numerics/linear/pattern.h"

typedef struct {
    SparsityPattern pattern;
    uint32_t reach;  /* of the farthest entry from the diagonal */
    double *entries; /* by rows: L; the pivot, inverted; and U, divided by the pivot */
} BandLu;

/* NULL where most of the band would be zeros. */
BandLu *band_new(Arena *arena, SparsityPattern pattern);

/* Takes a value for each entry of the pattern. Returns the magnitude of the smallest pivot; or 0,
 * with no factors, if any is less than `threshold` times an entry below it. */
double band_factor(BandLu *band, const double *values, double threshold);

/* Turns the right-hand side into the solution. */
void band_solve(const BandLu *band, double *vector);

#endif
