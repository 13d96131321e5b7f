/* equations/: the values of a model's variables, and the evaluation of its compiled equations.
 * Everything else in the runtime is built on this. It decides nothing about time or events.
 *
 *   equations.h    the values, and running one function of the plan on them
 *   modes.h        the compiled form of each structure, and switching between them
 *   loops.h        algebraic loops, by Newton's method; mixed_loops.c has those through Booleans
 *   dae_form.h     the derivatives with large loops left unsolved, for a sparse Jacobian
 *   loop_tangents.h  the Jacobians of those loops
 *   direct_loops.h  small linear loops, by code that is written for each
 *   partial.h      only the variables that the end of a step or a row needs
 *   specialized.h  code that takes the parameters and discrete variables as constants
 *   initial.h      the initial system, and homotopy
 *   pseudo_time.h  the way to a steady start that lies far from the guesses
 *   pre.h          pre values, which one pass of an event hands to the next
 *   reinits.h      the effects of reinit, and their order where they meet in one state
 *   substitutes.h  the means of a sliding mode, as when-clauses and actions read them
 *   directional.h  directional derivatives
 *   failure.h      why an evaluation has failed, in the modeller's terms
 *   profiler.h     what limits the steps, causes the events and takes the time
 *   archive.h      the bytes of a snapshot */
#ifndef MINIMO_RUNTIME_EQUATIONS_EQUATIONS_H
#define MINIMO_RUNTIME_EQUATIONS_EQUATIONS_H

#include "base/verify.h"
#include "numerics/doubles.h"
#include "runtime/types.h"

/* Why the equations are being evaluated. Relations may change their values only at an event. */
typedef enum {
    AT_TRIAL,      /* at a point that may be rejected, so warnings are not given */
    AT_SOLUTION,   /* at a point of the solution, between events */
    AT_EVENT,      /* at an event, where a relation turns only beyond its hysteresis */
    AT_EXACT_EVENT /* at an event where relations have no hysteresis, as at the start */
} EvaluationKind;

typedef enum {
    FAILURE_FAULT,             /* the machine's `fault` has the reason */
    FAILURE_LOOP,              /* `index` numbers an AlgebraicLoop that found no solution */
    FAILURE_INCONSISTENT_LOOP, /* or a singular linear one that has none */
    FAILURE_UNDETERMINED_LOOP, /* or a singular linear one that has many */
    FAILURE_MIXED_LOOP,        /* `index` numbers a MixedLoop */
    FAILURE_DELAY,     /* `index` numbers a Delay, whose delay time `value` is out of range */
    FAILURE_NOT_FINITE /* `index` is a slot */
} FailureKind;

/* Why the latest evaluation failed. It becomes a message only if a retry does not help. */
typedef struct {
    FailureKind kind;
    uint32_t index;
    double value;

    /* The latest loop to give up, even if a fault within it is the reason, and where its tearing
     * variables began at an event. */
    const AlgebraicLoop *loop;
    const double *guesses;
} EvaluationFailure;

typedef struct {
    Slot first;
    uint32_t count;
} SlotRange;
typedef VEC(SlotRange) SlotRanges;

typedef struct Specialization Specialization;

/* A mode is one structure of the model with one choice of states. This is its compiled form. */
typedef struct {
    uint64_t id;  /* is not 0, and is never used again in the run */
    Arena *arena; /* for all that belongs to the mode */
    const Plan *plan;
    const Program *program;
    uint32_t state_count;
    bool has_checks;           /* the plan's `check` must be run at the end of each step */
    SlotRanges present;        /* the first plan's slots, less long ranges of absent ones */
    SlotRanges shown;          /* the slots that vary and can be columns of the result */
    const bool *absent;        /* by slot; NULL for a model with only one structure */
    struct LoopSolver **loops; /* each is made when it is first solved */

    /* The slots of all states in their order, and of their derivatives. Each list is empty if its
     * ranges would be too short. */
    SlotRanges state_ranges, derivative_ranges;

    /* The solver and the contacts keep here what they need for each mode. Both start as NULL. */
    struct Integration *integration;
    struct Sensitivities *sensitivities;

    struct SamplingCode *sampling;  /* is made by substitutes.c when it is first needed */
    struct PartialOutputs *partial; /* by PointPurpose; is made by partial.c */
    Specialization *specialization; /* is made by specialized.c */
    struct Relevance *relevance;    /* is made by events/relevance.c */
} CompiledMode;

/* Copies of the event function and of the actions that keep only what assigns states. */
typedef struct {
    Map functions; /* by the original's FunctionId; one without a copy does nothing */
    const Program *program;
} SlicedFunctions;

typedef struct {
    Slot slot;
    double value;
    uint32_t clause; /* numbers the When that asks for it */
} Reinit;
typedef VEC(Reinit) ReinitList;

