/* plan.h: a Plan says how to solve one structure of a model. It consists of ir functions that
 * work on the slots of the variables, and of tables that tell a run what to do with them. It is
 * the whole interface between dae/ and runtime/.
 *
 * A slot is the place of one scalar in a run's array of values. */
#ifndef MINIMO_DAE_PLAN_H
#define MINIMO_DAE_PLAN_H

#include "dae/clocks/schedule.h"
#include "ir/model.h"
#include "numerics/linear/pattern.h"

/* The services that a plan's functions ask of the run, through EXPR_SERVICE. Each comment begins
 * with the operands. A loop, a crossing and the like are given by their index in their table. */
typedef enum {
    /* (AlgebraicLoop): a statement that solves the loop. */
    SERVICE_SOLVE_LOOP,
    /* (MixedLoop): a statement that solves the loop. */
    SERVICE_SOLVE_MIXED_LOOP,
    /* (AlgebraicLoop), which has just been solved: a statement that sets the seeds to the change
     * of the unknowns that cancels the tangents of the residuals. */
    SERVICE_SOLVE_TANGENT,
    /* (ZeroCrossing, value of its function): gives the relation's new value at an event, and the
     * value from the last event at all other times. */
    SERVICE_RELATION,
    /* (Delay, delay time): gives the value that the input had that long ago. */
    SERVICE_DELAY,
    /* The same operands: gives the rate at which the input changed then. */
    SERVICE_DELAY_RATE,
    /* (number, TickRequest, its operands): reads or extends a record of a clocked equation. */
    SERVICE_TICK_RECORD,
    /* (Transport, 0 or 1, position, forward): gives that output of spatialDistribution. */
    SERVICE_TRANSPORT,
    /* (slot, value): a statement that sets the state when this pass over the equations ends. */
    SERVICE_REINIT,
    /* (message): a statement that ends the run. It has an effect only at an event. */
    SERVICE_TERMINATE,
    /* (When): a statement that says that this branch of a when-clause has fired. */
    SERVICE_FIRED,
    /* These four have the operands and the meaning of the specials of the same names. */
    SERVICE_NEW,
    SERVICE_ADD,
    SERVICE_REMOVE,
    SERVICE_ASSIGNED
} Service;

typedef struct {
    Slot value;
    Slot derivative;
    Slot nominal; /* NO_INDEX where the modeller gave none */
} StateVariable;

typedef VEC(StateVariable) StateVariableList;

/* A tearing variable: an unknown that the solver of an algebraic loop iterates on. */
typedef struct {
    Slot value;
    Slot seed;    /* the direction that `tangent` reads; it is zero between calls */
    Slot nominal; /* or NO_INDEX */
} LoopUnknown;

/* The left side minus the right side of an equation that a loop's solver must satisfy. */
typedef struct {
    Slot value;
    Slot tangent;
    Span span;
    const char *owner;
} LoopResidual;

/* Equations that must be solved together. When the loop is reached, its unknowns hold the first
 * guess. The solver's last call of `residual` must be at the solution, because that call also
 * sets the inner variables. */
typedef struct {
    VEC(LoopUnknown) unknowns;
    VEC(LoopResidual) residuals; /* one for each unknown */
    SlotList inner_variables; /* the inner variables, which `residual` computes from the unknowns */
    FunctionId residual;
    FunctionId tangent; /* after `residual`, computes the Jacobian times the seeds; or 0 */
    Sparsity sparsity;
    bool is_linear;
    bool is_periodic;    /* it takes the sine, cosine or tangent of something that it solves for */
    bool is_in_dae_form; /* its unknowns are among those of the PlannedDaeForm */
} AlgebraicLoop;

typedef struct {
    Slot value;
    Slot result;  /* a loop's residual; or `value` itself, which the function then computes anew */
    Slot nominal; /* or NO_INDEX */
} AlgebraicUnknown;
typedef VEC(AlgebraicUnknown) AlgebraicUnknowns;

/* The derivatives as x' = f(t, x, w) with 0 = r(t, x, w), for a Jacobian that is sparse where df/dx
 * is not. Given x and w, `function` computes f and the results. During it, the run must only
 * compute the residuals of a loop that `is_in_dae_form`, and not solve it. */
typedef struct {
    AlgebraicUnknowns unknowns;
    FunctionId function; /* is 0 if the plan has no such form */
    Sparsity sparsity;   /* of the Jacobian of (f, r) by (x, w) */
} PlannedDaeForm;

/* A loop that passes through discrete variables, as one with ideal diodes does. `evaluate`
 * computes the other unknowns from the discrete ones, and `update` computes new discrete values
 * from those. The loop is solved when `update` leaves the discrete unknowns as they were. */
