/* numerics/: numerical methods that know nothing of models. They see vectors of doubles, and
 * functions that the caller supplies. Include the header that you need.
 * Promises: the same input gives the same bits. A supplied function may refuse a point that lies
 *           outside its domain, and each method then tries a nearer one.
 *
 *   doubles.h      small helpers on doubles and on arrays of them
 *   differences.h  finite differences
 *   linear/        matrix.h factors a matrix by dense.h, by band.h or by KLU; pattern.h has
 * sparsity patterns and the colouring of their columns nonlinear/     newton.h solves systems of
 * equations; roots.h finds the first zero of several functions of time ode/           integrator.h
 * is the interface of all methods for x' = f(t, x), and maps them */
#ifndef MINIMO_NUMERICS_NUMERICS_H
#define MINIMO_NUMERICS_NUMERICS_H

#include "numerics/differences.h"
#include "numerics/doubles.h"
#include "numerics/linear/matrix.h"
#include "numerics/nonlinear/newton.h"
#include "numerics/nonlinear/roots.h"
#include "numerics/ode/integrator.h"

#endif
