/* flattener.h: the state of one translation. Facts about components and functions are computed on
 * demand and then kept, because an array size may depend on a parameter that is declared later. */
#ifndef MINIMO_FLATTEN_FLATTENER_H
#define MINIMO_FLATTEN_FLATTENER_H

#include "codegen/codegen.h"
#include "instance/instance.h"
#include "ir/model.h"

typedef struct Flattener {
    Arena *scratch; /* is freed at the end; what the model keeps is in ir->arena */
    Diags *diags;
    const Parser *parser;
    Library *library;
    InstanceTree *tree;
    Instance *root;
    Ir *ir;
    Model *model;
    Evaluator *evaluator;
    struct Components *components;
    struct Functions *functions;
    struct Connectors *connectors;
    struct Bindings *bindings;
    struct ChartTables *chart_tables;
    VEC(struct AwaitedEquality) awaited_equalities;
    Map machine_states; /* by the id of a block: its number in the model's state machines */
    const char *const *settable; /* as in the FlattenRequest */
    const char *const *tabled;   /* as in the FlattenRequest */
    bool is_exported;            /* as in the FlattenRequest */
    Map supplied;                /* by kind and VarId: the entry in the model's list */
    Map annotation_flags;        /* by the address of an annotation, plus the flag */

    uintptr_t first_job_frame; /* the stack address of the outermost running job */
    bool is_confined;          /* as in the FlattenRequest */
    uint32_t running_jobs;
    uint32_t structural_jobs; /* the running ones that find a size or a component's condition */
    uint32_t cycles;          /* how often a job was asked for while it was running */
} Flattener;

/* Creates the state for one translation. The caller sets `root`. */
Flattener flattener_start(Arena *arena, Library *library, Diags *diags);

#endif
