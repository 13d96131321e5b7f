/* The command `compare`. Each row of the result that has fewer is held against the other, which is
 * interpolated, since that one suffers less from it. */
#include "cli/formats/result.h"
#include "cli/messages.h"
#include "cli/request.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double DEFAULT_TOLERANCE = 1e-6;

enum {
    MOST_LISTED = 10
};

typedef struct {
    const Trajectory *sparse, *dense;
    double time; /* at which they first differ; infinite if they never do */
    double sparse_value, dense_value;
} Pair;

typedef struct {
    const Request *request;
    mm_reporter *reporter;
    double tolerance;
    double slack; /* by which the times of an event may differ */
    Result sparse, dense;
    VEC(Pair) pairs;
} Comparison;

static int by_name(const void *first, const void *second)
{
    return strcmp(((const Trajectory *)first)->name, ((const Trajectory *)second)->name);
}

static const Trajectory *find_column(const Result *result, const Trajectory *like)
{
    return bsearch(like, result->columns.items, result->columns.count, sizeof *like, by_name);
}

static bool choose_matching(const Comparison *comparison, const Pattern *pattern,
                            const Result *result, bool *is_chosen)
{
    bool found = false;
    for (uint32_t i = 0; i < result->columns.count; i++)
        if (pattern_names_column(comparison->request->arena, pattern,
                                 result->columns.items[i].name))
            found = is_chosen[i] = true;
    return found || complain(comparison->reporter, NULL, "no column of '%s' matches '%s'",
                             result->path, pattern->text);
}

/* Keeps the columns that were asked for, sorted by their names. */
static bool choose_columns(const Comparison *comparison, Result *result)
{
    const Request *request = comparison->request;
    bool *is_chosen = ARENA_ARRAY(request->arena, bool, result->columns.count);
    for (size_t i = 0; i < request->columns.count; i++)
        for (const char *list = request->columns.items[i]; *list;) {
            Pattern pattern = pattern_read(request->arena, &list);
            if (!choose_matching(comparison, &pattern, result, is_chosen))
                return false;
        }
    uint32_t count = 0;
    for (uint32_t i = 0; i < result->columns.count; i++)
        if (is_chosen[i] || request->columns.count == 0)
            result->columns.items[count++] = result->columns.items[i];
    result->columns.count = count;
    if (count == 0)
        return complain(comparison->reporter, NULL, "'%s' has nothing to compare", result->path);
    qsort(result->columns.items, count, sizeof *result->columns.items, by_name);
    return true;
}

/* Parameters do not count, since a CSV file has none. */
static void warn_of_lone_columns(const Comparison *comparison, const Result *result,
                                 const Result *other)
{
    const char *first = NULL;
    size_t count = 0;
    VEC_EACH (column, result->columns)
        if (column->stride > 0 && !find_column(other, column) && count++ == 0)
            first = column->name;
    if (count > 0)
        advise(comparison->reporter, MM_WARNING, "only '%s' has the column '%s'%s", result->path,
               first,
               count > 1 ? text_format(comparison->request->arena, " and %zu more", count - 1)
                         : "");
}

static bool pair_columns(Comparison *comparison)
{
    if (!choose_columns(comparison, &comparison->sparse) ||
        !choose_columns(comparison, &comparison->dense))
        return false;
    VEC_EACH (column, comparison->sparse.columns) {
        Pair pair = {column, find_column(&comparison->dense, column), .time = INFINITY};
        if (pair.dense)
            VEC_PUSH(comparison->request->arena, comparison->pairs, pair);
    }
    warn_of_lone_columns(comparison, &comparison->sparse, &comparison->dense);
    warn_of_lone_columns(comparison, &comparison->dense, &comparison->sparse);
    if (!comparison->pairs.items)
        complain(comparison->reporter, NULL, "the two results have no column in common");
    return comparison->pairs.items != NULL;
}

static double time_at(const Result *result, size_t row)
{
    return trajectory_at(&result->time, row);
}

static double end_of(const Result *result)
{
    return time_at(result, result->rows - 1);
}

static bool agree(const Comparison *comparison, double a, double b)
{
    if (!isfinite(a) || !isfinite(b))
        return a == b || (isnan(a) && isnan(b));
    return fabs(a - b) <= comparison->tolerance * fmax(1, fmax(fabs(a), fabs(b)));
}

