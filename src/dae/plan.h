/* plan.h: how to solve one structure of a model: ir functions over the variables' slots, and the
 * tables that tell a run what to do with them. This is the whole seam between dae/ and runtime/. */
#ifndef MINIMO_DAE_PLAN_H
#define MINIMO_DAE_PLAN_H

#include "ir/model.h"
#include "numerics/linear/pattern.h"

/* What the functions of a plan ask of the run, by EXPR_SERVICE. */
typedef enum {
    SERVICE_SOLVE_LOOP,       /* (number of an AlgebraicLoop), a statement: solve it */
    SERVICE_SOLVE_MIXED_LOOP, /* (number of a MixedLoop), a statement: solve it */
    SERVICE_SOLVE_TANGENT, /* (number of an AlgebraicLoop that has just been solved), a statement:
                            * set its seeds to    the change of its unknowns that cancels its
                            * residuals' tangents */
    SERVICE_RELATION,  /* (number of a ZeroCrossing): at an event, its new value; else the held one
                        */
    SERVICE_DELAY,     /* (number of a Delay, how long ago): its input then */
    SERVICE_TRANSPORT, /* (number of a Transport, 0 or 1, x, forward): that output */
    SERVICE_REINIT,    /* (slot, value), a statement: set that state once this pass is over */
    SERVICE_TERMINATE, /* (message), a statement; it counts only at an event */
    SERVICE_FIRED,     /* (number of a When), a statement */
    SERVICE_NEW,       /* this and the next three stand for the specials of their names */
    SERVICE_ADD,
    SERVICE_REMOVE,
    SERVICE_ASSIGNED
} Service;

typedef struct {
    Slot value;
    Slot derivative;
    Slot nominal; /* NO_INDEX where the modeller gave none */
} StateVariable;

typedef struct {
    Slot value;
    Slot seed;    /* the direction for `tangent`; zero between calls */
    Slot nominal; /* or NO_INDEX */
} LoopUnknown;

typedef struct {
    Slot value;
    Slot tangent;
    Span span;
    const char *owner;
} Residual;

/* Equations that must be solved together. The unknowns hold a guess when the loop is reached, and
 * the last call of `residual` must be at the solution. */
typedef struct {
    VEC(LoopUnknown) unknowns;
    VEC(Residual) residuals; /* as many */
    SlotList inner;          /* the variables that `residual` computes on its way */
    FunctionId residual;
    FunctionId tangent; /* after `residual`: the Jacobian times the seeds. 0 where there is none. */
    Sparsity sparsity;
    bool is_linear;
} AlgebraicLoop;

/* A loop through discrete variables, as ideal diodes make. It is solved when `update`, run after
 * `evaluate`, leaves the guesses as they were. */
typedef struct {
    SlotList discrete_unknowns;
    FunctionId evaluate;
    FunctionId update;
    Span span;
} MixedLoop;

/* A relation that is held between events: `gap < 0`, or `gap <= 0`. The gap is NaN while the
 * relation is in a branch that is not taken. floor and its kin give two each, which hold false. */
typedef struct {
    Slot function;
    Slot relation; /* NO_INDEX for always false */
    bool is_strict;
    Span span;
    const char *owner;
    ExprId written; /* the relation, for messages */
} ZeroCrossing;

/* The run makes `tick` true for the first pass of the event at each start + k * interval. */
typedef struct {
    Slot start, interval, tick;
    Span span;
} Sampler;

/* The run records `input`, which `outputs` and `crossings` compute, as they do `time`. */
typedef struct {
    Slot input, time, longest;
    Span span;
} Delay;

/* spatialDistribution (specification, 3.7.4.2). Its inputs are computed like those of a Delay. */
typedef struct {
    Slot in0, in1, position, forward;
    Slot points, values; /* the first of `count` each */
    uint32_t count;
    Span span;
} Transport;

typedef struct {
    Slot value, pre;
    bool is_discrete;       /* an event goes on while one of these differs from its pre */
    bool is_when_condition; /* the condition of a when-clause */
} PreVariable;

