/* linear.h: a model's partial derivatives at an operating point. */
#ifndef MINIMO_API_JACOBIAN_H
#define MINIMO_API_JACOBIAN_H

#include "api/toolkit.h"
#include "api/tools.h"

typedef struct {
    const char *const *from; /* patterns; default: the top-level inputs, unless there is a `loop` */
    const char *const *to;   /* likewise the top-level outputs */
    const char *loop;        /* a variable that becomes the last input and the last output */
    const double *at;        /* default: the start time */
    bool is_steady;
} LinearRequest;

typedef struct {
    const char *name;
    double value; /* at the operating point */
} Quantity;

typedef VEC(Quantity) Quantities;

/* An input is a signal that is added to its variable. An output includes that signal, but for the
 * variable of the loop, which is given as its equation computes it. */
typedef struct {
    const char *name;
    double time;
    double span, interval; /* of the run that the options describe */
    Quantities states, inputs, outputs;
    double *matrix; /* [A B; C D], by rows */
} Linearization;

/* The result lives in `arena`. A note is reported for each limiter that is saturated. */
mm_status tool_linearize(const ToolSource *source, const mm_run_options *simulation,
                         const LinearRequest *request, Arena *arena, Linearization *result);

#endif
