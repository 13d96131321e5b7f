#include "cli/study/search.h"

#include "cli/messages.h"
#include "cli/study/factor.h"
#include "cli/study/pool.h"
#include "results/csv_writer.h"

#include <math.h>
#include <string.h>

enum {
    SCATTER_PER_UNKNOWN = 64,
    SCATTERED_STARTS = 3
};

/* A descent compares runs that differ little, so it needs them finer than a plot does. */
static const double DEFAULT_TOLERANCE = 1e-8;

/* As a share of the range. */
static const double AT_BOUND = 1e-6;

typedef struct {
    Job job;
    double *point;
    double cost;
    bool has_converged;
} Candidate;

typedef struct {
    Batch batch;
    const Search *search;
    Candidate starts[1 + SCATTERED_STARTS]; /* the model's own, then the best of the scatter */
    Candidate best;
} Rounds;

bool search_load(const DynamicLibrary *library, void *table, mm_reporter *reporter)
{
    DynamicFailure failure;
    return dynamic_load(library, table, &failure) ||
           complain(reporter, failure.hint, "%s", failure.text);
}

static bool read_unknown(Search *search, const char *text)
{
    Arena *arena = search->study.request->arena;
    const char *range = "", *name = split_assignment(arena, text, &range);
    double bounds[2];
    if (!name || read_numbers(arena, range, "..", bounds, 2) != 2 || !(bounds[0] < bounds[1]))
        return complain(search->study.reporter, "as in --free k=0..10, with the lower bound first",
                        "--free takes NAME=LOW..HIGH, not '%s'", text);
    VEC_PUSH(arena, search->study.varied, (Varied){name, false});
    VEC_PUSH(arena, search->unknowns, (Unknown){bounds[0], bounds[1], NAN});
    return true;
}

static void read_originals(Search *search)
{
    const Study *study = &search->study;
    mm_run_options settings = study->settings;
    settings.reporter = NULL;
    mm_run *run;
    mm_status status = mm_run_new(study->model, &settings, &run);
    if (status == MM_OK)
        status = mm_run_advance(run, tool_run_span(run).start);
    for (uint32_t i = 0; status == MM_OK && i < search->unknowns.count; i++) {
        char *name = text_format(study->request->arena, "%s", study->varied.items[i].name);
        char *dot = strrchr(name, '.');
        if (dot && strcmp(dot, ".start") == 0)
            *dot = '\0';
        insist(study->request->arena, mm_run_get(run, name, &search->unknowns.items[i].original));
    }
    mm_run_free(run);
    insist(study->request->arena, status);
}

static double middle(const Unknown *unknown)
{
    return unknown->low / 2 + unknown->high / 2;
}

mm_status search_translate(Search *search)
{
    Study *study = &search->study;
    const Words *texts = &study->options->unknowns;
    if (texts->count == 0) {
        complain(study->reporter, "add --free k=0..10", "nothing is free to change");
        return MM_WRONG_REQUEST;
    }
    Setting *first = ARENA_ARRAY(study->request->arena, Setting, texts->count);
    for (size_t i = 0; i < texts->count; i++) {
        if (!read_unknown(search, texts->items[i]))
            return MM_WRONG_REQUEST;
        first[i].number = middle(&search->unknowns.items[i]);
    }
    if (study->settings.tolerance == 0)
        study->settings.tolerance = DEFAULT_TOLERANCE;
    mm_status status = study_translate(study, first);
    if (status == MM_OK)
        read_originals(search);
    return status;
}

Outcome search_run(const Search *search, Arena *arena, const double *point)
{
    Setting *settings = ARENA_ARRAY(arena, Setting, search->unknowns.count);
    for (uint32_t i = 0; i < search->unknowns.count; i++)
        settings[i].number = point[i];
    Outcome outcome = study_run(&search->study, arena, settings);
    if (outcome.lacks_memory) /* to go on would be to avoid a point that may be the best */
        arena_exhausted(arena);
    return outcome;
}

double search_cost(const Search *search, Arena *arena, const double *point)
{
    Arena *scratch = arena_new(arena);
    Outcome outcome = search_run(search, scratch, point);
    double cost = outcome.failure ? NAN : search->cost(search, scratch, &outcome);
    arena_free(scratch);
    return isnan(cost) ? INFINITY : cost;
}

/* Point 0 is the model's own. The others are steps by the powers of the root of x^(n+1) = x + 1,
 * which fill a cube of n dimensions evenly (Roberts, 2018). */
