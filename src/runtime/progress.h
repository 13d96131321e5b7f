/* progress.h: takes the integrator's steps, and deals with it where it gets nowhere. */
#ifndef MINIMO_RUNTIME_PROGRESS_H
#define MINIMO_RUNTIME_PROGRESS_H

#include "runtime/run.h"

struct Progress *progress_new(Run *run);

/* Moves the step's end on, or restarts the integrator for another try, or ends the run. */
void progress_step(Run *run);

/* A trial has failed at the time and states in the run's values. */
void progress_note_fault(Run *run);

/* States without a nominal share one scale: the largest that any of them has been, up to 1. */
void progress_follow_scale(Run *run, const double *states);

/* The same, with all states in the run's values counted in. */
double progress_scale(const Run *run);

#endif
