/* jacobian.h: the partial derivatives of a model at an operating point, from which analysis/ makes
 * a linear model. */
#ifndef MINIMO_API_JACOBIAN_H
#define MINIMO_API_JACOBIAN_H

#include "api/call.h"
#include "results/results.h"
#include "runtime/runtime.h"

typedef VEC(mm_quantity) QuantityList;

/* Each input is an offset that is added to its variable (see ir/supplied.h). An output that is also
 * an input includes that offset. The variable at which a loop is to be opened is the last input and
 * the last output, and that output does not include the offset. */
typedef struct {
    const char *model_name;
    double time;
    mm_experiment experiment; /* of the run that the options describe */
    QuantityList states, inputs, outputs;
    double *matrix; /* [A B; C D], row by row */

    /* `matrix` holds what is sampled constant. This follows it through its ticks. */
    SampledJacobian sampled;
    QuantityList memory;

    /* The model is also cut at each delay. Its result is one of the first inputs, and what it
     * delays is the output of the same number. For a steady state the delays are bridged instead,
     * so that this output is added to that input. */
    NumberList delay_times;
    bool are_delays_bridged;
} ModelJacobian;

/* Translates the model, brings a run to the operating point, and differentiates it there. The
 * result is freed with `arena`. A note is reported for each limiter that is saturated. */
mm_status jacobian_at_point(Arena *arena, const mm_linear_options *options, ModelJacobian *result);

/* Takes the names of the delays out of the inputs and the outputs. */
void jacobian_drop_delay_ports(ModelJacobian *jacobian);

#endif
