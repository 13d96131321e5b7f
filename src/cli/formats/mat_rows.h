/* mat_rows.h: rows as the MAT file that Modelica tools share, written as they come. Its matrices
 * are Aclass, name, description, dataInfo, data_1 for the parameters, and data_2 for the rows. */
#ifndef MINIMO_CLI_FORMATS_MAT_ROWS_H
#define MINIMO_CLI_FORMATS_MAT_ROWS_H

#include "api/observe.h"
#include "cli/output.h"

typedef struct {
    mm_row_sink sink;
    Output *output;
    const mm_run *run;
    ToolSignals columns, parameters;
    size_t count; /* of the rows so far */
    double first_time, last_time;
    double *constants;   /* the parameters, as of the first row */
    off_t heading_place; /* where data_1 begins */
} MatRows;

/* A sink that is still to be begun. */
MatRows mat_rows(void);

/* Empties the file, and writes the names. */
void mat_begin_rows(MatRows *rows, Output *output, Arena *arena, mm_run *run);

/* Fills in the number of the rows. */
void mat_end_rows(MatRows *rows);

#endif
