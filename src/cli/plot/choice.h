/* choice.h: chooses which signals of a run are drawn. The first of these that applies decides: --y
 * and --xy; --vars; the `figures` annotation of the model; its outputs and states. */
#ifndef MINIMO_CLI_PLOT_CHOICE_H
#define MINIMO_CLI_PLOT_CHOICE_H

#include "cli/options.h"
#include "plot/recording.h"

/* Returns a recording of the chosen signals, or NULL after a message. If `needs_time` is set, the
 * recording gets curves over time even when only --xy was given. */
Recording *choice_record(const SimulateOptions *options, const mm_model *model, mm_run *run,
                         bool needs_time, mm_reporter *reporter);

#endif