typedef struct {
    Host host; /* whoever owns the equations sets `serve` */
    Arena *arena;
    Arena *scratch; /* is reset by whoever uses it */
    const Executable *executable;
    const EventSources *sources;
    RunSettings settings;
    Sink *sink; /* for the event log, and for what the model prints */
    Diags *diags;
    RunStatus status;

    CompiledMode *mode;
    const ActiveSources *active; /* those of the mode */
    struct ModeCache *modes;
    bool mode_has_changed; /* or what is absent has, since the integrator last started */

    /* Three arrays by slot. They agree in what is absent, unless the mode has changed. */
    double *values;
    double *before_event; /* the values just before the latest event */
    double *saved;        /* for whoever must put the values back after a trial */
    uint32_t slot_count;

    /* The solution is known up to this time. values[SLOT_TIME] is where the equations were last
     * evaluated, which may be later. */
    double time;
    double grid_spacing; /* the outputs are evaluated at least this often */

    /* The largest magnitude that a state has had, and the scale that follows from it. The solver
     * keeps them up to date (solver/scales.h), and both are 0 before it first starts. */
    double state_peak, state_scale;
    bool restarts_at_full_order; /* the integrator does, as the solver has last seen it */

    Machine *machine;
    struct Profiler *profiler;      /* or NULL */
    Specialization *specialization; /* the mode's, or NULL while that is suspended */
    EvaluationKind kind;
    EvaluationFailure failure;
    ReinitList reinits;            /* those that the latest pass of an event has asked for */
    uint32_t fired;                /* numbers the When that has fired last */
    bool is_repeating_pass;        /* to find the reinits of a later turn; see reinits.c */
    const SlicedFunctions *slices; /* stand in for the actions during a trial impact; else NULL */
    SlotValues substitutes;        /* what when-clauses and actions read during this event */
    Map warned;                    /* the places in the source that have given their warning */
    bool is_initializing;
    bool is_in_dae_form;    /* the plan's DAE form is being evaluated */
    bool stays_near_states; /* a loop that finds states tries no guesses but its own */
    bool has_logged;        /* the latest event has an entry in the event log, or needs none */
    bool is_halted;         /* by a fault that no retry can mend */
    bool is_muted;          /* what the model prints, logs or warns of now is not for the user */
} Equations;

/* Sets up all but the mode and the values, which modes_start adds. */
void equations_init(Equations *eq, Arena *arena, const Executable *executable,
                    const RunSettings *settings, Sink *sink, Diags *diags);

/* ---- Evaluation. A function of 0 does nothing. Each of these is false if the evaluation has
 * failed, and `failure` then says why. */

bool equations_evaluate(Equations *eq, EvaluationKind kind, FunctionId function);

/* For use within a service: the kind of evaluation stays that of the caller. */
bool equations_evaluate_nested(Equations *eq, FunctionId function);

/* The same for a function that was compiled apart from the mode's program. */
bool equations_run(Equations *eq, const Program *program, FunctionId function);

/* Whether the latest evaluation has failed at a 0 / 0 that machine_allow_zero_by_zero would allow.
 */
bool equations_met_zero_by_zero(const Equations *eq);

/* Runs what `slices` has in the place of the function. */
bool equations_run_slice(Equations *eq, FunctionId function);

/* Computes f(t, x) at the present values. It fails if a derivative is not finite. */
bool equations_derivatives(Equations *eq, double *derivatives);

/* Fails if a variable that can be a column is infinite or NaN. */
bool equations_check_finite(Equations *eq);

/* Records the failure, and returns false. */
bool equations_fail(Equations *eq, FailureKind kind, uint32_t index);

/* The time of one evaluation of the derivatives, very roughly, in nanoseconds. */
static inline double equations_evaluation_cost(const Equations *eq)
{
    const double overhead = 50;
    return eq->mode->plan->cost + overhead;
}

/* ---- Values */

void equations_set_states(Equations *eq, double time, const double *states);

/* Copies among `values`, `before_event`, `saved` and other such arrays. It skips what is absent. */
void equations_copy(const Equations *eq, double *to, const double *from);

/* The text of a String's value. */
const char *equations_string(const Equations *eq, double value);

static inline double *state_value(const Equations *eq, uint32_t state)
{
    return &eq->values[eq->mode->plan->states.items[state].value];
}

static inline double *state_derivative(const Equations *eq, uint32_t state)
{
    return &eq->values[eq->mode->plan->states.items[state].derivative];
}

/* Is 0 where the modeller gave no nominal value. */
static inline double state_nominal(const Equations *eq, uint32_t state)
{
    Slot nominal = eq->mode->plan->states.items[state].nominal;
    return nominal == NO_INDEX ? 0 : fabs(eq->values[nominal]);
}

static inline const Variable *equations_variable(const Equations *eq, Slot slot)
{
    return ir_variable_at(eq->mode->plan->ir, slot);
}

/* The slots of the first plan mean the same in every mode, and hold all declared variables. */
static inline uint32_t equations_common_slots(const Equations *eq)
{
    return eq->executable->plan->ir->slot_count;
}

static inline const Charts *equations_charts(const Equations *eq)
{
    return &eq->executable->model->charts;
}

/* ---- Time */

static inline bool equations_at_event(const Equations *eq)
{
    return eq->kind == AT_EVENT || eq->kind == AT_EXACT_EVENT;
}

static inline double equations_span(const Equations *eq)
{
    return eq->settings.stop - eq->settings.start;
}

/* ---- Messages */

/* Writes to the event log. Is false if the sink has stopped the run. */
bool equations_log(Equations *eq, const char *kind, const char *name, const char *detail);

/* Adds a place to a set, and tells whether it is new there. It serves to say a thing only once. */
bool equations_is_new_place(Equations *eq, Map *places, Span span);

#endif
