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

    /* For differentiate_statements, or NULL. Sees each effect, and each call without targets, since
     * these may assign variables. It may replace the statement, and append what must precede it. */
    bool (*of_procedure)(struct Differentiator *self, Statement *statement, StatementList *before);

    const char *obstacle; /* after a failure: "the external function 'f'" */
    bool lacks_rule;      /* the obstacle has a derivative, but minimo cannot form it */
    bool has_met_service; /* whose answer may move with time, unseen */
    Map done;             /* to give a local a derivative, put it here first */
} Differentiator;

/* EXPR_ZERO, whatever the rank, for a constant. EXPR_NONE where something that varies has no
 * derivative. */
ExprId differentiate(Differentiator *differentiator, ExprId id);

/* Replaces `statements` by ones that assign the derivative of each target too. That of a variable
 * is what `of_access` gives, which must be an access or EXPR_ZERO. False after an obstacle. */
bool differentiate_statements(Differentiator *differentiator, StatementList *statements);

/* The function that gives the derivative of `function`'s first output by one scalar Real input
 * (specification, 12.7.2); or 0, with the obstacle set. */
FunctionId differentiate_by_input(Ir *ir, FunctionId function, uint32_t input,
                                  const char **obstacle);

#endif
