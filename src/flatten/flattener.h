/* flattener.h: the state of one translation, and what expressions need to know of components and
 * functions. All of it is worked out on demand and once, since a size may depend on a parameter
 * declared later; what depends on itself is an error. NULL or false follows a reported error. */
#ifndef MINIMO_FLATTEN_FLATTENER_H
#define MINIMO_FLATTEN_FLATTENER_H

#include "codegen/codegen.h"
#include "flatten/value/value.h"

struct Flattener {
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
    const char *const *settable; /* as requested */
    const char *const *tabled;   /* likewise */
    uint32_t running_jobs;
    bool is_confined; /* as an External's */
};

/* It has no root yet. */
Flattener flattener_start(Arena *arena, Library *library, Diags *diags);

/* Components */

/* The locals of the function that is being translated. */
typedef struct Frame Frame;

/* The sizes of a component outside functions, all literals, with each `:` taken from its binding.
 */
bool component_dimensions(Flattener *fl, Instance *instance, const Dimension **dimensions,
                          uint32_t *rank);

/* Just one of them, from 0 and in range: for `size(A, 1)`, which may stand in A's other sizes. */
bool component_dimension(Flattener *fl, Instance *instance, uint32_t which, Dimension *dimension);

/* False in `present` for a conditional component whose condition does not hold. */
bool component_presence(Flattener *fl, Instance *instance, bool *present);

/* An element of an array of composites, by subscripts that are in range. */
Instance *component_element(Flattener *fl, Instance *array, const uint32_t *subscripts);

/* What naming the component gives: its variable, the value of a constant or of a parameter that has
 * been evaluated, or a record of these. `use` is where, for errors. */
const Value *component_value(Flattener *fl, Instance *instance, Span use);

/* The same for a component of the frame's function: its locals. NULL, and no error, for any other.
 */
const Value *frame_value(Flattener *fl, Frame *frame, Instance *component);

/* A parameter's binding, or its start value with a warning, as a literal or an array of them. It is
 * VAR_EVALUATED from then on. EXPR_NONE after an error, as for one with fixed = false. */
ExprId parameter_value(Flattener *fl, VarId parameter, Span use);

/* The numbers by which the ir knows a connector, and an overdetermined component in one. */
uint32_t connector_number(Flattener *fl, Instance *connector);
bool graph_node_number(Flattener *fl, Instance *component, Span use, uint32_t *number);

/* Functions */

typedef struct {
    Instance *component;
    const Value *value;    /* over the function's locals; sizes are expressions in its inputs */
    const Value *fallback; /* an input's default, over the other inputs; or NULL */
} Formal;

typedef struct {
    Instance *class;
    FunctionId function; /* takes the leaves of the inputs, and gives those of the outputs */
    VEC(Formal) inputs, outputs;
    bool wants_inlining;
    Builtin builtin; /* of an `external "builtin"` function, or BUILTIN_COUNT */
} Signature;

/* For a function, a record (its constructor) or an external object (likewise). The body is
 * translated too, unless that is under way. A function that takes functions is translated once for
 * each choice of them: `functions` has a KIND_FUNCTION value for each such input, and the leaves of
 * their bound inputs stand in its place among the inputs. */
const Signature *function_signature(Flattener *fl, Instance *class, ValueList functions, Span use);

#endif
