/* Chooses the scales of the states.
 *
 * The scale of a state is its nominal value, where the modeller gave one. For the others, the cells
 * of a field count as one state (state_groups.h), and these rules hold:
 *
 * 1. A state is measured against its own peak, so a nanometre beside a metre is controlled. No
 *    scale exceeds the shared one, which is the largest peak of all, up to 1. A state that has
 *    always been zero has the shared scale, until a step shows that it moves. That step is taken
 *    again with a smaller one (waking.c).
 *
 * 2. The scale follows a state down where its small values mean something, since it may grow again
 *    or be compared with a small threshold. That is so if nothing drives it through zero, like a
 *    population, or nothing drives it at all, like a free oscillation. drives.c tests
 *    that. Any other state is small only because larger terms cancel, and it cannot be more
 *    accurate than they are. floors.c ends the decays of which nothing can come.
 *
 * 3. While a relation chatters, each state is measured against its present size. The integrator's
 *    own errors may be the cause, as when the tiny current of a blocking diode overshoots its knee.
 *
 * 4. No state is asked for more than arithmetic can give. If its derivative has the rounding error
 *    r, a step of size h is uncertain by h r, and the allowed error stays well above that. r is
 *    measured (noise.h).
 *
 * 5. If the integrator's Newton iteration keeps failing, the states of libraries get the scale 1,
 *    with which their authors have tested them. A tiny state may be the integral of a flow
 *    that bends within the increments of the Jacobian, and no iteration then meets its tolerance.
 *
 * 6. Where no tolerance is stated, a state that stays far from zero, such as an air pressure, is
 *    measured against the range that it has covered, but to no more than the tight tolerance.
 *    That holds despite a nominal value, but not for a library's nonlinear states: a medium at
 *    its boiling point would then slide along the jumps of its law.
 *
 * All of this depends on the solution so far, and not on the stop time or the output interval. */
#include "runtime/solver/scales.h"

#include "numerics/ode/tolerance.h"
#include "runtime/solver/noise.h"
#include "runtime/solver/scale_history.h"

/* The work is paced by the integrator's evaluations of the derivatives. Every method needs about
 * REVIEW_EVALUATIONS of them to follow a decay through one power of ten. The other numbers keep
 * the evaluations that are made here to about a percent. */
enum {
    REVIEW_EVALUATIONS = 24,
    NOISE_EVALUATIONS = 400, /* between two measurements of the rounding errors */
    NOISE_REJECTIONS = 4,    /* so many rejected steps bring the next one forward */
};

/* A Jacobian usually lasts for dozens of steps. Rule 5 applies if it lasts for fewer than these, in
 * a stretch of so many steps without an event. */
enum {
    LEAST_JACOBIAN_AGE = 8,
    CONVERGENCE_STEPS = 1000
};

/* A decay by this factor brings the next review forward. */
static const double MARK_RATIO = 10;

/* The shared scale while every state is still zero. */
static const double SCALE_AT_REST = 1e-12;

/* Adding a field or a library's components to a model must not spoil its own few states. */
static void list_own_states(StateScales *scales)
{
    Arena *arena = scales->eq->mode->arena;
    Ode *ode = &scales->integration->ode;
    uint32_t *cells = ARENA_ARRAY(arena, uint32_t, scales->groups.count);
    for (uint32_t i = 0; i < ode->size; i++)
        cells[scales->groups.of_state[i]]++;
    for (uint32_t i = 0; i < ode->size; i++)
        if (cells[scales->groups.of_state[i]] == 1 && !history_of(scales, i)->is_in_library)
            VEC_PUSH(arena, ode->tight_states, i);
}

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
        scales->histories[i].tested_size = scales->histories[i].least_magnitude = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        Span declaration = equations_variable(eq, eq->mode->plan->states.items[i].value)->span;
        history_of(scales, i)->is_in_library = span_is_in_library(declaration);
        VEC_PUSH(arena, scales->resting, i);
    }
    list_own_states(scales);
    return scales;
}

/* A state that is being followed down would otherwise be lost in the first step. The cells of a
 * field repeat their group's numbers, so that the bytes do not depend on the grouping. */
void scales_archive(StateScales *scales, Archive *archive)
{
    archive_double(archive, &scales->eq->state_peak);
    archive_double(archive, &scales->eq->state_scale);
    for (uint32_t i = 0; i < scales->integration->ode.size; i++) {
        GroupHistory *history = history_of(scales, i);
        archive_double(archive, &history->lowest);
        archive_double(archive, &history->highest);
        archive_bool(archive, &history->is_followed);
        archive_bool(archive, &history->ends_at_floor);
    }
}

/* Magnitudes */

/* One review alone may come just as the group passes through zero. */
static double recent_size(const GroupHistory *history)
{
    return greater(history->size, history->earlier_size);
}

