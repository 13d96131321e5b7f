#include "numerics/ode/integrator.h"
#include "unit.h"

#include <math.h>

enum {
    SIZE = 3
};

/* An oscillator and a decay, which are sin, cos and exp(-t). No time beyond 3 is in the domain. */
static bool evaluate_derivatives(Ode *ode, double time, const double *states, double *derivatives)
{
    (void)ode;
    derivatives[0] = states[1];
    derivatives[1] = -states[0];
    derivatives[2] = -states[2];
    return time <= 3;
}

static Ode *ode_for(SolverKind solver, double step)
{
    IntegratorSettings *settings = ARENA_NEW(unit_arena(), IntegratorSettings);
    *settings =
        (IntegratorSettings){.tolerance = 1e-9, .step_size = step, .max_step = 1, .solver = solver};
    double *scales = ARENA_ARRAY(unit_arena(), double, SIZE);
    for (size_t i = 0; i < SIZE; i++)
        scales[i] = 1;
    Ode *ode = ARENA_NEW(unit_arena(), Ode);
    *ode = (Ode){.size = SIZE,
                 .settings = settings,
                 .stats = ARENA_NEW(unit_arena(), IntegratorStats),
                 .scales = scales,
                 .most_errors = scales,
                 .least_errors = ARENA_ARRAY(unit_arena(), double, SIZE),
                 .derivatives = evaluate_derivatives};
    return ode;
}

static Integrator *started(SolverKind solver, double step)
{
    Integrator *integrator = integrator_new(unit_arena(), ode_for(solver, step));
    integrator->restart(integrator, 1, (const double[]){sin(1), cos(1), exp(-1)});
    return integrator;
}

static void assert_close_at(Integrator *integrator, double time, double tolerance)
{
    double states[SIZE];
    integrator->interpolate(integrator, time, states);
    ck_assert_double_eq_tol(states[0], sin(time), tolerance);
    ck_assert_double_eq_tol(states[2], exp(-time), tolerance);
}

static void assert_follows(SolverKind solver, double step, double tolerance)
{
    Integrator *integrator = started(solver, step);
    assert_close_at(integrator, 1, 1e-16);
    double time = 1, reached;
    while (time < 2.3) {
        ck_assert(integrator->step(integrator, 2.3, &reached));
        assert_close_at(integrator, (time + reached) / 2, tolerance);
        assert_close_at(integrator, reached, tolerance);
        time = reached;
    }
    ck_assert_double_eq(time, 2.3);
}

START_TEST(every_method_follows_the_solution_within_its_steps)
{
    assert_follows(SOLVER_BDF, 0, 1e-6);
    assert_follows(SOLVER_ADAMS, 0, 1e-6);
    assert_follows(SOLVER_IDA, 0, 1e-6);
    assert_follows(SOLVER_RK4, 0.01, 1e-9);
    assert_follows(SOLVER_EULER, 0.001, 1e-3);
}

/* Returns the number of steps. */
static int assert_pair_follows(double tolerance)
{
    Ode *ode = ode_for(SOLVER_AUTO, 0);
    IntegratorSettings settings = *ode->settings;
    settings.tolerance = tolerance;
    ode->settings = &settings;
    int steps = 0;
    Integrator *integrator = dormand_prince_new(unit_arena(), ode, 1);
    integrator->restart(integrator, 1, (const double[]){sin(1), cos(1), exp(-1)});
    double time = 1, reached = 1;
    while (time < 3) {
        ck_assert(integrator->step(integrator, 3, &reached));
        assert_close_at(integrator, 0.3 * time + 0.7 * reached, 10 * tolerance);
        steps++;
        time = reached;
    }
    ck_assert_double_eq_tol(integrator->spectral_radius(integrator), 1, 0.5);
    return steps;
}

START_TEST(the_explicit_pairs_are_accurate_between_their_steps)
{
    ck_assert_int_lt(2 * assert_pair_follows(1e-11), assert_pair_follows(1e-9));
}

START_TEST(a_fixed_step_returns_to_its_grid)
{
    Integrator *integrator = started(SOLVER_RK4, 0.25);
    double reached;
    ck_assert(integrator->step(integrator, 1.1, &reached));
    ck_assert_double_eq(reached, 1.1);
    integrator->restart(integrator, 1.05, (const double[]){0, 0, 0});
    ck_assert(integrator->step(integrator, 2, &reached));
    ck_assert_double_eq(reached, 1.25);
}

START_TEST(every_method_shortens_its_steps_up_to_the_edge_of_the_domain)
{
    for (SolverKind solver = SOLVER_BDF; solver <= SOLVER_EULER; solver++) {
        Integrator *integrator = started(solver, 0.7);
        double time = 1, reached;
        for (int i = 0; i < 1000 && integrator->step(integrator, 9, &reached); i++)
            time = reached;
        ck_assert_double_eq_tol(time, 3, 1e-6);
    }
}

UNIT_SUITE("integrator", every_method_follows_the_solution_within_its_steps,
           the_explicit_pairs_are_accurate_between_their_steps, a_fixed_step_returns_to_its_grid,
           every_method_shortens_its_steps_up_to_the_edge_of_the_domain)
