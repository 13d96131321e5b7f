/* What a user waits for: whole commands, from the start of the process to its end.
 * docs/performance.md has the figures and their method. */
#include "measure.h"

#include <stdio.h>

#define MODEL(name) ("tests/bench/models/" name ".mo")

typedef struct {
    const char *source;
    const char *watched;
} Simulation;

static const Simulation SIMULATIONS[] = {
    {MODEL("ball"), "h"},         {MODEL("brusselator"), "centre"}, {MODEL("chain"), "tip"},
    {MODEL("line"), "load.v"},    {MODEL("orbits"), "x[1]"},        {MODEL("rain"), "total"},
    {MODEL("reactor"), "outlet"}, {MODEL("relaxation"), "x"},       {MODEL("rod"), "middle"},
    {MODEL("servo"), "angle"}};

static void measure_simulation(Simulation simulation)
{
    Cost cost =
        bench_best_command(WORDS("simulate", simulation.source, "--vars", simulation.watched));
    bench_print(simulation.source, 1e3 * cost.wall, "ms");
}

static double measure_check(const char *source, const char *size)
{
    char what[128];
    snprintf(what, sizeof what, "check %s --set %s", source, size);
    Cost cost = bench_best_command(WORDS("check", source, "--set", size));
    bench_print(what, 1e3 * cost.wall, "ms");
    bench_print("  peak memory", cost.mebibytes, "MiB");
    return cost.wall;
}

static void measure_growth(const char *source, const char *small, const char *large)
{
    double seconds = measure_check(source, small);
    bench_print("  against the smaller one", measure_check(source, large) / seconds, "times");
}

int main(void)
{
    for (size_t i = 0; i < sizeof SIMULATIONS / sizeof *SIMULATIONS; i++)
        measure_simulation(SIMULATIONS[i]);
    measure_growth(MODEL("rod"), "N=100000", "N=1000000");
    measure_growth(MODEL("line"), "N=1000", "N=10000");
    return 0;
}
