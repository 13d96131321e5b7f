#include "runtime/zeno/surface.h"

#include "runtime/scales.h"

/* The resolution, as a share of the gap's magnitude: well below the tolerance, so that a model
 * which ends its own bouncing mostly comes first, but well above the band of a relation. */
static const double TOLERANCE_SHARE = 1e-2;
static const double RESOLUTION_BANDS = 2e3;

/* Of the states' scale: stands in for the magnitude of a gap that has hardly ever left zero. */
static const double LEAST_MAGNITUDE = 1e-5;

/* A bend counts if it takes g beyond the resolution within this share of the run. */
static const double BEND_SHARE = 1e-2;

/* Two gradients are parallel if they differ by less than this share. */
static const double PARALLEL = 1e-6;

/* Of the run, in such a comparison: little, or all that lies on one fast floor would seem alike. */
static const double LAPSE_SHARE = 1e-3;

Zeno *zeno_new(Run *run)
{
    Zeno *zeno = ARENA_NEW(run->arena, Zeno);
    zeno->by_crossing = ARENA_ARRAY(run->arena, Surface *, run->triggers->crossings.count);
    zeno->sides = sides_new(run->arena);
    zeno->steady = steady_new(run->arena);
    zeno->piles = piles_new(run);
    return zeno;
}

/* What the gap changes by when each state does by its scale, if nominals make that less than the
 * scale that the others share. */
static double gap_scale(Run *run, uint32_t crossing, double shared)
{
    bool has_smaller = false;
    for (uint32_t i = 0; i < run->stage->ode.size; i++)
        has_smaller |= gauge_scale(run, i) < shared;
    if (!has_smaller)
        return shared;
    Gauge *gauge = gauge_of(run);
    double *direction = gauge->spares[0];
    for (uint32_t i = 0; i < gauge->size; i++)
        direction[i] = (2 + sin(i)) * gauge_scale(run, i);
    if (!gauge_gaps(run, 0, direction, gauge->changes))
        return shared;
    double change = fabs(gauge->changes[gauge->places[crossing]]);
    return change > 0 ? lesser(change, shared) : shared;
}

static double gap_magnitude(Run *run, uint32_t crossing)
{
    double magnitude = watch_of(run, crossing)->magnitude;
    double shared = scales_shared(run) > 0 ? scales_shared(run) : 1;
    return magnitude >= LEAST_MAGNITUDE * shared
               ? magnitude
               : greater(magnitude, LEAST_MAGNITUDE * gap_scale(run, crossing, shared));
}

Surface *surface_open(Run *run, uint32_t crossing, double side)
{
    Surface **record = &run->zeno->by_crossing[crossing];
    if (!*record)
        *record = ARENA_NEW(run->arena, Surface);
    Surface *surface = *record;
    double share = greater(TOLERANCE_SHARE * run->settings.tolerance,
                           RESOLUTION_BANDS * run->crossings->relative_band);
    surface->crossing = crossing;
    surface->phase = PHASE_NONE;
    surface->is_relay = false;
    surface->order = 2;
    surface->side = side;
    surface->resolution = share * gap_magnitude(run, crossing);
    surface->twins.count = 0;
    VEC_PUSH(run->arena, surface->twins, (Twin){.crossing = crossing, .sign = 1});
    return surface;
}

static Forced forced_to(bool value)
{
    return value ? FORCED_TRUE : FORCED_FALSE;
}

void surface_force(Run *run, const Surface *surface, double sign)
{
    VEC_EACH (twin, surface->twins)
        watch_of(run, twin->crossing)->forced = forced_to(sign * surface->side * twin->sign < 0);
}

static void list_holds(Run *run)
{
    Zeno *zeno = run->zeno;
    zeno->holds.count = 0;
    VEC_EACH (surface, zeno->surfaces)
        if (surface_holds(*surface))
            VEC_PUSH(run->arena, zeno->holds, *surface);
    run->is_held = zeno->holds.count > 0;
    sides_forget(run);
    steady_forget(run);
}

static void force_for_phase(Run *run, const Surface *surface)
{
    if (surface->phase == PHASE_LEAVING || surface->phase == PHASE_SLIDING) {
        surface_force(run, surface, 1);
        return;
    }
    VEC_EACH (twin, surface->twins)
        watch_of(run, twin->crossing)->forced = surface->phase == PHASE_RESTING
                                                    ? forced_to(relation_holds(run, twin->crossing))
                                                    : FORCED_NOT;
}

