/* stats.h: prints what --stats asks for to standard error, with one `name: value` on each line. */
#ifndef MINIMO_CLI_STATS_H
#define MINIMO_CLI_STATS_H

#include "cli/cli.h"

void stats_print_model(const mm_model *model);
void stats_print_run(const mm_run *run);

#endif
