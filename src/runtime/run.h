/* run.h: a run's state, and the evaluation of its plan: what all parts of the runtime share. */
#ifndef MINIMO_RUNTIME_RUN_H
#define MINIMO_RUNTIME_RUN_H

#include "numerics/doubles.h"
#include "runtime/runtime.h"

/* Why the equations are being evaluated. */
typedef enum {
    MODE_TRIAL,   /* for the integrator, at a point that it may reject */
    MODE_SETTLED, /* on the solution */
    MODE_EVENT,
    MODE_LITERAL /* an event at which relations have no hysteresis, as at the start */
} Mode;

/* Why the latest evaluation failed. */
typedef enum {
    TROUBLE_FAULT,         /* the machine knows */
    TROUBLE_LOOP,          /* `index` numbers an AlgebraicLoop */
    TROUBLE_CLASHING_LOOP, /* a singular linear one without a solution */
    TROUBLE_FREE_LOOP,     /* or with many */
    TROUBLE_MIXED_LOOP,    /* a MixedLoop */
    TROUBLE_DELAY,         /* a Delay, whose time `value` is out of range */
    TROUBLE_NOT_FINITE     /* `index` is a slot */
} TroubleKind;

typedef struct {
    TroubleKind kind;
    uint32_t index;
    double value;
} Trouble;

typedef struct {
    Slot first;
    uint32_t count;
} SlotRange;
typedef VEC(SlotRange) SlotRanges;

/* Adds a variable that lies beyond them, and with it a gap of up to `slack` slots. */
void ranges_cover(Arena *arena, SlotRanges *ranges, const Variable *variable, uint32_t slack);

/* States whose values lie side by side, as do their derivatives. */
typedef struct {
    uint32_t first, count;
    Slot value, derivative;
} Stretch;
typedef VEC(Stretch) Stretches;

/* One structure of the model, with all that it takes to run it. */
typedef struct {
    Ode ode;
    Arena *arena; /* for all that belongs to it */
    Run *run;
    const Plan *plan;
    const Program *program;
    Integrator *integrator;
    struct LoopSolver **loops;
    double *scales;      /* of the states, as scales.h has them */
    uint32_t *kinds;     /* likewise; NULL until it runs */
    double *states;      /* room for one set */
    double *settled;     /* those at the start of the latest step */
    bool has_checks;     /* its `check` does anything */
    Stretches stretches; /* of all the states */
    SlotRanges changing; /* of the first plan's slots: all but long runs of absent ones */
    SlotRanges shown;    /* what may change and be seen in a row */
    const bool *absent;  /* as the sink is told */
    struct Gauge *gauge; /* of zeno/, once that needs one */
} Stage;

/* Functions that stand in for the actions while an event is only rehearsed. */
typedef struct {
    Map functions; /* by FunctionId; an action without one does nothing */
    const Program *program;
} Understudy;

struct Run {
    Host host;
    Arena *arena;
    Arena *scratch; /* reset by whoever uses it */
    const Executable *executable;
    const EventSources *triggers;
    RunSettings settings;
    Sink *sink;
    Diags *diags;
    RunStatus status;
    RunStats stats;
    IntegratorSettings integrator_settings;

    Machine *machine;
    double *values;
    double *before, *after; /* copies of them, around an event */
    uint32_t slot_count;
    Mode mode;
    Trouble trouble;
    bool is_halted;               /* by a fault that no retry can mend */
    bool is_muted;                /* what the model says now is not for the user */
    bool is_held;                 /* on a surface, as zeno.h has it */
    const Understudy *understudy; /* NULL outside a rehearsal */
    Map warned;                   /* the places whose warning has been given */

    SlotValues reinits;  /* asked for in this pass */
    SlotValues pins;     /* the parameters that run_change has set */
    SlotValues supplied; /* before the start */
    InputTable table;
    size_t rows_passed; /* of that table */
    bool is_terminated;
    bool is_bound; /* the external objects exist */

    Stage *stage;              /* NULL until the run starts */
    const ActiveSources *live; /* the stage's */
    bool has_switched;         /* or changed what is absent, since the integrator last started */

    double time;     /* up to which all is settled */
    double step_end; /* up to which the integrator knows the states */
    double spacing;  /* all equations are solved at least this often */

    struct Cache *cache;
    struct Lookout *lookout;
    struct Rows *rows;
    struct Clock *clock;
    struct Crossings *crossings;
    struct Delays *delays;
    struct Zeno *zeno;
    struct Progress *progress;
    struct Scales *scales;

    /* NULL in a model without charts. */
    struct Reaction *reaction;
    struct Interpreter *interpreter;
    struct Queue *queue;
    struct Parts *parts;
    struct Switching *switching;
};

static inline double run_span(const Run *run)
{
    return run->settings.stop - run->settings.start;
}

/* The clock is the last thing that the start sets up. */
static inline bool run_is_starting(const Run *run)
{
    return run->clock == NULL;
}

static inline bool run_is_at_event(const Run *run)
{
    return run->mode == MODE_EVENT || run->mode == MODE_LITERAL;
}

static inline const Charts *run_charts(const Run *run)
{
    return &run->executable->model->charts;
}

/* Where the run's values have a state of the running structure, and its derivative. */
static inline double *state_value(const Run *run, uint32_t state)
{
    return &run->values[run->stage->plan->states.items[state].value];
}

static inline double *state_derivative(const Run *run, uint32_t state)
{
    return &run->values[run->stage->plan->states.items[state].derivative];
}

static inline const Variable *run_variable(const Run *run, Slot slot)
{
    return ir_variable_at(run->stage->plan->ir, slot);
}

/* 0 where the modeller gave none. */
static inline double state_nominal(const Run *run, uint32_t state)
{
    Slot nominal = run->stage->plan->states.items[state].nominal;
    return nominal == NO_INDEX ? 0 : fabs(run->values[nominal]);
}

/* The finest that the run looks between the integrator's steps. */
static inline double run_least_stride(const Run *run)
{
    const double most_looks = 1024; /* between two points of the grid */
    return greater(run->spacing / most_looks, 4 * rounding_of(run->time));
}

/* Makes the run the host of a new machine. */
void run_attach_machine(Run *run);

/* Runs a function of the plan, or nothing for 0. On false, `trouble` says why. */
bool run_evaluate(Run *run, Mode mode, FunctionId function);

/* The same from within a service, in the mode of the evaluation around it. */
bool run_nested(Run *run, FunctionId function);

/* The same for a function that was compiled apart from the plan's. */
bool run_program(Run *run, const Program *program, FunctionId function);

/* The same for an action of a chart, or the renewal of a part. */
bool run_action(Run *run, FunctionId function);

/* Writes to the event log. False if the sink has stopped the run. */
bool run_log(Run *run, const char *kind, const char *name, const char *detail);

/* Records the trouble, and is false. */
bool run_trouble(Run *run, TroubleKind kind, uint32_t index);

/* Adds the place to the set, and tells whether it is new there: for what is said only once. */
bool run_is_new_place(Run *run, Map *places, Span span);

#endif