static double *scattered(const Search *search, Arena *arena, size_t index)
{
    uint32_t count = search->unknowns.count;
    double root = 2;
    for (int round = 0; round < 40; round++)
        root = pow(1 + root, 1.0 / (count + 1));
    double *point = ARENA_ARRAY(arena, double, count);
    for (uint32_t i = 0; i < count; i++) {
        const Unknown *unknown = &search->unknowns.items[i];
        double share = fmod(0.5 + (double)index / pow(root, i + 1), 1);
        point[i] = unknown->low + share * (unknown->high - unknown->low);
        if (index == 0 && !isnan(unknown->original))
            point[i] = fmin(unknown->high, fmax(unknown->low, unknown->original));
    }
    return point;
}

static void try_point(const Batch *batch, Job *job)
{
    const Search *search = ((const Rounds *)batch)->search;
    Candidate *candidate = (Candidate *)job;
    candidate->point = scattered(search, job->arena, job->index);
    candidate->cost = search_cost(search, job->arena, candidate->point);
}

static Candidate kept(const Search *search, const Job *job)
{
    Candidate copy = *(const Candidate *)job;
    copy.point =
        ARENA_COPY(search->study.request->arena, double, copy.point, search->unknowns.count);
    return copy;
}

static bool note_start(Batch *batch, const Job *job)
{
    Rounds *rounds = (Rounds *)batch;
    Candidate *worst = &rounds->starts[job->index == 0 ? 0 : 1];
    for (size_t i = 2; job->index > 0 && i < COUNT_OF(rounds->starts); i++)
        worst = rounds->starts[i].cost > worst->cost ? &rounds->starts[i] : worst;
    if (((const Candidate *)job)->cost < worst->cost)
        *worst = kept(rounds->search, job);
    return true;
}

static void descend_from_start(const Batch *batch, Job *job)
{
    const Search *search = ((const Rounds *)batch)->search;
    const Candidate *start = &((const Rounds *)batch)->starts[job->index];
    Candidate *candidate = (Candidate *)job;
    candidate->cost = INFINITY;
    if (!start->point)
        return;
    candidate->point = ARENA_COPY(job->arena, double, start->point, search->unknowns.count);
    candidate->has_converged = search->descend(search, job->arena, candidate->point);
    candidate->cost = search_cost(search, job->arena, candidate->point);
}

static bool note_minimum(Batch *batch, const Job *job)
{
    Rounds *rounds = (Rounds *)batch;
    if (((const Candidate *)job)->cost < rounds->best.cost)
        rounds->best = kept(rounds->search, job);
    return true;
}

static void explain_failure(const Search *search)
{
    Arena *arena = search->study.request->arena;
    const char *failure = search_run(search, arena, scattered(search, arena, 0)).failure;
    complain(search->study.reporter, NULL, "no run within the bounds has succeeded; the first: %s",
             failure ? failure : "it has no value at some of the times that are asked for");
}

static void warn_about(const Search *search, const Candidate *best)
{
    mm_reporter *reporter = search->study.reporter;
    if (!best->has_converged)
        advise(reporter, MM_WARNING, "the search has not converged; these are its best values");
    for (uint32_t i = 0; i < search->unknowns.count; i++) {
        const Unknown *unknown = &search->unknowns.items[i];
        double share = (best->point[i] - unknown->low) / (unknown->high - unknown->low);
        if (share < AT_BOUND || share > 1 - AT_BOUND)
            advise(reporter, MM_WARNING,
                   "'%s' is at its %s bound, and a better value may lie beyond",
                   search->study.varied.items[i].name, share < AT_BOUND ? "lower" : "upper");
    }
}

const double *search_best(const Search *search)
{
    const Request *request = search->study.request;
    size_t threads = (size_t)search->study.options->jobs.value;
    Rounds rounds = {{sizeof(Candidate), try_point, note_start}, search, .best.cost = INFINITY};
    for (size_t i = 0; i < COUNT_OF(rounds.starts); i++)
        rounds.starts[i].cost = INFINITY;
    pool_run(request->arena, &rounds.batch, 0,
             1 + (size_t)SCATTER_PER_UNKNOWN * search->unknowns.count, threads);
    rounds.batch = (Batch){sizeof(Candidate), descend_from_start, note_minimum};
    pool_run(request->arena, &rounds.batch, 0, COUNT_OF(rounds.starts), threads);
    if (rounds.best.point)
        warn_about(search, &rounds.best);
    else
        explain_failure(search);
    return rounds.best.point;
}

void search_write_row(Search *search, const char *name, double value, double other)
{
    Stream *output = &search->study.output;
    csv_write_text(output, "", name);
    csv_write_number(output, value);
    csv_write_number(output, other);
    csv_end_row_now(output);
}

void search_write(Search *search, const double *point, const char *heading, const double *others)
{
    Stream *output = &search->study.output;
    stream_begin(output);
    csv_write_text(output, "", "name");
    csv_write_text(output, ",", "value");
    csv_write_text(output, ",", heading);
    csv_end_row_now(output);
    for (uint32_t i = 0; i < search->unknowns.count; i++)
        search_write_row(search, search->study.varied.items[i].name, point[i], others[i]);
}
