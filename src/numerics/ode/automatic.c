/* Automatic switching between a stiff and a non-stiff method, which is `--solver auto`.
 *
 * It uses the method that needs the least work per unit of simulated time, which is called the
 * method's cost, and it finds that method by trying. The two are BDF and a Runge-Kutta pair of
 * Dormand and Prince. Adams' method is no candidate: on the benchmarks, one of these two was always
 * about as fast or faster.
 *
 * The run begins with the method whose steps take the least work. If f is cheap, that is
 * Runge-Kutta, and little is lost if the system proves to be stiff. Otherwise it is BDF, which can
 * integrate any system. After each window of a few dozen steps the current method is reviewed. The
 * review measures its cost and the stiffness h rho, where h is the mean step size and rho is the
 * spectral radius of the Jacobian (Hairer and Wanner, "Solving Ordinary Differential Equations II",
 * section IV.2). If the stiffness suggests that the other method may be cheaper, that one gets a
 * trial. It stays if it is clearly cheaper. Otherwise the first returns, and the other has to wait
 * for its next trial. When Runge-Kutta fails, BDF takes over.
 *
 * Where no tolerance is stated, the reviews also choose which rule of tolerance.c holds.
 *
 * Work is estimated from counts and never read from a clock, so that a run is repeatable. */
#include "base/verify.h"
#include "numerics/doubles.h"
#include "numerics/ode/integrator.h"

typedef enum {
    BDF,
    RUNGE_KUTTA,
    METHOD_COUNT
} MethodId;

/* The unit of work is that of Ode.cost, which is about a nanosecond. */
static const struct {
    uint32_t warm_up; /* the steps that it needs to reach its order, which are not measured */
    uint32_t window;  /* the steps between two reviews */
    double per_step, per_state; /* the work of a step, apart from the evaluations of f */
} TRAITS[METHOD_COUNT] = {
    [BDF] = {40, 40, 1000, 25},
    [RUNGE_KUTTA] = {4, 24, 100, 20},
};

#define BDF_TRIAL_STEPS (TRAITS[BDF].warm_up + TRAITS[BDF].window)

/* The first index is 1 for the pair of order 8. The second has a bit for each method that has run.
 */
static const char *const NAMES[][1 << METHOD_COUNT] = {{"", "bdf", "dopri5", "bdf, dopri5"},
                                                       {"", "bdf", "dop853", "bdf, dop853"}};

/* These are thresholds of the stiffness. The Runge-Kutta method is unstable beyond about 3, and
 * stability begins to limit its step size at about 2. Its steps are so much cheaper than those
 * of BDF that it may still be the faster method where BDF takes steps a few times as long. */
static const double STABILITY_LIMITED = 2;
static const double CLEARLY_STIFF = 8;

/* A method on trial must be cheaper by this factor to stay, since the costs are only estimates. */
static const double REQUIRED_SPEEDUP = 1.3;

/* A typical step takes this many evaluations of f. */
static const double BDF_EVALUATIONS = 1.5;
static const double RUNGE_KUTTA_EVALUATIONS = 6;

/* Where their errors limit both, a step of the pair of order 5 is up to this many times as long as
 * one of BDF. */
static const double STEP_RATIO = 2.5;

/* A method that was switched off gets its next trial after the work of this many BDF steps. That
 * keeps the trials to a few percent of a long run. The start of a run is seldom typical of it, so
 * the wait is also no more than the work so far. */
static const double STEPS_BETWEEN_TRIALS = 3000;

/* A window is very short if it covers less than this share of the time since the start. */
static const double SHORT_WINDOW = 1e-3;

enum {
    FEW_RESTARTS = 4,    /* so many say nothing about how often they come */
    WINDOWS_AT_JUMP = 16 /* between two tries of the tight tolerance */
};

typedef struct {
    Integrator *integrator; /* NULL until it first runs */
    double cost;            /* the work per unit of time when it last ran */
    double next_trial;      /* the total work at which it may be tried again */
} CandidateMethod;

/* The steps that the next review will measure, with the time and the totals at their start. */
typedef struct {
    uint32_t steps, warm_up;
    double time, work;
    uint64_t restarts;
} CostWindow;

/* What a review has found. */
typedef struct {
    double step_size, stiffness;
    bool has_restarted;
} WindowFindings;

typedef struct {
    Integrator base;
    Arena *arena;
    Ode *ode;
    CandidateMethod methods[METHOD_COUNT];
    MethodId current;
    double time, *states; /* where the next step begins */
    double work;          /* the total so far */
    uint64_t steps, restarts, steps_since_restart;
    bool is_stiff;             /* BDF is running, and has shown that it is needed */
    bool is_on_trial;          /* the current method has not passed a review yet */
    bool has_been_stiff;       /* BDF has taken steps that Runge-Kutta could not take */
    bool tolerates_stiffness;  /* BDF lost its latest trial, though stability limited the other */
    bool has_lost_to_restarts; /* and it had to restart in that trial */
    CostWindow window;
    double *reviewed_states;  /* at the latest review */
    uint32_t windows_at_jump; /* that are left before the tight tolerance is tried again */
} AutomaticIntegrator;

