/* results/: the rows that a run produces: in memory, in files, and as the input of calculations.
 * It knows nothing of models or runs. It reads only the files that it is named, and writes only to
 * the streams that it is given.
 *
 *   results.h       a whole result in memory: start here
 *   name_pattern.h  names with wildcards, which choose columns
 * Writing:
 *   stream.h        a file that remembers a failed write, and knows where its records end
 *   csv_writer.h    cells and rows of CSV
 *   mat_writer.h    matrices of a MAT file
 *   mat_result.h    the layout of a result in a MAT file
 * Reading:
 *   csv_table.h     a table of numbers as people save it, one row at a time
 *   csv_records.h   the cells of such a file, for csv_table.c
 *   mat_reader.h    a result in a MAT file, whole or one row at a time
 * Calculating:
 *   units.h         conversions, of the columns of a table and into display units
 *   solution.h      signals as polynomials between their rows, from a run's dense output
 *   compare.h       whether two results agree */
#ifndef MINIMO_RESULTS_RESULTS_H
#define MINIMO_RESULTS_RESULTS_H

#include "base/diag.h"
#include "results/stream.h"

typedef VEC(double) NumberList;

/* Sorts in rising order. No number may be NaN. */
void number_list_sort(NumberList numbers);

/* Interpolates between sorted numbers, by Hyndman and Fan's definition 7, which is the default of R
 * and of NumPy. Returns NaN if there are none. */
double number_list_quantile(NumberList sorted, double probability);

typedef struct {
    const char *name;
    const char *unit;         /* or NULL */
    const char *description;  /* or NULL */
    bool is_parameter;        /* it has one value, which holds in all rows */
    NumberList values;        /* NaN in a row where the variable's component is absent */
    const char *display_unit; /* or NULL */
    uint32_t colour;          /* as in mm_variable */
} ResultColumn;

/* The times do not fall. A time repeats at an event: the first of those rows has the values before
 * the event, and the last has those after it. */
typedef struct {
    const char *label; /* what messages call it: the path of its file, or the name of its model */
    ResultColumn time;
    VEC(ResultColumn) columns;
} Result;

static inline uint32_t result_row_count(const Result *result)
{
    return result->time.values.count;
}

static inline double result_value(const ResultColumn *column, size_t row)
{
    return column->values.items[column->is_parameter ? 0 : row];
}

/* Numbers the time as 0, and the other columns from 1. Returns NULL beyond the last of them, and
 * for every index if the result has no rows. */
const ResultColumn *result_time_or_column(const Result *result, size_t index);

/* Returns a result that has neither rows nor columns yet. */
Result result_start(const char *label);

/* Appends a row. `values` has one item for each column that is no parameter. So has `absent`, which
 * may be NULL if all of them are present. */
void result_add_row(Result *result, Arena *arena, double time, const double *values,
                    const bool *absent);

/* These copy the strings and the values too. */
ResultColumn result_copy_column(Arena *arena, ResultColumn column);
Result result_copy(Arena *arena, const Result *result);

/* Returns false, after an error, unless there are rows, and their times are finite and in order. */
bool result_check_times(const Result *result, Diags *diags);

/* This is that check for one row, which counts from 0. */
bool result_check_time(const Result *result, size_t row, double before, double time, Diags *diags);

/* Returns the column of exactly that name, or NULL. The name of the time column is "time". */
const ResultColumn *result_find(const Result *result, const char *name);

/* Reads a MAT file if the path ends in .mat, and else a CSV file, whose columns of words are left
 * out with a warning, and whose time is converted to seconds. The result has at least one row.
 * Returns false after an error. */
bool result_read(Result *result, Arena *arena, const char *path, Diags *diags);

/* These replace what the stream holds. They write the rows in the form that `minimo simulate` gives
 * them. CSV has no place for the parameters, the units and the descriptions. */
void result_write_csv(const Result *result, Arena *scratch, Stream *stream);
void result_write_mat(const Result *result, Arena *scratch, Stream *stream);

#endif
