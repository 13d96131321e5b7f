/* index.h: index reduction.
 *
 *   pantelides.c          differentiates the equations that constrain states
 *   hidden_constraints.c  finds constraints that the structure of the equations does not show
 *   invariants.c          finds the variables whose derivatives are known to be zero
 *   echelon.h             Gaussian elimination, for the latter and for states/ */
#ifndef MINIMO_DAE_INDEX_INDEX_H
#define MINIMO_DAE_INDEX_INDEX_H

#include "dae/system/dynamic_system.h"

/* Completes the system's matching, whose unknowns must be the highest derivatives. It adds
 * derived rows and derivatives where that is needed, and fails if the system is structurally
 * singular. Afterwards every row is matched, unless it is causal or has been differentiated. */
PassOutcome reduce_index(const PassContext *context, DynamicSystem *dynamic);

/* A continuous variable that only events can change, and the row that shows this. */
typedef struct {
    Slot slot;
    uint32_t row;
} Invariant;
typedef VEC(Invariant) Invariants;

/* The matching only tells which slots are unknowns. */
Invariants find_invariants(Arena *arena, const Matching *matching);

/* If the system has hidden constraints, returns true and sets `revised` to equivalent equations
 * in which they are explicit. */
bool reveal_hidden_constraints(const PassContext *context, const DynamicSystem *dynamic,
                               EquationList *revised);

#endif
