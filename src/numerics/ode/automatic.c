/* `--solver auto`: the method that gets furthest for its work, judged from the run itself.
 * It begins with BDF, which suits any model. Where the steps are not far longer than the model's
 * fastest time constant, the explicit methods get a trial, and one that has lost must wait
 * for its next. Work is estimated from counts, not clocks, so that a run is repeatable. */
#include "numerics/doubles.h"
#include "numerics/ode/integrator.h"

typedef enum {
    BDF,
    RUNGE_KUTTA,
    ADAMS,
    METHOD_COUNT
} MethodId;

/* Work is in the units of Ode.effort, about a nanosecond. */
static const struct {
    uint32_t warm_up; /* steps that it needs to reach its order, and that are not held against it */
    uint32_t window;  /* steps between judgements */
    double per_step, per_state;
} TRAITS[METHOD_COUNT] = {
    [BDF] = {40, 40, 1000, 25},
    [RUNGE_KUTTA] = {4, 24, 100, 20},
    [ADAMS] = {80, 80, 1000, 25},
};

/* By which methods have run, one bit each. */
static const char *const NAMES[] = {"bdf", "bdf, dopri5", "bdf, adams", "bdf, dopri5, adams"};

/* Of the step times the fastest rate: an explicit method is unstable beyond about 3, and is held
 * back by that from about 2. Its steps are so much cheaper that it may win well beyond. */
static const double HELD_BACK = 2;
static const double HOPELESS = 8;

/* A method on trial must be cheaper by this factor to stay. */
static const double CLEAR_LEAD = 1.3;

/* Evaluations in a typical step. */
static const double BDF_EVALUATIONS = 1.5;
static const double RUNGE_KUTTA_EVALUATIONS = 6;

/* A method that is left gets its next trial after the work of so many BDF steps, which keeps trials
 * to a few percent of the whole. */
static const double PATIENCE = 3000;

typedef struct {
    Integrator *integrator; /* NULL until it first runs */
    double cost;            /* work per unit of time, when it last ran */
    double next_trial;      /* in work */
} Method;

/* The steps on which the next judgement rests, and the time and work at their start. */
typedef struct {
    uint32_t steps, warm_up;
    double time, work;
} Window;

typedef struct {
    Integrator base;
    Arena *arena;
    Ode *ode;
    Method methods[METHOD_COUNT];
    MethodId current, previous;
    double time, *states; /* where the next step begins */
    double work;
    uint64_t steps_since_restart;
    bool is_on_trial;     /* the current method has not been judged yet */
    bool has_been_stiff;  /* BDF has taken steps that no explicit method could */
    bool bears_stiffness; /* BDF lost its latest trial, though the explicit steps were held back */
    Window window;
} Automatic;

static Integrator *running(const Automatic *automatic)
{
    return automatic->methods[automatic->current].integrator;
}

/* The evaluations, each with the copying of the states; the method's own arithmetic; and for BDF
 * the linear system, with the fill that a sparse one brings. */
static double work_of_step(const Ode *ode, MethodId id, double evaluations)
{
    double size = ode->size;
    double work = evaluations * (ode->cost + 30 + 2 * size) + TRAITS[id].per_step +
                  TRAITS[id].per_state * size;
    double solving = ode->sparsity.starts
                         ? lesser(size * size, 6.0 * ode->sparsity.starts[ode->size])
                         : size * size;
    return id == BDF ? work + solving : work;
}

static double after_patience(const Automatic *automatic)
{
    return automatic->work + PATIENCE * work_of_step(automatic->ode, BDF, BDF_EVALUATIONS);
}

static void open_window(Automatic *automatic, uint32_t warm_up)
{
    automatic->window =
        (Window){.warm_up = warm_up, .time = automatic->time, .work = automatic->work};
}

static void switch_to(Automatic *automatic, MethodId id, double stride)
{
    Method *method = &automatic->methods[id];
    if (!method->integrator)
        method->integrator =
            id == RUNGE_KUTTA ? dormand_prince_new(automatic->arena, automatic->ode, stride)
                              : cvode_new(automatic->arena, automatic->ode, CVODE_ADAMS_EXPLICIT);

    automatic->previous = automatic->current;
    automatic->current = id;
    automatic->base.name = NAMES[(automatic->methods[RUNGE_KUTTA].integrator != NULL) +
                                 2 * (automatic->methods[ADAMS].integrator != NULL)];
    automatic->ode->stats->method = automatic->base.name;

    method->integrator->restart(method->integrator, automatic->time, automatic->states);
    open_window(automatic, TRAITS[id].warm_up);
}

/* Where each of its steps is cheaper and none is held back, no trial is needed. */
static bool is_sure_of_runge_kutta(const Automatic *automatic, double stiffness)
{
    return stiffness < HELD_BACK / 4 &&
           work_of_step(automatic->ode, RUNGE_KUTTA, RUNGE_KUTTA_EVALUATIONS) <
               work_of_step(automatic->ode, BDF, BDF_EVALUATIONS);
}

/* Adams needs a third of the evaluations, but its steps cost more, and far more after a restart. */
static bool may_win(const Automatic *automatic, MethodId rival, double stiffness)
{
    const Ode *ode = automatic->ode;
    if (rival == BDF)
        return automatic->current == ADAMS || !is_sure_of_runge_kutta(automatic, stiffness);
    if (automatic->has_been_stiff && automatic->current == BDF)
        return rival == RUNGE_KUTTA && is_sure_of_runge_kutta(automatic, stiffness);
    if (rival == RUNGE_KUTTA)
        return stiffness < HOPELESS;
    return stiffness < HELD_BACK / 2 &&
           automatic->steps_since_restart > TRAITS[ADAMS].warm_up / 4 &&
           ode->cost > TRAITS[ADAMS].per_step + TRAITS[ADAMS].per_state * ode->size / 4;
}

