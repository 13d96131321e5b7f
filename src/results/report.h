/* report.h: a report is a number that sums up a run. It is written as a Modelica expression over
 * the result, such as `max(abs(h - 5))` or `at(v, 1.5) / g`. A report is parsed once, and can then
 * be evaluated for any number of runs, on any threads. */
#ifndef MINIMO_RESULTS_REPORT_H
#define MINIMO_RESULTS_REPORT_H

#include "base/waveform.h"
#include "results/results.h"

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
} ReportSet;

/* Parses a report and adds it, without checking that its signals exist. It keeps `text`. Messages
 * show `label` in place of a file's name. Returns false after errors. */
bool report_set_add(ReportSet *reports, const char *text, const char *label, Diags *diags);

/* Returns the column of a signal, which is added if it is new. */
uint32_t report_set_column(ReportSet *reports, const char *signal);

/* The columns are numbered as in the report's set. They are equally long, and not empty. Returns
 * NaN if the report has no finite value. */
double report_value(Arena *scratch, const Report *report, const NumberList *columns);

/* Parses one report, and evaluates it for a whole result, which must have a row. It may name the
 * result's parameters too. Returns false after errors. */
bool report_evaluate(Arena *scratch, const char *text, const Result *result, Diags *diags,
                     double *value);

#endif
