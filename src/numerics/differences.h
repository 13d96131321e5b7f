/* differences.h: the derivative of a vector function along a line, by finite differences. */
#ifndef MINIMO_NUMERICS_DIFFERENCES_H
#define MINIMO_NUMERICS_DIFFERENCES_H

#include <stdbool.h>
#include <stdint.h>

/* A vector function on the line x + s d, as a function of the distance s. Embed it as the first
 * member of the struct that knows x and d. */
typedef struct LineFunction {
    uint32_t size; /* of its value */

    /* Is false outside the function's domain. */
    bool (*evaluate)(struct LineFunction *self, double distance, double *values);
} LineFunction;

/* Sets `derivative` to (f(step) - f(-step)) / (2 step). Where one of the two points lies outside
 * the domain, f(0) takes its place. `work` has room for one value of f. Is false if both do. */
bool difference_central(LineFunction *function, double step, double *work, double *derivative);

#endif
