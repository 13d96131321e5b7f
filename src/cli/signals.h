/* signals.h: handles Ctrl-C, SIGTERM and SIGHUP. During a run they stop that run in good order, so
 * that its rows are kept. At any other time they end the program as soon as no file is half
 * written. */
#ifndef MINIMO_CLI_SIGNALS_H
#define MINIMO_CLI_SIGNALS_H

#include "cli/cli.h"

#include <stdatomic.h>

enum {
    EXIT_INTERRUPTED = 130
};

void signals_install(void);

/* A run may not stop when it is asked to, for example while it is in the C code of a model. This
 * callback then completes its files before the program ends. It is called from a signal handler,
 * but never between signals_hold and signals_release. */
typedef struct ExitSaver {
    void (*save)(struct ExitSaver *self);
} ExitSaver;

/* Sets the run that a signal interrupts from now on. Pass NULL for both when the run is over. */
void signals_protect(mm_run *run, ExitSaver *saver);

/* A signal that would end the program between these two calls waits until the release. A second
 * signal does not wait. Holds may overlap, and may be on any threads. */
void signals_hold(void);
void signals_release(void);

/* Tells whether a signal has asked the program to end, and has been waiting for a run to stop. */
bool signals_want_exit(void);

/* If `survives` is set, Ctrl-C never ends the program. It then sets the flag that this returns,
 * which the caller must clear. */
atomic_bool *signals_survive_interrupt(bool survives);

/* Sets a function to call when a signal ends the program. It must be safe in a signal handler. */
void signals_before_exit(void (*action)(void));

#endif
