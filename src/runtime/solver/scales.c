/* Chooses the scales of the states.
 *
 * The scale of a state is its nominal value, where the modeller gave one. For the others, the cells
 * of a field count as one state (state_groups.h), and these rules hold:
 *
 * 1. A state is measured against its own peak, so a nanometre beside a metre is controlled. No
 *    scale exceeds the shared one, which is the largest peak of all, up to 1. A state that has
 *    always been zero has the shared scale.
 *
 * 2. The scale follows a state down where its small values mean something, since it may grow again
 *    or be compared with a small threshold. That is so if nothing drives it through zero, like a
 *    population, or nothing drives it at all, like a free oscillation. It is tested by evaluating
 *    the derivatives with the faded states next to zero. Any other state is small only because
 *    larger terms cancel, and it cannot be more accurate than they are.
 *
 * 3. No state is asked for more than arithmetic can give. If its derivative has the rounding error
 *    r, a step of size h is uncertain by h r, and the allowed error stays well above that. r is
 *    measured, by evaluating the derivatives once more with different rounding.
 *
 * All of this depends on the solution so far, and not on the stop time or the output interval. */
#include "runtime/solver/scales.h"

#include "runtime/solver/state_groups.h"

#include <fenv.h>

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

/* Following a decay has to end somewhere. No scale is less than this share of the shared one. */
static const double LEAST_SHARE = DBL_EPSILON * DBL_EPSILON;

/* Steps end just at a jump of the derivatives, which would be taken for a rounding error. So those
 * are measured at a point that is larger by this share. */
static const double NOISE_OFFSET = 1e-10;

/* The shared scale while every state is still zero. */
static const double SCALE_AT_REST = 1e-12;

/* What is known of a group of states. Its size is the largest magnitude among them. */
typedef struct {
    double lowest, highest;    /* of all its values so far, and 0 */
    double size, earlier_size; /* at the latest two reviews */
    double tested_size;        /* when it was last tested for a drive */
    bool is_followed;          /* down, by rule 2 */
    bool was_driven;           /* in its latest test */
    double noise, noise_size;  /* r, and the size when that was measured */
} GroupHistory;

struct StateScales {
    Integration *integration;
    Equations *eq;
    StateGroups groups;
    GroupHistory *histories;
    double *nominals;  /* by state; 0 where there is none */
    IndexList resting; /* the states whose groups have always been zero */

    IntegratorStats at_review, at_noise; /* the counts at the latest of each */
    double review_time, step_size;       /* the mean step size before the latest review */
    uint64_t shared_until; /* no scale is less than the shared one up to this evaluation */
    double tolerance;      /* of the steps, when the scales were assigned; 0 before that */
    double *point, *derivatives, *other_derivatives;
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
                            .other_derivatives = ARENA_ARRAY(arena, double, count)};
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
    return history->size > 0 && HEADROOM * history->size < lesser(peak_of(history), shared);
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

    uint32_t kept = 0;
    VEC_EACH (state, scales->resting)
        if (peak_of(history_of(scales, *state)) == 0)
            scales->resting.items[kept++] = *state;
    scales->resting.count = kept;
}

/* The rules */

static double own_scale(const GroupHistory *history, double shared)
{
    double magnitude = history->is_followed ? coming_size(history) : peak_of(history);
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
    scales->tolerance = ode_tolerance(ode);
    double tightening = ode->settings->tolerance / scales->tolerance;
    double step_per_tolerance = scales->step_size / scales->tolerance;
    for (uint32_t i = 0; i < ode->size; i++) {
        const GroupHistory *history = history_of(scales, i);
        double nominal = scales->nominals[i];
        double wanted = nominal > 0 ? nominal : greater(own_scale(history, shared), least);
        double noise = step_per_tolerance * present_noise(history);
        double scale = clamp(HEADROOM * noise, wanted, tightening * (nominal > 0 ? nominal : 1));
        scales->integration->scales[i] = scale;
        if (noise > noise_share * (history->size + scale))
            noise_share = noise / (history->size + scale);
    }
    ode->noise_share = noise_share;
}

/* Drives */

