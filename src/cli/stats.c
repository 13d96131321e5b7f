/* Prints the statistics of a model and of a run, for --stats. */
#include "cli/stats.h"

#include <inttypes.h>
#include <stdio.h>

static void print_word(const char *name, const char *word)
{
    fprintf(stderr, "%-20s%12s\n", name, word);
}

static void print_count(const char *name, uint64_t count)
{
    fprintf(stderr, "%-20s%12" PRIu64 "\n", name, count);
}

static void print_time(const char *name, double seconds)
{
    fprintf(stderr, "%-20s%12.3f ms\n", name, 1e3 * seconds);
}

void stats_print_model(const mm_model *model)
{
    mm_model_statistics facts = {.size = sizeof facts};
    mm_model_get_statistics(model, &facts);
    print_count("files:", facts.files);
    print_count("equations:", facts.equations);
    print_count("states:", facts.states);
    print_count("algebraic loops:", facts.algebraic_loops);
    print_count("largest loop:", facts.largest_loop);
    print_count("crossings:", facts.zero_crossings);
    print_word("engine:", facts.engine);
    print_time("parse:", facts.parse_seconds);
    print_time("flatten:", facts.flatten_seconds);
    print_time("sort:", facts.sort_seconds);
    print_time("compile:", facts.compile_seconds);
}

void stats_print_run(const mm_run *run)
{
    mm_run_statistics facts = {.size = sizeof facts};
    mm_run_get_statistics(run, &facts);
    print_time("simulate:", facts.seconds);
    print_word("solver:", facts.solver);
    print_count("steps:", facts.steps);
    print_count("rejected steps:", facts.rejected_steps);
    print_count("evaluations:", facts.evaluations);
    print_count("Jacobians:", facts.jacobians);
    print_count("state events:", facts.state_events);
    print_count("time events:", facts.time_events);
    print_count("structures:", facts.structures);
    print_count("rows:", facts.rows);
}
