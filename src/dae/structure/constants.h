/* constants.h: what keeps one value through any run, given the parameters. With C = 0, the variable
 * in `c = C*(1 + v^2)` does, and so does the output of a function that computes the same.
 * It is constant propagation, so it may miss one, but never finds one too many. */
#ifndef MINIMO_DAE_STRUCTURE_CONSTANTS_H
#define MINIMO_DAE_STRUCTURE_CONSTANTS_H

#include "dae/structure/valuer.h"

typedef struct Constants Constants;

/* For the planner's equations as they are now. */
Constants *constants_new(Planner *planner, Valuer *parameters);

/* A literal, or else `id`. */
ExprId constants_fold(Constants *constants, ExprId id);

/* The right side of the equation `id = ...` that folding follows, or EXPR_NONE. */
ExprId constants_definition(const Constants *constants, ExprId id);

#endif
