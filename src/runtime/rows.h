/* rows.h: the grid of times at which all equations are solved, and the rows that go to the sink.
 * The grid has the rows' times and, where these are far apart, more between them, so that what a
 * run notices does not depend on how little of it is written. */
#ifndef MINIMO_RUNTIME_ROWS_H
#define MINIMO_RUNTIME_ROWS_H

#include "runtime/run.h"

/* Sets the stage's `shown` and `absent`. */
void rows_survey(Stage *stage);

/* Sets the run's spacing too. */
struct Rows *rows_new(Run *run);

/* The next point of the grid; infinite if only rounding parts it from `event`, which then stands
 * in for it. */
double rows_next(const Run *run, double event);

/* Passes the points up to the run's time, and tells whether a row is due for them. */
bool rows_pass(Run *run);

/* False, as trouble, where a variable is infinite or NaN. */
bool rows_check_finite(Run *run);

/* Whether a row would show more than rounding errors between these and the run's values. */
bool rows_differ(const Run *run, const double *values);

/* From here on, the cells that are empty are those of the run's stage. */
void rows_follow_stage(Run *run);

void rows_write(Run *run, const double *values);

/* Unless there is one already at that time. */
void rows_write_last(Run *run, const double *values);

#endif
