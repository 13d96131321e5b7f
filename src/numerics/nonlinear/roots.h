/* roots.h: locates the first zero crossing of several functions of time, within a bracket. */
#ifndef MINIMO_NUMERICS_NONLINEAR_ROOTS_H
#define MINIMO_NUMERICS_NONLINEAR_ROOTS_H

#include <stdbool.h>
#include <stdint.h>

/* The values of all the functions at one time. A function has crossed zero when it is negative;
 * one that is NaN has not. The caller scales each function so that its tolerance is 1: a
 * crossing is located closely enough where the value lies between -1 and 0. */
typedef struct {
    double time;
    double *values;
    bool is_valid; /* false outside the functions' domain, which counts as a crossing */
} RootSample;

/* Embed it as the first member of the struct that knows the functions. That struct also provides
 * the arrays of the three samples, which the search exchanges among them. */
typedef struct RootSearch {
    uint32_t count; /* the number of functions */

    /* Returns false outside the functions' domain. */
    bool (*evaluate)(struct RootSearch *self, double time, double *values);

    RootSample left, right; /* the ends of the bracket */
    RootSample trial;
} RootSearch;

bool root_any_negative(const double *values, uint32_t count);

/* Expects that no function has crossed zero at `left`, and that one has at `right`. Narrows the
 * bracket until `right` is within the tolerance of the crossing, or until the two ends differ
 * only by rounding error. */
void root_search_narrow(RootSearch *search);

#endif
