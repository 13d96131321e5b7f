/* signature.h: a function as its callers see it. */
#ifndef MINIMO_FLATTEN_FUNCTION_SIGNATURE_H
#define MINIMO_FLATTEN_FUNCTION_SIGNATURE_H

#include "flatten/value/value.h"

/* A formal parameter is an input or an output. */
typedef struct {
    Instance *component;
    const Value *value; /* reads the function's locals; its sizes are expressions in the inputs */
    const Value *default_value; /* an input's default, in terms of the other inputs; or NULL */
    bool is_default_of_fields;  /* that default is a lenience, made of those of a record's fields */
} FormalParameter;

typedef struct {
    Instance *class;
    FunctionId function; /* takes the leaves of the inputs, and gives those of the outputs */
    VEC(FormalParameter) inputs, outputs;
    bool wants_inlining;
    Builtin builtin;    /* the operation of an `external "builtin"` function, or BUILTIN_COUNT */
    External *external; /* or NULL */
} Signature;

/* Returns the signature of a function, or of the constructor of a record or an external object. It
 * returns NULL after an error. The body is translated too, unless this is a recursive call from it.
 *
 * A function that takes functions is specialised for each choice of them. `functions` has a
 * KIND_FUNCTION value for each such input, and the leaves of that value's bound inputs replace the
 * input in the ir function. */
const Signature *function_signature(Flattener *fl, Instance *class, ValueList functions, Span use);

#endif
