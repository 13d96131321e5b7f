/* Prints the statistics of a model and of a run, for --stats and --profile. */
#include "cli/stats.h"

#include <inttypes.h>
#include <math.h>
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

/* The profile */

enum {
    MOST_PROFILE_ROWS = 8
};

typedef struct {
    mm_profile_sink sink;
    const char *title;
    bool is_timed;
    double whole; /* of which a row shows its share: seconds, or else a count */
    size_t rows;
} ProfileTable;

static bool print_profile_row(mm_profile_sink *sink, const mm_profile_entry *entry)
{
    ProfileTable *table = (ProfileTable *)sink;
    if (table->rows++ == 0)
        fprintf(stderr, "\n%s\n", table->title);
    if (table->rows > MOST_PROFILE_ROWS) {
        fputs("      ...\n", stderr);
        return false;
    }
    double part = table->is_timed ? entry->seconds : (double)entry->count;
    fprintf(stderr, "%7.1f %% %11" PRIu64, 100 * part / fmax(part, table->whole), entry->count);
    if (table->is_timed)
        fprintf(stderr, " %11.3f ms", 1e3 * entry->seconds);
    fprintf(stderr, "  %s", entry->name);
    if (entry->path)
        fprintf(stderr, "  (%s:%zu)", entry->path, entry->line);
    fputc('\n', stderr);
    return true;
}

void stats_print_profile(mm_run *run)
{
    mm_run_statistics facts = {.size = sizeof facts};
    mm_run_get_statistics(run, &facts);
    uint64_t events = facts.state_events + facts.time_events;
    fprintf(stderr, "The run took %.3f ms, with %" PRIu64 " steps and %" PRIu64 " events.\n",
            1e3 * facts.seconds, facts.steps, events);
    mm_profile_sink sink = {print_profile_row};
    ProfileTable tables[] = {
        [MM_PROFILE_STATES] = {sink, "Steps, by the state that limited them:", false,
                               (double)facts.steps, 0},
        [MM_PROFILE_EVENTS] = {sink, "Events, by their cause:", false, (double)events, 0},
        [MM_PROFILE_EVALUATIONS] = {sink, "Evaluations of the equations:", true, facts.seconds, 0},
        [MM_PROFILE_LOOPS] = {sink, "Algebraic loops within those:", true, facts.seconds, 0},
        [MM_PROFILE_FUNCTIONS] = {sink, "Function calls within those:", true, facts.seconds, 0}};
    for (size_t kind = 0; kind < COUNT_OF(tables); kind++)
        mm_run_list_profile(run, (mm_profile_kind)kind, &tables[kind].sink);
}
