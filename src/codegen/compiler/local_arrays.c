/* Finds the local arrays that need no buffer. Functions for the properties of media have two kinds.
 *
 * One holds intermediate results, as o[1], o[2] and so on. It is split into scalars (scalar
 * replacement of aggregates) if the function first fills it with zeros, and then mentions only
 * elements with literal subscripts in range. Each element is then a local of its own, which starts
 * as zero like any other.
 *
 * The other holds coefficients. If literals are all that is ever assigned to it, once and outside
 * any branch, it is read where the routine keeps its constants. */
#include "codegen/compiler/compiler.h"

#include "ir/rewrite.h"

typedef struct {
    Visitor visitor;
    Map *sizes;
} MentionChecker;

/* Returns the size of the vector of zeros that the statement assigns to a local, or 0. */
static uint32_t zeros_assigned_by(const Ir *ir, const Statement *statement)
{
    if (statement->kind != STATEMENT_ASSIGN)
        return 0;
    Expr target = ir_expr(ir, statement->assign.target);
    Expr value = ir_expr(ir, statement->assign.value);
    if (target.kind != EXPR_LOCAL || target.rank != 1)
        return 0;
    double size = 0;
    if (value.kind == EXPR_TABULATE && expr_is(ir, value.operands[2], 0))
        return expr_is_literal(ir, value.operands[1], &size) && size < NO_INDEX ? (uint32_t)size
                                                                                : 0;
    for (uint32_t i = 0; i < value.count; i++)
        if (!expr_is(ir, value.operands[i], 0))
            return 0;
    return value.kind == EXPR_ARRAY ? value.count : 0;
}

static bool is_element_within(const Ir *ir, const Map *sizes, ExprId id)
{
    Expr expr = ir_expr(ir, id);
    uint32_t size = expr.kind == EXPR_ELEMENT ? map_get(sizes, expr.operands[0]) : NO_INDEX;
    double subscript = 0;
    return size != NO_INDEX && expr_is_literal(ir, expr.operands[1], &subscript) &&
           ir_expr(ir, expr.operands[1]).type == TYPE_INTEGER && subscript >= 1 &&
           subscript <= size;
}

/* Any other mention gives the array the size 0, so that no element is within it. */
static bool check_mention(Visitor *visitor, ExprId id)
{
    Map *sizes = ((MentionChecker *)visitor)->sizes;
    Expr expr = ir_expr(visitor->ir, id);
    if (expr.kind == EXPR_LOCAL && expr.rank == 1)
        map_put(visitor->scratch, sizes, id, 0);
    return !is_element_within(visitor->ir, sizes, id);
}

static void find_split_arrays(Compiler *c, const Function *function)
{
    bool has_candidate = false;
    VEC_EACH (statement, function->body)
        has_candidate |= zeros_assigned_by(c->ir, statement) > 0;
    if (!has_candidate)
        return;
    MentionChecker checker = {{c->ir, c->scratch, HAS_LOCAL, check_mention, {0}}, &c->split_sizes};
    VEC_EACH (input, function->inputs)
        visit(&checker.visitor, *input);
    VEC_EACH (output, function->outputs)
        visit(&checker.visitor, *output);
    VEC_EACH (statement, function->body) {
        uint32_t size = zeros_assigned_by(c->ir, statement);
        if (size > 0 && map_get(&c->split_sizes, statement->assign.target) == NO_INDEX)
            map_put(c->scratch, &c->split_sizes, statement->assign.target, size);
        else
            visit_statements(&checker.visitor, (StatementList){statement, 1, 1});
    }
}

static bool assigns_literals(const Ir *ir, const Statement *statement)
{
    if (statement->kind != STATEMENT_ASSIGN)
        return false;
    Expr value = ir_expr(ir, statement->assign.value);
    return ir_expr(ir, statement->assign.target).kind == EXPR_LOCAL && value.kind == EXPR_ARRAY &&
           value.traits == 0;
}

static void find_constant_arrays(Compiler *c, const Function *function)
{
    StatementList others = {0};
    ExprList candidates = {0};
    VEC_EACH (statement, function->body)
        if (assigns_literals(c->ir, statement))
            VEC_PUSH(c->scratch, candidates, statement->assign.target);
    if (candidates.count == 0)
        return;
    VEC_EACH (statement, function->body)
        if (!assigns_literals(c->ir, statement))
            VEC_PUSH(c->scratch, others, *statement);
    WriteSet writes = writes_of(c, others);
    VEC_EACH (output, function->outputs)
        writes_add(c, &writes, *output);
    VEC_EACH (local, candidates) {
        local_storage(c, *local)->is_constant = !writes_has(&writes, *local);
        writes_add(c, &writes, *local);
    }
}

void local_arrays_classify(Compiler *c, const Function *function)
{
    find_split_arrays(c, function);
    find_constant_arrays(c, function);
}

bool is_split_array(const Compiler *c, ExprId id)
{
    uint32_t size = map_get(&c->split_sizes, id);
    return size != NO_INDEX && size > 0;
}

bool is_scalar_local(const Compiler *c, ExprId id)
{
    return ir_expr(c->ir, id).kind == EXPR_LOCAL || is_element_within(c->ir, &c->split_sizes, id);
}
