/* differences.h: derivatives of vector functions by finite differences: along a line, or as the
 * columns of a sparse Jacobian. The caller chooses the step, since it knows the scales. */
#ifndef MINIMO_NUMERICS_DIFFERENCES_H
#define MINIMO_NUMERICS_DIFFERENCES_H

#include "numerics/linear/pattern.h"

#include <stdbool.h>
#include <stdint.h>

/* A vector function on the line x + s d, as a function of the distance s. Embed it as the first
 * member of the struct that knows x and d. */
typedef struct LineFunction {
    uint32_t size; /* the number of elements in its value */

    /* Returns false outside the function's domain. */
    bool (*evaluate)(struct LineFunction *self, double distance, double *values);
} LineFunction;

/* Sets `derivative` to (f(step) - f(-step)) / (2 step). Where one of the two points lies outside
 * the domain, f(0) takes its place, and the result is a one-sided difference. Returns false if both
 * lie outside. `work` has room for one value of f. */
bool difference_central(LineFunction *function, double step, double *work, double *derivative);

/* A function f from n numbers to n numbers, and the point x at which its Jacobian is wanted. Embed
 * it as the first member of the struct that knows f. */
typedef struct DifferenceJacobian {
    /* Returns false outside the function's domain. */
    bool (*evaluate)(struct DifferenceJacobian *self, const double *point, double *values);

    const double *point;      /* x */
    const double *values;     /* f(x) */
    const double *increments; /* by how much each element of x is to be perturbed */
    double *perturbed_point;  /* must hold a copy of x, and holds one again after each call */
    double *perturbed_values; /* has room for one value of f */
    SparsityPattern pattern;
    double *entries; /* the result, with one number for each entry of the pattern */
} DifferenceJacobian;

/* Computes the columns of one colour by a forward difference, which takes one evaluation of f, or
 * by a backward difference where the forward one leaves the domain. If both leave it, the columns
 * are set to zero and the result is false. Only the increments of these columns are read. */
bool difference_columns(DifferenceJacobian *jacobian, Colour columns);

#endif
