/* display.h: all that is shown of a run: its figure, the live view and the progress line. The
 * display stands between the run and the sinks that keep the result. Call these functions in the
 * order in which they are declared. */
#ifndef MINIMO_CLI_SIMULATE_DISPLAY_H
#define MINIMO_CLI_SIMULATE_DISPLAY_H

#include "cli/simulate/simulate.h"

typedef struct Display Display;

/* Checks those options that can be checked before the translation. Returns NULL after a message. */
Display *display_new(const SimulateOptions *options, RowObserver *observer, mm_reporter *reporter);

/* Replaces the sinks and the reporter in `settings` by its own, which pass everything on to
 * them. */
void display_intercept(Display *display, mm_run_options *settings);

/* Chooses the signals to draw. Returns false after a message. */
bool display_prepare(Display *display, const mm_model *model, mm_run *run);

mm_status display_simulate(Display *display);

/* Draws the rows that the run has given, even if it failed. Returns false after a message. */
bool display_finish(Display *display);

#endif