void surface_enter(Run *run, Surface *surface, Phase phase)
{
    Watch *watch = watch_of(run, surface->crossing);
    bool held = surface_holds(surface), was_forced = surface->phase >= PHASE_LEAVING;
    surface->phase = phase;
    if (!surface->is_listed)
        VEC_PUSH(run->arena, run->zeno->surfaces, surface);
    surface->is_listed = true;
    if (was_forced || phase >= PHASE_LEAVING)
        force_for_phase(run, surface);
    if (held == surface_holds(surface))
        return;
    if (held)
        watch->magnitude = surface->magnitude;
    surface->magnitude = watch->magnitude;
    surface->held_g = surface->g;
    surface->peak_force = 0;
    list_holds(run);
}

bool surface_is_inside(const Run *run, const Surface *surface)
{
    return relation_holds(run, surface->crossing) == (surface->side > 0);
}

double surface_g(const Run *run, const Surface *surface)
{
    return surface->side * gap_of(run, surface->crossing);
}

double surface_share(Run *run, const Surface *surface, const double *changes)
{
    return surface->side * changes[gauge_of(run)->places[surface->crossing]];
}

/* Along a direction that no model singles out. */
static bool vary_gaps_at_random(Run *run, double seed, double *changes)
{
    Gauge *gauge = gauge_of(run);
    double *direction = gauge->spares[0];
    for (uint32_t i = 0; i < gauge->size; i++)
        direction[i] = sin(seed * (i + 1) * (i + 2)) * gauge_scale(run, i);
    return gauge_gaps(run, cos(seed) * LAPSE_SHARE * run_span(run), direction, changes);
}

static void consider_twin(Run *run, Surface *surface, uint32_t crossing, const double *first,
                          const double *second)
{
    const uint32_t *places = gauge_of(run)->places;
    uint32_t own = places[surface->crossing], other = places[crossing];
    double ratio = first[other] / first[own];
    double apart = gap_of(run, crossing) - ratio * surface->side * surface_g(run, surface);
    if (!(fabs(second[other] - ratio * second[own]) < PARALLEL * fabs(second[other]) &&
          fabs(apart) <= fabs(ratio) * surface->resolution))
        return;
    Surface *rival = run->zeno->by_crossing[crossing];
    if (rival)
        rival->phase = PHASE_NONE;
    VEC_PUSH(run->arena, surface->twins, (Twin){.crossing = crossing, .sign = copysign(1, ratio)});
}

bool surface_has_twin(const Surface *surface, uint32_t crossing)
{
    VEC_EACH (twin, surface->twins)
        if (twin->crossing == crossing)
            return true;
    return false;
}

/* Two gaps have one surface where they vanish together and their gradients are parallel. */
bool surface_find_twins(Run *run, Surface *surface)
{
    Gauge *gauge = gauge_of(run);
    if (!vary_gaps_at_random(run, 1, gauge->changes) ||
        !vary_gaps_at_random(run, 2, gauge->moved_rates))
        return false;
    VEC_EACH (crossing, run->live->crossings)
        if (crossing_of(run, *crossing)->relation != NO_INDEX &&
            !watch_of(run, *crossing)->forced && !surface_has_twin(surface, *crossing))
            consider_twin(run, surface, *crossing, gauge->changes, gauge->moved_rates);
    return true;
}

double surface_least_bend(const Run *run, const Surface *surface)
{
    double time = BEND_SHARE * run_span(run);
    return 2 * surface->resolution / (time * time);
}

bool surface_is_fast(const Run *run, const Surface *surface, double acceleration)
{
    double bend = greater(surface_least_bend(run, surface), fabs(acceleration));
    return surface->rate * surface->rate > 2 * bend * surface->resolution;
}

void surfaces_sweep(Run *run)
{
    SurfaceList *list = &run->zeno->surfaces;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        Surface *surface = list->items[i];
        surface->is_listed = surface->phase != PHASE_NONE;
        if (surface->is_listed)
            list->items[count++] = surface;
    }
    list->count = count;
}

void surface_hide_gaps(Run *run, const Surface *surface)
{
    VEC_EACH (twin, surface->twins)
        run->values[crossing_of(run, twin->crossing)->function] = NAN;
}
