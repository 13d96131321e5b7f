/* stage.h: the structure that is running, and the way to another. */
#ifndef MINIMO_RUNTIME_STAGE_H
#define MINIMO_RUNTIME_STAGE_H

#include "runtime/run.h"

Stage *stage_new(Arena *arena, Run *run, const Plan *plan, const Program *program);
void stage_enter(Run *run, Stage *stage);

/* Enters a structure, in which all variables keep their values. A restart must follow. False, with
 * a diagnostic, if there is no plan. */
bool stage_switch(Run *run, const Structure *structure);

/* With all values computed: switches if other states would do clearly better. False if the run
 * has failed. */
bool stage_review(Run *run, bool *has_switched);

/* Among the run's `values`, `before` and `after`. These three agree in what is absent, so that need
 * not be copied, unless the run has switched. */
void stage_copy(const Run *run, double *to, const double *from);

/* The derivatives of the states at the run's values, as the equations alone give them. */
bool stage_find_slopes(Run *run, double *slopes);

/* Starts the integrator at the run's time, from its values. */
void stage_restart(Run *run);

/* Puts a time within the latest step, and the states then, into the run's values. */
void stage_load(Run *run, double time);

/* Loads that time, and computes every variable. */
bool stage_observe(Run *run, double time);

#endif
