/* display.h: all that is shown of a run: its figure, the live view and the progress line. It stands
 * between the run and the sinks that keep the result. Call these in their order. */
#ifndef MINIMO_CLI_SIMULATE_DISPLAY_H
#define MINIMO_CLI_SIMULATE_DISPLAY_H

#include "cli/simulate/simulate.h"

typedef struct Display Display;

/* Refuses what needs no translation to be refused. NULL after a message. */
Display *display_new(const SimulateOptions *options, RowObserver *observer, mm_reporter *reporter);

/* Puts itself in the place of the sinks and the reporter, and passes on to them. */
void display_intercept(Display *display, mm_run_options *settings);

/* Chooses the signals. False after a message. */
bool display_prepare(Display *display, const mm_model *model, mm_run *run);

mm_status display_simulate(Display *display);

/* Draws the rows that there were. False after a message. */
bool display_finish(Display *display);

#endif
