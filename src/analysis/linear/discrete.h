/* discrete.h: the discrete-time model of a sampled system. */
#ifndef MINIMO_ANALYSIS_LINEAR_DISCRETE_H
#define MINIMO_ANALYSIS_LINEAR_DISCRETE_H

#include "api/jacobian.h"

/* If a signal passes through what is sampled, replaces the states and the matrix by those of
 * x[k + 1] = A x[k] + B u[k],  y[k] = C x[k] + D u[k].  Else it sets the period to 0. With
 * `has_loop`, the last input and output are those of a cut. Returns false after an error. */
bool jacobian_discretize(Call *call, Arena *arena, ModelJacobian *jacobian, bool has_loop);

#endif
