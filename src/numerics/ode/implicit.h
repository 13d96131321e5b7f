/* implicit.h: what the interfaces to CVODE and IDA share: the SUNDIALS context, the error
 * weights, and the matrix of their Newton iterations.
 *
 * SUNDIALS is given the time that has elapsed since the latest restart, and not the time itself.
 * Doubles lie closer together near 0, so a fast transient after a late event can still be
 * resolved. */
#ifndef MINIMO_NUMERICS_ODE_IMPLICIT_H
#define MINIMO_NUMERICS_ODE_IMPLICIT_H

#include "numerics/ode/iteration_matrix.h"
#include "numerics/ode/nvector.h"

/* Embed it as the first member of the method's struct. */
typedef struct {
    Integrator base;
    Ode *ode;
    Arena *arena;
    void *memory; /* the CVODE or IDA object */
    void (*destroy)(void **memory);
    Cleanup cleanup;
    SUNContext context;
    N_Vector states; /* at the latest restart, or at the end of the latest step */
    N_Vector interpolated;
    const double *weights; /* of the errors in the latest step */
    double restart_time;
    double end;             /* the time at the end of the latest step */
    double elapsed;         /* end - restart_time, without the rounding error of `end` */
    double elapsed_before;  /* the same at the start of that step */
    uint32_t stalled_steps; /* consecutive steps that were too short to change `elapsed` */
    long rejections;        /* the steps that were rejected since the restart */
    IterationMatrix *matrix;
} ImplicitIntegrator;

enum {
    /* A step may fail its iteration, or its error test, this many times. Each failure shortens it,
     * so this allows a sharper fall of the step size than SUNDIALS' defaults do. IDA's first step
     * from rest is a share of the whole span, and may have to fall by thirty powers of ten. */
    MAX_CONVERGENCE_FAILURES = 20,
    MAX_ERROR_TEST_FAILURES = 50
};

/* The callbacks return these to SUNDIALS. A positive value is a recoverable failure, after which
 * it tries a shorter step. */
enum {
    CALLBACK_DONE = 0,
    CALLBACK_RETRY = 1
};

void implicit_init(ImplicitIntegrator *method, Arena *arena, Ode *ode);

/* Makes the arena free the CVODE or IDA object. NULL means that memory ran out while it was
 * created. */
void implicit_own_memory(ImplicitIntegrator *method, void *memory, void (*destroy)(void **memory));

void implicit_restart(ImplicitIntegrator *method, double time, const double *states);

/* Records the end of a step. Returns false if the steps have become too short to advance the
 * time, as they do at a singularity. */
bool implicit_finish_step(ImplicitIntegrator *method, double elapsed, double limit,
                          bool is_at_limit);

/* Updates the statistics. `total` is the number of steps that were rejected since the restart. */
void implicit_count_rejections(ImplicitIntegrator *method, long total);

/* This callback computes the weights of tolerance.h. `data` is the method. */
int implicit_error_weights(N_Vector states, N_Vector weights, void *data);

/* Gives the local errors in `interpolated` as shares of the allowed ones. */
void implicit_weigh_errors(const ImplicitIntegrator *method, double *shares);

/* Converts a time within the last step. Rounding could put its start outside, which SUNDIALS
 * refuses. */
double implicit_elapsed_at(const ImplicitIntegrator *method, double time);

#endif
