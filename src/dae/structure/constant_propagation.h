/* constant_propagation.h: finds the expressions that keep one value through any run, given the
 * values of the parameters. */
#ifndef MINIMO_DAE_STRUCTURE_CONSTANT_PROPAGATION_H
#define MINIMO_DAE_STRUCTURE_CONSTANT_PROPAGATION_H

#include "dae/structure/static_evaluator.h"

typedef struct ConstantPropagator ConstantPropagator;

/* `parameters` gives the values of the parameters, and `equations` define the variables. */
ConstantPropagator *constant_propagator_new(const PassContext *context, EquationList equations,
                                            StaticEvaluator *parameters);

/* Returns a literal if the expression is constant, and else `id`. */
ExprId propagate_constants(ConstantPropagator *propagator, ExprId id);

/* Returns the right side of the equation `id = ...` that the propagation uses, or EXPR_NONE. */
ExprId propagated_definition(const ConstantPropagator *propagator, ExprId id);

#endif
