/* Euler's method and the classical Runge-Kutta method, on the grid start + k * step. An event or a
 * fault cuts a step in two, and leaves the grid as it is. */
#include "numerics/doubles.h"
#include "numerics/ode/integrator.h"

enum {
    MOST_HALVINGS = 40
};

/* Of a step: a grid point this close to another time counts as that time. */
static const double SLIVER = 1e-9;

typedef struct {
    double time;
    double *states, *slopes;
} Node;

typedef struct {
    Integrator base;
    Ode *ode;
    bool is_euler;
    bool has_slopes; /* at `end` */
    Node begin, end;
    double *stage;
} FixedStep;

static void restart(Integrator *self, double time, const double *states)
{
    FixedStep *method = (FixedStep *)self;
    method->begin.time = method->end.time = time;
    method->has_slopes = false;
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
    static const double OFFSETS[] = {0.5, 0.5, 1}, WEIGHTS[] = {1.0 / 3, 1.0 / 3, 1.0 / 6};
    Ode *ode = method->ode;
    const Node *begin = &method->begin, *end = &method->end;
    double length = end->time - begin->time;
    const double *slopes = begin->slopes;
    add_scaled(end->states, begin->states, length / 6, slopes, ode->size);
    for (size_t k = 0; k < COUNT_OF(OFFSETS); k++, slopes = end->slopes) {
        add_scaled(method->stage, begin->states, OFFSETS[k] * length, slopes, ode->size);
        if (!ode->derivatives(ode, begin->time + OFFSETS[k] * length, method->stage, end->slopes))
            return false;
        add_scaled(end->states, end->states, WEIGHTS[k] * length, end->slopes, ode->size);
    }
    return true;
}

static bool advance(FixedStep *method, double time)
{
    Ode *ode = method->ode;
    Node *begin = &method->begin, *end = &method->end;
    end->time = time;
    if (method->is_euler)
        add_scaled(end->states, begin->states, time - begin->time, begin->slopes, ode->size);
    else if (!advance_rk4(method))
        return false;
    return all_finite(end->states, ode->size) &&
           ode->derivatives(ode, time, end->states, end->slopes);
}

static double next_on_grid(const IntegratorSettings *settings, double time, double limit)
{
    double sliver = SLIVER * settings->step + rounding_of(time);
    double index = floor((time + sliver - settings->start) / settings->step) + 1;
    double next = settings->start + index * settings->step;
    return next < limit - sliver ? next : limit;
}

static void swap_nodes(FixedStep *method)
{
    Node kept = method->begin;
    method->begin = method->end;
    method->end = kept;
}

static bool step(Integrator *self, double limit, double *reached)
{
    FixedStep *method = (FixedStep *)self;
    Ode *ode = method->ode;
    double from = method->end.time;
    if (!method->has_slopes && !ode->derivatives(ode, from, method->end.states, method->end.slopes))
        return false;
    method->has_slopes = true;
    swap_nodes(method);
    *reached = next_on_grid(ode->settings, from, limit);
    for (int halvings = 0; from < *reached && halvings < MOST_HALVINGS; halvings++) {
        if (advance(method, *reached))
            return true;
        if (largest_magnitude(method->begin.states, ode->size) > ASTRONOMICAL)
            break; /* an overflow, which shorter steps would only hide */
        ode->stats->rejected_steps++;
        *reached = from + (*reached - from) / 2;
    }
    return false;
}

/* Euler's polygon, or Hermite's cubic. */
static void interpolate(Integrator *self, double time, double *states)
{
    const FixedStep *method = (const FixedStep *)self;
    const Node *begin = &method->begin, *end = &method->end;
    uint32_t size = method->ode->size;
    double length = end->time - begin->time;
    if (time >= end->time || length == 0) {
        copy_doubles(states, end->states, size);
        return;
    }
    add_scaled(states, begin->states, time - begin->time, begin->slopes, size);
    double share = (time - begin->time) / length;
    for (uint32_t i = 0; !method->is_euler && i < size; i++) {
        double bend = end->states[i] - begin->states[i] - length * begin->slopes[i];
        double turn = length * (end->slopes[i] - begin->slopes[i]);
        states[i] += share * share * (3 * bend - turn + share * (turn - 2 * bend));
    }
}

static Node new_node(Arena *arena, uint32_t size)
{
    return (Node){0, ARENA_ARRAY(arena, double, size), ARENA_ARRAY(arena, double, size)};
}

Integrator *fixed_step_new(Arena *arena, Ode *ode)
{
    bool is_euler = ode->settings->solver == SOLVER_EULER;
    FixedStep *method = ARENA_NEW(arena, FixedStep);
    *method = (FixedStep){.base = {is_euler ? "euler" : "rk4", restart, step, interpolate, NULL},
                          .ode = ode,
                          .is_euler = is_euler,
                          .begin = new_node(arena, ode->size),
                          .end = new_node(arena, ode->size),
                          .stage = ARENA_ARRAY(arena, double, ode->size)};
    return &method->base;
}
