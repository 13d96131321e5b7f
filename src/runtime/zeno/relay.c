/* The rule for a relation that chatters: when sliding begins, and where the model goes next. */
#include "runtime/events/pass.h"
#include "runtime/stage.h"
#include "runtime/zeno/surface.h"

/* A side with a smaller share does not drive the state back; it only lets it lie. */
static const double LEAST_SHARE = 1e-8;

static bool is_attracted(const Surface *surface)
{
    return surface->grip > 0 && surface->force > LEAST_SHARE && surface->force < 1 - LEAST_SHARE;
}

static bool swings(const Run *run, const Surface *surface)
{
    double weaker = surface->grip * lesser(surface->force, 1 - surface->force);
    return surface->order == 2 && surface_is_fast(run, surface, weaker);
}

/* A relation in a branch has no gap while the other branch is taken. */
static bool find_twins_on_both_sides(Run *run, Surface *surface)
{
    if (!surface_find_twins(run, surface))
        return false;
    gauge_try(run);
    surface_force(run, surface, -1);
    bool is_valid =
        run_evaluate(run, MODE_EVENT, run->stage->plan->event) && surface_find_twins(run, surface);
    gauge_retract(run);
    return is_valid;
}

static bool settle_on_own_side(Run *run, Surface *surface)
{
    surface_enter(run, surface, PHASE_SLIDING);
    pass_remember(run, true);
    return run_evaluate(run, MODE_EVENT, run->stage->plan->event);
}

/* Where the sides differ only in the bend, the model swings about the surface, and slides once the
 * swings are too small to resolve. */
static bool does_slide(Run *run, Surface *surface)
{
    surface->order = 1;
    if (!holds_balance(run))
        return false;
    if (surface->grip == 0) {
        if (piles_has_company(run, surface))
            return false;
        surface->order = 2;
        surface->resolution =
            greater(surface->resolution, run->settings.tolerance * surface->magnitude);
        if (!holds_balance(run))
            return false;
    }
    return is_attracted(surface) && !swings(run, surface);
}

bool relay_try_sliding(Run *run, uint32_t crossing)
{
    bool holds = relation_holds(run, crossing), was_muted = run->is_muted;
    Surface *surface = surface_open(run, crossing, holds ? -1 : 1);
    surface->is_relay = true;
    surface->serial = 0;
    surface->g = surface_g(run, surface);
    gauge_of(run);
    stage_copy(run, run->after, run->values);
    run->is_muted = true;
    bool is_valid = find_twins_on_both_sides(run, surface);
    bool slides = settle_on_own_side(run, surface) && is_valid && does_slide(run, surface);
    run->is_muted = was_muted;
    stage_copy(run, run->values, run->after);
    if (!slides)
        surface_enter(run, surface, PHASE_NONE);
    return slides;
}

static bool heads_inwards(const Surface *surface)
{
    return (surface->order == 1 ? surface->rate : surface->bend) < 0;
}

Outcome relay_review_motion(Run *run, Surface *surface)
{
    bool is_over;
    if (surface->phase == PHASE_SLIDING) {
        is_over = !(fabs(surface->g) <= fabs(surface->held_g) + surface->resolution) ||
                  (is_attracted(surface) && swings(run, surface));
    } else {
        /* Where the equations lead away from the surface, only the integrator has erred. */
        bool has_sunk = flight_has_sunk(surface);
        is_over = !(surface->g <= surface->resolution) ||
                  (has_sunk && (heads_inwards(surface) || surface->g < -2 * surface->flight.depth));
        if (has_sunk && !is_over)
            surface->flight.depth *= 4;
    }
    if (is_over)
        surface_enter(run, surface, PHASE_NONE);
    return is_over ? OUTCOME_CHANGED : OUTCOME_SAME;
}

void relay_release(Run *run, Surface *surface)
{
    if (surface->grip > 0 ? surface->force > 0.5 : heads_inwards(surface))
        surface->side = -surface->side;
    surface->g = 0;
    flight_launch(run, surface, PHASE_LEAVING);
}
