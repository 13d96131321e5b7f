/* The command `compare`: reads two results, and prints what results/compare.h finds. */
#include "results/compare.h"

#include "cli/messages.h"
#include "cli/options.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_LISTED = 10 /* the columns that differ later usually just follow from the first ones */
};

static const char *value_text(Arena *arena, double value)
{
    Text text = {.arena = arena};
    text_add_number(&text, value);
    return isnan(value) ? "absent" : text_string(&text);
}

static void print_differences(Arena *arena, const ResultComparison *comparison, double tolerance)
{
    uint32_t count = comparison->differences.count;
    for (uint32_t i = 0; i < count && i < MOST_LISTED; i++) {
        const ColumnDifference *difference = &comparison->differences.items[i];
        printf("%s first differs at time %.9g: %s in %s, %s in %s\n", difference->name,
               difference->time, value_text(arena, difference->sparse_value),
               comparison->sparse->label, value_text(arena, difference->dense_value),
               comparison->dense->label);
    }
    printf("%u of %u column%s differ%s by more than %g\n", count, comparison->column_count,
           plural(comparison->column_count), count == 1 ? "s" : "", tolerance);
}

static void print_spans(const Result *a, const Result *b)
{
    printf("the times differ: %s runs from %.9g to %.9g, %s from %.9g to %.9g\n", a->label,
           a->time.values.items[0], VEC_LAST(a->time.values), b->label, b->time.values.items[0],
           VEC_LAST(b->time.values));
}

static mm_status print_verdict(Arena *arena, const ResultComparison *comparison, double tolerance)
{
    if (comparison->differences.count > 0)
        print_differences(arena, comparison, tolerance);
    if (comparison->spans_differ)
        print_spans(comparison->sparse, comparison->dense);
    if (comparison->differences.count > 0 || comparison->spans_differ)
        return MM_WRONG_MODEL; /* for the exit status 1, as with diff and cmp */
    printf("the results agree within %g, in %u column%s\n", tolerance, comparison->column_count,
           plural(comparison->column_count));
    return MM_OK;
}

static bool check_arguments(Words paths, double tolerance, mm_reporter *reporter)
{
    if (paths.count < 2)
        return complain(reporter, NULL, "`minimo compare` needs a second result");
    return tolerance >= 0 || complain(reporter, NULL, "--tolerance cannot be negative");
}

mm_status compare_command(const Request *request, mm_reporter *reporter)
{
    const CompareOptions *options = (const CompareOptions *)request;
    Arena *arena = request->arena;
    Words paths = request->operands;
    double tolerance =
        options->tolerance.given ? options->tolerance.value : COMPARE_DEFAULT_TOLERANCE;
    if (!check_arguments(paths, tolerance, reporter))
        return MM_WRONG_REQUEST;

    Call call = call_start(arena, reporter);
    Result first, second;
    ResultComparison comparison;
    bool is_compared = result_read(&first, arena, paths.items[0], &call.diags) &&
                       result_read(&second, arena, paths.items[1], &call.diags) &&
                       results_compare(&comparison, arena, &first, &second, options->columns.items,
                                       tolerance, &call.diags);
    call_report(&call);
    return is_compared ? print_verdict(arena, &comparison, tolerance) : MM_WRONG_REQUEST;
}
