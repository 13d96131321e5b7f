/* equations.h: equations, their domains and their statements, as every part of dae/ handles them.
 */
#ifndef MINIMO_DAE_EQUATIONS_H
#define MINIMO_DAE_EQUATIONS_H

#include "ir/model.h"
#include "ir/rewrite.h"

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

/* Two kinds of algorithm compute nothing: what a when does, as a reinit; and all else, as an
 * assert. */
bool equation_is_effect(const Ir *ir, const Equation *equation);
bool equation_is_check(const Ir *ir, const Equation *equation);

/* A for-statement over the range. */
Statement statement_over(Ir *ir, Range range, Statement body);

#endif
