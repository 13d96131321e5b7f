/* Chooses the scales of the states.
 *
 * The scale of a state is its nominal value, where the modeller gave one. The other states share
 * the largest magnitude that any of them has had, up to 1. That alone would leave a charge of 1e-9
 * beside a temperature without any error control, so a group of states that stays far smaller has a
 * scale of its own. A group is all that one declaration makes: an array, or one variable in all the
 * instances of a class. With a scale for each single state, the far end of a rod would be followed
 * through hundreds of powers of ten as heat first reaches it. A group that decays slowly takes its
 * scale down with it. */
#include "runtime/solver/scales.h"

/* So many rejections within so many steps are the sign of noise. */
enum {
    NOISY_REJECTIONS = 100,
    NOISY_STEPS = 400
};

/* The shared scale while every state is still zero, and the least once they are taken for noise. */
static const double SCALE_AT_REST = 1e-12;
static const double SCALE_OF_NOISE = 1e-6;

/* A group's scale is this many times its peak, so one of ordinary size keeps the shared scale. */
static const double HEADROOM = 30;

/* A group that stays below this share of the shared scale is at rest but for rounding. The share
 * rises by the second factor whenever the steps show noise. */
static const double FIRST_NOISE = 1e-13;
static const double NOISE_RISE = 1e3;

/* An epoch ends when the time since the start has grown by the first factor. A group that has
 * shrunk in it, but by less than the second, decays like a power of time. It is cheap to follow,
 * and may go on mattering. Its peak is forgotten, down to the third factor times its size. */
static const double EPOCH_GROWTH = 4;
static const double STEEPEST_DECAY = 64;
static const double REMEMBERED = 10;

typedef struct {
    double peak;
    double size, earlier_size; /* at the ends of the latest two epochs */
} StateGroup;

typedef struct {
    double time;
    uint64_t steps, rejected;
} StepMark;

struct StateScales {
    Equations *eq;
    const IntegratorStats *stats;
    double noise;
    double epoch_end; /* since the start */
    VEC(StateGroup) groups;
    Map by_declaration;         /* the place among the groups */
    IndexList growing;          /* the present states whose scale may yet change */
    StepMark by_steps, by_time; /* where two counts of rejections began */
};

StateScales *scales_new(Equations *eq, const IntegratorStats *stats)
{
    StateScales *scales = ARENA_NEW(eq->arena, StateScales);
    *scales = (StateScales){eq, stats, .noise = FIRST_NOISE};
    return scales;
}

/* A derivative is in another group than its variable. */
static uint32_t group_of(StateScales *scales, const Variable *variable)
{
    const Equations *eq = scales->eq;
    uint64_t order = 0;
    for (; variable->origin; order++)
        variable = ir_variable(eq->mode->plan->ir, variable->origin);
    Span span = variable->span;
    uint64_t key = 4 * (uintptr_t)(span.source ? span.source->text + span.begin : NULL) + order % 4;
    if (map_get(&scales->by_declaration, key) == NO_INDEX) {
        map_put(eq->arena, &scales->by_declaration, key, scales->groups.count);
        VEC_PUSH(eq->arena, scales->groups, (StateGroup){0});
    }
    return map_get(&scales->by_declaration, key);
}

static void find_groups(StateScales *scales, Integration *integration)
{
    const CompiledMode *mode = scales->eq->mode;
    if (integration->groups)
        return;
    integration->groups = ARENA_ARRAY(mode->arena, uint32_t, mode->state_count + 1);
    for (uint32_t i = 0; i < mode->state_count; i++)
        integration->groups[i] =
            group_of(scales, equations_variable(scales->eq, mode->plan->states.items[i].value));
}

void scales_archive(StateScales *scales, Integration *integration, Archive *archive)
{
    find_groups(scales, integration);
    archive_double(archive, &scales->eq->state_peak);
    archive_double(archive, &scales->eq->state_scale);
    archive_double(archive, &scales->noise);
    for (uint32_t i = 0; i < integration->ode.size; i++)
        archive_double(archive, &scales->groups.items[integration->groups[i]].peak);
}

static void rescale(StateScales *scales, Integration *integration)
{
    Equations *eq = scales->eq;
    double shared = eq->state_scale =
        eq->state_peak > 0 ? clamp(eq->state_peak, TINY_MAGNITUDE, 1) : SCALE_AT_REST;
    uint32_t kept = 0;
    VEC_EACH (state, scales->growing) {
        double peak = scales->groups.items[integration->groups[*state]].peak;
        integration->scales[*state] =
            peak > scales->noise * shared ? lesser(HEADROOM * peak, shared) : shared;
        if (shared < 1 || HEADROOM * peak < 1)
            scales->growing.items[kept++] = *state;
    }
    scales->growing.count = kept;
}

