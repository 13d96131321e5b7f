#include "runtime/variation.h"

#include "base/indices.h"
#include "runtime/cache.h"

/* The cube root of the machine's precision, which balances rounding against curvature. */
static const double DIFFERENCE_SHARE = 6e-6;

typedef struct {
    SlotList values, variations;
} Slots;

struct Variation {
    Run *run;
    const Ir *ir;
    IndexList entries;
    Slots causes, effects;
    TangentCode varied;
    const Program *program; /* NULL where there is an obstacle */
    double *origin;         /* the causes' values, while differences move them */

    /* What a delay gives moves with time, unseen by the program. So time is varied apart. */
    uint32_t time_apart; /* its place among the causes, or NO_INDEX */
    double *direction, *changes;
};

static Slots slots_of(Run *run, Ir *ir, SlotList values)
{
    Slots slots = {0};
    VEC_EACH (slot, values) {
        VEC_PUSH(run->stage->arena, slots.values, *slot);
        VEC_PUSH(run->stage->arena, slots.variations, dae_tangent_slot(ir, *slot));
    }
    return slots;
}

static TangentCode vary(const Variation *variation, Ir *ir)
{
    const Plan *plan = variation->run->stage->plan;
    Variability least = VARIABILITY_CONTINUOUS;
    VEC_EACH (cause, variation->causes.values)
        if (ir_variable_at(ir, *cause)->variability < least)
            least = ir_variable_at(ir, *cause)->variability;
    return dae_tangent_code(ir, plan, variation->entries, least);
}

static uint32_t find_time_apart(const Run *run, SlotList causes)
{
    if (run->live->delays.count + run->live->transports.count > 0)
        for (uint32_t i = 0; i < causes.count; i++)
            if (causes.items[i] == SLOT_TIME)
                return i;
    return NO_INDEX;
}

Variation *variation_new(Run *run, IndexList entries, SlotList causes, SlotList effects)
{
    Ir *ir = cache_store(run);
    Variation *variation = ARENA_NEW(run->stage->arena, Variation);
    *variation = (Variation){.run = run,
                             .ir = ir,
                             .causes = slots_of(run, ir, causes),
                             .effects = slots_of(run, ir, effects),
                             .origin = ARENA_ARRAY(run->stage->arena, double, causes.count),
                             .direction = ARENA_ARRAY(run->stage->arena, double, causes.count),
                             .changes = ARENA_ARRAY(run->stage->arena, double, effects.count)};
    VEC_EACH (entry, entries)
        VEC_PUSH(run->stage->arena, variation->entries, *entry);
    variation->varied = vary(variation, ir);
    variation->time_apart =
        variation->varied.may_read_past ? find_time_apart(run, causes) : NO_INDEX;
    if (variation->varied.function)
        variation->program = cache_compile(run, indices_of_one(&variation->varied.function));
    return variation;
}

const char *variation_obstacle(const Variation *variation)
{
    return variation->varied.obstacle;
}

/* All variations are zero between calls, so that what the entries do not compute is constant. */
static void clear(const Variation *variation)
{
    double *values = variation->run->values;
    VEC_EACH (var, variation->varied.tangents) {
        const Variable *variable = ir_variable(variation->ir, *var);
        memset(values + variable->slot, 0, variable->size * sizeof *values);
    }
    VEC_EACH (slot, variation->causes.variations)
        values[*slot] = 0;
}

static bool differentiate(const Variation *variation, const double *direction, double *changes)
{
    Run *run = variation->run;
    for (uint32_t i = 0; i < variation->causes.values.count; i++)
        run->values[variation->causes.variations.items[i]] = direction[i];
    run->mode = MODE_TRIAL;
    bool is_valid = run_program(run, variation->program, variation->varied.function);
    for (uint32_t i = 0; i < variation->effects.values.count; i++) {
        changes[i] = run->values[variation->effects.variations.items[i]];
        is_valid &=
            isfinite(changes[i]) || !isfinite(run->values[variation->effects.values.items[i]]);
    }
    clear(variation);
    return is_valid;
}

static bool evaluate_at(const Variation *variation, const double *direction, double distance)
{
    Run *run = variation->run;
    for (uint32_t i = 0; i < variation->causes.values.count; i++)
        run->values[variation->causes.values.items[i]] =
            variation->origin[i] + distance * direction[i];
    VEC_EACH (entry, variation->entries)
        if (!run_evaluate(run, MODE_TRIAL, *entry))
            return false;
    return true;
}

/* Adds the effects at `distance` times `sign`, or those at the origin if that is outside the
 * domain. Returns how far it went. */
static double add_side(const Variation *variation, const double *direction, double distance,
                       double sign, double *sums)
{
    bool is_valid = evaluate_at(variation, direction, sign * distance);
    if (!is_valid && !evaluate_at(variation, direction, 0))
        return NAN;
    for (uint32_t i = 0; i < variation->effects.values.count; i++)
        sums[i] += sign * variation->run->values[variation->effects.values.items[i]];
    return is_valid ? distance : 0;
}

/* Short enough for fast signals, and long enough to survive the rounding of a late time. */
static double time_scale(const Run *run)
{
    double span = run_span(run);
    return greater(span > 0 ? lesser(1, span) : 1, 1e-4 * fabs(run->values[SLOT_TIME]));
}

static bool difference(const Variation *variation, const double *direction, double *changes)
{
    uint32_t count = variation->effects.values.count;
    double reach = 0;
    for (uint32_t i = 0; i < variation->causes.values.count; i++) {
        Slot cause = variation->causes.values.items[i];
        variation->origin[i] = variation->run->values[cause];
        double scale =
            cause == SLOT_TIME ? time_scale(variation->run) : fabs(variation->origin[i]) + 1;
        reach = greater(reach, fabs(direction[i]) / scale);
    }
    memset(changes, 0, count * sizeof *changes);
    double distance = reach > 0 ? DIFFERENCE_SHARE / reach : 1;
    double width = add_side(variation, direction, distance, 1, changes) +
                   add_side(variation, direction, distance, -1, changes);
    for (uint32_t i = 0; i < count; i++)
        changes[i] /= width;
    return evaluate_at(variation, direction, 0) && width > 0;
}

static bool differentiate_but_time(const Variation *variation, const double *direction,
                                   double *changes)
{
    uint32_t time = variation->time_apart, count = variation->causes.values.count;
    if (time == NO_INDEX || direction[time] == 0)
        return differentiate(variation, direction, changes);
    copy_doubles(variation->direction, direction, count);
    variation->direction[time] = 0;
    if (!differentiate(variation, variation->direction, changes))
        return false;
    memset(variation->direction, 0, count * sizeof *direction);
    variation->direction[time] = direction[time];
    if (!difference(variation, variation->direction, variation->changes))
        return false;
    for (uint32_t i = 0; i < variation->effects.values.count; i++)
        changes[i] += variation->changes[i];
    return true;
}

/* A derivative may fail where the value does not, as that of sqrt(x) does at 0. */
bool variation_apply(Variation *variation, const double *direction, double *changes)
{
    return (variation->program && differentiate_but_time(variation, direction, changes)) ||
           difference(variation, direction, changes);
}
