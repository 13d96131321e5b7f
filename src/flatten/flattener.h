/* flattener.h: the state of one translation. What is known of components and functions is worked
 * out on demand and once, since a size may depend on a parameter that is declared later. */
#ifndef MINIMO_FLATTEN_FLATTENER_H
#define MINIMO_FLATTEN_FLATTENER_H

#include "codegen/codegen.h"
#include "instance/instance.h"
#include "ir/model.h"

typedef struct Flattener {
    Arena *scratch; /* freed when the model is complete; what the model keeps is in ir->arena */
    Diags *diags;
    const Parser *parser;
    Library *library;
    Tree *tree;
    Instance *root;
    Ir *ir;
    Model *model;
    Evaluator *evaluator;
    struct Components *components;
    struct Functions *functions;
    struct Connectors *connectors;
    struct Bindings *bindings;
    struct Charting *charting;
    const char *const *settable; /* as in the FlattenRequest */
    const char *const *tabled;   /* likewise */

    uintptr_t first_job_frame; /* where the outermost of them is on the stack */
    bool is_confined;          /* likewise */
    uint32_t running_jobs;
} Flattener;

/* It has no root yet. */
Flattener flattener_start(Arena *arena, Library *library, Diags *diags);

#endif