/* How many rows come before that time. */
static size_t rows_before(const Result *result, double time)
{
    size_t low = 0, high = result->rows;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (time_at(result, middle) < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double interpolate(const Result *result, const Trajectory *column, double time)
{
    size_t row = rows_before(result, time);
    if (row == 0 || row == result->rows || time_at(result, row) == time)
        return trajectory_at(column, row - (row == result->rows));
    double begin = time_at(result, row - 1), first = trajectory_at(column, row - 1);
    return first +
           (trajectory_at(column, row) - first) * (time - begin) / (time_at(result, row) - begin);
}

static bool is_at_event(const Result *result, size_t row)
{
    return (row > 0 && time_at(result, row - 1) == time_at(result, row)) ||
           (row + 1 < result->rows && time_at(result, row + 1) == time_at(result, row));
}

/* Two runs never place an event at quite the same time, so near one either side of it will do. */
static bool agrees_at_event(const Comparison *comparison, const Pair *pair, double time,
                            double value)
{
    const Result *dense = &comparison->dense;
    for (size_t row = rows_before(dense, time - comparison->slack);
         row < dense->rows && time_at(dense, row) <= time + comparison->slack; row++)
        if (is_at_event(dense, row) && agree(comparison, value, trajectory_at(pair->dense, row)))
            return true;
    return false;
}

static void compare_pair(const Comparison *comparison, Pair *pair)
{
    const Result *dense = &comparison->dense;
    for (size_t row = 0; row < comparison->sparse.rows; row++) {
        double time = time_at(&comparison->sparse, row);
        if (time < time_at(dense, 0) - comparison->slack ||
            time > end_of(dense) + comparison->slack)
            continue;
        pair->sparse_value = trajectory_at(pair->sparse, row);
        pair->dense_value = interpolate(dense, pair->dense, time);
        if (!agree(comparison, pair->sparse_value, pair->dense_value) &&
            !agrees_at_event(comparison, pair, time, pair->sparse_value)) {
            pair->time = time;
            return;
        }
    }
}

static int by_time(const void *first, const void *second)
{
    const Pair *a = first, *b = second;
    return a->time != b->time ? (a->time > b->time ? 1 : -1) : by_name(a->sparse, b->sparse);
}

static const char *number_text(Arena *arena, double number)
{
    Text text = {.arena = arena};
    text_add_number(&text, number);
    return isnan(number) ? "absent" : text_string(&text);
}

static bool report_values(const Comparison *comparison)
{
    Arena *arena = comparison->request->arena;
    size_t count = 0;
    VEC_EACH (pair, comparison->pairs)
        if (isfinite(pair->time) && count++ < MOST_LISTED)
            printf("%s first differs at time %.9g: %s in %s, %s in %s\n", pair->sparse->name,
                   pair->time, number_text(arena, pair->sparse_value), comparison->sparse.path,
                   number_text(arena, pair->dense_value), comparison->dense.path);
    if (count > 0)
        printf("%zu of %u column%s differ%s by more than %g\n", count, comparison->pairs.count,
               plural(comparison->pairs.count), count == 1 ? "s" : "", comparison->tolerance);
    return count == 0;
}

static bool report_spans(const Comparison *comparison)
{
    const Result *a = &comparison->sparse, *b = &comparison->dense;
    if (fabs(time_at(a, 0) - time_at(b, 0)) <= comparison->slack &&
        fabs(end_of(a) - end_of(b)) <= comparison->slack)
        return true;
    printf("the times differ: %s runs from %.9g to %.9g, %s from %.9g to %.9g\n", a->path,
           time_at(a, 0), end_of(a), b->path, time_at(b, 0), end_of(b));
    return false;
}

static bool read_results(Comparison *comparison)
{
    const Request *request = comparison->request;
    if (request->operands.count < 2)
        return complain(comparison->reporter, NULL, "`minimo compare` needs a second result");
    if (comparison->tolerance < 0)
        return complain(comparison->reporter, NULL, "--tolerance cannot be negative");
    Result a, b;
    if (!result_read(&a, request->arena, request->operands.items[0], comparison->reporter) ||
        !result_read(&b, request->arena, request->operands.items[1], comparison->reporter))
        return false;
    comparison->sparse = a.rows <= b.rows ? a : b;
    comparison->dense = a.rows <= b.rows ? b : a;
    comparison->slack = comparison->tolerance * (end_of(&a) - time_at(&a, 0));
    return true;
}

mm_status compare_command(const Request *request, mm_reporter *reporter)
{
    Comparison comparison = {request, reporter,
                             .tolerance = request->tolerance.given ? request->tolerance.value
                                                                   : DEFAULT_TOLERANCE};
    if (!read_results(&comparison) || !pair_columns(&comparison))
        return MM_WRONG_REQUEST;
    VEC_EACH (pair, comparison.pairs)
        compare_pair(&comparison, pair);
    qsort(comparison.pairs.items, comparison.pairs.count, sizeof(Pair), by_time);
    bool values_agree = report_values(&comparison);
    if (!report_spans(&comparison) || !values_agree)
        return MM_WRONG_MODEL;
    printf("the results agree within %g, in %u column%s\n", comparison.tolerance,
           comparison.pairs.count, plural(comparison.pairs.count));
    return MM_OK;
}
