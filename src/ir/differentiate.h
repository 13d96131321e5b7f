/* differentiate.h: symbolic forward-mode differentiation, with respect to time or along a
 * direction.
 *
 * The derivative of a call is a call of the function's derivative. That comes from a `derivative`
 * annotation if one is valid, and else from the function's body. It is made once for each store. */
#ifndef MINIMO_IR_DIFFERENTIATE_H
#define MINIMO_IR_DIFFERENTIATE_H

#include "ir/ir.h"

/* The state of one differentiation. Embed it as the first member of a struct that holds what
 * `of_access` needs. */
typedef struct Differentiator {
    Ir *ir;
    Arena *scratch;
    bool in_time; /* it is d/dt, so annotations that leave inputs out are valid */

    /* Returns the derivative of a Real access of any rank, which may be `time`. For a constant it
     * returns EXPR_ZERO, whatever the rank. Free locals, PRE and EVENT count as constant. */
    ExprId (*of_access)(struct Differentiator *self, ExprId access);

    /* If this is not NULL, it gives the time derivative of a service, or EXPR_NONE if it has no
     * rule for that one. */
    ExprId (*of_service)(struct Differentiator *self, Expr service);

    /* If this is not NULL, differentiate_statements calls it for each effect and each call without
     * targets, since these may assign variables. It may replace the statement, and may append
     * statements that must come before it. */
    bool (*of_procedure)(struct Differentiator *self, Statement *statement, StatementList *before);

    const char *obstacle; /* what could not be differentiated: "the external function 'f'" */
    bool lacks_rule;      /* that derivative exists, but minimo cannot form it */
    bool has_met_service; /* a service was met, whose result may depend on time by itself */
    Map done;             /* the derivatives so far; enter a local's here to seed it */
} Differentiator;

/* Returns the derivative. That of a constant is EXPR_ZERO, whatever the rank. If something that
 * varies cannot be differentiated, it sets `obstacle` and returns EXPR_NONE. */
ExprId differentiate(Differentiator *differentiator, ExprId id);

/* Replaces `statements` by ones that also assign the derivative of each target. The derivative of a
 * variable is stored in what `of_access` returns, which must be an access or EXPR_ZERO. Returns
 * false if it has set `obstacle`. */
bool differentiate_statements(Differentiator *differentiator, StatementList *statements);

/* Returns a function for the partial derivative of `function`'s first output with respect to one
 * scalar Real input (specification, 12.7.2). On failure it sets `obstacle` and returns 0. */
FunctionId differentiate_by_input(Ir *ir, FunctionId function, uint32_t input,
                                  const char **obstacle);

#endif