/* What makes events. It is the same for every structure of a model. */
typedef struct {
    VEC(ZeroCrossing) crossings;
    SlotList event_times; /* each holds a time at which a relation on `time` turns; NaN for none */
    VEC(Sampler) samplers;
    VEC(Delay) delays;
    VEC(Transport) transports;
    VEC(PreVariable)
    pre_variables; /* the run copies each value to its pre before every pass of an event */
    Slot terminal; /* the run makes it true for the last event; or NO_INDEX */
    Slot homotopy; /* from 0, simplified, to 1, actual, for `initialize`; or NO_INDEX */
} EventSources;

/* The triggers that one structure has, by their places in those lists. */
typedef struct {
    IndexList crossings, event_times, samplers, delays, transports, pre_variables;
    IndexList charts, events; /* by their places in the model's Charts */
} ActiveSources;

/* A variable under der() that is no state. Where solving moves it from the value that the actions
 * left, they have broken the equation that computes it. */
typedef struct {
    Slot value;
    Span span;
    const char *owner;
} Constrained;

/* An equation that reads the derivative of a state, and that the motion or an event depends on. */
typedef struct {
    uint32_t state;
    Span span;
} Feedback;

/* What is computed from the derivatives of the states, for a run that adds reactions to these. */
typedef struct {
    FunctionId
        update; /* after `outputs`: computes `slots` again, from the derivatives as they are */
    SlotList slots;
    VEC(Feedback) feedbacks; /* what `update` leaves alone; at most one for each state */
} DerivativeReaders;

/* Which of a model's possible systems is meant. A zeroed one is where a run starts. */
typedef struct {
    SlotList switches;   /* those of the model's that are true, in rising order */
    IndexList new_parts; /* the parts that `initialize` is to start, in rising order */
    bool is_later;       /* than the start of the run */
    bool has_choice;
    SlotList dummies; /* the derivatives that are solved for, not integrated; in rising order */
} Structure;

typedef struct {
    const Ir *ir;
    Structure structure;
    const EventSources *sources;
    ActiveSources active;
    const bool *is_present; /* by PartId */

    /* Only in the plan that a run starts with, whose `functions` include the actions. */
    IndexList
        part_initializers; /* by PartId: what gives the part its parameters and start values */
    FunctionId finalize;

    /* There, and where parts are fresh. Then all others' states and discrete variables are held,
     * and their pre values must equal them. */
    FunctionId bind;        /* parameters, nominals, and start values as guesses; needs only time */
    FunctionId initialize;  /* after `bind`: everything, pre values too, as initial() has it */
    FunctionId check_start; /* after `initialize`: the conditions that it had no use for */

    /* Each needs only time, the states and the discrete variables, and leaves the last alone. */
    FunctionId derivatives;
    FunctionId crossings; /* the gaps, and the inputs of delays and transports */
    FunctionId outputs;   /* every variable */

    FunctionId check; /* after `outputs`, where the values are final: asserts, min and max */
    FunctionId event; /* one pass over all equations, the discrete ones too, with their effects */

    VEC(StateVariable) states;      /* in the order of their declarations */
    Sparsity sparsity;              /* of the derivatives by the states */
    double cost;                    /* of one call of `derivatives`: very roughly, in nanoseconds */
    SlotList undefined_derivatives; /* rising: the elements of a written der(x) that this structure
                                       lacks */
    VEC(Constrained) constrained;
    bool has_reinits;                     /* a reinit or an action may assign a state */
    DerivativeReaders derivative_readers; /* only where it has */
    VEC(AlgebraicLoop) loops;
    VEC(MixedLoop) mixed_loops;

    /* Where other states could be chosen: run `pivots` after `outputs`, then dae_review_states. */
    FunctionId pivots;
    const struct Choice *choice;
    bool pivots_vary; /* else one review, at the start, is enough */

    IndexList functions;    /* all of the above: the entries to compile */
    uint32_t unknown_count; /* scalars, as the model was written; it has as many equations */
} Plan;

#endif
