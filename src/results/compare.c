/* Compares two results.
 *
 * Each row of the sparse result, which has fewer rows, is checked against the dense one, which is
 * interpolated linearly, since interpolation harms it less. Two values a and b agree if
 *
 *     |a - b| <= tolerance * max(1, |a|, |b|).
 *
 * Two runs never locate an event at exactly the same time. So a value also agrees if it matches
 * either side of an event that the dense result has within tolerance * span of the row's time.
 *
 * Not handled: what the dense result does between the rows of the sparse one. */
#include "results/compare.h"

#include "base/verify.h"
#include "results/name_pattern.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The columns of one result that take part, sorted by name. */
typedef struct {
    const Result *result;
    VEC(ResultColumn) columns;
} ComparedSide;

typedef struct {
    Arena *arena;
    Diags *diags;
    double tolerance;
    double time_tolerance; /* how far apart the times of one event may be */
    ComparedSide sparse, dense;
} Comparer;

/* ---- Choosing the columns */

static int order_by_name(const void *first, const void *second)
{
    return strcmp(((const ResultColumn *)first)->name, ((const ResultColumn *)second)->name);
}

static const ResultColumn *find_counterpart(const ComparedSide *side, const ResultColumn *column)
{
    return bsearch(column, side->columns.items, side->columns.count, sizeof *column, order_by_name);
}

static bool mark_matches(const Comparer *comparer, const NamePattern *pattern, const Result *result,
                         bool *is_chosen)
{
    bool is_found = false;
    for (uint32_t i = 0; i < result->columns.count; i++)
        if (pattern_names_column(comparer->arena, pattern, result->columns.items[i].name))
            is_found = is_chosen[i] = true;
    return is_found || diag_refuse(comparer->diags, NULL, "no column of '%s' matches '%s'",
                                   result->label, pattern->text);
}

static bool choose_columns(const Comparer *comparer, const char *const *patterns,
                           ComparedSide *side)
{
    const Result *result = side->result;
    bool takes_all = !patterns || !*patterns;
    bool *is_chosen = ARENA_ARRAY(comparer->arena, bool, result->columns.count);
    for (; patterns && *patterns; patterns++)
        for (const char *list = *patterns; *list;) {
            NamePattern pattern = pattern_read(comparer->arena, &list);
            if (!mark_matches(comparer, &pattern, result, is_chosen))
                return false;
        }
    for (uint32_t i = 0; i < result->columns.count; i++)
        if (takes_all || is_chosen[i])
            VEC_PUSH(comparer->arena, side->columns, result->columns.items[i]);
    if (!side->columns.items)
        return diag_refuse(comparer->diags, NULL, "'%s' has nothing to compare", result->label);
    qsort(side->columns.items, side->columns.count, sizeof(ResultColumn), order_by_name);
    return true;
}

/* Parameters are not counted, since a CSV file never has them. */
static void warn_of_unpaired(const Comparer *comparer, const ComparedSide *side,
                             const ComparedSide *other)
{
    const char *first = NULL;
    size_t count = 0;
    VEC_EACH (column, side->columns)
        if (!column->is_parameter && !find_counterpart(other, column) && count++ == 0)
            first = column->name;
    if (count > 0)
        diag_warning(comparer->diags, (Span){0}, "only '%s' has the column '%s'%s",
                     side->result->label, first,
                     count > 1 ? text_format(comparer->arena, " and %zu more", count - 1) : "");
}

/* ---- Comparing the values */

static double time_at(const Result *result, size_t row)
{
    return result->time.values.items[row];
}

static double end_time(const Result *result)
{
    return VEC_LAST(result->time.values);
}

static bool values_agree(const Comparer *comparer, double a, double b)
{
    if (!isfinite(a) || !isfinite(b))
        return a == b || (isnan(a) && isnan(b));
    return fabs(a - b) <= comparer->tolerance * fmax(1, fmax(fabs(a), fabs(b)));
}

