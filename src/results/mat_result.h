/* mat_result.h: a result as the MAT file that Modelica tools have in common. It has six matrices:
 *
 *   Aclass       the kind of file; "binTrans" in its fourth row says that the others are transposed
 *   name         the names of the variables, of which the first is the time
 *   description  their descriptions, each followed by its unit in brackets
 *   dataInfo     for each variable: the number of its data matrix, and its place in that matrix,
 *                which counts from 1 and is negative if the stored values are to be negated
 *   data_1       the time and the parameters, at the start and at the end of the run
 *   data_2       the time and the other variables, for each row of the result
 *
 * That is version 1.1 of the format. Version 1.0, which Dymola writes for "export as plotted", has
 * only Aclass, `names`, and `data` with one place for each name. mat_reader.h reads both. */
#ifndef MINIMO_RESULTS_MAT_RESULT_H
#define MINIMO_RESULTS_MAT_RESULT_H

#include "results/results.h"

#include <sys/types.h>

/* The numbers by which dataInfo refers to the data matrices. */
enum {
    MAT_IN_EVERY_MATRIX = 0, /* only the time is */
    MAT_IN_DATA_1 = 1,
    MAT_IN_DATA_2 = 2
};

/* Writes rows as they come. A zeroed writer has not begun. */
typedef struct {
    Stream *stream;
    const Result *layout;
    uint32_t variable_count, parameter_count;
    size_t row_count;
    double first_time, last_time;
    off_t data_offset; /* where data_1 begins in the file */
} MatResultWriter;

/* Writes the names, units and descriptions of the columns of `layout`, whose rows are not used. The
 * writer keeps `layout`, and takes the values of the parameters from it at the end. */
MatResultWriter mat_result_begin(const Result *layout, Arena *scratch, Stream *stream);

/* The arguments are those of result_add_row. */
void mat_result_write_row(MatResultWriter *writer, double time, const double *values,
                          const bool *absent);

/* Goes back in the file to fill in the parameters and the number of rows. It does nothing if the
 * writer has not begun. */
void mat_result_end(MatResultWriter *writer);

#endif
