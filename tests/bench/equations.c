/* Generated code beside the same equations written by hand. This reaches below the public API, for
 * the very function that the solvers call. docs/performance.md has the figures and their method. */
#include "api/run.h"
#include "measure.h"
#include "runtime/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    CELLS = 2000,
    PLANETS = 30,
    MOST_STATES = CELLS,
    EVALUATIONS = 2000, /* in a batch */
    BATCHES = 50
};

static const double TIME = 0.5;

static bool rod_by_hand(Ode *self, double time, const double *temperatures, double *derivatives)
{
    (void)self;
    double inflow = 1 + sin(20 * time);
    for (int i = 0; i < CELLS - 1; i++) {
        double here = temperatures[i], next = temperatures[i + 1];
        double outflow = (1 + 0.1 * (here + next)) * (here - next) * CELLS;
        derivatives[i] = (inflow - outflow) * CELLS;
        inflow = outflow;
    }
    derivatives[CELLS - 1] = (inflow - 2 * temperatures[CELLS - 1]) * CELLS;
    return true;
}

static double inverse_cube(double square)
{
    return 1 / (square * sqrt(square));
}

static bool orbits_by_hand(Ode *self, double time, const double *states, double *derivatives)
{
    (void)self, (void)time;
    const double *x = states, *y = x + PLANETS, *velocities = y + PLANETS;
    double *ax = derivatives + (velocities - states), *ay = ax + PLANETS;
    copy_doubles(derivatives, velocities, 2 * PLANETS);
    for (int i = 0; i < PLANETS; i++) {
        double sum_x = 0, sum_y = 0;
        for (int j = 0; j < PLANETS; j++) {
            double dx = x[j] - x[i], dy = y[j] - y[i];
            double pull = inverse_cube(dx * dx + dy * dy + 1e-4);
            sum_x += dx * pull;
            sum_y += dy * pull;
        }
        double sun = inverse_cube(x[i] * x[i] + y[i] * y[i]);
        ax[i] = 1e-6 * sum_x - x[i] * sun;
        ay[i] = 1e-6 * sum_y - y[i] * sun;
    }
    return true;
}

static void require(bool holds, const char *otherwise)
{
    if (holds)
        return;
    fprintf(stderr, "%s\n", otherwise);
    exit(EXIT_FAILURE);
}

/* Of one evaluation. The compiler must not see which function this calls. */
static double microseconds(Ode *volatile ode, const double *states, double *derivatives)
{
    clock_t began = clock();
    for (int i = 0; i < EVALUATIONS; i++)
        require(ode->derivatives(ode, TIME, states, derivatives), "an evaluation failed");
    return 1e6 * (double)(clock() - began) / CLOCKS_PER_SEC / EVALUATIONS;
}

/* They take turns, so that other work on the machine slows both alike. */
static void compare(const char *source, Ode *generated, Ode *by_hand, const double *states)
{
    double derivatives[MOST_STATES] = {0}, expected[MOST_STATES] = {0};
    double ours = INFINITY, theirs = INFINITY;
    require(generated->size == by_hand->size, "the two have different states");
    for (int i = 0; i < BATCHES; i++) {
        ours = lesser(ours, microseconds(generated, states, derivatives));
        theirs = lesser(theirs, microseconds(by_hand, states, expected));
    }
    double allowed = 1e-10 * largest_magnitude(expected, by_hand->size);
    for (uint32_t i = 0; i < by_hand->size; i++)
        require(fabs(derivatives[i] - expected[i]) <= allowed,
                "the two give different derivatives");
    bench_print(source, ours, "us");
    bench_print("  by hand", theirs, "us");
    bench_print("  against that", ours / theirs, "times");
}

static void measure(const char *source, Ode by_hand)
{
    mm_model *model = bench_model(source, NULL, NULL);
    mm_run *run;
    require(mm_run_new(model, &MM_RUN_OPTIONS(.no_event_rows = true), &run) == MM_OK &&
                mm_run_advance(run, TIME) == MM_OK,
            "the run failed");
    Integration *integration = run->run->eq->mode->integration;
    compare(source, &integration->ode, &by_hand, integration->states);
    mm_run_free(run);
    mm_model_free(model);
}

int main(void)
{
    measure("tests/bench/models/rod.mo", (Ode){.size = CELLS, .derivatives = rod_by_hand});
    measure("tests/bench/models/orbits.mo",
            (Ode){.size = 4 * PLANETS, .derivatives = orbits_by_hand});
    return 0;
}