static size_t count_rows_before(const Result *result, double time)
{
    size_t low = 0, high = result_row_count(result);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (time_at(result, middle) < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Unlike waveform_at, this takes the value before an event, and holds the first and last values
 * beyond the ends of the result. */
static double interpolate(const Result *result, const ResultColumn *column, double time)
{
    size_t row = count_rows_before(result, time);
    if (row == result_row_count(result))
        return result_value(column, row - 1);
    if (row == 0 || time_at(result, row) == time)
        return result_value(column, row);
    double begin = time_at(result, row - 1), first = result_value(column, row - 1);
    return first +
           (result_value(column, row) - first) * (time - begin) / (time_at(result, row) - begin);
}

static bool is_event_row(const Result *result, size_t row)
{
    return (row > 0 && time_at(result, row - 1) == time_at(result, row)) ||
           (row + 1 < result_row_count(result) && time_at(result, row + 1) == time_at(result, row));
}

static bool agrees_at_nearby_event(const Comparer *comparer, const ResultColumn *dense_column,
                                   double time, double value)
{
    const Result *dense = comparer->dense.result;
    for (size_t row = count_rows_before(dense, time - comparer->time_tolerance);
         row < result_row_count(dense) && time_at(dense, row) <= time + comparer->time_tolerance;
         row++)
        if (is_event_row(dense, row) &&
            values_agree(comparer, value, result_value(dense_column, row)))
            return true;
    return false;
}

/* Skips the rows outside the span of the dense result, which `spans_differ` accounts for. */
static bool find_difference(const Comparer *comparer, const ResultColumn *sparse_column,
                            const ResultColumn *dense_column, ColumnDifference *difference)
{
    const Result *sparse = comparer->sparse.result, *dense = comparer->dense.result;
    for (size_t row = 0; row < result_row_count(sparse); row++) {
        double time = time_at(sparse, row);
        if (time < time_at(dense, 0) - comparer->time_tolerance ||
            time > end_time(dense) + comparer->time_tolerance)
            continue;
        double value = result_value(sparse_column, row);
        double interpolated = interpolate(dense, dense_column, time);
        if (!values_agree(comparer, value, interpolated) &&
            !agrees_at_nearby_event(comparer, dense_column, time, value)) {
            *difference = (ColumnDifference){sparse_column->name, time, value, interpolated};
            return true;
        }
    }
    return false;
}

static int order_by_time(const void *first, const void *second)
{
    const ColumnDifference *a = first, *b = second;
    return a->time != b->time ? (a->time > b->time ? 1 : -1) : strcmp(a->name, b->name);
}

static void compare_columns(const Comparer *comparer, ResultComparison *comparison)
{
    VEC_EACH (column, comparer->sparse.columns) {
        const ResultColumn *counterpart = find_counterpart(&comparer->dense, column);
        ColumnDifference difference;
        comparison->column_count += counterpart != NULL;
        if (counterpart && find_difference(comparer, column, counterpart, &difference))
            VEC_PUSH(comparer->arena, comparison->differences, difference);
    }
    if (comparison->differences.items)
        qsort(comparison->differences.items, comparison->differences.count,
              sizeof(ColumnDifference), order_by_time);
}

bool results_compare(ResultComparison *comparison, Arena *arena, const Result *first,
                     const Result *second, const char *const *patterns, double tolerance,
                     Diags *diags)
{
    assert(result_row_count(first) > 0 && result_row_count(second) > 0);
    bool is_first_sparse = result_row_count(first) <= result_row_count(second);
    Comparer comparer = {.arena = arena,
                         .diags = diags,
                         .tolerance = tolerance,
                         .time_tolerance = tolerance * (end_time(first) - time_at(first, 0)),
                         .sparse.result = is_first_sparse ? first : second,
                         .dense.result = is_first_sparse ? second : first};
    *comparison = (ResultComparison){
        .sparse = comparer.sparse.result,
        .dense = comparer.dense.result,
        .spans_differ = fabs(time_at(first, 0) - time_at(second, 0)) > comparer.time_tolerance ||
                        fabs(end_time(first) - end_time(second)) > comparer.time_tolerance};
    if (!choose_columns(&comparer, patterns, &comparer.sparse) ||
        !choose_columns(&comparer, patterns, &comparer.dense))
        return false;
    warn_of_unpaired(&comparer, &comparer.sparse, &comparer.dense);
    warn_of_unpaired(&comparer, &comparer.dense, &comparer.sparse);
    compare_columns(&comparer, comparison);
    return comparison->column_count > 0 ||
           diag_refuse(diags, NULL, "the two results have no column in common");
}
