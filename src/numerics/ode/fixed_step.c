/* The explicit Euler method and the classical Runge-Kutta method of order 4, with a fixed step
 * size (Hairer, Nørsett and Wanner, "Solving Ordinary Differential Equations I", section II.1).
 *
 * Steps end on the grid start + k * step_size. A step that is cut short by the limit, or halved
 * because it leaves the domain of f, does not shift the grid: the next step ends at the same
 * grid point. The error is not estimated, so a step size that is too large gives inaccurate or
 * unstable results. */
#include "numerics/doubles.h"
#include "numerics/ode/integrator.h"

enum {
    MAX_HALVINGS = 40 /* which leave about 1e-12 of the step */
};

/* A grid point that is within this fraction of a step of another time counts as that time, so
 * that rounding errors cause no tiny extra steps. */
static const double GRID_TOLERANCE = 1e-9;

typedef struct {
    double time;
    double *states, *derivatives;
} StepEndpoint;

typedef struct {
    Integrator base;
    Ode *ode;
    bool is_euler;
    bool has_end_derivatives; /* `end` holds f at its time and states */
    StepEndpoint begin, end;
    double *stage_states;
} FixedStep;

static void restart(Integrator *self, double time, const double *states)
{
    FixedStep *method = (FixedStep *)self;
    method->begin.time = method->end.time = time;
    method->has_end_derivatives = false;
    copy_doubles(method->end.states, states, method->ode->size);
}

static void add_scaled(double *sum, const double *base, double factor, const double *term,
                       uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        sum[i] = base[i] + factor * term[i];
}

static bool advance_rk4(FixedStep *method)
{
    static const double NODES[] = {0.5, 0.5, 1}, WEIGHTS[] = {1.0 / 3, 1.0 / 3, 1.0 / 6};
    Ode *ode = method->ode;
    const StepEndpoint *begin = &method->begin, *end = &method->end;
    double h = end->time - begin->time;
    const double *derivatives = begin->derivatives;
    add_scaled(end->states, begin->states, h / 6, derivatives, ode->size);
    for (size_t k = 0; k < COUNT_OF(NODES); k++, derivatives = end->derivatives) {
        add_scaled(method->stage_states, begin->states, NODES[k] * h, derivatives, ode->size);
        if (!ode->derivatives(ode, begin->time + NODES[k] * h, method->stage_states,
                              end->derivatives))
            return false;
        add_scaled(end->states, end->states, WEIGHTS[k] * h, end->derivatives, ode->size);
    }
    return true;
}

static bool advance(FixedStep *method, double time)
{
    Ode *ode = method->ode;
    StepEndpoint *begin = &method->begin, *end = &method->end;
    end->time = time;
    if (method->is_euler)
        add_scaled(end->states, begin->states, time - begin->time, begin->derivatives, ode->size);
    else if (!advance_rk4(method))
        return false;
    return all_finite(end->states, ode->size) &&
           ode->derivatives(ode, time, end->states, end->derivatives);
}

static double next_on_grid(const IntegratorSettings *settings, double time, double limit)
{
    double tolerance = GRID_TOLERANCE * settings->step_size + rounding_error_of(time);
    double index = floor((time + tolerance - settings->start) / settings->step_size) + 1;
    double next = settings->start + index * settings->step_size;
    return next < limit - tolerance ? next : limit;
}

static void swap_endpoints(FixedStep *method)
{
    StepEndpoint kept = method->begin;
    method->begin = method->end;
    method->end = kept;
}

static bool step(Integrator *self, double limit, double *reached)
{
    FixedStep *method = (FixedStep *)self;
    Ode *ode = method->ode;
    double from = method->end.time;
    if (!method->has_end_derivatives &&
        !ode->derivatives(ode, from, method->end.states, method->end.derivatives))
        return false;
    method->has_end_derivatives = true;
    swap_endpoints(method);
    *reached = next_on_grid(ode->settings, from, limit);
    for (int halvings = 0; from < *reached && halvings < MAX_HALVINGS; halvings++) {
        if (advance(method, *reached))
            return true;
        if (largest_magnitude(method->begin.states, ode->size) > HUGE_MAGNITUDE)
            break; /* the solution is overflowing, which shorter steps would only hide */
        ode->stats->rejected_steps++;
        *reached = from + (*reached - from) / 2;
    }
    return false;
}

/* The dense output is linear for Euler's method, and the cubic Hermite interpolant for
 * Runge-Kutta. That cubic is written as the tangent at the beginning plus a correction. */
static void interpolate(Integrator *self, double time, double *states)
{
    const FixedStep *method = (const FixedStep *)self;
    const StepEndpoint *begin = &method->begin, *end = &method->end;
    uint32_t size = method->ode->size;
    double h = end->time - begin->time;
    if (time >= end->time || h == 0) {
        copy_doubles(states, end->states, size);
        return;
    }
    add_scaled(states, begin->states, time - begin->time, begin->derivatives, size);
    double theta = (time - begin->time) / h;
    for (uint32_t i = 0; !method->is_euler && i < size; i++) {
        double state_excess = end->states[i] - begin->states[i] - h * begin->derivatives[i];
        double derivative_change = h * (end->derivatives[i] - begin->derivatives[i]);
        states[i] +=
            theta * theta *
            (3 * state_excess - derivative_change + theta * (derivative_change - 2 * state_excess));
    }
}

static StepEndpoint new_endpoint(Arena *arena, uint32_t size)
{
    return (StepEndpoint){0, ARENA_ARRAY(arena, double, size), ARENA_ARRAY(arena, double, size)};
}

Integrator *fixed_step_new(Arena *arena, Ode *ode)
{
    bool is_euler = ode->settings->solver == SOLVER_EULER;
    FixedStep *method = ARENA_NEW(arena, FixedStep);
    *method =
        (FixedStep){.base = {is_euler ? "euler" : "rk4", restart, step, .interpolate = interpolate},
                    .ode = ode,
                    .is_euler = is_euler,
                    .begin = new_endpoint(arena, ode->size),
                    .end = new_endpoint(arena, ode->size),
                    .stage_states = ARENA_ARRAY(arena, double, ode->size)};
    return &method->base;
}
