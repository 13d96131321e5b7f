/* Follows the range of each of the first columns while a run goes on, and prints them as a
 * table. */
#include "cli/simulate/summary.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void widen(ColumnRange *range, double value)
{
    if (range->count++ == 0)
        range->first = range->least = range->greatest = value;
    range->last = value;
    range->least = fmin(range->least, value);
    range->greatest = fmax(range->greatest, value);
}

static bool take_row(mm_row_sink *self, const mm_row *row)
{
    Summary *summary = (Summary *)self;
    widen(&summary->time, row->time);
    for (size_t i = 0; i < row->count && i < SUMMARY_COLUMNS; i++)
        if (!row->absent || !row->absent[i])
            widen(&summary->columns[i], row->values[i]);
    return true;
}

Summary summary_start(void)
{
    return (Summary){.sink = {take_row}};
}

static void print_ranges(const Summary *summary, const mm_run *run, size_t count)
{
    int width = 0;
    for (size_t i = 0; i < count; i++) {
        int length = (int)strlen(mm_run_column_name(run, i));
        width = length > width ? length : width;
    }
    printf("\n  %*s %13s %13s %13s %13s\n", width, "", "start", "end", "min", "max");
    for (size_t i = 0; i < count; i++) {
        const ColumnRange *range = &summary->columns[i];
        printf("  %-*s", width, mm_run_column_name(run, i));
        if (range->count > 0)
            printf(" %13.6g %13.6g %13.6g %13.6g", range->first, range->last, range->least,
                   range->greatest);
        putchar('\n');
    }
}

void summary_print(const Summary *summary, const mm_model *model, const mm_run *run)
{
    if (summary->time.count == 0)
        return;
    mm_model_statistics of_model = {.size = sizeof of_model};
    mm_run_statistics of_run = {.size = sizeof of_run};
    mm_model_get_statistics(model, &of_model);
    mm_run_get_statistics(run, &of_run);
    printf("%s from time %g to %g (solver %s, engine %s)\n", mm_model_name(model),
           summary->time.first, summary->time.last, of_run.solver, of_model.engine);

    size_t count = mm_run_column_count(run);
    if (count > 0)
        print_ranges(summary, run, count < SUMMARY_COLUMNS ? count : SUMMARY_COLUMNS);
    if (count > SUMMARY_COLUMNS)
        printf("  and %zu more; choose with --vars\n", count - SUMMARY_COLUMNS);
    printf("\nAdd -o FILE.csv to keep the %zu row%s.\n", summary->time.count,
           plural(summary->time.count));
}
