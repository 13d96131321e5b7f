/* access.h: variables, their slots and their companions, as every part of dae/ handles them. */
#ifndef MINIMO_DAE_ACCESS_H
#define MINIMO_DAE_ACCESS_H

#include "ir/model.h"

/* The same element of a companion, which is made if need be. */
Slot slot_companion(Ir *ir, Slot slot, Companion role);

/* The same element of the variable whose companion holds `slot`. */
Slot slot_origin(const Ir *ir, Slot slot);

/* For a message: "'a', 'b' and 12 more". */
const char *slots_excerpt(Arena *arena, const Ir *ir, SlotList slots);

/* For a message: " of 'a.b'", or nothing for an equation of the model itself. */
const char *of_owner(Arena *arena, const char *owner);

bool variable_is_companion(const Variable *variable, Companion role);

/* x for der(der(x)), and for x. */
VarId variable_underived(const Ir *ir, VarId var);
Slot slot_underived(const Ir *ir, Slot slot);

/* Whether it can change between events. */
bool variable_is_continuous(const Variable *variable);

/* Whether it has fixed = false, in any element: a parameter is then left to initialisation. */
bool variable_is_unfixed(Ir *ir, const Variable *variable);

/* The first slot of an access with literal subscripts, and how many it spans. */
Slot access_extent(const Ir *ir, ExprId access, uint32_t *count);

/* The slot of `x` or of `-x`; NO_INDEX for anything else. */
Slot signed_access_slot(const Ir *ir, ExprId id);

/* The slot of a scalar access, as an Integer expression in its subscripts. */
ExprId access_address(Ir *ir, ExprId access);

/* For der() in time: the companion of a continuous access, 1 for `time`, else zero. */
ExprId access_derivative(Ir *ir, ExprId access);

/* A variable in no result. It may have any shape; see `Variable` for the rest. */
VarId helper_variable(Ir *ir, const char *name, ScalarType type, Variability variability,
                      Domain shape, Span span);

#endif
