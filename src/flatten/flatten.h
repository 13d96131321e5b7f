/* flatten/: from the instance tree to a flat model: types, arrays, functions, equations, connects.
 * Expects:  a library in which the class can be found.
 * Promises: a Model that is well typed and points at neither the syntax tree nor the instance
 *           tree, only at sources; or NULL, after all the errors that could be found.
 * Not here: whether the equations determine the unknowns (dae/).
 *
 *   flatten.c       the driver: start here
 *   flattener.h     the state of one translation
 *   job.h           work that is done on demand, and may turn out to need itself
 *   annotation.h    the annotations that bear on meaning
 *   presentation.h  those that do not: figures and keys
 *
 * The folders call each other, since a size may need a function whose body needs a constant.
 * Each has a header that maps its files.
 *
 *   value/          typed values over ir expressions; arrays as rules for their items
 *   expression/     expressions of the syntax tree to values, and values during translation
 *   intrinsic/      the tables of built-in functions and operators
 *   component/      sizes, conditions, variables and parameters
 *   equation/       equation sections
 *   statement/      algorithm sections and statements
 *   function/       functions, record constructors and external clauses
 *   connect/        connects, expandable connectors and the connection graph
 *   chart/          statecharts, their actions, and dynamic components */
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
