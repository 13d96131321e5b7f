/* choice.h: which signals of a run are drawn: --y and --xy, else --vars, else the model's
 * `figures` annotation, else its outputs and states. */
#ifndef MINIMO_CLI_PLOT_CHOICE_H
#define MINIMO_CLI_PLOT_CHOICE_H

#include "cli/options.h"
#include "plot/recording.h"

/* With `needs_time`, paths alone do not count as a choice. NULL after a message. */
Recording *choice_record(const SimulateOptions *options, const mm_model *model, mm_run *run,
                         bool needs_time, mm_reporter *reporter);

#endif
