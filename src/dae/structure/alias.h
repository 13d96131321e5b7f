/* alias.h: removes the equations a = b, a = -b and a = constant among continuous Reals, which are
 * most of a connected model, by putting one representative in the place of each such set. */
#ifndef MINIMO_DAE_STRUCTURE_ALIAS_H
#define MINIMO_DAE_STRUCTURE_ALIAS_H

#include "dae/access.h"
#include "dae/equations.h"
#include "dae/prepare/prepared.h"

typedef struct Aliases Aliases;

/* How much a slot wants to be a state, from least to most. */
typedef enum {
    CLAIM_NEVER,
    CLAIM_DERIVATIVE, /* der(x) itself */
    CLAIM_AVOID,
    CLAIM_ALGEBRAIC, /* no der() of it is written */
    CLAIM_DEFAULT,
    CLAIM_PREFER,
    CLAIM_ALWAYS
} StateClaim;

/* With none yet. `is_present` is by PartId. `is_kept` is by slot, or NULL: what must be able to
 * keep its value, and so outranks all else as a state. */
Aliases *aliases_new(Arena *arena, const Dae *dae, Ir *ir, const bool *is_present,
                     const bool *is_kept);

/* Rewrites both lists, and drops from `equations` those that it has used up. */
void aliases_remove(Aliases *aliases, EquationList *equations, EquationList *initial_equations);

bool aliases_removed(const Aliases *aliases, Slot slot);

/* NO_INDEX for a slot that is constant. */
Slot aliases_representative(const Aliases *aliases, Slot slot);

/* `id` in terms of the representatives. */
ExprId aliases_apply(Aliases *aliases, ExprId id);

/* What the members of a set say together; a slot in no set speaks for itself. */
StateClaim aliases_claim(const Aliases *aliases, Slot slot);
ExprId aliases_start(const Aliases *aliases, Slot slot);      /* EXPR_NONE where none has one */
ExprId aliases_lent_start(const Aliases *aliases, Slot slot); /* only if it is another member's */
Slot aliases_start_giver(const Aliases *aliases, Slot slot);  /* that member, or NO_INDEX */
uint32_t aliases_start_depth(const Aliases *aliases, Slot slot); /* huge where none has one */
Slot aliases_nominal(const Aliases *aliases, Slot slot); /* the member that has one, or NO_INDEX */
bool aliases_fixed(const Aliases *aliases, Slot slot);

/* The equation that a removed slot's removal used up. */
const Equation *aliases_reason(const Aliases *aliases, Slot slot);

/* The removed slots, in rising order. */
SlotList aliases_list(const Aliases *aliases);

#endif
