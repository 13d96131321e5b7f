/* stage.h: the structure that is running, and the way to another. A structure is planned and
 * compiled when the run first reaches it, and kept for later visits. */
#ifndef MINIMO_RUNTIME_STAGE_H
#define MINIMO_RUNTIME_STAGE_H

#include "runtime/run.h"

/* Enters the structure that the executable has. */
void stage_enter_first(Run *run);

/* Enters another, in which all variables keep their values. A restart must follow. Once the run
 * has too many to keep, it stays where it is. False, with a diagnostic, if there is no plan. */
bool stage_switch(Run *run, const Structure *structure);

/* With all values computed: switches if other states would do clearly better. False if the run
 * has failed. */
bool stage_review(Run *run, bool *has_switched);

/* The store to which functions for the running structure can be added, and their code. Compiling
 * makes room for new slots, which may move the run's values. */
Ir *stage_store(Run *run);
const Program *stage_compile(Run *run, IndexList functions);

/* Starts the integrator at the run's time, from its values. */
void stage_restart(Run *run);

/* Puts a time within the latest step, and the states then, into the run's values. */
void stage_load(Run *run, double time);

/* Loads that time, and computes every variable. */
bool stage_observe(Run *run, double time);

#endif
