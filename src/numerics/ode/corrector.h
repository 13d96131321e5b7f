/* corrector.h: solves the implicit equation of a multistep method,
 *
 *     c = gamma f(t, p + c) - share s,
 *
 * for the correction c of the predicted states p. s is the predicted slope times the step size. */
#ifndef MINIMO_NUMERICS_ODE_CORRECTOR_H
#define MINIMO_NUMERICS_ODE_CORRECTOR_H

#include "numerics/doubles.h"
#include "numerics/ode/iteration_matrix.h"

typedef struct Corrector Corrector;

/* The vectors are padded with zeros. */
typedef struct {
    double time, gamma, share;
    const DoubleQuad *predicted, *slopes;
    const DoubleQuad *weights; /* the inverses of the allowed errors */
    double tolerance;          /* for the error_norm of what is left in c */
} CorrectorEquation;

Corrector *corrector_new(Arena *arena, Ode *ode, IterationMatrix *matrix);

/* Is called when f may have changed. */
void corrector_restart(Corrector *corrector);

/* Returns false if the step must be shortened. */
bool corrector_solve(Corrector *corrector, const CorrectorEquation *equation,
                     DoubleQuad *correction);

/* This is Integrator.damp, after a step that has ended at this time with these states. */
void corrector_damp(Corrector *corrector, double time, const double *states, double *vector);

#endif
