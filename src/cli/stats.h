/* stats.h: prints what --stats and --profile ask for, to standard error. */
#ifndef MINIMO_CLI_STATS_H
#define MINIMO_CLI_STATS_H

#include "cli/cli.h"

void stats_print_model(const mm_model *model);
void stats_print_run(const mm_run *run);
void stats_print_profile(mm_run *run);

#endif
