/* start.h: brings a run from nothing to its first row. */
#ifndef MINIMO_RUNTIME_START_H
#define MINIMO_RUNTIME_START_H

#include "runtime/run.h"

void run_start(Run *run);

/* After `bind`: solves the initial system of the run's stage. On false, `trouble` says why. */
bool start_solve(Run *run);

#endif
