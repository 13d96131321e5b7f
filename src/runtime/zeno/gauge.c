#include "base/indices.h"
#include "runtime/scales.h"
#include "runtime/stage.h"
#include "runtime/zeno/surface.h"

/* The bend is a central difference of exact rates, over this share of the run but no longer than
 * the other. What it misses only makes the states drift, and they are projected back. */
static const double LAPSE_SHARE = 1e-6;
static const double LONGEST_LAPSE = 1e-5;
static const double LAPSE_ROUNDINGS = 1e6;

static const double LEAST_SCALE = 1e-6;

/* A sum that is this small against its terms is a zero that rounding has spoilt. */
static const double CANCELLED = 1e-10;

static void make_variations(Run *run, Gauge *gauge)
{
    const Plan *plan = run->stage->plan;
    Arena *scratch = arena_new(run->arena);
    SlotList causes = {0}, slopes = {0}, gaps = {0};
    VEC_PUSH(scratch, causes, SLOT_TIME);
    VEC_EACH (state, plan->states) {
        VEC_PUSH(scratch, causes, state->value);
        VEC_PUSH(scratch, slopes, state->derivative);
    }
    VEC_EACH (crossing, plan->active.crossings) {
        gauge->places[*crossing] = gaps.count;
        VEC_PUSH(scratch, gaps, crossing_of(run, *crossing)->function);
    }
    FunctionId entries[] = {plan->derivatives, plan->crossings};
    gauge->of_slopes = variation_new(run, indices_of_one(&entries[0]), causes, slopes);
    gauge->of_gaps = variation_new(run, indices_of_one(&entries[1]), causes, gaps);
    arena_free(scratch);
}

static Gauge *new_gauge(Run *run)
{
    Arena *arena = run->stage->arena;
    uint32_t size = run->stage->ode.size, gap_count = run->live->crossings.count;
    Gauge *gauge = ARENA_NEW(arena, Gauge);
    *gauge = (Gauge){.serial = ++run->zeno->gauges,
                     .size = size,
                     .places = ARENA_ARRAY(arena, uint32_t, run->triggers->crossings.count),
                     .free = ARENA_ARRAY(arena, double, size),
                     .slopes = ARENA_ARRAY(arena, double, size),
                     .rates = ARENA_ARRAY(arena, double, gap_count),
                     .bends = ARENA_ARRAY(arena, double, gap_count),
                     .changes = ARENA_ARRAY(arena, double, gap_count),
                     .direction = ARENA_ARRAY(arena, double, size + 1),
                     .origin = ARENA_ARRAY(arena, double, size),
                     .moved_slopes = ARENA_ARRAY(arena, double, size),
                     .moved_rates = ARENA_ARRAY(arena, double, gap_count)};
    for (size_t i = 0; i < COUNT_OF(gauge->spares); i++)
        gauge->spares[i] = ARENA_ARRAY(arena, double, size);
    make_variations(run, gauge);
    return gauge;
}

Gauge *gauge_of(Run *run)
{
    if (!run->stage->gauge)
        run->stage->gauge = new_gauge(run);
    return run->stage->gauge;
}

void vector_clear(Arena *arena, Vector *vector, uint32_t count)
{
    VEC_RESERVE(arena, *vector, count + 1);
    memset(vector->items, 0, count * sizeof *vector->items);
    vector->count = count;
}

static bool vary(Gauge *gauge, Variation *variation, double lapse, const double *direction,
                 double *changes)
{
    gauge->direction[0] = lapse;
    copy_doubles(gauge->direction + 1, direction, gauge->size);
    return variation_apply(variation, gauge->direction, changes);
}

bool gauge_response(Run *run, const double *direction, double *changes)
{
    Gauge *gauge = gauge_of(run);
    return vary(gauge, gauge->of_slopes, 0, direction, changes);
}

bool gauge_gaps(Run *run, double lapse, const double *direction, double *changes)
{
    Gauge *gauge = gauge_of(run);
    return vary(gauge, gauge->of_gaps, lapse, direction, changes);
}

static void go_to(Run *run, double time, double lapse, const double *slopes)
{
    const Gauge *gauge = gauge_of(run);
    run->values[SLOT_TIME] = time + lapse;
    for (uint32_t i = 0; i < gauge->size; i++)
        *state_value(run, i) = gauge->origin[i] + lapse * slopes[i];
}

static bool find_rates(Run *run, double *rates)
{
    Gauge *gauge = gauge_of(run);
    return stage_find_slopes(run, gauge->moved_slopes) &&
           gauge_gaps(run, 1, gauge->moved_slopes, rates);
}

bool gauge_bends(Run *run, const double *slopes, double *bends)
{
    Gauge *gauge = gauge_of(run);
    double time = run->values[SLOT_TIME];
    double lapse = greater(lesser(LAPSE_SHARE * run_span(run), LONGEST_LAPSE),
                           LAPSE_ROUNDINGS * rounding_of(time));
    lapse = (time + lapse) - time;
    for (uint32_t i = 0; i < gauge->size; i++)
        gauge->origin[i] = *state_value(run, i);
    go_to(run, time, -lapse, slopes);
    bool is_valid = find_rates(run, gauge->moved_rates);
    go_to(run, time, lapse, slopes);
    is_valid = is_valid && find_rates(run, bends);
    go_to(run, time, 0, slopes);
    for (uint32_t i = 0; i < run->live->crossings.count; i++)
        bends[i] = (bends[i] - gauge->moved_rates[i]) / (2 * lapse);
    return is_valid;
}

void gauge_move(Run *run, double amount, const double *direction)
{
    for (uint32_t i = 0; i < run->stage->ode.size; i++) {
        double *state = state_value(run, i);
        double moved = *state + amount * direction[i];
        *state = fabs(moved) < CANCELLED * fabs(*state) ? 0 : moved;
    }
}

double gauge_scale(const Run *run, uint32_t state)
{
    double nominal = state_nominal(run, state), shared = scales_shared(run);
    shared = shared > 0 ? greater(shared, LEAST_SCALE) : 1;
    return fabs(*state_value(run, state)) + (nominal > 0 ? nominal : shared);
}

double gauge_length(const Run *run, const double *direction)
{
    double length = 0;
    for (uint32_t i = 0; i < run->stage->ode.size; i++)
        if (direction[i] != 0)
            length = greater(length, fabs(direction[i]) / gauge_scale(run, i));
    return length;
}

void gauge_try(Run *run)
{
    Gauge *gauge = gauge_of(run);
    VEC_RESERVE(run->stage->arena, gauge->kept, run->slot_count);
    gauge->kept.count = run->slot_count;
    stage_copy(run, gauge->kept.items, run->values);
    gauge->was_muted = run->is_muted;
    run->is_muted = true;
}

void gauge_retract(Run *run)
{
    Gauge *gauge = gauge_of(run);
    while (gauge->kept.count < run->slot_count) /* the trial has compiled something */
        VEC_PUSH(run->stage->arena, gauge->kept, run->values[gauge->kept.count]);
    stage_copy(run, run->values, gauge->kept.items);
    run->is_muted = gauge->was_muted;
}
