/* roots.h: finds the earliest time at which one of several margins is used up. */
#ifndef MINIMO_NUMERICS_NONLINEAR_ROOTS_H
#define MINIMO_NUMERICS_NONLINEAR_ROOTS_H

#include <stdbool.h>
#include <stdint.h>

/* A margin is used up when it is negative, and by no more than matters when it is above -1. A NaN
 * is never used up. */
typedef struct {
    double time;
    double *margins;
    bool is_valid; /* false where the margins could not be computed, which counts as used up */
} RootSample;

/* Embed it as the first member of the owner's struct. */
typedef struct RootSearch {
    uint32_t count;
    bool (*evaluate)(struct RootSearch *self, double time, double *margins);
    RootSample left, right, trial;
} RootSearch;

bool any_margin_negative(const double *margins, uint32_t count);

/* Given that nothing is used up at `left` and something is at `right`, moves them together until
 * `right` is close enough or they are a rounding error apart. */
void root_search_narrow(RootSearch *search);

#endif