static bool is_due(const Automatic *automatic, MethodId id, double stiffness)
{
    const Method *rival = &automatic->methods[id];
    double cost = automatic->methods[automatic->current].cost;
    if (id == BDF && stiffness > HELD_BACK && !automatic->bears_stiffness)
        return true;
    if (id == RUNGE_KUTTA && automatic->current == BDF &&
        is_sure_of_runge_kutta(automatic, stiffness))
        return true;
    /* Only a trial is compared with a cost that is still fresh. */
    return automatic->work >= rival->next_trial ||
           (automatic->is_on_trial && id == automatic->previous && rival->cost < CLEAR_LEAD * cost);
}

static void hand_over(Automatic *automatic, MethodId id, double stride, double stiffness)
{
    bool returns = automatic->is_on_trial && id == automatic->previous;
    if (automatic->current == BDF)
        automatic->bears_stiffness =
            returns && !automatic->has_been_stiff && !is_sure_of_runge_kutta(automatic, stiffness);
    automatic->methods[automatic->current].next_trial = after_patience(automatic);
    switch_to(automatic, id, stride);
    automatic->is_on_trial = !returns;
    automatic->methods[id].cost = INFINITY;
}

static void judge(Automatic *automatic)
{
    Integrator *integrator = running(automatic);
    Method *method = &automatic->methods[automatic->current];
    double span = automatic->time - automatic->window.time, stride = span / automatic->window.steps;
    double cost = (automatic->work - automatic->window.work) / span;
    /* BDF first has to damp what an explicit method has left at the edge of stability. */
    bool is_gaining =
        automatic->current == BDF && automatic->is_on_trial && CLEAR_LEAD * cost < method->cost;
    method->cost = cost;
    open_window(automatic, 0);
    if (is_gaining || !(span > 0))
        return;
    double stiffness =
        integrator->spectral_radius ? stride * integrator->spectral_radius(integrator) : 0;
    automatic->has_been_stiff |= automatic->current == BDF && stiffness > HOPELESS;
    for (MethodId id = 0; id < METHOD_COUNT; id++) {
        if (id != automatic->current && is_due(automatic, id, stiffness) &&
            may_win(automatic, id, stiffness)) {
            hand_over(automatic, id, stride, stiffness);
            return;
        }
    }
    automatic->is_on_trial = false;
}

static void count_step(Automatic *automatic)
{
    automatic->steps_since_restart++;
    automatic->window.steps++;
    if (automatic->window.steps == automatic->window.warm_up)
        open_window(automatic, 0);
}

/* Whatever goes wrong is left to BDF, to overcome or to explain. */
static void fall_back(Automatic *automatic)
{
    automatic->methods[automatic->current].cost = INFINITY;
    automatic->methods[automatic->current].next_trial = after_patience(automatic);
    switch_to(automatic, BDF, 0);
}

static bool step(Integrator *self, double limit, double *reached)
{
    Automatic *automatic = (Automatic *)self;
    Integrator *integrator = running(automatic);
    bool is_judged = automatic->window.warm_up == 0 &&
                     automatic->window.steps >= TRAITS[automatic->current].window;
    if (is_judged || automatic->current != BDF)
        integrator->interpolate(integrator, automatic->time, automatic->states);
    if (is_judged)
        judge(automatic);

    uint64_t evaluations = automatic->ode->stats->evaluations;
    bool has_stepped = running(automatic)->step(running(automatic), limit, reached);
    if (!has_stepped && automatic->current != BDF) {
        fall_back(automatic);
        has_stepped = running(automatic)->step(running(automatic), limit, reached);
    }
    automatic->work += work_of_step(automatic->ode, automatic->current,
                                    (double)(automatic->ode->stats->evaluations - evaluations));
    if (has_stepped)
        automatic->time = *reached;
    count_step(automatic);
    return has_stepped;
}

/* An event may make the model stiff, as when a diode shuts off a coil. An explicit step at the edge
 * of stability then overshoots, within the tolerance, and turns the relation back. */
static void restart(Integrator *self, double time, const double *states)
{
    Automatic *automatic = (Automatic *)self;
    automatic->time = time;
    automatic->steps_since_restart = 0;
    automatic->window.time = lesser(automatic->window.time, time);
    running(automatic)->restart(running(automatic), time, states);
    if (automatic->ode->is_chattering && automatic->current != BDF) {
        copy_doubles(automatic->states, states, automatic->ode->size);
        fall_back(automatic);
    }
}

static void interpolate(Integrator *self, double time, double *states)
{
    Integrator *integrator = running((Automatic *)self);
    integrator->interpolate(integrator, time, states);
}

Integrator *automatic_new(Arena *arena, Ode *ode)
{
    Automatic *automatic = ARENA_NEW(arena, Automatic);
    *automatic = (Automatic){.base = {NAMES[0], restart, step, interpolate, NULL},
                             .arena = arena,
                             .ode = ode,
                             .states = ARENA_ARRAY(arena, double, ode->size)};
    automatic->methods[BDF].integrator = cvode_new(arena, ode, CVODE_BDF);
    open_window(automatic, TRAITS[BDF].warm_up);
    return &automatic->base;
}
