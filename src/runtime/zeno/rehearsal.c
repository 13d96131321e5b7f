/* An impact that leaves no trace. The model first settles with the surface's relations as they are
 * in flight, which readies its when-clauses and charts, and then with their other values. Only the
 * statements run that the states depend on. */
#include "runtime/cache.h"
#include "runtime/charts/charts.h"
#include "runtime/events/pass.h"
#include "runtime/zeno/surface.h"

/* Passes from a relation to the jump that it causes. */
enum {
    MOST_PASSES = 8
};

/* Of the resolution: how far g is from zero on either side, for relations that are not forced. */
static const double CLEARANCE = 1.0 / 64;

typedef struct Rehearsal {
    Understudy understudy;
    bool *was_true, *has_risen; /* by live event of the charts */
    double *states;
} Rehearsal;

static Rehearsal *new_rehearsal(Run *run)
{
    Arena *arena = run->stage->arena;
    ImpactSlices jumps = dae_slice_impacts(cache_store(run), run->stage->plan, run_charts(run));
    Rehearsal *rehearsal = ARENA_NEW(arena, Rehearsal);
    *rehearsal = (Rehearsal){{jumps.slices, cache_compile(run, jumps.functions)},
                             ARENA_ARRAY(arena, bool, run->live->events.count),
                             ARENA_ARRAY(arena, bool, run->live->events.count),
                             ARENA_ARRAY(arena, double, run->stage->ode.size)};
    return rehearsal;
}

static void read_events(const Run *run, Rehearsal *rehearsal, bool listens)
{
    for (uint32_t i = 0; i < run->live->events.count; i++) {
        bool is_true = run->values[run_charts(run)->events.items[run->live->events.items[i]]] != 0;
        rehearsal->has_risen[i] =
            listens && (rehearsal->has_risen[i] || (is_true && !rehearsal->was_true[i]));
        rehearsal->was_true[i] = is_true;
    }
}

static PickList next_picks(Run *run, Rehearsal *rehearsal)
{
    if (!run->reaction)
        return (PickList){0};
    read_events(run, rehearsal, true);
    PickList picks = charts_pick(run, NO_INDEX);
    for (uint32_t i = 0; picks.count == 0 && i < run->live->events.count; i++) {
        if (rehearsal->has_risen[i])
            picks = charts_pick(run, run->live->events.items[i]);
        rehearsal->has_risen[i] = false;
    }
    return picks;
}

static bool take_pass(Run *run, Rehearsal *rehearsal, bool *goes_on)
{
    pass_remember(run, true);
    run->reinits.count = 0;
    run->mode = MODE_EVENT;
    if (!run_action(run, run->stage->plan->event))
        return false;
    pass_apply_reinits(run);
    PickList picks = next_picks(run, rehearsal);
    VEC_EACH (pick, picks)
        if (pick_stands(run, *pick) &&
            !charts_take(run, &run_charts(run)->transitions.items[pick->transition]))
            return false;
    *goes_on = picks.count > 0 || pass_has_changed(run);
    return true;
}

/* Tells whether any state has jumped, and puts all back. */
static bool take_jumps(Run *run, const Rehearsal *rehearsal, double *jumps)
{
    bool has_jumped = false;
    for (uint32_t i = 0; i < run->stage->ode.size; i++) {
        double *state = state_value(run, i);
        jumps[i] = *state - rehearsal->states[i];
        *state = rehearsal->states[i];
        has_jumped |= jumps[i] != 0;
    }
    return has_jumped;
}

static bool settle_on_side(Run *run, SurfaceList surfaces, double sign, double *jumps)
{
    Rehearsal *rehearsal = gauge_of(run)->rehearsal;
    bool goes_on = true;
    for (uint32_t i = 0; i < run->stage->ode.size; i++)
        rehearsal->states[i] = *state_value(run, i);
    VEC_EACH (surface, surfaces)
        surface_force(run, *surface, sign);
    for (int pass = 0; pass < MOST_PASSES && goes_on; pass++) {
        if (!take_pass(run, rehearsal, &goes_on))
            return false;
        if (take_jumps(run, rehearsal, jumps) && sign < 0)
            break;
    }
    return true;
}

static void move_off(Run *run, const Surface *surface, double clearances)
{
    gauge_move(run, clearances * CLEARANCE * surface->resolution, surface->shift.items);
}

/* Moving the model between the two could make it hit another surface, so that is done only where
 * the impact comes from a relation that cannot be forced. */
static bool go_through_impact(Run *run, SurfaceList surfaces, double *jumps)
{
    VEC_EACH (surface, surfaces)
        move_off(run, *surface, (*surface)->is_successor ? 1 : -1);
    if (!settle_on_side(run, surfaces, 1, jumps))
        return false;
    VEC_EACH (surface, surfaces)
        if ((*surface)->is_successor)
            move_off(run, *surface, -2);
    return settle_on_side(run, surfaces, -1, jumps);
}

static void set_scene(Run *run, SurfaceList surfaces)
{
    Gauge *gauge = gauge_of(run);
    if (!gauge->rehearsal)
        gauge->rehearsal = new_rehearsal(run);
    VEC_EACH (surface, surfaces)
        VEC_EACH (twin, (*surface)->twins)
            twin->kept = watch_of(run, twin->crossing)->forced;
    read_events(run, gauge->rehearsal, false);
    run->understudy = &gauge->rehearsal->understudy;
}

static void clear_scene(Run *run, SurfaceList surfaces)
{
    run->understudy = NULL;
    VEC_EACH (surface, surfaces)
        VEC_EACH (twin, (*surface)->twins)
            watch_of(run, twin->crossing)->forced = twin->kept;
    if (run->reaction)
        charts_retract(run);
}

bool rehearse_impact(Run *run, SurfaceList surfaces, double *jumps)
{
    set_scene(run, surfaces);
    bool is_valid = go_through_impact(run, surfaces, jumps);
    clear_scene(run, surfaces);
    return is_valid;
}
