/* The jump per unit of approach speed, as that speed goes to zero. Impacts are rehearsed at a small
 * speed and at twice that: their difference is the direction, and what is left at speed zero must
 * be nothing. Any state that changes the rate of g will do to give the model that speed. */
#include "runtime/zeno/surface.h"

/* Of the states' scale: the change that gives the speed. */
static const double PROBE = 1e-5;

/* 0 and 1, but for the errors of measuring. */
static const double LEAST_RESTITUTION = -1e-3;
static const double MOST_RESTITUTION = 1 - 1e-7;

/* Of the probe: a smaller difference between the two jumps is rounding. */
static const double NOISE = 1e-8;

/* Of its grip when it was chosen: a lever that has lost more is chosen anew. */
static const double WORN_LEVER = 0.1;

/* Of the run: a jump may change g as much as its speed does in this time. */
static const double LONGEST_LEAP = 1e-6;

/* What a direction does to the rate of g, and so to the derivatives. */
static bool find_grip(Run *run, const Surface *surface, const double *direction, double *shift,
                      double *grip)
{
    double *changes = gauge_of(run)->changes;
    if (!gauge_response(run, direction, shift) || !gauge_gaps(run, 0, shift, changes))
        return false;
    *grip = surface_share(run, surface, changes);
    return true;
}

/* What it does to g itself. */
static bool find_leap(Run *run, const Surface *surface, const double *direction, double *leap)
{
    double *changes = gauge_of(run)->changes;
    if (!gauge_gaps(run, 0, direction, changes))
        return false;
    *leap = surface_share(run, surface, changes);
    return true;
}

static void adopt(Surface *surface, const double *push, const double *shift, double grip)
{
    for (uint32_t i = 0; i < surface->push.count; i++) {
        surface->push.items[i] = push[i] / grip;
        surface->shift.items[i] = shift[i] / grip;
    }
}

/* A change of one state, and what it does. */
typedef struct {
    double *push, *shift;
    double grip;
} Lever;

static bool pull(Run *run, const Surface *surface, uint32_t state, Lever *lever)
{
    memset(lever->push, 0, run->stage->ode.size * sizeof(double));
    lever->push[state] = 1;
    return find_grip(run, surface, lever->push, lever->shift, &lever->grip);
}

/* Of the states that g does not read, the one that changes its rate most. */
static bool choose_lever(Run *run, Surface *surface, Lever *lever)
{
    double best = 0;
    surface->lever = NO_INDEX;
    for (uint32_t i = 0; i < run->stage->ode.size; i++) {
        double leap;
        if (!pull(run, surface, i, lever))
            return false;
        double strength = fabs(lever->grip) * gauge_scale(run, i);
        if (!(strength > best))
            continue;
        if (!find_leap(run, surface, lever->push, &leap))
            return false;
        if (leap == 0) {
            best = strength;
            surface->lever = i;
            surface->leverage = fabs(lever->grip);
        }
    }
    return surface->lever == NO_INDEX || pull(run, surface, surface->lever, lever);
}

/* The lever of the point before serves, unless the surface has turned far since. */
static bool find_lever(Run *run, Surface *surface, Lever *lever)
{
    const Gauge *gauge = gauge_of(run);
    if (surface->serial != gauge->serial) {
        vector_clear(run->arena, &surface->push, gauge->size);
        vector_clear(run->arena, &surface->shift, gauge->size);
        surface->serial = gauge->serial;
        surface->lever = NO_INDEX;
    }
    if (surface->lever != NO_INDEX && !pull(run, surface, surface->lever, lever))
        return false;
    return (surface->lever != NO_INDEX && fabs(lever->grip) > WORN_LEVER * surface->leverage) ||
           choose_lever(run, surface, lever);
}

static bool jump_at(Run *run, Surface *surface, Lever lever, double speed, double *jumps)
{
    gauge_try(run);
    gauge_move(run, -surface->g / lever.grip, lever.shift);
    gauge_move(run, -(surface->rate + speed) / lever.grip, lever.push);
    bool is_valid = rehearse_impact(run, (SurfaceList){&surface, 1, 1}, jumps);
    gauge_retract(run);
    return is_valid;
}

/* Turns the two jumps into the one at speed zero and the one per unit of speed. */
static void extrapolate(const Run *run, double speed, double *slow, double *fast)
{
    for (uint32_t i = 0; i < run->stage->ode.size; i++) {
        double more = fast[i] - slow[i];
        slow[i] -= more;
        fast[i] = fabs(more) > NOISE * PROBE * gauge_scale(run, i) ? more / speed : 0;
    }
}

static JumpKind classify(const Run *run, double restitution, double leap, const double *remainder)
{
    bool vanishes = gauge_length(run, remainder) <= 4 * PROBE;
    if (!vanishes || fabs(leap) > LONGEST_LEAP * run_span(run))
        return JUMP_IRREGULAR;
    if (!(restitution > LEAST_RESTITUTION))
        return JUMP_NONE;
    return restitution < MOST_RESTITUTION ? JUMP_DAMPED : JUMP_ELASTIC;
}

/* A speed that has been huge has a scale of 1 at rest, but a relation on it has kept a wide band.
 */
static double probe_speed(const Run *run, const Surface *surface, double grip)
{
    return greater(PROBE * gauge_scale(run, surface->lever) * fabs(grip),
                   surface->resolution / run_span(run));
}

bool jump_measure(Run *run, Surface *surface)
{
    Gauge *gauge = gauge_of(run);
    double *remainder = gauge->spares[0], *push = gauge->spares[1], *shift = gauge->spares[2];
    Lever lever = {gauge->spares[3], gauge->spares[4], 0};
    double grip, leap;
    surface->jump = JUMP_NONE;
    if (!find_lever(run, surface, &lever))
        return false;
    if (surface->lever == NO_INDEX)
        return true;
    adopt(surface, lever.push, lever.shift, lever.grip);
    double speed = surface->speed = probe_speed(run, surface, lever.grip);
    if (!jump_at(run, surface, lever, speed, remainder) ||
        !jump_at(run, surface, lever, 2 * speed, push))
        return false;
    extrapolate(run, speed, remainder, push);
    if (!find_grip(run, surface, push, shift, &grip) || !find_leap(run, surface, push, &leap))
        return false;
    surface->restitution = grip - 1;
    surface->jump = classify(run, surface->restitution, leap, remainder);
    if (surface->restitution > LEAST_RESTITUTION)
        adopt(surface, push, shift, grip);
    return true;
}
