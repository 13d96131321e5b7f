/* flatten/: from the instance tree to a flat model: types, arrays, functions, equations, connects.
 * Expects:  a library in which the class can be found.
 * Promises: a Model that is well typed and points at neither the syntax tree nor the instance
 *           tree, only at sources; or NULL, after all the errors that could be found.
 * Not here: whether the equations determine the unknowns (dae/).
 *
 *   flattener.h  the state of one translation, and what it asks of components and functions
 *   value.h      typed values: arrays and records over ir expressions
 *   lower.h      expressions of the syntax tree to values */
#ifndef MINIMO_FLATTEN_FLATTEN_H
#define MINIMO_FLATTEN_FLATTEN_H

#include "ir/model.h"
#include "library/library.h"

typedef struct {
    const Opened *opened;      /* NULL where `name` is a full name on the library path */
    const char *name;          /* dotted; NULL for the last model that was opened */
    AstArgumentList overrides; /* as from --set */
} FlattenRequest;

Model *flatten(Arena *arena, Library *library, const FlattenRequest *request, Diags *diags);

#endif
