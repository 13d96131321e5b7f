/* alias_elimination.h: removes the equations a = b, a = -b and a = constant, and answers
 * questions about the variables that they tied together. Those variables form an alias set, of
 * which only one, the representative, stays in the equations. */
#ifndef MINIMO_DAE_STRUCTURE_ALIAS_ELIMINATION_H
#define MINIMO_DAE_STRUCTURE_ALIAS_ELIMINATION_H

#include "dae/access.h"
#include "dae/equations.h"
#include "dae/pass.h"

typedef struct Aliases Aliases;

/* How strongly a variable should be a state, from least to most. Five of these are the values of
 * StateSelect. */
typedef enum {
    PRIORITY_NEVER,
    PRIORITY_DERIVATIVE, /* it is a der(x) itself */
    PRIORITY_AVOID,
    PRIORITY_ALGEBRAIC, /* it has StateSelect.default, and stands under no der() */
    PRIORITY_DEFAULT,
    PRIORITY_PREFER,
    PRIORITY_ALWAYS
} StatePriority;

/* Returns an Aliases in which no variable is eliminated yet. `is_present` is by PartId.
 * `is_under_der` is that of a SimplifiedModel. If it is not NULL, the slots that it marks get a
 * higher priority as states than all others. */
Aliases *aliases_new(const PassContext *context, const bool *is_present, const bool *is_under_der);

/* Removes the alias equations from `equations`, and puts the representatives into both lists. */
void aliases_eliminate(Aliases *aliases, EquationList *equations, EquationList *initial_equations);

bool aliases_is_eliminated(const Aliases *aliases, Slot slot);

/* Returns the slot that stays for this one, which may be the slot itself, or NO_INDEX if it is
 * constant. */
Slot aliases_representative(const Aliases *aliases, Slot slot);

/* Returns `id` in terms of the representatives. */
ExprId aliases_substitute(Aliases *aliases, ExprId id);

/* The following give the attributes of a whole alias set, by its representative. A slot that is
 * in no set has its own attributes. */

StatePriority aliases_state_priority(const Aliases *aliases, Slot slot);
bool aliases_is_fixed(const Aliases *aliases, Slot slot);

/* Returns the start value, or EXPR_NONE if no member has one. */
ExprId aliases_start(const Aliases *aliases, Slot slot);

/* Returns the start value only if it comes from another member, and else EXPR_NONE. */
ExprId aliases_inherited_start(const Aliases *aliases, Slot slot);

/* Returns the member whose start value the set has, or NO_INDEX. */
Slot aliases_start_source(const Aliases *aliases, Slot slot);

/* Returns how deep in the component hierarchy the start value was given. That is 0 for the
 * top-level model, and UINT32_MAX if there is no start value. */
uint32_t aliases_start_depth(const Aliases *aliases, Slot slot);

/* Returns the slot in which the plan's `bind` leaves the nominal value, or NO_INDEX if no member
 * has one. The slot is added to the store if needed. */
Slot aliases_nominal_slot(const Aliases *aliases, Slot slot);

/* Returns the equation by which an eliminated slot was eliminated. */
const Equation *aliases_equation(const Aliases *aliases, Slot slot);

/* Returns the eliminated slots, in rising order. */
SlotList aliases_eliminated_slots(const Aliases *aliases);

#endif
