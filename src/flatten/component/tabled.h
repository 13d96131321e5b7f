/* tabled.h: top-level inputs that follow the columns of a table (ir/model.h). */
#ifndef MINIMO_FLATTEN_COMPONENT_TABLED_H
#define MINIMO_FLATTEN_COMPONENT_TABLED_H

#include "flatten/flattener.h"

/* Whether the request has a column for every element of an input. */
bool is_tabled(const Flattener *fl, VarId var);

/* The value of a variable: `declared`, in its shape, but for the elements that have a column. */
ExprId unless_tabled(Flattener *fl, VarId var, ExprId declared);

#endif