/* The point is no trial of the integrator, so a fault there says nothing about its progress. */
static bool evaluate(const StateScales *scales, double time, const double *states,
                     double *derivatives)
{
    Solver *solver = scales->integration->solver;
    solver->stats.evaluations++;
    return solver->system->derivatives(solver->system, time, states, derivatives);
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

/* `derivative` is that of a state at TINY_MAGNITUDE from zero, on its own side. What vanishes with
 * the state is far below the square root of that. */
static bool is_driven(const GroupHistory *history, double derivative)
{
    bool is_towards_zero = (derivative < 0) == (history->highest > 0);
    return fabs(derivative) >= sqrt(TINY_MAGNITUDE) &&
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
    bool is_defined = evaluate(scales, scales->eq->time, scales->point, scales->derivatives);
    bool is_any_out = false, is_any_left = false;
    for (uint32_t i = 0; i < count; i++) {
        GroupHistory *history = history_of(scales, i);
        if (history->is_followed &&
            (is_defined ? is_driven(history, scales->derivatives[i]) : has_changed_sign(history))) {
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
    for (int round = 0; round < DRIVE_ROUNDS; round++)
        if (rule_out_driven(scales, states))
            return;
    for (uint32_t i = 0; i < scales->groups.count; i++)
        scales->histories[i].is_followed &= !has_changed_sign(&scales->histories[i]);
}

/* Rounding errors */

/* Rounding towards zero also reveals what is lost beside a constant, as in exp(x) - 1, which a
 * small change of x would not. The usual rounding must return even if memory runs out. */
static bool evaluate_towards_zero(const StateScales *scales, double time, const double *states,
                                  double *derivatives)
{
    Arena *arena = scales->eq->arena;
    const int usual = fegetround();
    jmp_buf landing;
    jmp_buf *earlier = arena_set_unwind_target(arena, &landing);
    if (setjmp(landing) != 0) {
        fesetround(usual);
        arena_set_unwind_target(arena, earlier);
        arena_exhausted(arena);
    }
    fesetround(FE_TOWARDZERO);
    bool is_defined = evaluate(scales, time, states, derivatives);
    fesetround(usual);
    arena_set_unwind_target(arena, earlier);
    return is_defined;
}

/* The time and the states are rounded as well, so the second evaluation moves them by a few units
 * in their last places. The errors may cancel by chance, so part of the earlier estimate stays. */
static void measure_noise(StateScales *scales, const double *states)
{
    const Ode *ode = &scales->integration->ode;
    double time = scales->eq->time + NOISE_OFFSET * fabs(scales->eq->time);
    for (uint32_t i = 0; i < ode->size; i++)
        scales->point[i] = states[i] * (1 + NOISE_OFFSET);
    bool is_defined = evaluate(scales, time, scales->point, scales->derivatives);
    for (uint32_t i = 0; i < ode->size; i++) {
        double units = (double)(hash_mix(ode->stats->steps, i) % 5) - 2;
        scales->point[i] *= 1 + units * DBL_EPSILON;
    }
    if (!is_defined || !evaluate_towards_zero(scales, time + DBL_EPSILON * fabs(time),
                                              scales->point, scales->other_derivatives))
        return;
    for (uint32_t i = 0; i < scales->groups.count; i++) {
        GroupHistory *history = &scales->histories[i];
        history->noise = present_noise(history) / HEADROOM;
        history->noise_size = recent_size(history);
    }
    for (uint32_t i = 0; i < ode->size; i++) {
        GroupHistory *history = history_of(scales, i);
        history->noise =
            greater(history->noise, fabs(scales->derivatives[i] - scales->other_derivatives[i]));
    }
}

static bool is_noise_due(const StateScales *scales)
{
    const IntegratorStats *now = scales->integration->ode.stats;
    return now->evaluations - scales->at_noise.evaluations >= NOISE_EVALUATIONS ||
           now->rejected_steps - scales->at_noise.rejected_steps >= NOISE_REJECTIONS;
}

/* Reviews */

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
        ode_tolerance(ode) > scales->tolerance || has_any_left_rest(scales, states))
        review(scales, states);
}

/* The nominal values are read anew, since a new instance may bring others. Most events change too
 * little for the scales to need more than their next review. */
void scales_restart(StateScales *scales, const double *states)
{
    bool has_changed = scales->tolerance == 0 || has_any_left_rest(scales, states);
    for (uint32_t i = 0; i < scales->integration->ode.size; i++) {
        double nominal = greater(0, state_nominal(scales->eq, i));
        has_changed |= nominal != scales->nominals[i];
        scales->nominals[i] = nominal;
    }
    if (!has_changed)
        return;
    note_values(scales, states);
    assign_scales(scales);
}

void scales_after_stall(StateScales *scales, bool is_repeated)
{
    uint64_t evaluations = scales->integration->ode.stats->evaluations;
    if (scales->shared_until != UINT64_MAX)
        scales->shared_until = is_repeated ? UINT64_MAX : evaluations + NOISE_EVALUATIONS;
    assign_scales(scales);
}
