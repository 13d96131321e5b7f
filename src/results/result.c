/* A whole result in memory: filling it, reading it from a file, and writing it to one. */
#include "results/results.h"

#include "base/files.h"
#include "results/csv_table.h"
#include "results/csv_writer.h"
#include "results/mat_reader.h"
#include "results/mat_result.h"
#include "results/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_numbers(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

void number_list_sort(NumberList numbers)
{
    if (numbers.count > 1)
        qsort(numbers.items, numbers.count, sizeof *numbers.items, compare_numbers);
}

double number_list_quantile(NumberList sorted, double probability)
{
    if (sorted.count == 0 || !(probability >= 0 && probability <= 1))
        return NAN;
    double position = probability * (sorted.count - 1), fraction = position - floor(position);
    const double *below = &sorted.items[(size_t)position];
    return fraction == 0 ? *below : *below + fraction * (below[1] - *below);
}

Result result_start(const char *label)
{
    return (Result){.label = label, .time = {.name = "time", .unit = "s", .description = "Time"}};
}

void result_add_row(Result *result, Arena *arena, double time, const double *values,
                    const bool *absent)
{
    size_t i = 0;
    VEC_EACH (column, result->columns) {
        if (column->is_parameter)
            continue;
        VEC_PUSH(arena, column->values, absent && absent[i] ? (double)NAN : values[i]);
        i++;
    }
    VEC_PUSH(arena, result->time.values, time); /* last, so that only whole rows are counted */
}

ResultColumn result_copy_column(Arena *arena, ResultColumn column)
{
    uint32_t count = column.values.count;
    column.name = text_copy(arena, column.name);
    column.unit = column.unit ? text_copy(arena, column.unit) : NULL;
    column.description = column.description ? text_copy(arena, column.description) : NULL;
    column.display_unit = column.display_unit ? text_copy(arena, column.display_unit) : NULL;
    column.values =
        (NumberList){ARENA_COPY(arena, double, column.values.items, count), count, count};
    return column;
}

Result result_copy(Arena *arena, const Result *result)
{
    Result copy = {text_copy(arena, result->label),
                   .time = result_copy_column(arena, result->time)};
    VEC_EACH (column, result->columns)
        VEC_PUSH(arena, copy.columns, result_copy_column(arena, *column));
    return copy;
}

const ResultColumn *result_time_or_column(const Result *result, size_t index)
{
    if (result_row_count(result) == 0 || index > result->columns.count)
        return NULL;
    return index == 0 ? &result->time : &result->columns.items[index - 1];
}

const ResultColumn *result_find(const Result *result, const char *name)
{
    const ResultColumn *column;
    for (size_t i = 0; (column = result_time_or_column(result, i)); i++)
        if (strcmp(column->name, name) == 0)
            return column;
    return NULL;
}

/* ---- Reading */

/* Gives the result its columns, and returns where each of them is in the table. */
static IndexList add_csv_columns(Result *result, Arena *arena, const CsvTable *table, Diags *diags)
{
    IndexList sources = {0};
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const CsvColumn *column = &table->columns.items[i];
        if (i == table->time || !*column->name)
            continue;
        if (csv_table_is_text(table, i)) {
            diag_warning(diags, (Span){0}, "the column '%s' of '%s' holds words, so it is left out",
                         column->name, table->path);
            continue;
        }
        VEC_PUSH(arena, sources, i);
        VEC_PUSH(arena, result->columns,
                 (ResultColumn){.name = column->name, .unit = column->unit});
    }
    return sources;
}

static bool read_csv(Result *result, Arena *arena, const char *path, Diags *diags)
{
    CsvTable *table = csv_table_open(arena, path, diags);
    if (!table || !csv_table_convert(table, arena, table->time, result->time.unit, diags))
        return false;
    IndexList sources = add_csv_columns(result, arena, table, diags);
    double *values = ARENA_ARRAY(arena, double, sources.count);
    do {
        double time = csv_table_number(table, table->time);
        for (uint32_t i = 0; i < sources.count; i++)
            values[i] = csv_table_number(table, sources.items[i]);
        result_add_row(result, arena, time, values, NULL);
    } while (csv_table_next(table));
    return !table->has_failed;
}

bool result_check_time(const Result *result, size_t row, double before, double time, Diags *diags)
{
    return (isfinite(time) && time >= before) ||
           diag_refuse(diags, "sort the rows, and give each a time",
                       "the time in row %zu of '%s' is missing or goes back", row + 1,
                       result->label);
}

bool result_check_times(const Result *result, Diags *diags)
{
    NumberList times = result->time.values;
    for (uint32_t row = 0; row < times.count; row++)
        if (!result_check_time(result, row, times.items[row - (row > 0)], times.items[row], diags))
            return false;
    return times.count > 0 || diag_refuse(diags, NULL, "'%s' has no rows", result->label);
}

bool result_read(Result *result, Arena *arena, const char *path, Diags *diags)
{
    *result = result_start(path);
    return path_has_extension(path, ".mat")
               ? mat_read_result(result, arena, path, diags)
               : read_csv(result, arena, path, diags) && result_check_times(result, diags);
}

/* ---- Writing */

/* One row without the parameters, in the form in which a run hands it to the writers. */
typedef struct {
    double *values;
    bool *absent;
    size_t count;
} GatheredRow;

static GatheredRow new_row(const Result *result, Arena *arena)
{
    return (GatheredRow){ARENA_ARRAY(arena, double, result->columns.count),
                         ARENA_ARRAY(arena, bool, result->columns.count), 0};
}

static void gather_row(const Result *result, uint32_t index, GatheredRow *row)
{
    row->count = 0;
    VEC_EACH (column, result->columns) {
        if (column->is_parameter)
            continue;
        row->values[row->count] = column->values.items[index];
        row->absent[row->count++] = isnan(column->values.items[index]);
    }
}

void result_write_csv(const Result *result, Arena *scratch, Stream *stream)
{
    GatheredRow row = new_row(result, scratch);
    stream_begin(stream);
    csv_write_text(stream, "", result->time.name);
    VEC_EACH (column, result->columns)
        if (!column->is_parameter)
            csv_write_text(stream, ",", column->name);
    csv_end_row(stream);
    CsvRowWriter writer = csv_row_writer(scratch, stream, result->columns.count);
    for (uint32_t i = 0; i < result_row_count(result); i++) {
        gather_row(result, i, &row);
        csv_write_row(&writer, result->time.values.items[i], row.values, row.absent, row.count);
    }
}

void result_write_mat(const Result *result, Arena *scratch, Stream *stream)
{
    GatheredRow row = new_row(result, scratch);
    MatResultWriter writer = mat_result_begin(result, scratch, stream);
    for (uint32_t i = 0; i < result_row_count(result); i++) {
        gather_row(result, i, &row);
        mat_result_write_row(&writer, result->time.values.items[i], row.values, NULL);
    }
    mat_result_end(&writer);
}
