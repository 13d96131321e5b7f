/* differentiate.h: forward differentiation, in time or along a direction.
 * A call becomes a call of the function's derivative, which comes from its annotation where that
 * holds and else from its body, and is made once per store. */
#ifndef MINIMO_IR_DIFFERENTIATE_H
#define MINIMO_IR_DIFFERENTIATE_H

#include "ir/ir.h"

/* Embed it as the first member of a struct that holds what `of_access` needs. */
typedef struct Differentiator {
    Ir *ir;
    Arena *scratch;
    bool in_time; /* annotations that leave inputs out hold for this alone */

    /* The derivative of a Real access of any rank, `time` included; EXPR_ZERO, whatever the rank,
     * where it is constant. Free locals, PRE and EVENT are constant. */
    ExprId (*of_access)(struct Differentiator *self, ExprId access);

    const char *obstacle; /* after a failure: "the external function 'f'" */
    Map done;             /* to give a local a derivative, put it here first */
} Differentiator;

/* EXPR_ZERO, whatever the rank, for a constant. EXPR_NONE where something that varies has no
 * derivative. */
ExprId differentiate(Differentiator *differentiator, ExprId id);

/* The function that gives the derivative of `function`'s first output by one scalar Real input
 * (specification, 12.7.2); or 0, with the obstacle set. */
FunctionId differentiate_by_input(Ir *ir, FunctionId function, uint32_t input,
                                  const char **obstacle);

#endif