static Integrator *current_integrator(const AutomaticIntegrator *automatic)
{
    return automatic->methods[automatic->current].integrator;
}

static MethodId other_method(const AutomaticIntegrator *automatic)
{
    return automatic->current == BDF ? RUNGE_KUTTA : BDF;
}

/* The work of a step consists of the evaluations, each with a call and the copying of the
 * states, and of the method's own arithmetic. BDF also solves a linear system, for which a
 * sparse matrix costs six times its entries, or three times those of its factors. */
static double work_of_step(const Ode *ode, MethodId id, double evaluations)
{
    double size = ode->size;
    double work = evaluations * (ode->cost + 30 + 2 * size) + TRAITS[id].per_step +
                  TRAITS[id].per_state * size;
    Sparsity sparsity = ode->dae_form ? ode->dae_form->sparsity : ode->sparsity;
    uint32_t columns = ode->size + (ode->dae_form ? ode->dae_form->size : 0);
    double linear_algebra =
        sparsity.starts
            ? lesser(size * size, greater(6.0 * sparsity.starts[columns], 3 * ode->factor_entries))
            : size * size;
    return id == BDF ? work + linear_algebra : work;
}

/* Tells whether an evaluation of f outweighs the overhead of a step. */
static bool is_expensive(const Ode *ode)
{
    return ode->cost > TRAITS[BDF].per_step + TRAITS[BDF].per_state * ode->size / 4;
}

static double work_at_next_trial(const AutomaticIntegrator *automatic)
{
    return automatic->work +
           lesser(STEPS_BETWEEN_TRIALS * work_of_step(automatic->ode, BDF, BDF_EVALUATIONS),
                  automatic->work);
}

static void open_window(AutomaticIntegrator *automatic, uint32_t warm_up)
{
    automatic->window = (CostWindow){.warm_up = warm_up,
                                     .time = automatic->time,
                                     .work = automatic->work,
                                     .restarts = automatic->restarts};
}

static void switch_to(AutomaticIntegrator *automatic, MethodId id, double step_size)
{
    CandidateMethod *method = &automatic->methods[id];
    if (!method->integrator)
        method->integrator = id == RUNGE_KUTTA
                                 ? dormand_prince_new(automatic->arena, automatic->ode, step_size)
                                 : cvode_new(automatic->arena, automatic->ode, CVODE_BDF);

    automatic->current = id;
    automatic->base.restarts_at_full_order = method->integrator->restarts_at_full_order;
    automatic->is_stiff = id == BDF && automatic->has_been_stiff;
    unsigned have_run = 0;
    for (MethodId each = 0; each < METHOD_COUNT; each++)
        have_run |= (unsigned)(automatic->methods[each].integrator != NULL) << each;
    automatic->base.name = NAMES[dormand_prince_has_high_order(automatic->ode->settings)][have_run];
    automatic->ode->stats->method = automatic->base.name;

    method->integrator->restart(method->integrator, automatic->time, automatic->states);
    open_window(automatic, TRAITS[id].warm_up);
}

/* No trial is needed if a Runge-Kutta step takes less work than a BDF step, and is far from
 * being limited by stability. */
static bool is_runge_kutta_clearly_cheaper(const AutomaticIntegrator *automatic, double stiffness)
{
    return stiffness < STABILITY_LIMITED / 4 &&
           work_of_step(automatic->ode, RUNGE_KUTTA, RUNGE_KUTTA_EVALUATIONS) <
               work_of_step(automatic->ode, BDF, BDF_EVALUATIONS);
}

/* Runge-Kutta gains most where BDF has had to restart, and at order 8. Otherwise its cost can be
 * foreseen. */
static bool may_runge_kutta_be_cheaper(const AutomaticIntegrator *automatic, WindowFindings window)
{
    const Ode *ode = automatic->ode;
    if (automatic->has_been_stiff)
        return is_runge_kutta_clearly_cheaper(automatic, window.stiffness);
    return window.has_restarted || dormand_prince_has_high_order(ode->settings) ||
           work_of_step(ode, RUNGE_KUTTA, RUNGE_KUTTA_EVALUATIONS) <
               lesser(STEP_RATIO, STABILITY_LIMITED / window.stiffness) * window.step_size *
                   automatic->methods[BDF].cost;
}

/* Tells whether a trial of the other method is worth its work. Once the system has been stiff,
 * BDF is left only for a method that is clearly cheaper. */
