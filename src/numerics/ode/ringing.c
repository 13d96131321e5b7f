/* Detection of ringing.
 *
 * BDF of an order above 2 is not A-stable, so it can keep a fast, lightly damped mode oscillating
 * (Hairer and Wanner, "Solving Ordinary Differential Equations II", section V.1). An incomplete
 * Newton iteration does the same to a law with a steep middle, such as the square root of a
 * pressure drop. The error control then holds the oscillation at some tens of tolerances, with
 * steps as short as its period, for ever.
 *
 * The sign of that is a state which limits the steps although it hardly bends: over a window of
 * steps, it ends near the straight line through the window before. A method of order 5 that follows
 * a true motion covers about a period in such a window, and misses that line by the amplitude. */
#include "numerics/ode/ringing.h"

#include "numerics/ode/tolerance.h"

enum {
    WINDOW = 50
};

/* An oscillation of fewer tolerances than this would be lost in the errors of a few windows. */
static const double RINGING_AMPLITUDE = 4 * WINDOW;

struct RingingDetector {
    Integrator *integrator;
    const Ode *ode;
    uint64_t steps;
    bool is_ringing;

    /* These are of the latest whole window: its end, its length, and the states' secants. */
    double time, length, *states, *slopes;
    double *work;
};

RingingDetector *ringing_new(Arena *arena, Integrator *integrator, const Ode *ode)
{
    RingingDetector *detector = ARENA_NEW(arena, RingingDetector);
    *detector = (RingingDetector){.integrator = integrator,
                                  .ode = ode,
                                  .states = ARENA_ARRAY(arena, double, ode->size),
                                  .slopes = ARENA_ARRAY(arena, double, ode->size),
                                  .work = ARENA_ARRAY(arena, double, ode->size)};
    return detector;
}

void ringing_restart(RingingDetector *detector)
{
    detector->steps = 0;
    detector->is_ringing = false;
}

static bool is_straight(const RingingDetector *detector, uint32_t i, double state, double length)
{
    const Ode *ode = detector->ode;
    double miss = state - detector->states[i] - length * detector->slopes[i];
    return fabs(miss) < RINGING_AMPLITUDE * allowed_error(ode, i, state, damped_tolerance(ode));
}

/* Steps that are still growing are limited by nothing. */
static void end_window(RingingDetector *detector, double time)
{
    const Ode *ode = detector->ode;
    double length = time - detector->time, *states = detector->work;
    uint32_t limiting = integrator_limiting_state(detector->integrator, ode, detector->work);
    detector->integrator->interpolate(detector->integrator, time, states);
    detector->is_ringing = detector->steps > 2 * WINDOW && limiting != NO_INDEX &&
                           length < 2 * detector->length &&
                           is_straight(detector, limiting, states[limiting], length);
    for (uint32_t i = 0; i < ode->size; i++)
        detector->slopes[i] = (states[i] - detector->states[i]) / length;
    copy_doubles(detector->states, states, ode->size);
    detector->time = time;
    detector->length = length;
}

bool ringing_after_step(RingingDetector *detector, double time)
{
    if (++detector->steps % WINDOW == 0)
        end_window(detector, time);
    return detector->is_ringing;
}
