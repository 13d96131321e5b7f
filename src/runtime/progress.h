/* progress.h: takes the integrator's steps, and deals with it where it gets nowhere. */
#ifndef MINIMO_RUNTIME_PROGRESS_H
#define MINIMO_RUNTIME_PROGRESS_H

#include "runtime/run.h"

struct Progress *progress_new(Run *run);

/* Moves the step's end on, or restarts the integrator for another try, or ends the run. */
void progress_step(Run *run);

/* A trial has failed at the time and states in the run's values. */
void progress_note_fault(Run *run);

#endif
