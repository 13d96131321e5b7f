/* Chooses the scales of the states.
 *
 * The scale of a state is its nominal value, where the modeller gave one. For the others, the cells
 * of a field count as one state (state_groups.h), and these rules hold:
 *
 * 1. A state is measured against its own peak, so a nanometre beside a metre is controlled. No
 *    scale exceeds the shared one, which is the largest peak of all, up to 1. A state that has
 *    always been zero has the shared scale, until a step shows that it moves. That step is taken
 *    again with a smaller one.
 *
 * 2. The scale follows a state down where its small values mean something, since it may grow again
 *    or be compared with a small threshold. That is so if nothing drives it through zero, like a
 *    population, or nothing drives it at all, like a free oscillation. It is tested by evaluating
 *    the derivatives with the faded states next to zero. Any other state is small only because
 *    larger terms cancel, and it cannot be more accurate than they are.
 *
 * 3. While a relation chatters, each state is measured against its present size. The integrator's
 *    own errors may be the cause, as when the tiny current of a blocking diode overshoots its knee.
 *
 * 4. No state is asked for more than arithmetic can give. If its derivative has the rounding error
 *    r, a step of size h is uncertain by h r, and the allowed error stays well above that. r is
 *    measured (noise.h).
 *
 * All of this depends on the solution so far, and not on the stop time or the output interval. */
#include "runtime/solver/scales.h"

#include "runtime/solver/noise.h"
#include "runtime/solver/state_groups.h"

/* The work is paced by the integrator's evaluations of the derivatives. Every method needs about
 * REVIEW_EVALUATIONS of them to follow a decay through one power of ten. The other numbers keep
 * the evaluations that are made here to about a percent. */
enum {
    REVIEW_EVALUATIONS = 24,
    NOISE_EVALUATIONS = 400, /* between two measurements of the rounding errors */
    NOISE_REJECTIONS = 4,    /* so many rejected steps bring the next one forward */
    DRIVE_ROUNDS = 3
};

/* A scale is this many times the magnitude that it stands for. A state of ordinary size thus keeps
 * the shared scale, and a rough estimate of a magnitude is good enough. */
static const double HEADROOM = 30;

/* A decay by this factor brings the next review forward. */
static const double MARK_RATIO = 10;

/* Following a decay has to end somewhere. No scale is less than this share of the shared one. */
static const double LEAST_SHARE = DBL_EPSILON * DBL_EPSILON;

/* What is left of a derivative when its state is put next to zero is a drive if it exceeds this
 * share. Less may be the error of an algebraic loop's solution. */
static const double LEAST_DRIVE = 1e-6;

/* The shared scale while every state is still zero. */
static const double SCALE_AT_REST = 1e-12;

/* What is known of a group of states. Its size is the largest magnitude among them. */
typedef struct {
    double lowest, highest;    /* of all its values so far, and 0 */
    double waking_scale;       /* holds until its own scale has grown beyond that; or 0 */
    bool has_met_feature;      /* that has given it the waking scale */
    double size, earlier_size; /* at the latest two reviews */
    double tested_size;        /* when it was last tested for a drive */
    bool is_followed;          /* down, by rule 2 */
    bool is_held;              /* at zero, by a contact */
    bool was_driven;           /* in its latest test */
    double noise, noise_size;  /* r, and the size when that was measured */
} GroupHistory;

/* The next review is due at once if this state falls below this magnitude. */
typedef struct {
    uint32_t state;
    double magnitude;
} DecayMark;

struct StateScales {
    Integration *integration;
    Equations *eq;
    StateGroups groups;
    GroupHistory *histories;
    double *nominals;  /* by state; 0 where there is none */
    IndexList resting; /* the states whose groups have always been zero */
    VEC(DecayMark) marks;
    bool was_constrained; /* at the latest restart */

    IntegratorStats at_review, at_noise; /* the counts at the latest of each */
    double review_time, step_size;       /* the mean step size before the latest review */
    uint64_t shared_until;     /* no scale is less than the shared one up to this evaluation */
    uint64_t chattering_until; /* rule 3 holds up to this one */
    double tolerance;          /* of the steps, when the scales were assigned; 0 before that */
    double *point, *derivatives, *other_derivatives, *work;
};

