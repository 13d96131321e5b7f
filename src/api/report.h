/* report.h: numbers that sum up a run, written as Modelica expressions over its result:
 * `max(abs(h - 5))`, `at(v, 1.5) / g`. */
#ifndef MINIMO_API_REPORT_H
#define MINIMO_API_REPORT_H

#include "api/measure.h"
#include "api/minimo.h"
#include "api/toolkit.h"

typedef VEC(double) ToolNumbers;

typedef struct {
    const char *text;
    const struct ReportNode *root;
} ToolReport;

/* Reports, and what they need of a run. Start one as `ToolReports reports = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    VEC(ToolReport) list;
    VEC(const char *) signals; /* column 0 is the time, and column i + 1 is signal i */
    ToolNumbers times;         /* at which they want a row */
} ToolReports;

/* `label` stands for the file in a message. Whether the signals exist is not checked. */
mm_status tool_add_report(ToolReports *reports, const char *text, const char *label,
                          mm_reporter *reporter);

/* The column of a signal, which is added if it is new. */
uint32_t tool_report_column(ToolReports *reports, const char *signal);

/* The columns are equally long, and not empty. NaN where the report has no value. */
double tool_report_value(Arena *scratch, const ToolReport *report, const ToolNumbers *columns);

#endif
