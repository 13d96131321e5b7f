/* flatten/: from the instance tree to a flat model: types, arrays, functions, equations, connects.
 * Expects:  a library in which the class can be found.
 * Promises: a Model that is well typed and points at neither the syntax tree nor the instance
 *           tree, only at sources; or NULL, after all the errors that could be found.
 * Not here: whether the equations determine the unknowns (dae/).
 *
 *   flatten.c     the driver: start here
 *   flattener.h   the state of one translation, and what it asks of components and functions
 *   job.h         work that is done on demand, and may turn out to need itself
 *   value.h       typed values: arrays and records over ir expressions
 *   shape.h       types, sizes, and arrays as rules for their items
 *   lower.h       expressions of the syntax tree to values
 *   lowering.h    its parts, file by file: references, operators, constructors, calls
 *   intrinsic.h   the tables of built-in functions and operators
 *   component.h   sizes, conditions, variables and parameters
 *   equation.h    equation sections
 *   statement.h   algorithm sections and statements
 *   function.h    functions, record constructors and external clauses
 *   connect.h     connects, expandable connectors and the connection graph
 *   annotation.h  the annotations that bear on meaning; presentation.h has figures and keys
 *   chart.h       statecharts, their actions, and dynamic components
 *   tabled.h      inputs that follow a table
 *   settable.h    values that each run may be given */
#ifndef MINIMO_FLATTEN_FLATTEN_H
#define MINIMO_FLATTEN_FLATTEN_H

#include "ir/model.h"
#include "library/library.h"

typedef struct {
    const Opened *opened;        /* NULL where `name` is a full name on the library path */
    const char *name;            /* dotted; NULL for the last model that was opened */
    AstArgumentList overrides;   /* as from --set */
    bool is_confined;            /* as an External's */
    const char *const *settable; /* names of values that runs will set; or NULL */
    const char *const *tabled;   /* names of columns that top-level inputs will follow; or NULL */
} FlattenRequest;

Model *flatten(Arena *arena, Library *library, const FlattenRequest *request, Diags *diags);

#endif
