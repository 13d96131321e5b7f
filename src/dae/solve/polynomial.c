/* Recognises statements that compute only polynomials in time and the continuous variables. These
 * cannot fail between events, and have no kink, jump or pole that a sample could reveal. */
#include "dae/solve/solve.h"
#include "ir/search.h"

static bool is_continuous(const Ir *ir, Expr node)
{
    return node.kind == EXPR_VARIABLE && variable_is_continuous(ir_variable(ir, node.index));
}

/* The only locals are iterators, since assignments to others are ruled out below. */
static bool operands_vary(const Ir *ir, Expr node, uint32_t first)
{
    for (uint32_t i = first; i < node.count; i++)
        if (expr_any(ir->arena, ir, node.operands[i], HAS_VARIABLE, is_continuous))
            return true;
    return false;
}

static bool is_other_operation(const Ir *ir, Expr node)
{
    if (node.kind == EXPR_REDUCE)
        return node.index != REDUCE_SUM;
    if (node.kind != EXPR_BUILTIN)
        return node.kind == EXPR_CALL || node.kind == EXPR_SERVICE || node.kind == EXPR_SPECIAL;
    return node.index != BUILTIN_NEGATE && node.index != BUILTIN_MULTIPLY &&
           operands_vary(ir, node, node.index == BUILTIN_DIVIDE);
}

static bool only_assign_variables(const Ir *ir, StatementList statements)
{
    VEC_EACH (statement, statements) {
        bool does = statement->kind == STATEMENT_FOR
                        ? only_assign_variables(ir, statement->loop.body)
                        : statement->kind == STATEMENT_ASSIGN &&
                              expr_accessed(ir, statement->assign.target);
        if (!does)
            return false;
    }
    return true;
}

bool statements_are_polynomial(const Ir *ir, StatementList statements)
{
    return only_assign_variables(ir, statements) &&
           !statements_any(ir->arena, ir, statements, HAS_VARIABLE | HAS_CALL | HAS_EFFECT,
                           is_other_operation);
}
