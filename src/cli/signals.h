/* signals.h: Ctrl-C and SIGTERM end a run in good order, so that its rows are kept. At any other
 * time there is nothing to keep, and they end the program at once. */
#ifndef MINIMO_CLI_SIGNALS_H
#define MINIMO_CLI_SIGNALS_H

#include "cli/cli.h"

enum {
    EXIT_INTERRUPTED = 130
};

void signals_install(void);

/* The run that a signal interrupts from now on, or NULL. */
void signals_protect(mm_run *run);

#endif