StateScales *scales_new(Integration *integration)
{
    Equations *eq = integration->solver->eq;
    Arena *arena = eq->mode->arena;
    uint32_t count = integration->ode.size;
    StateGroups groups = state_groups_find(eq);
    StateScales *scales = ARENA_NEW(arena, StateScales);
    *scales = (StateScales){.integration = integration,
                            .eq = eq,
                            .groups = groups,
                            .histories = ARENA_ARRAY(arena, GroupHistory, groups.count),
                            .nominals = ARENA_ARRAY(arena, double, count),
                            .at_review = *integration->ode.stats,
                            .review_time = eq->time,
                            .point = ARENA_ARRAY(arena, double, count),
                            .derivatives = ARENA_ARRAY(arena, double, count),
                            .other_derivatives = ARENA_ARRAY(arena, double, count),
                            .work = ARENA_ARRAY(arena, double, 2 * count)};
    for (uint32_t i = 0; i < groups.count; i++)
        scales->histories[i].tested_size = INFINITY;
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(arena, scales->resting, i);
    return scales;
}

static GroupHistory *history_of(const StateScales *scales, uint32_t state)
{
    return &scales->histories[scales->groups.of_state[state]];
}

void scales_archive(StateScales *scales, Archive *archive)
{
    archive_double(archive, &scales->eq->state_peak);
    archive_double(archive, &scales->eq->state_scale);
    for (uint32_t i = 0; i < scales->groups.count; i++) {
        archive_double(archive, &scales->histories[i].lowest);
        archive_double(archive, &scales->histories[i].highest);
    }
}

/* Magnitudes */

static double peak_of(const GroupHistory *history)
{
    return greater(history->highest, -history->lowest);
}

/* One review alone may come just as the group passes through zero. */
static double recent_size(const GroupHistory *history)
{
    return greater(history->size, history->earlier_size);
}

static bool has_changed_sign(const GroupHistory *history)
{
    return history->lowest < 0 && history->highest > 0;
}

/* A scale has to last until the next review, so a decay is expected to go on at its pace. */
static double coming_size(const GroupHistory *history)
{
    return history->size < history->earlier_size
               ? history->size * (history->size / history->earlier_size)
               : history->size;
}

static bool has_faded(const GroupHistory *history, double shared)
{
    return history->size > 0 && !history->is_held &&
           HEADROOM * history->size < lesser(peak_of(history), shared);
}

static void note_resting(StateScales *scales)
{
    uint32_t kept = 0;
    VEC_EACH (state, scales->resting)
        if (peak_of(history_of(scales, *state)) == 0)
            scales->resting.items[kept++] = *state;
    scales->resting.count = kept;
}

static void note_values(StateScales *scales, const double *states)
{
    Equations *eq = scales->eq;
    double peak = eq->state_peak;
    for (uint32_t i = 0; i < scales->integration->ode.size; i++) {
        GroupHistory *history = history_of(scales, i);
        history->lowest = lesser(history->lowest, states[i]);
        history->highest = greater(history->highest, states[i]);
        history->size = greater(history->size, fabs(states[i]));
        peak = greater(peak, scales->nominals[i] > 0 ? 0 : fabs(states[i]));
    }
    eq->state_peak = peak;
    eq->state_scale = peak > 0 ? clamp(peak, TINY_MAGNITUDE, 1) : SCALE_AT_REST;
    note_resting(scales);
}

/* The rules */

static double own_scale(const GroupHistory *history, double shared, bool is_chattering)
{
    double magnitude = history->is_followed                 ? coming_size(history)
                       : is_chattering && history->size > 0 ? recent_size(history)
                                                            : peak_of(history);
    if (history->waking_scale > HEADROOM * peak_of(history))
        return history->waking_scale;
    return peak_of(history) > 0 ? clamp(HEADROOM * magnitude, LEAST_SHARE * shared, shared)
                                : shared;
}

/* The rounding errors are taken to shrink with the group, until they are measured again. */
static double present_noise(const GroupHistory *history)
{
    double size = recent_size(history);
    return size < history->noise_size ? history->noise * (size / history->noise_size)
                                      : history->noise;
}

/* Stalls suspend the states' own scales. If they recur although every state is tiny, then all are
 * rounding errors, which come and go too suddenly to be measured, and the model counts as at rest.
 */
static double least_scale(const StateScales *scales)
{
    double shared = scales->eq->state_scale;
    if (scales->shared_until == UINT64_MAX)
        return greater(shared, SCALE_AT_REST);
    return scales->integration->ode.stats->evaluations < scales->shared_until ? shared : 0;
}

