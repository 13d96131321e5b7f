/* complementarity.h: the linear complementarity problem with bounds. */
#ifndef MINIMO_NUMERICS_LINEAR_COMPLEMENTARITY_H
#define MINIMO_NUMERICS_LINEAR_COMPLEMENTARITY_H

#include <stdbool.h>
#include <stdint.h>

/* With w = A x + b, it asks for 0 <= x <= upper such that each w_i is 0, or w_i > 0 and x_i = 0, or
 * w_i < 0 and x_i = upper_i. */
typedef struct {
    uint32_t size;
    const double *matrix;   /* A by columns, with ones on its diagonal; it may be singular */
    const double *constant; /* b */
    const double *upper;    /* may be infinite */
} Complementarity;

/* `x` has a guess, and gets a solution, in which a value at a bound is exactly that bound. Is false
 * if none was found. */
bool complementarity_solve(Complementarity problem, double *x);

#endif
