/* band.h: LU factors of a matrix whose entries lie near the diagonal. Rows are never exchanged, so
 * the factors stay within the band, and not every regular matrix has them. */
#ifndef MINIMO_RUNTIME_ALGEBRA_BAND_H
#define MINIMO_RUNTIME_ALGEBRA_BAND_H

#include "runtime/algebra/pattern.h"

typedef struct {
    Pattern pattern;
    uint32_t reach;  /* of the farthest entry from the diagonal */
    double *entries; /* by rows: L; the pivot, inverted; and U, divided by the pivot */
} Band;

/* NULL where most of the band would be zeros. */
Band *band_new(Arena *arena, Pattern pattern);

/* Takes a value for each entry of the pattern. Returns the magnitude of the smallest pivot; or 0,
 * with no factors, if any is less than `threshold` times an entry below it. */
double band_factor(Band *band, const double *values, double threshold);

/* Turns the right-hand side into the solution. */
void band_solve(const Band *band, double *vector);

#endif
