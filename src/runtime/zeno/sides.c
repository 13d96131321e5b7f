/* Filippov's combination. A corner is one choice of side for each sliding surface; the model's own
 * values are those of corner 0. What else the equations give in another is kept as a patch, which
 * holds until the next event. A few surfaces get all of their corners, weighted as independent
 * chances. More get one corner each, so their effects must simply add up. */
#include "runtime/events/pass.h"
#include "runtime/stage.h"
#include "runtime/zeno/surface.h"

enum {
    MOST_WITH_ALL_CORNERS = 4,
    MOST_PASSES = 16
};

/* Relatively: surfaces that act on each other by less are independent. */
static const double NEGLIGIBLE = 1e-8;

typedef struct Sides {
    uint64_t serial; /* of the gauge for which the patches were made; 0 after a change */
    SurfaceList slides;
    SlotValues patches;
    IndexList ends; /* of each corner's patch */
    Vector pushes;  /* by corner and state: what it does to the derivatives */
    Vector shown, sums;
} Sides;

Sides *sides_new(Arena *arena)
{
    return ARENA_NEW(arena, Sides);
}

void sides_forget(Run *run)
{
    run->zeno->sides->serial = 0;
}

static bool has_all_corners(const Sides *sides)
{
    return sides->slides.count <= MOST_WITH_ALL_CORNERS;
}

/* Those with a weight. Where that is not all, the next has every surface on its other side. */
static uint32_t corner_count(const Sides *sides)
{
    return has_all_corners(sides) ? 1U << sides->slides.count : sides->slides.count + 1;
}

static uint32_t corner_of(const Sides *sides, uint32_t slide)
{
    return has_all_corners(sides) ? 1U << slide : slide + 1;
}

static bool is_flipped(const Sides *sides, uint32_t corner, uint32_t slide)
{
    if (has_all_corners(sides))
        return corner & corner_of(sides, slide);
    return corner == corner_of(sides, slide) || corner == corner_count(sides);
}

/* Of a corner other than 0. */
static double weight_of(const Sides *sides, uint32_t corner)
{
    if (!has_all_corners(sides))
        return sides->slides.items[corner - 1]->force;
    double weight = 1;
    for (uint32_t i = 0; i < sides->slides.count; i++) {
        double share = sides->slides.items[i]->force;
        weight *= is_flipped(sides, corner, i) ? share : 1 - share;
    }
    return weight;
}

/* Patches */

static void force_corner(Run *run, const Sides *sides, uint32_t corner)
{
    for (uint32_t i = 0; i < sides->slides.count; i++)
        surface_force(run, sides->slides.items[i], is_flipped(sides, corner, i) ? -1 : 1);
}

/* No when-clause fires, since each condition seems to have held before. */
static bool settle_without_whens(Run *run)
{
    bool has_changed = true;
    for (int pass = 0; pass < MOST_PASSES && has_changed; pass++) {
        pass_remember(run, true);
        VEC_EACH (i, run->live->pre_variables)
            if (run->triggers->pre_variables.items[*i].is_when_condition)
                run->values[run->triggers->pre_variables.items[*i].pre] = 1;
        if (!run_evaluate(run, MODE_EVENT, run->stage->plan->event))
            return false;
        has_changed = false;
        VEC_EACH (i, run->live->pre_variables) {
            const PreVariable *memory = &run->triggers->pre_variables.items[*i];
            has_changed |= !memory->is_when_condition && memory_has_changed(run, memory);
        }
    }
    return true;
}

static bool add_patch(Run *run, Sides *sides, uint32_t corner)
{
    gauge_try(run);
    /* All slots are compared below, and a trial keeps only those that it can change. */
    copy_doubles(gauge_of(run)->kept.items, run->values, run->slot_count);
    force_corner(run, sides, corner);
    bool is_valid = settle_without_whens(run);
    const double *own = gauge_of(run)->kept.items;
    for (Slot slot = 0; slot < run->slot_count; slot++)
        if (run->values[slot] != own[slot])
            VEC_PUSH(run->arena, sides->patches, (SlotValue){slot, run->values[slot]});
    VEC_PUSH(run->arena, sides->ends, sides->patches.count);
    force_corner(run, sides, 0);
    gauge_retract(run);
    return is_valid;
}

static bool make_patches(Run *run, Sides *sides)
{
    sides->slides.count = sides->patches.count = sides->ends.count = 0;
    VEC_EACH (hold, run->zeno->holds)
        if ((*hold)->is_relay)
            VEC_PUSH(run->arena, sides->slides, *hold);
    VEC_PUSH(run->arena, sides->ends, 0);
    for (uint32_t corner = 1; corner < corner_count(sides) + !has_all_corners(sides); corner++)
        if (!add_patch(run, sides, corner))
            return false;
    sides->serial = gauge_of(run)->serial;
    return true;
}

/* A second call undoes the first. */
static void swap_patch(Run *run, Sides *sides, uint32_t corner)
{
    for (uint32_t i = sides->ends.items[corner - 1]; i < sides->ends.items[corner]; i++) {
        SlotValue *entry = &sides->patches.items[i];
        double own = run->values[entry->slot];
        run->values[entry->slot] = entry->value;
        entry->value = own;
    }
}

/* Derivatives */

static double *push_of(const Run *run, const Sides *sides, uint32_t corner)
{
    return sides->pushes.items + (size_t)corner * run->stage->ode.size;
}