typedef struct {
    SlotList discrete_unknowns;
    FunctionId evaluate;
    FunctionId update;
    Span span;
} MixedLoop;

/* A relation whose value changes only at events. It means `function < 0` if it is strict, and
 * else `function <= 0`. The zero-crossing function is NaN while the relation is in a branch that
 * is not taken. floor, ceil, integer and div each give two crossings, one for each end of the
 * interval in which their value stays the same. */
typedef struct {
    Slot function;
    Slot relation; /* its value at the last event; NO_INDEX if that is always false */
    bool is_strict;
    Span span;
    const char *owner;
    ExprId written; /* the relation, for messages */
} ZeroCrossing;

/* A relation that is linear in `time`, so that the time at which it changes is known ahead. */
typedef struct {
    Slot instant; /* holds that time, or NaN */
    const char *owner;
    ExprId written;
} TimeRelation;

/* One sample(start, interval). At each time start + k * interval, the run makes `tick` true for
 * the first pass of the event. */
typedef struct {
    Slot start, interval, tick;
    Span span;
} Sampler;

/* One delay(input, time, longest). The run records the input. Both `outputs` and `crossings`
 * compute the input and the delay time. */
typedef struct {
    Slot input, time, max_time;
    Span span;
} Delay;

/* One spatialDistribution (specification, 3.7.4.2). Its inputs are computed like those of a
 * Delay. */
typedef struct {
    Slot in0, in1, position, forward;
    Slot points, values; /* the first slots of two arrays of `count` elements */
    uint32_t count;
    Span span;
} Transport;

typedef struct {
    Slot value, pre;
    bool is_discrete;       /* event iteration continues while such a value differs from its pre */
    bool is_when_condition; /* it is the condition of a when-clause */
} PreVariable;

/* Everything that can cause an event or needs a memory of the past. It is the same for every
 * structure of a model. */
typedef struct {
    VEC(ZeroCrossing) crossings;
    VEC(TimeRelation) event_times;
    VEC(Sampler) samplers;
    ClockSchedule clocks;
    VEC(Delay) delays;
    VEC(Transport) transports;

    /* The run copies each value to its pre before every pass of an event. */
    VEC(PreVariable) pre_variables;

    Slot terminal; /* the run makes it true for the last event; or NO_INDEX */
    Slot homotopy; /* `initialize` reads it: 0 is simplified, and 1 is actual; or NO_INDEX */
} EventSources;

/* The event sources that are present in one structure, as indices into the lists of
 * EventSources. */
typedef struct {
    IndexList crossings, event_times, samplers, delays, transports, pre_variables;
    IndexList charts, events; /* indices into the model's Charts */
} ActiveSources;

/* A variable that stands under der() but is no state, and the equation that determines it. If
 * solving changes the value that an action has given it, the action has violated that equation. */
typedef struct {
    Slot value;
    Span span;
    const char *owner;
} ConstrainedVariable;

/* An equation that reads the derivative of a state, and on which the derivatives or an event
 * depend. */
typedef struct {
    uint32_t state;
    Span span;
} DerivativeFeedback;

/* The variables that are computed from the derivatives of the states. A run that adds contact
 * forces to the derivatives must compute these again. */
typedef struct {
    FunctionId update; /* after `outputs`, recomputes `slots` from the derivatives */
    SlotList slots;
    VEC(DerivativeFeedback)
    feedbacks; /* what `update` cannot recompute; at most one for each state */
} DerivativeReaders;

/* States that act on each other, with all that is computed from them. Nothing that happens to them
 * changes a variable of another cluster, other than by way of a delay or a clock. */
typedef struct {
    IndexList states;
    IndexList jumping_states; /* those that a reinit or an action may assign */

    /* It reads nothing from outside that changes between events. Then `inputs` has its states, and
     * all that it reads and that only an event can change, apart from the parameters. */
    bool is_autonomous;
    SlotList inputs;
} Cluster;

/* What the derivatives and the outputs are computed from. A parameter or a discrete input is listed
 * by its first slot, which stands for all its elements. */
typedef struct {
    SlotList knowns;   /* the time, the states, and the inputs and parameters that are supplied */
    SlotList unknowns; /* the derivatives of the states, and then the top-level outputs */
    Sparsity sparsity; /* with a column for each known, and a row for each unknown */
    Span differentiated_input; /* an input whose derivative the equations need, if there is one */
} PlanDependencies;

/* The forms in which `initialize` can be written. The last two serve to find guesses. */
typedef enum {
    START_AS_WRITTEN,
    START_UNTORN,        /* its nonlinear loops are left whole */
    START_HELD,          /* what should start steady keeps the values that `save` has seen last */
    START_IN_PSEUDO_TIME /* it takes an implicit Euler step of the length 1 / rate from those */
} StartForm;

