/* iteration_matrix.h: the linear systems (shift I + factor J) y = b, with J = df/dx, that the
 * Newton iteration of an implicit method solves. */
#ifndef MINIMO_NUMERICS_ODE_ITERATION_MATRIX_H
#define MINIMO_NUMERICS_ODE_ITERATION_MATRIX_H

#include "numerics/ode/integrator.h"

typedef struct IterationMatrix IterationMatrix;

/* It takes little memory and time until it is first renewed. */
IterationMatrix *iteration_matrix_new(Arena *arena, Ode *ode);

/* Computes J anew. `derivatives` is f at these states. */
void iteration_matrix_renew(IterationMatrix *matrix, double time, const double *states,
                            const double *derivatives, double step_size);

/* Forms and factors the matrix with the latest J. Is false if it is singular. */
bool iteration_matrix_factor(IterationMatrix *matrix, double shift, double factor);

/* Computes y from b. The two may be the same vector. */
void iteration_matrix_solve(IterationMatrix *matrix, const double *right_side, double *solution);

/* Multiplies by the inverse of I + (factor / shift) J, if there are factors. */
void iteration_matrix_damp(IterationMatrix *matrix, double *vector);

/* Returns f at the point where J was last computed. */
const double *iteration_matrix_derivatives(const IterationMatrix *matrix);

/* Returns a rough estimate of the spectral radius of the latest J. */
double iteration_matrix_spectral_radius(IterationMatrix *matrix);

/* Returns the states that may be undamped according to the latest J, or NULL if there is no J yet.
 * They are looked for only if no tolerance is stated. */
const IndexList *iteration_matrix_undamped(const IterationMatrix *matrix);

#endif
