/* implicit.h: what CVODE and IDA share: SUNDIALS' context, the error weights, and the linear
 * systems of their Newton iterations. Works with SUNDIALS 6 and 7.
 * Both count time from their latest restart, so that a fast transient after a late event can be
 * resolved. */
#ifndef MINIMO_NUMERICS_ODE_IMPLICIT_H
#define MINIMO_NUMERICS_ODE_IMPLICIT_H

#include "numerics/linear/matrix.h"
#include "numerics/ode/integrator.h"
#include "numerics/ode/nvector.h"

#include <sundials/sundials_linearsolver.h>

/* Embed it as the first member of the method's struct. */
typedef struct {
    Integrator base;
    Ode *ode;
    Arena *arena;
    void *memory; /* SUNDIALS' own state */
    void (*destroy)(void **memory);
    Cleanup cleanup;
    SUNContext context;
    SUNLinearSolver solver; /* which solves with `matrix` */
    SUNMatrix token;        /* SUNDIALS wants a matrix to hand back, and never looks into it */
    N_Vector states;        /* of the latest restart or step */
    N_Vector between;
    double origin;
    double end;          /* of the latest step */
    double lapse;        /* from the origin to there, without the rounding of the sum */
    uint32_t idle_steps; /* in a row that were too short to add to it */
    long rejections;     /* since the origin */
    SparseMatrix matrix;
    double *jacobian; /* of the slopes, in the pattern of `matrix` */
    uint32_t *diagonal;
    Colouring colouring;
    double *moved_states, *moved_slopes;
} Implicit;

enum {
    MOST_FAILURES = 20 /* in one step; each shortens it */
};

/* What SUNDIALS' callbacks return. */
enum {
    CALLBACK_DONE = 0,
    CALLBACK_RETRY = 1
};

void implicit_init(Implicit *method, Arena *arena, Ode *ode);

/* Takes over what SUNDIALS has created, or failed to. */
void implicit_adopt(Implicit *method, void *memory, void (*destroy)(void **memory));

void implicit_restart(Implicit *method, double time, const double *states);

/* After a step: sets `end`. False if steps have become too short to count, as at a singularity. */
bool implicit_arrive(Implicit *method, double lapse, double limit, bool is_at_limit);

/* Given how many steps have been rejected since the restart. */
void implicit_count_rejections(Implicit *method, long total);

/* A callback, whose data is the method. */
int implicit_weights(N_Vector states, N_Vector weights, void *data);

/* jacobian.c */

/* By differences, for a step of this length. */
void implicit_update_jacobian(Implicit *method, double since_origin, const double *states,
                              const double *slopes, double step);

/* Of the latest Jacobian, roughly. */
double implicit_spectral_radius(Implicit *method);

/* Factors `shift` I + `factor` J; a callback's result. */
int implicit_factor(Implicit *method, double shift, double factor);

#endif
