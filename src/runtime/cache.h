/* cache.h: the stages that a run has reached. A structure is planned and compiled at its first
 * visit, in a copy of the model's store. That store can only grow, so when the cache is full, all
 * of it is dropped at once, and the slots that later plans have added lose their meaning. */
#ifndef MINIMO_RUNTIME_CACHE_H
#define MINIMO_RUNTIME_CACHE_H

#include "runtime/run.h"

/* Gives the run its cache, its values, and the stage of the executable's own plan. */
void cache_start(Run *run);

/* The store to which functions for the running structure can be added, and their code, which lasts
 * as long as the stage. Compiling makes room for new slots, which may move the run's values. */
Ir *cache_store(Run *run);
const Program *cache_compile(Run *run, IndexList functions);

/* A structure without a choice of states is content with any. For one with a choice, the answer is
 * the run's own stage once there are too many to keep. The run's stage may be replaced meanwhile.
 * NULL after errors, which count as failures of the run. */
Stage *cache_stage(Run *run, const Structure *structure);

#endif
