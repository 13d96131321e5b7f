/* pass.h: what every pass of dae_plan is given, and how a pass can end.
 *
 * A pass takes the context first, then its inputs as const, and last what it makes or changes.
 * No result of a pass is kept in the context. Each result points to, or holds, the one before
 * it:
 *
 *     Configuration -> SimplifiedModel -> DynamicSystem -> DummyDerivatives -> Plan
 *
 * A const input still lets a pass fill the caches of its Aliases and its EquationSystem, which
 * remember substitutions and symbolic solutions. That does not change what they mean. */
#ifndef MINIMO_DAE_PASS_H
#define MINIMO_DAE_PASS_H

#include "dae/prepare/prepared.h"

typedef struct {
    Arena *arena;   /* for what the plan keeps */
    Arena *scratch; /* for all else; it is freed when dae_plan returns */
    Ir *ir;         /* a pass may add variables, expressions and functions */
    Diags *diags;
    const Dae *dae;
} PassContext;

typedef enum {
    PASS_SUCCEEDED,
    PASS_FAILED, /* it has reported an error */

    /* It has reported that it needs the derivative of what an algorithm computes. Another try,
     * after algorithms_split, may succeed. */
    PASS_NEEDS_SPLIT,

    /* It has found further zero factors, so all passes must run again. */
    PASS_NEEDS_REPEAT
} PassOutcome;

#endif
