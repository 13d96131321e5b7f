/* equations.h: operations on equations and their domains that all passes of dae/ use.
 *
 * A for-equation or an array equation is stored once, with a domain: a list of iterators and
 * their ranges. A point of the domain is one combination of the iterators' values, and stands
 * for one scalar equation. Points are numbered from 0, with the last iterator running fastest. */
#ifndef MINIMO_DAE_EQUATIONS_H
#define MINIMO_DAE_EQUATIONS_H

#include "ir/model.h"
#include "ir/rewrite.h"

/* Returns a domain with one point for each element of `var`. */
Domain domain_of_variable(Ir *ir, VarId var);

/* Returns `array` subscripted by the domain's iterators. A scalar is returned as it is, since it
 * stands for all elements. */
ExprId domain_element(Ir *ir, Domain domain, ExprId array);

/* Returns `expr` with the iterators replaced by their values at that point. */
ExprId domain_at(Ir *ir, Domain domain, uint32_t point, ExprId expr);

/* Returns one of the scalar equations of an array equation or a for-equation. */
Equation equation_row(Ir *ir, const Equation *equation, uint32_t point);

/* Returns the equation var = value, over all elements of `var`. */
Equation equation_for_elements(Ir *ir, VarId var, ExprId value);

Equation equation_rewrite(Rewriter *rewriter, const Equation *equation);
void equations_rewrite(Rewriter *rewriter, EquationList *equations);
void equation_visit(Visitor *visitor, const Equation *equation);

/* Whether any expression in the equation has one of these traits. */
bool equation_has(const Ir *ir, const Equation *equation, unsigned traits);

/* An algorithm without outputs is of one of two kinds. An effect is what a when-clause does,
 * such as a reinit, and it runs at events. Anything else, such as an assert, is a check. */
bool equation_is_effect(const Ir *ir, const Equation *equation);
bool equation_is_check(const Ir *ir, const Equation *equation);

/* Returns a for-statement that runs `body` over the range. */
Statement statement_over(Ir *ir, IterationRange range, Statement body);

#endif
