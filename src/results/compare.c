/* Compares two results.
 *
 * Every row of each result is held against the other result at the same time. Two values a and b of
 * a signal agree if
 *
 *     |a - b| <= relative * M + absolute + E,
 *
 * where M is the largest magnitude that the signal has in either result. E is 0 where the other
 * result has a row at that time. Between its rows at t0 and t1, b comes from a straight line, whose
 * error is  (t - t0) (t1 - t) y''/2.  The second divided differences of the neighbouring rows
 * estimate y''/2, and E is a small multiple of that error. So the same curve agrees with itself on
 * any two grids, but a peak of which the other result's rows show no sign does not.
 *
 * Two runs never locate an event at exactly the same time. So a value also agrees if it matches
 * either side of an event that the other result has within relative * span of the row's time. Where
 * the other result has no rows for an event, any value between its two rows around it agrees. */
#include "results/compare.h"

#include "base/verify.h"
#include "numerics/doubles.h"
#include "results/name_pattern.h"
#include "results/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A kink between two rows makes the error up to this many times what their differences suggest. */
static const double KINK_FACTOR = 4;

/* The columns of one result that take part, under their canonical names, and sorted by those. */
typedef struct {
    const Result *result;
    VEC(ResultColumn) columns;
} ComparedSide;

typedef struct {
    Arena *arena;
    Diags *diags;
    CompareSettings settings;
    double time_tolerance; /* how far apart the times of one event may be */
    ComparedSide first, second;
} Comparer;

/* ---- Choosing the columns */

const char *compare_canonical_name(Arena *arena, const char *name)
{
    const char *member = strstr(name, ".der(");
    if (member) {
        const char *operand = member + 1;
        while (strncmp(operand, "der(", strlen("der(")) == 0)
            operand += strlen("der(");
        name = text_format(arena, "%.*s%.*s%s", (int)(operand - member - 1), member + 1,
                           (int)(member + 1 - name), name, operand);
    }
    if (!strstr(name, ", "))
        return name;
    Text text = {.arena = arena};
    for (const char *at = name; *at; at++)
        text_add_bytes(&text, at, *at != ' ' || at == name || at[-1] != ',');
    return text_string(&text);
}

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
    for (uint32_t i = 0; i < result->columns.count; i++) {
        const char *name = result->columns.items[i].name;
        if (pattern_names_column(comparer->arena, pattern, name) ||
            pattern_names_column(comparer->arena, pattern,
                                 compare_canonical_name(comparer->arena, name)))
            is_found = is_chosen[i] = true;
    }
    return is_found || diag_refuse(comparer->diags, NULL, "no column of '%s' matches '%s'",
                                   result->label, pattern->text);
}

static bool choose_columns(const Comparer *comparer, ComparedSide *side)
{
    const char *const *patterns = comparer->settings.patterns;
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
    VEC_EACH (column, side->columns)
        column->name = compare_canonical_name(comparer->arena, column->name);
    if (!side->columns.items)
        return diag_refuse(comparer->diags, NULL, "'%s' has nothing to compare", result->label);
    qsort(side->columns.items, side->columns.count, sizeof(ResultColumn), order_by_name);
    return true;
}