static bool measure_corner(Run *run, Sides *sides, uint32_t corner)
{
    const Gauge *gauge = gauge_of(run);
    double *push = push_of(run, sides, corner);
    swap_patch(run, sides, corner);
    bool is_valid = stage_find_slopes(run, push);
    swap_patch(run, sides, corner);
    for (uint32_t i = 0; i < gauge->size; i++)
        push[i] -= gauge->free[i];
    return is_valid;
}

bool sides_measure(Run *run)
{
    Sides *sides = run->zeno->sides;
    const Gauge *gauge = gauge_of(run);
    if (sides->serial != gauge->serial && !make_patches(run, sides))
        return false;
    vector_clear(run->arena, &sides->pushes, sides->ends.count * gauge->size);
    for (uint32_t corner = 1; corner < sides->ends.count; corner++)
        if (!measure_corner(run, sides, corner))
            return false;
    for (uint32_t i = 0; i < sides->slides.count; i++) {
        Surface *slide = sides->slides.items[i];
        vector_clear(run->arena, &slide->push, gauge->size);
        vector_clear(run->arena, &slide->shift, gauge->size);
        copy_doubles(slide->push.items, push_of(run, sides, corner_of(sides, i)), gauge->size);
    }
    return true;
}

void sides_add_reactions(Run *run, double *slopes)
{
    const Sides *sides = run->zeno->sides;
    for (uint32_t corner = 1; corner < corner_count(sides); corner++) {
        double weight = weight_of(sides, corner);
        for (uint32_t i = 0; i < run->stage->ode.size; i++)
            slopes[i] += weight * push_of(run, sides, corner)[i];
    }
}

/* All variables */

static bool begin_sums(Run *run, Sides *sides, FunctionId function)
{
    vector_clear(run->arena, &sides->shown, run->slot_count);
    vector_clear(run->arena, &sides->sums, run->slot_count);
    bool is_valid = run_evaluate(run, MODE_SETTLED, function);
    copy_doubles(sides->shown.items, run->values, run->slot_count);
    return is_valid;
}

static bool add_corner(Run *run, Sides *sides, FunctionId function, uint32_t corner, double weight)
{
    swap_patch(run, sides, corner);
    bool is_valid = run_evaluate(run, MODE_TRIAL, function);
    for (Slot slot = 0; slot < run->slot_count; slot++)
        sides->sums.items[slot] += weight * (run->values[slot] - sides->shown.items[slot]);
    swap_patch(run, sides, corner);
    if (is_valid)
        copy_doubles(run->values, sides->shown.items, run->slot_count);
    return is_valid;
}

/* The gaps stay with the side that is shown, as their relations do. */
static void keep_continuous_sums(const Run *run, Sides *sides)
{
    double *sums = sides->sums.items;
    VEC_EACH (crossing, run->live->crossings)
        sums[crossing_of(run, *crossing)->function] = 0;
    for (Slot slot = 0; slot < run->slot_count; slot++)
        if (sums[slot] != 0 && (slot >= run->stage->plan->ir->slot_count || isnan(sums[slot]) ||
                                run_variable(run, slot)->variability != VARIABILITY_CONTINUOUS))
            sums[slot] = 0;
}

bool sides_evaluate(Run *run, FunctionId function)
{
    Sides *sides = run->zeno->sides;
    if (sides->slides.count == 0)
        return run_evaluate(run, MODE_SETTLED, function);
    if (!begin_sums(run, sides, function))
        return false;
    for (uint32_t corner = 1; corner < corner_count(sides); corner++)
        if (!add_corner(run, sides, function, corner, weight_of(sides, corner)))
            return false;
    keep_continuous_sums(run, sides);
    for (Slot slot = 0; slot < run->slot_count; slot++)
        if (sides->sums.items[slot] != 0)
            show_instead(run, slot, run->values[slot] + sides->sums.items[slot]);
    return true;
}

/* Coupling */

static bool check_corner(Run *run, const Sides *sides, uint32_t corner, const Surface **coupled)
{
    Zeno *zeno = run->zeno;
    vector_clear(run->arena, &zeno->amounts, zeno->holds.count);
    if (!holds_feel(run, push_of(run, sides, corner), gauge_of(run)->spares[0],
                    zeno->amounts.items))
        return false;
    for (uint32_t i = 0, slide = 0; i < zeno->holds.count; i++) {
        const Surface *hold = zeno->holds.items[i];
        if (!hold->is_relay)
            continue;
        double own = is_flipped(sides, corner, slide++) ? hold->grip : 0;
        if (fabs(zeno->amounts.items[i] - own) > NEGLIGIBLE * fabs(hold->grip))
            *coupled = hold;
    }
    return true;
}

static bool check_sums(Run *run, Sides *sides, const Surface **coupled)
{
    FunctionId outputs = run->stage->plan->outputs;
    if (!begin_sums(run, sides, outputs))
        return false;
    for (uint32_t corner = 1; corner <= corner_count(sides); corner++)
        if (!add_corner(run, sides, outputs, corner, corner < corner_count(sides) ? 1 : -1))
            return false;
    keep_continuous_sums(run, sides);
    for (Slot slot = 0; slot < run->slot_count; slot++)
        if (fabs(sides->sums.items[slot]) > NEGLIGIBLE * (1 + fabs(run->values[slot])))
            *coupled = VEC_LAST(sides->slides);
    return true;
}

bool sides_find_coupling(Run *run, const Surface **coupled)
{
    Sides *sides = run->zeno->sides;
    *coupled = NULL;
    if (!run->is_held || sides->slides.count < 2)
        return true;
    for (uint32_t corner = 1; corner < sides->ends.count; corner++)
        if (!check_corner(run, sides, corner, coupled))
            return false;
    return has_all_corners(sides) || check_sums(run, sides, coupled);
}
