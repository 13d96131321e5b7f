/* csv.h: rows and events as CSV (RFC 4180), written as they come. */
#ifndef MINIMO_CLI_FORMATS_CSV_H
#define MINIMO_CLI_FORMATS_CSV_H

#include "cli/output.h"

typedef struct {
    mm_row_sink sink;
    Output output;
} CsvRows;

typedef struct {
    mm_event_sink sink;
    Output output;
} CsvEvents;

/* Sinks whose output is still to be opened. */
CsvRows csv_rows(void);
CsvEvents csv_events(void);

/* Each empties its file and writes the header. */
void csv_begin_rows(CsvRows *rows, const mm_run *run);
void csv_begin_events(CsvEvents *events);

/* The cells of other tables. The separator is "" before the first of a row, and else ",". A number
 * is never the first, and NaN leaves its cell empty. */
void csv_write_text(Output *output, const char *separator, const char *text);
void csv_write_number(Output *output, double number);
void csv_end_row(Output *output);

/* The row goes to the file at once, where a signal may end the program before the next. */
void csv_end_row_now(Output *output);

#endif
