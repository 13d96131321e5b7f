#include "runtime/scales.h"

enum {
    RAGGED_REJECTIONS = 100,
    RAGGED_STEPS = 400
};

/* The shared scale while every state is still zero, and the least once they are taken for noise. */
static const double SCALE_AT_REST = 1e-12;
static const double SCALE_OF_NOISE = 1e-6;

/* A kind's scale is this many times its peak, so one of ordinary size keeps the shared scale. */
static const double HEADROOM = 30;

/* Of the shared scale: a kind that stays below this is at rest, but for rounding. The share rises
 * by the second factor whenever the integrator's steps are ragged. */
static const double FIRST_NOISE = 1e-13;
static const double NOISE_RISE = 1e3;

/* An epoch ends when the time since the start has grown by the first factor. A kind that has shrunk
 * in it, but by less than the second, fades like a power of time: it is cheap to follow, and may go
 * on mattering. Its peak is forgotten, down to so many times its size. */
static const double EPOCH_GROWTH = 4;
static const double STEEPEST_FADE = 64;
static const double REMEMBERED = 10;

typedef struct {
    double peak;
    double size, earlier_size; /* at the ends of the latest two epochs */
} Kind;

typedef struct {
    double time;
    uint64_t steps, rejected;
} Mark;

typedef struct Scales {
    double peak;
    double shared;
    double noise;
    double epoch_end; /* since the start */
    VEC(Kind) kinds;
    Map by_declaration; /* the place among the kinds */
    IndexList growing;  /* the present states whose scale may yet change */
    Mark window, faint; /* where the counting of rejections began: by steps, and by time */
} Scales;

Scales *scales_new(Run *run)
{
    Scales *scales = ARENA_NEW(run->arena, Scales);
    scales->noise = FIRST_NOISE;
    return scales;
}

/* A derivative is of another kind than its variable. */
static uint32_t kind_of(Run *run, const Variable *variable)
{
    uint64_t order = 0;
    for (; variable->origin; order++)
        variable = ir_variable(run->stage->plan->ir, variable->origin);
    Span span = variable->span;
    uint64_t key = 4 * (uintptr_t)(span.source ? span.source->text + span.begin : NULL) + order % 4;
    Scales *scales = run->scales;
    if (map_get(&scales->by_declaration, key) == NO_INDEX) {
        map_put(run->arena, &scales->by_declaration, key, scales->kinds.count);
        VEC_PUSH(run->arena, scales->kinds, (Kind){0});
    }
    return map_get(&scales->by_declaration, key);
}

static void find_kinds(Run *run)
{
    Stage *stage = run->stage;
    stage->kinds = ARENA_ARRAY(stage->arena, uint32_t, stage->ode.size + 1);
    for (uint32_t i = 0; i < stage->ode.size; i++)
        stage->kinds[i] = kind_of(run, run_variable(run, stage->plan->states.items[i].value));
}

static void rescale(Run *run)
{
    Scales *scales = run->scales;
    Stage *stage = run->stage;
    double shared = scales->shared =
        scales->peak > 0 ? clamp(scales->peak, INFINITESIMAL, 1) : SCALE_AT_REST;
    uint32_t kept = 0;
    VEC_EACH (state, scales->growing) {
        double peak = scales->kinds.items[stage->kinds[*state]].peak;
        stage->scales[*state] =
            peak > scales->noise * shared ? lesser(HEADROOM * peak, shared) : shared;
        if (shared < 1 || HEADROOM * peak < 1)
            scales->growing.items[kept++] = *state;
    }
    scales->growing.count = kept;
}

static bool raise_peaks(Scales *scales, const Stage *stage, const double *states)
{
    bool has_risen = false;
    VEC_EACH (state, scales->growing) {
        double size = fabs(states[*state]), *peak = &scales->kinds.items[stage->kinds[*state]].peak;
        if (size > *peak) {
            *peak = size;
            scales->peak = greater(scales->peak, size);
            has_risen = true;
        }
    }
    return has_risen;
}