static bool raise_peaks(StateScales *scales, const Integration *integration, const double *states)
{
    bool has_risen = false;
    VEC_EACH (state, scales->growing) {
        double size = fabs(states[*state]);
        double *peak = &scales->groups.items[integration->groups[*state]].peak;
        if (size > *peak) {
            *peak = size;
            scales->eq->state_peak = greater(scales->eq->state_peak, size);
            has_risen = true;
        }
    }
    return has_risen;
}

static void measure_groups(StateScales *scales, const Integration *integration,
                           const double *states)
{
    VEC_EACH (group, scales->groups)
        *group = (StateGroup){.peak = group->peak, .earlier_size = group->size};
    for (uint32_t i = 0; i < integration->ode.size; i++) {
        StateGroup *group = &scales->groups.items[integration->groups[i]];
        group->size = greater(group->size, fabs(states[i]));
    }
}

static bool lower_peaks(StateScales *scales)
{
    bool has_fallen = false;
    VEC_EACH (group, scales->groups) {
        double peak = REMEMBERED * group->size;
        bool decays_slowly =
            group->size < group->earlier_size && STEEPEST_DECAY * group->size > group->earlier_size;
        if (decays_slowly && peak < group->peak && peak > scales->noise * scales->eq->state_scale) {
            group->peak = peak;
            has_fallen = true;
        }
    }
    return has_fallen;
}

void scales_follow(StateScales *scales, Integration *integration, const double *states)
{
    if (raise_peaks(scales, integration, states))
        rescale(scales, integration);
    double elapsed = scales->eq->time - scales->eq->settings.start;
    if (elapsed <= scales->epoch_end)
        return;
    scales->epoch_end = EPOCH_GROWTH * elapsed;
    measure_groups(scales, integration, states);
    if (lower_peaks(scales))
        scales_restart(scales, integration, states);
}

/* The nominal values are read anew, since a new instance may bring others. */
void scales_restart(StateScales *scales, Integration *integration, const double *states)
{
    find_groups(scales, integration);
    scales->growing.count = 0;
    for (uint32_t i = 0; i < integration->ode.size; i++) {
        integration->scales[i] = state_nominal(scales->eq, i);
        if (!(integration->scales[i] > 0))
            VEC_PUSH(scales->eq->arena, scales->growing, i);
    }
    raise_peaks(scales, integration, states);
    rescale(scales, integration);
}

/* Noise */

static StepMark mark_now(const StateScales *scales)
{
    return (StepMark){scales->eq->time, scales->stats->steps, scales->stats->rejected_steps};
}

static bool is_noisy_since(const StateScales *scales, StepMark mark)
{
    return scales->stats->rejected_steps - mark.rejected >= NOISY_REJECTIONS;
}

/* Smooth motion, however tiny, does not have a hundred steps rejected between two rows. */
static void suspect_all(StateScales *scales, Integration *integration)
{
    Equations *eq = scales->eq;
    bool is_tiny = eq->state_peak > 0 && eq->state_peak < SCALE_AT_REST;
    if (!is_tiny || eq->time - scales->by_time.time > eq->grid_spacing)
        scales->by_time = mark_now(scales);
    if (!is_noisy_since(scales, scales->by_time))
        return;
    diag_report(eq->diags, DIAG_NOTE, eq->executable->model->span,
                "up to time %.9g the states are no larger than %.1g and ragged, and are taken for "
                "rounding errors",
                eq->time, eq->state_peak);
    diag_hint(eq->diags, "if they are meant to be so small, give them a nominal");
    eq->state_peak = SCALE_OF_NOISE;
    rescale(scales, integration);
}

void scales_suspect_noise(StateScales *scales, Integration *integration)
{
    suspect_all(scales, integration);
    if (scales->stats->steps - scales->by_steps.steps > NOISY_STEPS)
        scales->by_steps = mark_now(scales);
    if (!is_noisy_since(scales, scales->by_steps))
        return;
    scales->by_steps = mark_now(scales);
    scales->noise = lesser(NOISE_RISE * scales->noise, 1);
    rescale(scales, integration);
}

void scales_after_stall(StateScales *scales, bool is_repeated)
{
    scales->noise = 1;
    if (is_repeated)
        scales->eq->state_peak = greater(scales->eq->state_peak, SCALE_OF_NOISE);
}
