/* formats/: results and tables as files.
 *
 *   csv.h       writing rows and events as CSV
 *   mat_rows.h  writing rows as a MAT file, on the matrices of mat.h
 *   table.h     reading CSV a row at a time, on the cells of records.h
 *   result.h    reading a result as a whole, from CSV or, by mat_reader.c, from a MAT file */
#ifndef MINIMO_CLI_FORMATS_RESULT_H
#define MINIMO_CLI_FORMATS_RESULT_H

#include "cli/cli.h"

typedef struct {
    const char *name;
    const double *first;
    size_t stride; /* 0 for a parameter */
    bool is_negated;
} Trajectory;

typedef struct {
    const char *path;
    size_t rows;     /* at least one */
    Trajectory time; /* it does not fall */
    VEC(Trajectory) columns;
} Result;

/* NaN where there is no value. */
static inline double trajectory_at(const Trajectory *trajectory, size_t row)
{
    double value = trajectory->first[row * trajectory->stride];
    return trajectory->is_negated ? -value : value;
}

/* False after a message. Columns of words are left out. */
bool result_read(Result *result, Arena *arena, const char *path, mm_reporter *reporter);

/* The part of that which is in mat_reader.c. */
bool result_read_mat(Result *result, Arena *arena, mm_reporter *reporter);

#endif
