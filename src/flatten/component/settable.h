/* settable.h: leaves open the values that the request says runs will set (ir/settable.h). */
#ifndef MINIMO_FLATTEN_COMPONENT_SETTABLE_H
#define MINIMO_FLATTEN_COMPONENT_SETTABLE_H

#include "flatten/component/component.h"

/* Whether the request names the variable's value, or its start value. */
bool is_asked_settable(const Flattener *fl, VarId var, bool is_start);

/* `declared` is a scalar or in the variable's shape. */
ExprId unless_set(Flattener *fl, VarId var, bool is_start, ExprId declared);

/* The start value of a variable, for which `declared` may be EXPR_NONE. */
ExprId start_unless_set(Flattener *fl, const Component *component, ExprId declared);

/* Opens the parameters, once it is known which of them translation has read, and records why the
 * rest of what was asked for cannot be set. */
void finish_settables(Flattener *fl);

#endif