/* Only a plan in one of those two forms has a `rate` and a `save`. */
typedef struct {
    bool is_asked_for; /* some initial equation reads a derivative */
    Slot rate;
    FunctionId save;
} SteadyStart;

/* Identifies one of the systems of equations that a model can have. A run starts with the
 * charts' initial switches, and zeros for the rest. */
typedef struct {
    SlotList switches;    /* the model's switches that are true, in rising order */
    IndexList new_parts;  /* the parts that `initialize` must initialise, in rising order */
    bool is_later;        /* it is reached after the start of the run */
    bool repeats_start;   /* the start has failed, and is tried with other dummies */
    StartForm start_form; /* or in another form */
    bool has_dummies;     /* `dummies` is given; else dae_plan chooses them */
    SlotList dummies;     /* the dummy derivatives, in rising order */
} Structure;

typedef struct {
    const Ir *ir;
    Structure structure;
    const EventSources *sources;
    ActiveSources active;
    const bool *is_present; /* by PartId */

    /* Only the plan that a run starts with has these two. Its `functions` include the actions. */
    IndexList part_initializers; /* by PartId: sets the part's parameters and start values */
    FunctionId finalize;         /* destroys the external objects */

    /* The first plan has these three, and so has a plan with new parts. In the latter, the states
     * and discrete variables of all other parts keep their values, and their pre values must be
     * equal to them. */
    FunctionId bind;        /* sets parameters, nominal values and guesses; it needs only time */
    FunctionId initialize;  /* after `bind`, solves the initial system, pre values included */
    FunctionId check_start; /* after `initialize`, checks the redundant initial conditions */
    SteadyStart steady_start;

    /* Each of these reads time, the states and the discrete variables, and changes none of them. */
    FunctionId derivatives;
    FunctionId crossings; /* the zero-crossing functions, and the inputs of delays and transports */
    FunctionId outputs;   /* every variable */

    FunctionId check; /* after `outputs` at an accepted point, checks asserts, min and max */
    FunctionId event; /* one pass over all equations, the discrete ones too, with their effects */

    SlotList watched;     /* what `crossings` computes for the run */
    uint32_t alias_count; /* `outputs` ends with so many assignments of eliminated variables */
    uint32_t bound_count; /* `check` ends with so many statements for min and max */

    StateVariableList states; /* in the order of their declarations */
    Sparsity sparsity;        /* of the Jacobian of the derivatives by the states */
    PlannedDaeForm dae_form;
    PlanDependencies dependencies; /* only if the model `traces_dependencies` */
    bool is_polynomial;  /* between events, every variable is one in time and the states */
    double cost;         /* of one call of `derivatives`, very roughly, in nanoseconds */
    double outputs_cost; /* the same for `outputs` */

    /* The elements of a der(x) in the source that this structure does not compute, in rising
     * order. */
    SlotList undefined_derivatives;

    /* These are empty in a model without zero crossings, or without states. */
    VEC(Cluster) clusters;
    const IndexList
        *jumps; /* by ZeroCrossing: the states that may jump when its relation changes */
    const bool
        *is_switch; /* by ZeroCrossing: it acts on a derivative, and not only by a when-clause */
    IndexList cluster_of_slot; /* NO_INDEX for a slot that depends on no state */

    VEC(ConstrainedVariable) constrained;
    bool has_reinits;                     /* a reinit or an action may assign a state */
    DerivativeReaders derivative_readers; /* empty unless `has_reinits` */

    /* The loops that `derivatives` solves come first, and then the others that `outputs` solves.
     * Both counts begin at the first loop. */
    VEC(AlgebraicLoop) loops;
    uint32_t derivative_loop_count, continuous_loop_count;
    VEC(MixedLoop) mixed_loops;

    /* Dynamic state selection. If `pivots` is not 0, other states may become better than these.
     * The run then calls it after `outputs`, and asks dae_review_states. */
    FunctionId pivots;
    const struct ConstraintJacobian *constraint_jacobian;
    bool pivots_vary; /* if false, one review at the start is enough */

    IndexList functions;    /* all functions named above, for the caller to compile */
    uint32_t unknown_count; /* the scalar unknowns, and equations, of the model as it was written */
} Plan;

/* Is NULL for a slot that is in no cluster. */
static inline const Cluster *plan_cluster_at(const Plan *plan, Slot slot)
{
    uint32_t number =
        slot < plan->cluster_of_slot.count ? plan->cluster_of_slot.items[slot] : NO_INDEX;
    return number == NO_INDEX ? NULL : &plan->clusters.items[number];
}

#endif
