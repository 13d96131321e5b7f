/* mat_reader.h: reads a result in the layout of mat_result.h, either whole or one row at a time. It
 * also takes what other tools write: single precision, aliases, and matrices that are not
 * transposed. The times are checked as by result_check_times. */
#ifndef MINIMO_RESULTS_MAT_READER_H
#define MINIMO_RESULTS_MAT_READER_H

#include "results/results.h"

typedef struct MatReader MatReader;

/* Reads the columns and the first row. Returns NULL after an error. The reader keeps `diags` for
 * the errors in later rows, and its file is closed when the arena is freed. */
MatReader *mat_reader_open(Arena *arena, const char *path, Diags *diags);

/* Returns a result without rows, in which only the parameters have values. */
const Result *mat_reader_layout(const MatReader *reader);

/* Moves on to the next row. Returns false at the end, and after an error. */
bool mat_reader_next(MatReader *reader);

/* Returns a value of the present row. The time is the column after the last one of the layout. */
double mat_reader_value(const MatReader *reader, uint32_t column);

/* Reads all rows. Returns false after an error. */
bool mat_read_result(Result *result, Arena *arena, const char *path, Diags *diags);

#endif