/* Rounding errors may take back what the integrator has tightened by itself, but no more: they
 * never raise the allowed error above the run's tolerance times the nominal value, or times 1. */
static void assign_scales(StateScales *scales)
{
    Ode *ode = &scales->integration->ode;
    double shared = scales->eq->state_scale, noise_share = 0;
    double least = least_scale(scales);
    bool is_chattering = ode->stats->evaluations < scales->chattering_until;
    scales->tolerance = ode_tolerance(ode);
    double tightening = ode->settings->tolerance / scales->tolerance;
    double step_per_tolerance = scales->step_size / scales->tolerance;
    for (uint32_t i = 0; i < ode->size; i++) {
        const GroupHistory *history = history_of(scales, i);
        double nominal = scales->nominals[i];
        double wanted =
            nominal > 0 ? nominal : greater(own_scale(history, shared, is_chattering), least);
        double noise = step_per_tolerance * present_noise(history);
        double scale = clamp(HEADROOM * noise, wanted, tightening * (nominal > 0 ? nominal : 1));
        scales->integration->scales[i] = scale;
        if (noise > noise_share * (history->size + scale))
            noise_share = noise / (history->size + scale);
    }
    ode->noise_share = noise_share;
}

/* Drives */

static bool evaluate(const StateScales *scales, const double *states, double *derivatives)
{
    return solver_probe(scales->integration->solver, scales->eq->time, states, derivatives);
}

/* A group is tested whenever it has faded by another factor of HEADROOM. One that was
 * found driven skips the first test of its next fade, which is mostly a passage through zero. */
static bool is_drive_test_due(StateScales *scales)
{
    bool is_due = false;
    for (uint32_t i = 0; i < scales->groups.count; i++) {
        GroupHistory *history = &scales->histories[i];
        if (has_faded(history, scales->eq->state_scale)) {
            is_due |= HEADROOM * history->size < history->tested_size;
        } else {
            history->is_followed = false;
            history->tested_size =
                history->was_driven ? lesser(peak_of(history), scales->eq->state_scale) / HEADROOM
                                    : INFINITY;
        }
    }
    return is_due;
}

/* `remainder` is the derivative of a state at TINY_MAGNITUDE from zero, on its own side. What
 * vanishes with the state is far below the square root of that. */
static bool is_driven(const GroupHistory *history, double derivative, double remainder)
{
    bool is_towards_zero = (remainder < 0) == (history->highest > 0);
    return fabs(remainder) >= greater(sqrt(TINY_MAGNITUDE), LEAST_DRIVE * fabs(derivative)) &&
           (has_changed_sign(history) || is_towards_zero);
}

/* Puts the groups that are to be followed next to zero, and rules out those that are driven there.
 * Returns true if that settles it. Where the equations fail, a sign that was kept has to suffice.
 */
static bool rule_out_driven(StateScales *scales, const double *states)
{
    uint32_t count = scales->integration->ode.size;
    for (uint32_t i = 0; i < count; i++)
        scales->point[i] =
            history_of(scales, i)->is_followed ? copysign(TINY_MAGNITUDE, states[i]) : states[i];
    bool is_defined = evaluate(scales, scales->point, scales->other_derivatives);
    bool is_any_out = false, is_any_left = false;
    for (uint32_t i = 0; i < count; i++) {
        GroupHistory *history = history_of(scales, i);
        if (history->is_followed &&
            (is_defined ? is_driven(history, scales->derivatives[i], scales->other_derivatives[i])
                        : has_changed_sign(history))) {
            history->is_followed = false;
            history->was_driven = is_any_out = true;
        }
        is_any_left |= history->is_followed && has_changed_sign(history);
    }
    return !is_any_out || !is_any_left;
}

/* A group that is ruled out may drive others in turn. */
static void test_drives(StateScales *scales, const double *states)
{
    for (uint32_t i = 0; i < scales->groups.count; i++) {
        GroupHistory *history = &scales->histories[i];
        history->is_followed = has_faded(history, scales->eq->state_scale);
        if (history->is_followed) {
            history->tested_size = history->size;
            history->was_driven = false;
        }
    }
    if (!evaluate(scales, states, scales->derivatives))
        memset(scales->derivatives, 0, scales->integration->ode.size * sizeof(double));
    for (int round = 0; round < DRIVE_ROUNDS; round++)
        if (rule_out_driven(scales, states))
            return;
    for (uint32_t i = 0; i < scales->groups.count; i++)
        scales->histories[i].is_followed &= !has_changed_sign(&scales->histories[i]);
}

