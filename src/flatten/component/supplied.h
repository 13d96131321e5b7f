/* supplied.h: makes the model read the values that its runs will supply (see ir/supplied.h). The
 * FlattenRequest names them in `settable` and `tabled`. */
#ifndef MINIMO_FLATTEN_COMPONENT_SUPPLIED_H
#define MINIMO_FLATTEN_COMPONENT_SUPPLIED_H

#include "flatten/component/component.h"

/* Whether the request asks for this variable to be supplied in this way. For SUPPLIED_COLUMN, it
 * must name a column for every element. */
bool is_supplied(const Flattener *fl, SuppliedKind kind, VarId var);

/* Returns the value of a parameter or an input that a run may set. `declared` holds unless it does,
 * and is a scalar or has the variable's shape. */
ExprId supplied_value_or(Flattener *fl, VarId var, ExprId declared);

/* Returns the start value of a component. That is `declared`, which may be EXPR_NONE, unless the
 * request asks for the start value to be supplied. */
ExprId supplied_start_or(Flattener *fl, const Component *component, ExprId declared);

/* Returns the value of a variable. The elements of a top-level input that have a column follow it,
 * and all others are as in `declared`, which has the variable's shape. */
ExprId supplied_columns_or(Flattener *fl, VarId var, ExprId declared);

/* Rewrites the bindings of the supplied parameters, and records why the rest of what was asked for
 * cannot be supplied. It comes last, when it is known which parameters translation has evaluated.
 */
void finish_supplied(Flattener *fl);

#endif