/* A scale has to last until the next review, so a decay is expected to go on at its pace. */
static double coming_size(const GroupHistory *history)
{
    return history->size < history->earlier_size
               ? history->size * (history->size / history->earlier_size)
               : history->size;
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
        history->least_magnitude = lesser(history->least_magnitude, fabs(states[i]));
        peak = greater(peak, scales->nominals[i] > 0 ? 0 : fabs(states[i]));
    }
    eq->state_peak = peak;
    eq->state_scale = peak > 0 ? clamp(peak, TINY_MAGNITUDE, 1) : SCALE_AT_REST;
    note_resting(scales);
}

/* The rules */

static double relevant_magnitude(const GroupHistory *history, bool is_chattering)
{
    if (history->is_followed)
        return coming_size(history);
    return is_chattering && history->size > 0 ? recent_size(history) : peak_of(history);
}

static double own_scale(const StateScales *scales, const GroupHistory *history, bool is_chattering)
{
    double shared = scales->eq->state_scale;
    if (history->waking_scale > HEADROOM * peak_of(history))
        return history->waking_scale;
    if (peak_of(history) == 0)
        return shared;
    return clamp(HEADROOM * relevant_magnitude(history, is_chattering),
                 least_scale_of(scales, history), shared);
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
    return are_own_scales_suspended(scales) ? shared : 0;
}

static double most_error(StateScales *scales, uint32_t state)
{
    const Ode *ode = &scales->integration->ode;
    const GroupHistory *history = history_of(scales, state);
    if (!ode->settings->is_tolerance_default || ode->tolerance_rule >= TOLERANCE_TIGHT ||
        are_own_scales_suspended(scales) || has_changed_sign(history) ||
        history->least_magnitude == 0 || (history->is_in_library && !is_linear(scales, state)))
        return INFINITY;
    double range = peak_of(history) - history->least_magnitude;

    return greater(ode->settings->tolerance * HEADROOM * range, TIGHT_TOLERANCE * peak_of(history));
}

/* Rounding errors may take back what the integrator has tightened by itself, but no more: they
 * never raise the allowed error above the run's tolerance times the nominal value, or times 1. */
static void assign_scales(StateScales *scales)
{
    Ode *ode = &scales->integration->ode;
    double least = least_scale(scales), noise_share = 0;
    bool is_chattering = ode->stats->evaluations < scales->chattering_until;
    double tolerance = ode->settings->tolerance, step_per_tolerance = scales->step_size / tolerance;
    scales->are_assigned = true;
    for (uint32_t i = 0; i < ode->size; i++) {
        const GroupHistory *history = history_of(scales, i);
        double nominal = scales->nominals[i];
        if (nominal == 0 && history->is_in_library && scales->converges_poorly)
            nominal = 1;
        double wanted =
            nominal > 0 ? nominal : greater(own_scale(scales, history, is_chattering), least);
        double noise = step_per_tolerance * present_noise(history);
        double noise_scale = lesser(HEADROOM * noise, nominal > 0 ? nominal : 1);
        double scale = greater(wanted, noise_scale);
        scales->integration->least_errors[i] = tolerance * noise_scale;
        scales->integration->scales[i] = scale;
        scales->integration->most_errors[i] = most_error(scales, i);
        if (noise > noise_share * (history->size + scale))
            noise_share = noise / (history->size + scale);
    }
    ode->noise_share = noise_share;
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
        if (fabs(states[i]) == history->size && history->size > least_scale_of(scales, history) &&
            scales->nominals[i] == 0 && !has_changed_sign(history) && !history->was_driven)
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

static void review_convergence(StateScales *scales)
{
    const Ode *ode = &scales->integration->ode;
    uint64_t steps = ode->stats->steps - scales->at_convergence.steps;
    uint64_t jacobians = ode->stats->jacobians - scales->at_convergence.jacobians;
    bool has_had_event = ode->steps_at_event > scales->at_convergence.steps;
    if (!has_had_event && steps < CONVERGENCE_STEPS)
        return;
    scales->converges_poorly |= !has_had_event && LEAST_JACOBIAN_AGE * jacobians > steps;
    scales->at_convergence = *ode->stats;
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
    review_convergence(scales);
    drives_review(scales, states);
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
        has_any_left_rest(scales, states) || has_any_passed_mark(scales, states))
        review(scales, states);
}

/* Restarts */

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
        !scales->are_assigned || ode->is_chattering || has_any_left_rest(scales, states);
    for (uint32_t i = 0; i < scales->integration->ode.size; i++) {
        double nominal = greater(0, state_nominal(scales->eq, i));
        has_changed |= nominal != scales->nominals[i];
        scales->nominals[i] = nominal;
        history_of(scales, i)->is_seeded |= !scales->are_assigned && states[i] != 0;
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
