/* At the start, a when-statement that is not active leaves `x := pre(x)` as all that an algorithm
 * says about x. Such assignments are moved out of the algorithm and made equations. Those can be
 * solved either way, so an initial equation for x determines pre(x). */
#include "dae/initial/pre_assignments.h"

#include "dae/equations.h"

static void count_target(const Ir *ir, Arena *arena, Map *counts, ExprId target)
{
    VarId var = target ? expr_accessed(ir, target) : VAR_NONE;
    uint32_t count = map_get(counts, var);
    map_put(arena, counts, var, count == NO_INDEX ? 1 : count + 1);
}

/* Whether `value` is the access `pre`, or an array constructor that lists its elements. */
static bool is_same_access(Ir *ir, ExprId value, ExprId pre)
{
    Expr node = ir_expr(ir, value);
    for (uint32_t i = 0; node.kind == EXPR_ARRAY && i < node.count; i++)
        if (!is_same_access(ir, node.operands[i], expr_element(ir, pre, expr_integer(ir, i + 1))))
            return false;
    return node.kind == EXPR_ARRAY || value == pre;
}

static bool assigns_own_pre(Ir *ir, const Statement *statement)
{
    if (statement->kind != STATEMENT_ASSIGN)
        return false;
    VarId target = expr_accessed(ir, statement->assign.target);
    VarId pre = target ? ir_variable(ir, target)->companions[COMPANION_PRE] : VAR_NONE;
    return pre && is_same_access(ir, statement->assign.value,
                                 expr_redirect(ir, statement->assign.target, pre));
}

/* Counts, by VarId, the statements that assign each variable. */
static void count_assignments(const Ir *ir, Arena *arena, Map *counts, StatementList statements)
{
    VEC_EACH (statement, statements) {
        if (statement->kind == STATEMENT_ASSIGN) {
            count_target(ir, arena, counts, statement->assign.target);
        } else if (statement->kind == STATEMENT_CALL) {
            VEC_EACH (target, statement->call.targets)
                count_target(ir, arena, counts, *target);
        } else if (statement->kind == STATEMENT_FOR) {
            count_assignments(ir, arena, counts, statement->loop.body);
        } else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WHILE) {
            count_assignments(ir, arena, counts, statement->branch.body);
            count_assignments(ir, arena, counts, statement->branch.otherwise);
        }
    }
}

static Equation as_equation(Ir *ir, const Equation *algorithm, const Statement *statement)
{
    ExprId target = statement->assign.target;
    Domain domain = domain_of_variable(ir, expr_accessed(ir, target));
    uint32_t fixed = domain.count - ir_expr(ir, target).rank;
    domain = (Domain){fixed < domain.count ? domain.items + fixed : NULL, domain.count - fixed, 0};
    return (Equation){.type = ir_expr(ir, target).type,
                      .span = algorithm->span,
                      .owner = algorithm->owner,
                      .part = algorithm->part,
                      .domain = domain,
                      .left = domain_element(ir, domain, target),
                      .right = domain_element(ir, domain, statement->assign.value)};
}

void extract_pre_assignments(const PassContext *context, Equation *algorithm,
                             EquationList *pre_equations)
{
    Ir *ir = context->ir;
    Map counts = {0};
    count_assignments(ir, context->scratch, &counts, algorithm->body);
    StatementList body = {0};
    VEC_EACH (statement, algorithm->body) {
        VarId var =
            assigns_own_pre(ir, statement) ? expr_accessed(ir, statement->assign.target) : VAR_NONE;
        if (var && map_get(&counts, var) == 1) {
            map_put(context->scratch, &counts, var, 0);
            VEC_PUSH(context->scratch, *pre_equations, as_equation(ir, algorithm, statement));
        } else {
            VEC_PUSH(ir->arena, body, *statement);
        }
    }
    ExprList outputs = {0};
    VEC_EACH (output, algorithm->outputs)
        if (map_get(&counts, expr_accessed(ir, *output)) != 0)
            VEC_PUSH(context->scratch, outputs, *output);
    algorithm->body = body;
    algorithm->outputs = outputs;
}
