/* profiler.h: counts what makes a run slow. Call these only if the equations have a `profiler`. */
#ifndef MINIMO_RUNTIME_EQUATIONS_PROFILER_H
#define MINIMO_RUNTIME_EQUATIONS_PROFILER_H

#include "runtime/equations/equations.h"

/* Gives the equations a profiler, which also observes the calls on their machine. */
void profiler_start(Equations *eq);

/* The state has had the largest error in a step. */
void profiler_count_step(Equations *eq, uint32_t state);

/* The relation or the sampler has caused an event. */
void profiler_count_crossing(Equations *eq, const ZeroCrossing *crossing);
void profiler_count_tick(Equations *eq, const Sampler *sampler);

/* Each of the first two begins to time something, until the matching profiler_leave. */
void profiler_enter_evaluation(Equations *eq, FunctionId function);
void profiler_enter_loop(Equations *eq, const AlgebraicLoop *loop);
void profiler_leave(Equations *eq);

/* The entries of one kind, the largest first. */
ProfileEntries profiler_entries(const Equations *eq, Arena *arena, ProfileKind kind);

#endif