/* Rounding errors */

/* One measurement may be too small by chance, so part of the earlier estimate stays. */
static void measure_noise(StateScales *scales, const double *states)
{
    double *errors = scales->other_derivatives;
    if (!noise_measure(scales->integration, scales->eq->time, states, errors, scales->work))
        return;
    for (uint32_t i = 0; i < scales->groups.count; i++) {
        GroupHistory *history = &scales->histories[i];
        history->noise = present_noise(history) / HEADROOM;
        history->noise_size = recent_size(history);
    }
    for (uint32_t i = 0; i < scales->integration->ode.size; i++)
        history_of(scales, i)->noise = greater(history_of(scales, i)->noise, errors[i]);
}

static bool is_noise_due(const StateScales *scales)
{
    const IntegratorStats *now = scales->integration->ode.stats;
    return now->evaluations - scales->at_noise.evaluations >= NOISE_EVALUATIONS ||
           now->rejected_steps - scales->at_noise.rejected_steps >= NOISE_REJECTIONS;
}

/* Reviews */

/* A method of high order follows a decay through several powers of ten between two reviews. A group
 * that has changed its sign gets no mark, since it would pass it on each way through zero. */
static void mark_decays(StateScales *scales, const double *states)
{
    scales->marks.count = 0;
    for (uint32_t i = 0; i < scales->integration->ode.size; i++) {
        const GroupHistory *history = history_of(scales, i);
        if (fabs(states[i]) == history->size && history->size > 0 && scales->nominals[i] == 0 &&
            !has_changed_sign(history) && !history->was_driven)
            VEC_PUSH(scales->eq->mode->arena, scales->marks,
                     ((DecayMark){i, lesser(history->size, scales->eq->state_scale) / MARK_RATIO}));
    }
}

static bool has_any_passed_mark(const StateScales *scales, const double *states)
{
    VEC_EACH (mark, scales->marks)
        if (fabs(states[mark->state]) < mark->magnitude)
            return true;
    return false;
}

static void review(StateScales *scales, const double *states)
{
    const IntegratorStats *now = scales->integration->ode.stats;
    if (now->steps > scales->at_review.steps)
        scales->step_size = (scales->eq->time - scales->review_time) /
                            (double)(now->steps - scales->at_review.steps);
    for (uint32_t i = 0; i < scales->groups.count; i++) {
        scales->histories[i].earlier_size = scales->histories[i].size;
        scales->histories[i].size = 0;
    }
    note_values(scales, states);
    if (is_drive_test_due(scales))
        test_drives(scales, states);
    if (is_noise_due(scales)) {
        measure_noise(scales, states);
        scales->at_noise = *now;
    }
    assign_scales(scales);
    mark_decays(scales, states);
    scales->at_review = *now;
    scales->review_time = scales->eq->time;
}

static bool has_any_left_rest(const StateScales *scales, const double *states)
{
    VEC_EACH (state, scales->resting)
        if (states[*state] != 0)
            return true;
    return false;
}

void scales_follow(StateScales *scales, const double *states)
{
    const Ode *ode = &scales->integration->ode;
    if (ode->stats->evaluations - scales->at_review.evaluations >= REVIEW_EVALUATIONS ||
        ode_tolerance(ode) > scales->tolerance || has_any_left_rest(scales, states) ||
        has_any_passed_mark(scales, states))
        review(scales, states);
}

/* Waking */

/* What rises from an event on is held to the size that it has reached in the first step. Later,
 * only a narrow feature sets a state going, and the step says nothing of its width. The state may
 * then have the error that a hop across the feature would give it. */
static double waking_scale(const StateScales *scales, uint32_t state, double rate)
{
    const Solver *solver = scales->integration->solver;
    const GroupHistory *history = history_of(scales, state);
    bool is_first_step = solver->step_begin == solver->restart_time;
    if (rate == 0 || scales->nominals[state] > 0 ||
        (is_first_step ? history->waking_scale > 0 : history->has_met_feature))
        return INFINITY;
    double scale = is_first_step ? HEADROOM * rate * (solver->step_end - solver->step_begin)
                                 : rate * solver_hop_size(solver) / scales->tolerance;
    return greater(scale, LEAST_SHARE * scales->eq->state_scale);
}

