/* progress.h: watches whether the integrator gets anywhere, and helps it on if it does not. It is
 * for solver.c only. */
#ifndef MINIMO_RUNTIME_SOLVER_PROGRESS_H
#define MINIMO_RUNTIME_SOLVER_PROGRESS_H

#include "runtime/solver/solver.h"

typedef struct Progress Progress;

Progress *progress_new(const Equations *eq);

/* Is called after each evaluation that the integrator has asked for. */
void progress_note_trial(Solver *solver, bool is_valid);

/* Is called before each step. If it is true, or if the step fails, progress_recover must follow. */
bool progress_has_stalled(Solver *solver);
StepResult progress_recover(Solver *solver);

/* Is called after each step. A run that is sound but slow may be meant to be so. It gets a warning,
 * and goes on. */
void progress_review_pace(Solver *solver);

/* A failed step may have spoilt the integrator's states, so this puts the last good ones back. They
 * are left in `before_event`. Returns false if even they cannot be evaluated. */
bool progress_take_step_back(Solver *solver);

#endif
