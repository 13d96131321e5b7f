/* access.h: operations on variables and slots that all passes of dae/ use.
 *
 * A slot is the place of one scalar in a run's array of values. An access is an expression that
 * names a variable or some of its elements, such as `x` or `x[i, 2]`. A companion is a variable
 * of the same shape that belongs to another one, its origin: der(x) and pre(x) are companions of
 * x. */
#ifndef MINIMO_DAE_ACCESS_H
#define MINIMO_DAE_ACCESS_H

#include "ir/model.h"

/* Returns the slot of the same element in a companion, which is added if it does not exist yet. */
Slot slot_companion(Ir *ir, Slot slot, Companion role);

/* Returns the slot of the same element in the origin of the companion that holds `slot`. */
Slot slot_origin(const Ir *ir, Slot slot);

/* Lists names for a message, as in "'a', 'b' and 12 more". */
const char *slot_names_for_message(Arena *arena, const Ir *ir, SlotList slots);

/* Returns " of 'a.b'" for a message, or "" for an equation of the top-level model. */
const char *owner_phrase(Arena *arena, const char *owner);

bool variable_is_companion(const Variable *variable, Companion role);

/* These strip all derivatives: they give x for der(der(x)), and for x itself. */
VarId variable_underived(const Ir *ir, VarId var);
Slot slot_underived(const Ir *ir, Slot slot);

/* Whether the variable can change between events. */
bool variable_is_continuous(const Variable *variable);

/* Whether any element has fixed = false. The initial system computes such a parameter. */
bool variable_is_unfixed(Ir *ir, const Variable *variable);

/* Returns the first slot of an access with literal subscripts, and sets `count` to the number of
 * slots that it covers. */
Slot access_extent(const Ir *ir, ExprId access, uint32_t *count);

/* Returns the slot of x for the expressions `x` and `-x`, and NO_INDEX for anything else. */
Slot signed_access_slot(const Ir *ir, ExprId id);

/* Returns an Integer expression that computes the slot of a scalar access from its subscripts. */
ExprId access_address(Ir *ir, ExprId access);

/* Returns the time derivative of an access: its der() companion if it is continuous, 1 for
 * `time`, and else zero. */
ExprId access_derivative(Ir *ir, ExprId access);

/* Adds a variable that minimo needs for itself, and that appears in no result. Only the counts
 * of `shape` are read. */
VarId helper_variable(Ir *ir, const char *name, ScalarType type, Variability variability,
                      Domain shape, Span span);

#endif