static ColumnNames list_unpaired(Arena *arena, const ComparedSide *side, const ComparedSide *other)
{
    ColumnNames names = {0};
    VEC_EACH (column, side->columns)
        if (!column->is_parameter && !find_counterpart(other, column))
            VEC_PUSH(arena, names, column->name);
    return names;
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

static bool values_agree(double a, double b, double margin)
{
    if (!isfinite(a) || !isfinite(b))
        return a == b || (isnan(a) && isnan(b));
    return fabs(a - b) <= margin;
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

static bool is_event_row(const Result *result, size_t row)
{
    return (row > 0 && time_at(result, row - 1) == time_at(result, row)) ||
           (row + 1 < result_row_count(result) && time_at(result, row + 1) == time_at(result, row));
}

typedef struct {
    const Result *result;
    const ResultColumn *column;
} ComparedSignal;

/* One direction of the comparison of a column: the rows of `own` are held against `other`. */
typedef struct {
    ComparedSignal own, other;
    double margin, time_tolerance;
} RowCheck;

static double magnitude_of(const ResultColumn *column)
{
    double largest = 0;
    VEC_EACH (value, column->values)
        largest = isfinite(*value) ? greater(largest, fabs(*value)) : largest;
    return largest;
}

static double slope_before(ComparedSignal signal, size_t row)
{
    return (result_value(signal.column, row) - result_value(signal.column, row - 1)) /
           (time_at(signal.result, row) - time_at(signal.result, row - 1));
}

/* Returns the size of the second divided difference around a row, or 0 if there is none. */
static double curvature_at(ComparedSignal signal, size_t row)
{
    if (row == 0 || row + 1 == result_row_count(signal.result))
        return 0;
    double curvature = (slope_before(signal, row + 1) - slope_before(signal, row)) /
                       (time_at(signal.result, row + 1) - time_at(signal.result, row - 1));
    return isfinite(curvature) ? fabs(curvature) : 0;
}

/* Returns E for a time between `row` and the row before it. */
static double interpolation_error(ComparedSignal signal, size_t row, double time)
{
    return KINK_FACTOR * greater(curvature_at(signal, row - 1), curvature_at(signal, row)) *
           (time - time_at(signal.result, row - 1)) * (time_at(signal.result, row) - time);
}

static bool agrees_at_nearby_event(const RowCheck *check, double time, double value)
{
    const Result *other = check->other.result;
    for (size_t row = count_rows_before(other, time - check->time_tolerance);
         row < result_row_count(other) && time_at(other, row) <= time + check->time_tolerance;
         row++)
        if (is_event_row(other, row) &&
            values_agree(value, result_value(check->other.column, row), check->margin))
            return true;
    return false;
}

/* `row` is the first of the other result that is not before the value's time. */
static bool agrees_across_unrecorded_event(const RowCheck *check, size_t row, double value)
{
    const Result *own = check->own.result, *other = check->other.result;
    if (row == 0 || row == result_row_count(other))
        return false;
    double begin = time_at(other, row - 1), end = time_at(other, row);
    double before = result_value(check->other.column, row - 1);
    double after = result_value(check->other.column, row);
    double margin = check->margin + interpolation_error(check->other, row, (begin + end) / 2);
    bool is_between = values_agree(value, before, margin) || values_agree(value, after, margin) ||
                      (value - before) * (value - after) < 0;
    for (size_t i = count_rows_before(own, begin);
         is_between && i < result_row_count(own) && time_at(own, i) <= end; i++)
        if (is_event_row(own, i) &&
            !is_event_row(other, time_at(own, i) - begin < end - time_at(own, i) ? row - 1 : row))
            return true;
    return false;
}

/* Gives the other result's value too, which beyond its ends is the nearest. `row` is the first of
 * that result that is not before `time`, or a later one at that time. */
static bool row_agrees(const RowCheck *check, size_t row, double time, double value,
                       double *other_value)
{
    ComparedSignal other = check->other;
    size_t count = result_row_count(other.result);
    double error = 0;
    *other_value = result_value(other.column, row < count ? row : count - 1);
    if (row > 0 && row < count && time_at(other.result, row) > time) {
        *other_value -= slope_before(other, row) * (time_at(other.result, row) - time);
        error = interpolation_error(other, row, time);
    }
    return values_agree(value, *other_value, check->margin + error) ||
           agrees_at_nearby_event(check, time, value) ||
           agrees_across_unrecorded_event(check, row, value);
}

/* Moves on to the other result's row after an event, if the own row follows one at the same time.
 */
static size_t matching_row(const RowCheck *check, size_t own_row, size_t other_row)
{
    const Result *own = check->own.result, *other = check->other.result;
    double time = time_at(own, own_row);
    while (own_row > 0 && time_at(own, own_row - 1) == time &&
           other_row + 1 < result_row_count(other) && time_at(other, other_row + 1) == time)
        other_row++;
    return other_row;
}

/* The difference has the own value first, and an infinite time if there is none. Rows outside the
 * span of the other result are skipped, since `spans_differ` accounts for them. */
static ColumnDifference find_difference(const RowCheck *check)
{
    const Result *own = check->own.result, *other = check->other.result;
    for (size_t row = 0, other_row = 0; row < result_row_count(own); row++) {
        double time = time_at(own, row), value = result_value(check->own.column, row), other_value;
        while (other_row < result_row_count(other) && time_at(other, other_row) < time)
            other_row++;
        bool is_same = other_row < result_row_count(other) && time_at(other, other_row) == time &&
                       fabs(value - result_value(check->other.column, other_row)) <= check->margin;
        if (!is_same && time >= time_at(other, 0) - check->time_tolerance &&
            time <= end_time(other) + check->time_tolerance &&
            !row_agrees(check, matching_row(check, row, other_row), time, value, &other_value))
            return (ColumnDifference){check->own.column->name, time, value, other_value};
    }
    return (ColumnDifference){.time = INFINITY};
}

static ColumnDifference compare_signals(const Comparer *comparer, ComparedSignal first,
                                        ComparedSignal second, double margin)
{
    ColumnDifference forward =
        find_difference(&(RowCheck){first, second, margin, comparer->time_tolerance});
    ColumnDifference back =
        find_difference(&(RowCheck){second, first, margin, comparer->time_tolerance});
    return forward.time <= back.time
               ? forward
               : (ColumnDifference){back.name, back.time, back.second_value, back.first_value};
}

static int order_by_time(const void *first, const void *second)
{
    const ColumnDifference *a = first, *b = second;
    return a->time != b->time ? (a->time > b->time ? 1 : -1) : strcmp(a->name, b->name);
}

/* Returns the column in the unit, or as it is if it has no unit that can be converted to that. */
static const ResultColumn *in_unit(Arena *arena, const ResultColumn *column, const char *unit)
{
    UnitConversion conversion;
    if (!unit || !column->unit || !unit_conversion(arena, column->unit, unit, &conversion) ||
        (conversion.factor == 1 && conversion.offset == 0))
        return column;
    ResultColumn converted = result_copy_column(arena, *column);
    converted.unit = unit;
    VEC_EACH (value, converted.values)
        *value = conversion.factor * *value + conversion.offset;
    return ARENA_COPY(arena, ResultColumn, &converted, 1);
}

static void compare_columns(const Comparer *comparer, ResultComparison *comparison)
{
    VEC_EACH (column, comparer->first.columns) {
        const ResultColumn *counterpart = find_counterpart(&comparer->second, column);
        if (!counterpart)
            continue;
        counterpart = in_unit(comparer->arena, counterpart, column->unit);
        comparison->column_count++;
        double magnitude = greater(magnitude_of(column), magnitude_of(counterpart));
        double margin = comparer->settings.relative * magnitude + comparer->settings.absolute;
        ColumnDifference difference =
            compare_signals(comparer, (ComparedSignal){comparer->first.result, column},
                            (ComparedSignal){comparer->second.result, counterpart}, margin);
        VEC_PUSH(comparer->arena, comparison->pairs,
                 (ColumnPair){column, counterpart, margin, difference.time});
        if (isfinite(difference.time))
            VEC_PUSH(comparer->arena, comparison->differences, difference);
    }
    if (comparison->differences.items)
        qsort(comparison->differences.items, comparison->differences.count,
              sizeof(ColumnDifference), order_by_time);
}

bool results_compare(ResultComparison *comparison, Arena *arena, const Result *first,
                     const Result *second, CompareSettings settings, Diags *diags)
{
    assert(result_row_count(first) > 0 && result_row_count(second) > 0);
    Comparer comparer = {arena,
                         diags,
                         settings,
                         .time_tolerance =
                             settings.relative * (end_time(first) - time_at(first, 0)),
                         .first.result = first,
                         .second.result = second};
    if (!choose_columns(&comparer, &comparer.first) || !choose_columns(&comparer, &comparer.second))
        return false;
    *comparison = (ResultComparison){
        .spans_differ = fabs(time_at(first, 0) - time_at(second, 0)) > comparer.time_tolerance ||
                        fabs(end_time(first) - end_time(second)) > comparer.time_tolerance,
        .time_tolerance = comparer.time_tolerance,
        .only_first = list_unpaired(arena, &comparer.first, &comparer.second),
        .only_second = list_unpaired(arena, &comparer.second, &comparer.first)};
    compare_columns(&comparer, comparison);
    comparison->agree = comparison->differences.count == 0 && !comparison->spans_differ &&
                        (settings.shared_only || comparison->only_second.count == 0);
    return comparison->column_count > 0 ||
           diag_refuse(diags, NULL, "the two results have no column in common");
}

/* ---- The outcome as numbers */

/* Gives the difference at one row of the own result, and moves on to its next row. */
static bool subtract_row(const RowCheck *check, size_t *row, double *difference)
{
    const Result *other = check->other.result;
    double time = time_at(check->own.result, *row), other_value;
    size_t other_row = matching_row(check, *row, count_rows_before(other, time));
    double value = result_value(check->own.column, (*row)++);
    bool agrees = row_agrees(check, other_row, time, value, &other_value);
    *difference = value - other_value;
    return time >= time_at(other, 0) && time <= end_time(other) &&
           (!agrees || fabs(*difference) <= check->margin);
}

void comparison_subtract(Arena *arena, const ResultComparison *comparison, const Result *first,
                         const Result *second, const ColumnPair *pair, NumberList *times,
                         NumberList *differences)
{
    ComparedSignal a = {first, pair->first}, b = {second, pair->second};
    RowCheck checks[] = {{a, b, pair->margin, comparison->time_tolerance},
                         {b, a, pair->margin, comparison->time_tolerance}};
    size_t rows[2] = {0};
    while (rows[0] < result_row_count(first) && rows[1] < result_row_count(second)) {
        size_t side = time_at(second, rows[1]) < time_at(first, rows[0]);
        double time = time_at(checks[side].own.result, rows[side]), difference;
        if (!subtract_row(&checks[side], &rows[side], &difference))
            continue;
        VEC_PUSH(arena, *times, time);
        VEC_PUSH(arena, *differences, side == 0 ? difference : -difference);
    }
}

/* ---- The outcome in words */

static void add_value(Text *text, double value, const Result *result)
{
    if (isnan(value))
        text_add(text, "absent");
    else
        text_add_number(text, value);
    text_addf(text, " in %s", result->label);
}

static void add_unpaired(Text *text, ColumnNames names, const Result *result, uint32_t most_listed)
{
    if (names.count == 0)
        return;
    text_addf(text, "only %s has the column%s", result->label, plural(names.count));
    for (uint32_t i = 0; i < names.count && i < most_listed; i++)
        text_addf(text, "%s '%s'", i > 0 ? "," : "", names.items[i]);
    if (names.count > most_listed)
        text_addf(text, " and %u more", names.count - most_listed);
    text_add(text, "\n");
}

void comparison_describe(Text *text, const ResultComparison *comparison, const Result *first,
                         const Result *second, CompareSettings settings, uint32_t most_listed)
{
    uint32_t count = comparison->differences.count, compared = comparison->column_count;
    for (uint32_t i = 0; i < count && i < most_listed; i++) {
        const ColumnDifference *difference = &comparison->differences.items[i];
        text_addf(text, "%s first differs at time %.9g: ", difference->name, difference->time);
        add_value(text, difference->first_value, first);
        text_add(text, ", ");
        add_value(text, difference->second_value, second);
        text_add(text, "\n");
    }
    if (count > 0)
        text_addf(text, "%u of %u column%s differ%s by more than %g\n", count, compared,
                  plural(compared), count == 1 ? "s" : "", settings.relative);
    if (comparison->spans_differ)
        text_addf(text, "the times differ: %s runs from %.9g to %.9g, %s from %.9g to %.9g\n",
                  first->label, time_at(first, 0), end_time(first), second->label,
                  time_at(second, 0), end_time(second));
    add_unpaired(text, comparison->only_second, second, most_listed);
    add_unpaired(text, comparison->only_first, first, most_listed);
    if (comparison->agree)
        text_addf(text, "the results agree within %g, in %u column%s\n", settings.relative,
                  compared, plural(compared));
}
