/* signature.h: a function as its callers see it. NULL follows a reported error. */
#ifndef MINIMO_FLATTEN_FUNCTION_SIGNATURE_H
#define MINIMO_FLATTEN_FUNCTION_SIGNATURE_H

#include "flatten/value/value.h"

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