static bool may_other_be_cheaper(const AutomaticIntegrator *automatic, WindowFindings window)
{
    return automatic->current == BDF ? may_runge_kutta_be_cheaper(automatic, window)
                                     : !is_runge_kutta_clearly_cheaper(automatic, window.stiffness);
}

/* The other method is due when its wait is over, or at once if the stiffness clearly calls for it.
 * It is also due if the one on trial has not clearly beaten it. At any other time, its cost is too
 * old to be compared. */
static bool is_other_due(const AutomaticIntegrator *automatic, double stiffness)
{
    const CandidateMethod *other = &automatic->methods[other_method(automatic)];
    double cost = automatic->methods[automatic->current].cost;
    bool is_called_for = automatic->current == BDF
                             ? is_runge_kutta_clearly_cheaper(automatic, stiffness)
                             : stiffness > STABILITY_LIMITED && !automatic->tolerates_stiffness;
    return is_called_for || automatic->work >= other->next_trial ||
           (automatic->is_on_trial && other->cost < REQUIRED_SPEEDUP * cost);
}

/* Switches to the other method. That begins its trial, unless it returns after the trial of this
 * one. */
static void begin_or_end_trial(AutomaticIntegrator *automatic, WindowFindings window)
{
    bool is_returning = automatic->is_on_trial;
    automatic->has_lost_to_restarts = automatic->current == BDF && window.has_restarted;
    if (automatic->current == BDF)
        automatic->tolerates_stiffness =
            is_returning && !automatic->has_been_stiff &&
            !is_runge_kutta_clearly_cheaper(automatic, window.stiffness);
    automatic->methods[automatic->current].next_trial = work_at_next_trial(automatic);
    switch_to(automatic, other_method(automatic), window.step_size);
    automatic->is_on_trial = !is_returning;
    automatic->methods[automatic->current].cost = INFINITY;
}

/* Tells whether no state has changed by more than the usual tolerance since the latest review. */
static bool has_stood_still(const AutomaticIntegrator *automatic)
{
    const Ode *ode = automatic->ode;
    for (uint32_t i = 0; i < ode->size; i++)
        if (fabs(automatic->states[i] - automatic->reviewed_states[i]) >
            ode->settings->tolerance * (fabs(automatic->states[i]) + ode->scales[i]))
            return false;
    return true;
}

/* Steps that are very short although the states hardly move keep crossing a jump. Whether that has
 * ended is found out by trying, after some more windows. */
static void look_for_jump(AutomaticIntegrator *automatic, double elapsed)
{
    const Ode *ode = automatic->ode;
    if (automatic->windows_at_jump > 0)
        automatic->windows_at_jump--;
    else if (elapsed < SHORT_WINDOW * (automatic->time - ode->settings->start) &&
             has_stood_still(automatic))
        automatic->windows_at_jump = WINDOWS_AT_JUMP;
    copy_doubles(automatic->reviewed_states, automatic->states, ode->size);
}

/* Tells whether a step of BDF takes little more than the method's own overhead. */
static bool is_small(const Ode *ode)
{
    return work_of_step(ode, BDF, BDF_EVALUATIONS) < 2 * TRAITS[BDF].per_step;
}

/* The tight tolerance takes many more steps where the order is low, as it is with BDF and after a
 * restart. A stiff system can afford them if it seldom restarts, but a large one only for some
 * states. Any other can unless it restarts often and f is expensive. */
static ToleranceRule affordable_tolerance(const AutomaticIntegrator *automatic)
{
    bool restarts_often = automatic->restarts > FEW_RESTARTS + automatic->steps / BDF_TRIAL_STEPS;
    if (automatic->windows_at_jump > 0)
        return TOLERANCE_USUAL;
    if (restarts_often && (automatic->is_stiff || is_expensive(automatic->ode)))
        return TOLERANCE_BUDGETED;
    return automatic->is_stiff && !is_small(automatic->ode) ? TOLERANCE_PARTLY_TIGHT
                                                            : TOLERANCE_TIGHT;
}

static void review_method(AutomaticIntegrator *automatic)
{
    Integrator *integrator = current_integrator(automatic);
    CandidateMethod *method = &automatic->methods[automatic->current];
    double elapsed = automatic->time - automatic->window.time;
    WindowFindings window = {.step_size = elapsed / automatic->window.steps,
                             .has_restarted = automatic->restarts > automatic->window.restarts};
    double cost = (automatic->work - automatic->window.work) / elapsed;
    /* BDF first has to damp the fast oscillation that Runge-Kutta leaves at its stability
     * limit. So its trial goes on for as long as its cost is falling. */
    bool is_improving = automatic->current == BDF && automatic->is_on_trial &&
                        REQUIRED_SPEEDUP * cost < method->cost;
    method->cost = cost;
    open_window(automatic, 0);
    if (is_improving || !(elapsed > 0))
        return;
    window.stiffness = window.step_size * integrator->spectral_radius(integrator);
    automatic->has_been_stiff |= automatic->current == BDF && window.stiffness > CLEARLY_STIFF;
    automatic->is_stiff = automatic->current == BDF &&
                          (automatic->has_been_stiff || window.stiffness > STABILITY_LIMITED / 4);
    if (automatic->has_lost_to_restarts && automatic->steps_since_restart > BDF_TRIAL_STEPS)
        automatic->tolerates_stiffness = false;
    look_for_jump(automatic, elapsed);
    if (is_other_due(automatic, window.stiffness) && may_other_be_cheaper(automatic, window))
        begin_or_end_trial(automatic, window);
    else
        automatic->is_on_trial = false;
}

