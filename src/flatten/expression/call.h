/* call.h: one call under way, between its inputs (call.c) and its outputs (output.c). */
#ifndef MINIMO_FLATTEN_EXPRESSION_CALL_H
#define MINIMO_FLATTEN_EXPRESSION_CALL_H

#include "flatten/expression/lowering.h"

typedef struct {
    const Context *context;
    Flattener *fl;
    const Signature *signature;
    Span span;
    Argument *arguments;     /* one for each input */
    ExprList locals, values; /* the leaves of the inputs that are filled, and of their arguments */
    Variability variability;
    bool is_vectorised;
} Call;

/* A size in the function's inputs, for these arguments; EXPR_NONE stays as it is. */
ExprId size_in_call(const Call *call, ExprId size);

/* Once every input is filled. */
bool make_outputs(const Call *call, LoweredCall *lowered);

#endif
