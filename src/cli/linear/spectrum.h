/* spectrum.h: eigenvalues. LAPACK is loaded only when they are asked for. */
#ifndef MINIMO_CLI_LINEAR_SPECTRUM_H
#define MINIMO_CLI_LINEAR_SPECTRUM_H

#include "cli/linear/system.h"

#include <complex.h>

typedef VEC(double complex) Roots;

/* Whether LAPACK can be loaded. False after a message. */
bool spectrum_is_available(mm_reporter *reporter);

/* By rising magnitude; of a pair, the one above the real axis is first. A part that rounding alone
 * can explain is exactly 0. False after a message. */
bool eigenvalues(Arena *arena, Block matrix, Roots *roots, mm_reporter *reporter);

/* NaN for 0. */
static inline double damping_of(double complex root)
{
    return (0 - creal(root)) / cabs(root);
}

#endif