static bool is_far_below_scale(const StateScales *scales, uint32_t state, double scale)
{
    return HEADROOM * scale < scales->integration->scales[state];
}

static bool does_any_need_waking(const StateScales *scales, const double *derivatives)
{
    VEC_EACH (state, scales->resting)
        if (is_far_below_scale(scales, *state,
                               waking_scale(scales, *state, fabs(derivatives[*state]))))
            return true;
    return false;
}

/* The members of a group share the largest scale that any of them needs. A derivative that is only
 * a rounding error wakes nothing. */
bool scales_wake(StateScales *scales, double time, const double *derivatives)
{
    Integration *integration = scales->integration;
    double *errors = scales->other_derivatives, *wanted = scales->work;
    if (integrator_has_fixed_step(integration->ode.settings) || least_scale(scales) > 0 ||
        !does_any_need_waking(scales, derivatives))
        return false;
    integration->integrator->interpolate(integration->integrator, time, scales->point);
    if (!noise_measure(integration, time, scales->point, errors, scales->work))
        return false;
    memset(wanted, 0, scales->groups.count * sizeof *wanted);
    VEC_EACH (state, scales->resting) {
        double rate = fabs(derivatives[*state]), *scale = &wanted[scales->groups.of_state[*state]];
        if (rate > HEADROOM * errors[*state])
            *scale = greater(*scale, waking_scale(scales, *state, rate));
    }
    bool has_woken = false;
    VEC_EACH (state, scales->resting) {
        double scale = wanted[scales->groups.of_state[*state]];
        if (scale == 0 || !is_far_below_scale(scales, *state, scale))
            continue;
        GroupHistory *history = history_of(scales, *state);
        history->waking_scale = integration->scales[*state] = scale;
        history->has_met_feature =
            integration->solver->step_begin > integration->solver->restart_time;
        has_woken = true;
    }
    return has_woken;
}

bool scales_wake_at_step_end(StateScales *scales)
{
    const Solver *solver = scales->integration->solver;
    Integrator *integrator = scales->integration->integrator;
    if (scales->resting.count == 0 || solver->step_end == solver->step_begin)
        return false;
    integrator->interpolate(integrator, solver->step_end, scales->derivatives);
    VEC_EACH (state, scales->resting)
        scales->derivatives[*state] /= solver->step_end - solver->step_begin;
    return scales_wake(scales, solver->step_end, scales->derivatives);
}

/* What is left of a state that a contact has put to zero is the rounding error of the projection.
 */
static void note_held_states(StateScales *scales, const double *states)
{
    bool is_constrained = model_is_constrained(scales->integration->solver->system->model);
    if (!is_constrained && !scales->was_constrained)
        return;
    scales->was_constrained = is_constrained;
    for (uint32_t i = 0; i < scales->integration->ode.size; i++) {
        GroupHistory *history = history_of(scales, i);
        history->is_held = is_constrained && (history->is_held ||
                                              fabs(states[i]) < sqrt(DBL_EPSILON) * history->size);
    }
}

/* The nominal values are read anew, since a new instance may bring others. Most events change too
 * little for the scales to need more than their next review. */
void scales_restart(StateScales *scales, const double *states)
{
    note_held_states(scales, states);
    const Ode *ode = &scales->integration->ode;
    if (ode->is_chattering)
        scales->chattering_until = ode->stats->evaluations + NOISE_EVALUATIONS;
    bool has_changed =
        scales->tolerance == 0 || ode->is_chattering || has_any_left_rest(scales, states);
    for (uint32_t i = 0; i < scales->integration->ode.size; i++) {
        double nominal = greater(0, state_nominal(scales->eq, i));
        has_changed |= nominal != scales->nominals[i];
        scales->nominals[i] = nominal;
    }
    if (!has_changed)
        return;
    note_values(scales, states);
    assign_scales(scales);
    mark_decays(scales, states);
}

void scales_after_stall(StateScales *scales, uint32_t earlier_stalls)
{
    uint64_t evaluations = scales->integration->ode.stats->evaluations;
    if (earlier_stalls > 0 && scales->shared_until != UINT64_MAX)
        scales->shared_until = earlier_stalls > 1 ? UINT64_MAX : evaluations + NOISE_EVALUATIONS;
    measure_noise(scales, scales->integration->step_start);
    assign_scales(scales);
}
