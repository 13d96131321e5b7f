/* summary.h: what a terminal shows in place of the rows: the range of the first few columns. */
#ifndef MINIMO_CLI_SIMULATE_SUMMARY_H
#define MINIMO_CLI_SIMULATE_SUMMARY_H

#include "cli/cli.h"

enum {
    SUMMARY_COLUMNS = 20
};

typedef struct {
    size_t count;
    double first, last, least, greatest;
} Range;

typedef struct {
    mm_row_sink sink;
    Range time;
    Range columns[SUMMARY_COLUMNS];
} Summary;

Summary summary_start(void);
void summary_print(const Summary *summary, const mm_model *model, const mm_run *run);

#endif
