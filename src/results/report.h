/* report.h: a report is a number that sums up a run. It is written as a Modelica expression over
 * the result, such as `max(abs(h - 5))` or `at(v, 1.5) / g`. A report is parsed once, and can then
 * be evaluated for any number of runs, on any threads. */
#ifndef MINIMO_RESULTS_REPORT_H
#define MINIMO_RESULTS_REPORT_H

#include "results/solution.h"

typedef struct {
    const char *text;
    const struct ReportNode *root;
} Report;

/* Some reports, and what a run must record for them. Start one as `{.arena = arena}`. */
typedef struct {
    Arena *arena;
    VEC(Report) list;
    VEC(const char *) signals; /* column 0 is the time, and column i + 1 is signal i */
    NumberList times;          /* the times that `at` asks for, where a run should have rows */
    bool reads_all_times; /* a report needs more than the values at those times and at the end */
} ReportSet;

/* Parses a report and adds it, without checking that its signals exist. It keeps `text`. Messages
 * show `label` in place of a file's name. Returns false after errors. */
bool report_set_add(ReportSet *reports, const char *text, const char *label, Diags *diags);

/* Returns the column of a signal, which is added if it is new. */
uint32_t report_set_column(ReportSet *reports, const char *signal);

/* Both return NaN if the report has no finite value. The first takes straight lines between the
 * rows of the columns, which are numbered as in the report's set, equally long, and not empty. The
 * second takes a solution that has the signals which the report reads, in the order of the set. */
double report_of_rows(Arena *scratch, const Report *report, const NumberList *columns);
double report_of_solution(Arena *scratch, const Report *report, const Solution *solution);

/* Parses one report, and evaluates it for a whole result, which must have a row. It may name the
 * result's parameters too. Returns false after errors. */
bool report_evaluate(Arena *scratch, const char *text, const Result *result, Diags *diags,
                     double *value);

#endif
