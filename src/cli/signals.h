/* signals.h: Ctrl-C, SIGTERM and SIGHUP end a run in good order, so that its rows are kept. At any
 * other time there is nothing to keep, and they end the program at once. */
#ifndef MINIMO_CLI_SIGNALS_H
#define MINIMO_CLI_SIGNALS_H

#include "cli/cli.h"

#include <stdatomic.h>

enum {
    EXIT_INTERRUPTED = 130
};

void signals_install(void);

/* The run that a signal interrupts from now on, or NULL. */
void signals_protect(mm_run *run);

/* Whether a signal has asked the program to end, which then waited for a run. */
bool signals_want_exit(void);

/* With `survives`, Ctrl-C never ends the program. It sets this flag, which is the caller's to
 * clear. */
atomic_bool *signals_survive_interrupt(bool survives);

/* Something to do when a signal ends the program. It must be safe in a handler. */
void signals_before_exit(void (*action)(void));

#endif
