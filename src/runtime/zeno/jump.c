/* The jump per unit of approach speed, as that speed goes to zero. Impacts are rehearsed at a small
 * speed and at twice that: their difference is the direction, and what is left at speed zero must
 * be nothing. Any direction that changes the rate of g will do to give the model that speed. */
#include "runtime/zeno/surface.h"

/* Of the states' scale: the change that gives the speed. */
static const double PROBE = 1e-5;

static const double LEAST_RESTITUTION = -1e-3;
static const double MOST_RESTITUTION = 1 - 1e-7;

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

/* Of the states that g does not read, the one that changes its rate most; or none. */
static bool seed_push(Run *run, Surface *surface)
{
    Gauge *gauge = gauge_of(run);
    double *unit = memset(gauge->spares[0], 0, gauge->size * sizeof(double));
    double *shift = gauge->spares[1], best = 0;
    vector_clear(run->arena, &surface->push, gauge->size);
    vector_clear(run->arena, &surface->shift, gauge->size);
    surface->serial = gauge->serial;
    for (uint32_t i = 0; i < gauge->size; unit[i++] = 0) {
        double grip, leap = 0;
        unit[i] = gauge_scale(run, i);
        if (!find_grip(run, surface, unit, shift, &grip) ||
            (fabs(grip) > best && !find_leap(run, surface, unit, &leap)))
            return false;
        if (fabs(grip) > best && leap == 0) {
            best = fabs(grip);
            adopt(surface, unit, shift, grip);
        }
    }
    return true;
}

/* The push of the point before serves, unless the surface has turned far since. */
static bool aim(Run *run, Surface *surface)
{
    double grip = 0;
    if (surface->serial == gauge_of(run)->serial &&
        !find_grip(run, surface, surface->push.items, surface->shift.items, &grip))
        return false;
    if (!(fabs(grip) > 0.1))
        return seed_push(run, surface);
    adopt(surface, surface->push.items, surface->shift.items, grip);
    return true;
}

static bool jump_at(Run *run, Surface *surface, double speed, double *jumps)
{
    gauge_try(run);
    gauge_move(run, -surface->g, surface->shift.items);
    gauge_move(run, -surface->rate - speed, surface->push.items);
    bool is_valid = rehearse_impact(run, surface, jumps);
    gauge_retract(run);
    return is_valid;
}

/* Turns the two jumps into the one at speed zero and the one per unit of speed. */
static void extrapolate(const Run *run, double speed, double *slow, double *fast)
{
    for (uint32_t i = 0; i < run->stage->ode.size; i++) {
        double more = fast[i] - slow[i];
        slow[i] -= more;
        fast[i] = fabs(more) > 1e-8 * PROBE * gauge_scale(run, i) ? more / speed : 0;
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

bool jump_measure(Run *run, Surface *surface)
{
    Gauge *gauge = gauge_of(run);
    double *remainder = gauge->spares[0], *push = gauge->spares[1], *shift = gauge->spares[2];
    double grip, leap;
    surface->jump = JUMP_NONE;
    if (!aim(run, surface))
        return false;
    double speed = PROBE / gauge_length(run, surface->push.items);
    if (isinf(speed))
        return true;
    if (!jump_at(run, surface, speed, remainder) || !jump_at(run, surface, 2 * speed, push))
        return false;
    extrapolate(run, speed, remainder, push);
    if (!find_grip(run, surface, push, shift, &grip) || !find_leap(run, surface, push, &leap))
        return false;
    surface->jump = classify(run, grip - 1, leap, remainder);
    if (grip - 1 > LEAST_RESTITUTION)
        adopt(surface, push, shift, grip);
    return true;
}
