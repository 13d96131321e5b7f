/* verify.h: verifiers for the results of the passes of dae/.
 *
 * Each returns NULL if its argument is sound, and else a sentence that names the first invariant
 * that is broken. They look for faults of minimo's own, never for those of a model, and they
 * change nothing. The passes call them like this:
 *
 *     if (VERIFIERS_RUN)
 *         assert(!plan_fault(scratch, plan)); */
#ifndef MINIMO_DAE_VERIFY_H
#define MINIMO_DAE_VERIFY_H

#include "base/verify.h"
#include "dae/plan.h"
#include "dae/solve/tearing.h"
#include "dae/system/blt.h"

/* Checks that the matching is one: no two rows share an unknown, and each matched row can be
 * solved for its unknown. */
const char *matching_fault(const Matching *matching);

/* Checks also that every row has an unknown, unless it is causal or is one of `exempt_rows`. */
const char *complete_matching_fault(Arena *scratch, const Matching *matching,
                                    IndexList exempt_rows);

/* Checks that the blocks hold each of `rows` once, and that no row reads what a later block
 * computes. */
const char *blt_fault(Arena *scratch, const DependencyGraph *graph, IndexList rows,
                      const Groups *blocks);

/* Checks that each unknown of the loop is either a tearing variable or is computed by one step,
 * that a step reads only what is known by then, and that every other row is a residual. */
const char *tearing_fault(Arena *scratch, const LoopIncidence *incidence, const Tearing *tearing);

/* Checks what plan.h promises a run about the states, the loops, the sparsity patterns, the
 * event sources and the list of functions. */
const char *plan_fault(Arena *scratch, const Plan *plan);

#endif
