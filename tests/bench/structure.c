/* What changes of structure cost. docs/performance.md has the figures and their method. */
#include "measure.h"

#include <sys/resource.h>

#define SOURCE "tests/bench/models/structure.mo"

static const double TICK = 1e-3; /* of Counter and Churn */

static mm_run_options until(const double *stop_time)
{
    return MM_RUN_OPTIONS(.stop_time = stop_time, .no_event_rows = true);
}

static void measure_switches(const char *what, const char *bits, double switches)
{
    mm_model *model = bench_model(SOURCE, "Counter", WORDS(bits));
    double stop_time = (switches + 0.5) * TICK;
    bench_print(what, 1e6 * bench_best_run(model, until(&stop_time)) / switches, "us");
    mm_model_free(model);
}

/* Less a short run, which has all the planning and next to none of the steps. */
static double time_balls(const char *class_name)
{
    mm_model *model = bench_model(SOURCE, class_name, NULL);
    double short_time = 1, long_time = 4001;
    double seconds =
        bench_best_run(model, until(&long_time)) - bench_best_run(model, until(&short_time));
    mm_model_free(model);
    return seconds;
}

static void measure_absence(void)
{
    double declared = time_balls("Declared"), dynamic = time_balls("Dynamic");
    bench_print("10 declared balls", 1e3 * declared, "ms");
    bench_print("10 present among 1,000 dynamic balls", 1e3 * dynamic, "ms");
    bench_print("  against the declared ones", dynamic / declared, "times");
}

static double peak_kibibytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss;
}

static void measure_churn(void)
{
    mm_model *model = bench_model(SOURCE, "Churn", NULL);
    double few = 1e3 * TICK, many = 1e6 * TICK;
    bench_run(model, until(&few));
    bench_print("peak memory after 1,000 cycles of new and remove", peak_kibibytes(), "KiB");
    double seconds = bench_run(model, until(&many));
    bench_print("peak memory after 1,000,000", peak_kibibytes(), "KiB");
    bench_print("one such cycle", 1e6 * seconds / (many / TICK), "us");
    mm_model_free(model);
}

/* The counter's structures come round again only after the cache has dropped them. */
static void measure_cache(void)
{
    mm_model *model = bench_model(SOURCE, "Counter", NULL);
    double few = 1e3 * TICK, many = 1e4 * TICK;
    bench_run(model, until(&few));
    bench_print("peak memory after 1,000 new structures", peak_kibibytes(), "KiB");
    bench_run(model, until(&many));
    bench_print("peak memory after 10,000", peak_kibibytes(), "KiB");
    mm_model_free(model);
}

int main(void)
{
    measure_churn(); /* these two first, since a peak of memory never falls */
    measure_cache();
    measure_switches("a switch to a known structure of 10 states", "bits = 3", 20000);
    measure_switches("a switch to a new one", "bits = 10", 1023);
    measure_absence();
    return 0;
}
