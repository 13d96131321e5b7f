/* live/: a run against the wall clock, in the terminal.
 *
 *   live.c      the loop: read keys, advance the run, draw
 *   controls.h  what the keys do: tune parameters, and steer the model
 *   dashboard.h the lines of text around the figure
 *   screen.h    taking over the terminal, and giving it back whatever happens */
#ifndef MINIMO_CLI_LIVE_LIVE_H
#define MINIMO_CLI_LIVE_LIVE_H

#include "cli/options.h"

typedef struct Live Live;

/* Checks the signals, --tune and the model's keys. Returns NULL after a message. */
Live *live_new(const SimulateOptions *options, const mm_model *model, mm_run *run,
               mm_reporter *reporter);

/* Call it from the row sink, for each row of the run. */
void live_take_row(Live *live, double time);

/* Simulates until the run is over, or until the user quits. */
mm_status live_simulate(Live *live);

#endif
