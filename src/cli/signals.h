/* signals.h: Ctrl-C, SIGTERM and SIGHUP end a run in good order, so that its rows are kept. At any
 * other time they end the program as soon as no file is half written. */
#ifndef MINIMO_CLI_SIGNALS_H
#define MINIMO_CLI_SIGNALS_H

#include "cli/cli.h"

#include <stdatomic.h>

enum {
    EXIT_INTERRUPTED = 130
};

void signals_install(void);

/* Completes the files of a run that does not stop when asked, as in a model's own C code, before
 * the program ends. It is called from a handler, but never within a hold. */
typedef struct Rescue {
    void (*save)(struct Rescue *self);
} Rescue;

/* The run that a signal interrupts from now on, or NULL for both. */
void signals_protect(mm_run *run, Rescue *rescue);

/* A signal that would end the program between these two does so at the release. A second one does
 * not wait. Holds may overlap, on any threads. */
void signals_hold(void);
void signals_release(void);

/* Whether a signal has asked the program to end, which then waited for a run. */
bool signals_want_exit(void);

/* With `survives`, Ctrl-C never ends the program. It sets this flag, which is the caller's to
 * clear. */
atomic_bool *signals_survive_interrupt(bool survives);

/* Something to do when a signal ends the program. It must be safe in a handler. */
void signals_before_exit(void (*action)(void));

#endif