static void count_step(AutomaticIntegrator *automatic)
{
    automatic->steps++;
    automatic->steps_since_restart++;
    automatic->window.steps++;
    if (automatic->window.steps == automatic->window.warm_up)
        open_window(automatic, 0);
}

/* After any trouble BDF takes over. It either gets past the trouble, or its failure is reported. */
static void fall_back_to_bdf(AutomaticIntegrator *automatic)
{
    automatic->methods[automatic->current].cost = INFINITY;
    automatic->methods[automatic->current].next_trial = work_at_next_trial(automatic);
    switch_to(automatic, BDF, 0);
    automatic->is_stiff = true;
    automatic->ode->tolerance_rule = affordable_tolerance(automatic);
}

static bool step(Integrator *self, double limit, double *reached)
{
    AutomaticIntegrator *automatic = (AutomaticIntegrator *)self;
    Integrator *integrator = current_integrator(automatic);
    bool is_review_due = automatic->window.warm_up == 0 &&
                         automatic->window.steps >= TRAITS[automatic->current].window;
    if (is_review_due || automatic->current != BDF)
        integrator->interpolate(integrator, automatic->time, automatic->states);
    if (is_review_due)
        review_method(automatic);
    automatic->ode->tolerance_rule = affordable_tolerance(automatic);

    uint64_t evaluations = automatic->ode->stats->evaluations;
    bool has_stepped =
        current_integrator(automatic)->step(current_integrator(automatic), limit, reached);
    if (!has_stepped && automatic->current != BDF) {
        fall_back_to_bdf(automatic);
        has_stepped =
            current_integrator(automatic)->step(current_integrator(automatic), limit, reached);
    }
    automatic->work += work_of_step(automatic->ode, automatic->current,
                                    (double)(automatic->ode->stats->evaluations - evaluations));
    if (has_stepped)
        automatic->time = *reached;
    count_step(automatic);
    return has_stepped;
}

/* An event may make the system stiff, as when a diode cuts off the current of a coil. An
 * explicit step at the stability limit then overshoots, though within the tolerance, and causes
 * the opposite event. BDF ends that chattering. */
static void restart(Integrator *self, double time, const double *states)
{
    AutomaticIntegrator *automatic = (AutomaticIntegrator *)self;
    automatic->time = time;
    automatic->restarts++;
    automatic->steps_since_restart = 0;
    automatic->windows_at_jump = 0;
    automatic->window.time = lesser(automatic->window.time, time);
    current_integrator(automatic)->restart(current_integrator(automatic), time, states);
    if (automatic->ode->is_chattering && automatic->current != BDF) {
        copy_doubles(automatic->states, states, automatic->ode->size);
        fall_back_to_bdf(automatic);
    }
}

static void interpolate(Integrator *self, double time, double *states)
{
    Integrator *integrator = current_integrator((AutomaticIntegrator *)self);
    integrator->interpolate(integrator, time, states);
}

static void damp(Integrator *self, double *vector)
{
    Integrator *integrator = current_integrator((AutomaticIntegrator *)self);
    if (integrator->damp)
        integrator->damp(integrator, vector);
}

static void local_errors(Integrator *self, double *errors)
{
    Integrator *integrator = current_integrator((AutomaticIntegrator *)self);
    integrator->local_errors(integrator, errors);
}

Integrator *automatic_new(Arena *arena, Ode *ode)
{
    AutomaticIntegrator *automatic = ARENA_NEW(arena, AutomaticIntegrator);
    *automatic = (AutomaticIntegrator){
        .base = {"bdf", restart, step, interpolate, NULL, damp, local_errors, false},
        .arena = arena,
        .ode = ode,
        .states = ARENA_ARRAY(arena, double, ode->size),
        .reviewed_states = ARENA_ARRAY(arena, double, ode->size)};
    ode->tolerance_rule = TOLERANCE_TIGHT;
    switch_to(automatic, is_runge_kutta_clearly_cheaper(automatic, 0) ? RUNGE_KUTTA : BDF, 0);
    return &automatic->base;
}
