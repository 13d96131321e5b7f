/* access.h: variables, slots and equations, as every part of dae/ handles them. */
#ifndef MINIMO_DAE_ACCESS_H
#define MINIMO_DAE_ACCESS_H

#include "ir/model.h"
#include "ir/rewrite.h"

/* The same element of a companion, which is made if need be. */
Slot slot_companion(Ir *ir, Slot slot, Companion role);

/* The same element of the variable whose companion holds `slot`. */
Slot slot_origin(const Ir *ir, Slot slot);

/* For a message: "'a', 'b' and 12 more". */
const char *slots_excerpt(Arena *arena, const Ir *ir, SlotList slots);

bool variable_is_companion(const Variable *variable, Companion role);

/* x for der(der(x)), and for x. */
VarId variable_underived(const Ir *ir, VarId var);
Slot slot_underived(const Ir *ir, Slot slot);

/* Whether it can change between events. */
bool variable_is_continuous(const Variable *variable);

/* The first slot of an access with literal subscripts, and how many it spans. */
Slot access_extent(const Ir *ir, ExprId access, uint32_t *count);

/* The slot of a scalar access, as an Integer expression in its subscripts. */
ExprId access_address(Ir *ir, ExprId access);

/* For der() in time: the companion of a continuous access, 1 for `time`, else zero. */
ExprId access_derivative(Ir *ir, ExprId access);

/* A domain over every element of `var`, and the element of `array` at its iterators. A scalar
 * `array` stands for all elements. */
Domain domain_of_variable(Ir *ir, VarId var);
ExprId domain_element(Ir *ir, Domain domain, ExprId array);

/* `expr` at the point'th combination of the iterators, the last running fastest. */
ExprId domain_at(Ir *ir, Domain domain, uint32_t point, ExprId expr);

/* var = value, for every element. */
Equation equation_for_elements(Ir *ir, VarId var, ExprId value);

Equation equation_rewrite(Rewriter *rewriter, const Equation *equation);
void equations_rewrite(Rewriter *rewriter, EquationList *equations);
void equation_visit(Visitor *visitor, const Equation *equation);

/* Whether any of these traits is anywhere in it. */
bool equation_has(const Ir *ir, const Equation *equation, unsigned traits);

/* A variable in no result. It may have any shape; see `Variable` for the rest. */
VarId helper_variable(Ir *ir, const char *name, ScalarType type, Variability variability,
                      Domain shape, Span span);

void statements_append(Ir *ir, StatementList *list, StatementList more);

/* A for-statement over the range. */
Statement statement_over(Ir *ir, Range range, Statement body);

#endif
