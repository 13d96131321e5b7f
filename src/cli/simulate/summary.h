/* summary.h: what a terminal shows in place of the rows: the first, last, least and greatest value
 * of the first few columns. */
#ifndef MINIMO_CLI_SIMULATE_SUMMARY_H
#define MINIMO_CLI_SIMULATE_SUMMARY_H

#include "cli/cli.h"

enum {
    SUMMARY_COLUMNS = 20 /* about as many lines as a small terminal has room for */
};

typedef struct {
    size_t count;
    double first, last, least, greatest;
} ColumnRange;

typedef struct {
    mm_row_sink sink;
    ColumnRange time;
    ColumnRange columns[SUMMARY_COLUMNS];
} Summary;

Summary summary_start(void);
void summary_print(const Summary *summary, const mm_model *model, const mm_run *run);

#endif