static void measure_kinds(Scales *scales, const Stage *stage, const double *states)
{
    VEC_EACH (kind, scales->kinds)
        *kind = (Kind){.peak = kind->peak, .earlier_size = kind->size};
    for (uint32_t i = 0; i < stage->ode.size; i++) {
        Kind *kind = &scales->kinds.items[stage->kinds[i]];
        kind->size = greater(kind->size, fabs(states[i]));
    }
}

static bool lower_peaks(Scales *scales)
{
    bool has_fallen = false;
    VEC_EACH (kind, scales->kinds) {
        double peak = REMEMBERED * kind->size;
        bool fades =
            kind->size < kind->earlier_size && STEEPEST_FADE * kind->size > kind->earlier_size;
        if (fades && peak < kind->peak && peak > scales->noise * scales->shared) {
            kind->peak = peak;
            has_fallen = true;
        }
    }
    return has_fallen;
}

void scales_follow(Run *run, const double *states)
{
    Scales *scales = run->scales;
    if (raise_peaks(scales, run->stage, states))
        rescale(run);
    double elapsed = run->time - run->settings.start;
    if (elapsed <= scales->epoch_end)
        return;
    scales->epoch_end = EPOCH_GROWTH * elapsed;
    measure_kinds(scales, run->stage, states);
    if (lower_peaks(scales))
        scales_restart(run, states);
}

/* Nominals are read anew, since a new instance may bring others. */
void scales_restart(Run *run, const double *states)
{
    Scales *scales = run->scales;
    Stage *stage = run->stage;
    if (!stage->kinds)
        find_kinds(run);
    scales->growing.count = 0;
    for (uint32_t i = 0; i < stage->ode.size; i++) {
        stage->scales[i] = state_nominal(run, i);
        if (!(stage->scales[i] > 0))
            VEC_PUSH(run->arena, scales->growing, i);
    }
    raise_peaks(scales, stage, states);
    rescale(run);
}

static Mark mark_now(const Run *run)
{
    return (Mark){run->time, run->stats.steps, run->stats.rejected_steps};
}

static bool is_ragged_since(const Run *run, Mark mark)
{
    return run->stats.rejected_steps - mark.rejected >= RAGGED_REJECTIONS;
}

/* Smooth motion, however tiny, does not have a hundred steps rejected between two rows. */
static void suspect_all(Run *run)
{
    Scales *scales = run->scales;
    bool is_faint = scales->peak > 0 && scales->peak < SCALE_AT_REST;
    if (!is_faint || run->time - scales->faint.time > run->spacing)
        scales->faint = mark_now(run);
    if (!is_ragged_since(run, scales->faint))
        return;
    diag_report(run->diags, DIAG_NOTE, run->executable->model->span,
                "up to time %.9g the states are no larger than %.1g and ragged, and are taken for "
                "rounding errors",
                run->time, scales->peak);
    diag_hint(run->diags, "if they are meant to be so small, give them a nominal");
    scales->peak = SCALE_OF_NOISE;
    rescale(run);
}

void scales_suspect_noise(Run *run)
{
    Scales *scales = run->scales;
    suspect_all(run);
    if (run->stats.steps - scales->window.steps > RAGGED_STEPS)
        scales->window = mark_now(run);
    if (!is_ragged_since(run, scales->window))
        return;
    scales->window = mark_now(run);
    scales->noise = lesser(NOISE_RISE * scales->noise, 1);
    rescale(run);
}

void scales_after_stall(Run *run, bool is_repeated)
{
    run->scales->noise = 1;
    if (is_repeated)
        run->scales->peak = greater(run->scales->peak, SCALE_OF_NOISE);
}

double scales_shared(const Run *run)
{
    return run->scales->shared;
}

double scales_shared_now(const Run *run)
{
    double peak = run->scales->peak;
    VEC_EACH (state, run->stage->plan->states)
        peak = greater(peak, fabs(run->values[state->value]));
    return lesser(peak, 1);
}
