/* workbench.h: what the suites of codegen/ share: statements by hand, and equal outcomes. */
#ifndef MINIMO_TESTS_WORKBENCH_H
#define MINIMO_TESTS_WORKBENCH_H

#include "shorthand.h"

#include "codegen/codegen.h"

#include <math.h>
#include <string.h>

#define VECTOR(name, size) VARIABLE(name, .rank = 1, .sizes = IDS(size))
#define MATRIX(name, rows, columns) VARIABLE(name, .rank = 2, .sizes = IDS(rows, columns))

static inline Statement if_then(ExprId condition, StatementList body)
{
    return (Statement){.kind = STATEMENT_IF, .branch = {.condition = condition, .body = body}};
}

static inline Statement while_true(ExprId condition, StatementList body)
{
    return (Statement){.kind = STATEMENT_WHILE, .branch = {.condition = condition, .body = body}};
}

static inline Statement for_each(ExprId iterator, ExprId first, ExprId step, ExprId last,
                                 StatementList body)
{
    return (Statement){.kind = STATEMENT_FOR, .loop = {iterator, first, step, last, body}};
}

static inline Statement for_up_to(ExprId iterator, ExprId last, StatementList body)
{
    return for_each(iterator, EXPR_ONE, EXPR_ONE, last, body);
}

static inline Statement insist(ExprId condition, ExprId message, ExprId is_error)
{
    return (Statement){.kind = STATEMENT_ASSERT,
                       .check = {.condition = condition, .message = message, .is_error = is_error}};
}

static inline FunctionId entry_of(Ir *ir, StatementList body)
{
    return define(ir, "entry", (ExprList){0}, (ExprList){0}, body);
}

/* A NaN's sign and payload depend on the order of operands, which a C compiler may change. */
static inline bool same_bits(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static inline bool same_fault(const Fault *a, const Fault *b)
{
    return a->kind == b->kind && a->expr == b->expr && a->function == b->function &&
           a->span.begin == b->span.begin && a->caller.begin == b->caller.begin &&
           same_bits(a->values[0], b->values[0]) && same_bits(a->values[1], b->values[1]) &&
           a->message == b->message;
}

#endif
