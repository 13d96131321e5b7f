/* A variable that may be read before it has a value gets a Boolean flag, which each of its
 * assignments sets. The flag of an array is an array too. A read is preceded by an assertion of the
 * flags that it needs, under the condition that the expression really evaluates it. */
#include "flatten/function/flags.h"

#include "ir/rewrite.h"

static bool is_output(const FrameMember *member)
{
    return member->parent ? is_output(member->parent)
                          : member->contents->prefixes & AST_PREFIX_OUTPUT;
}

ArrayShape shape_of(const AssignmentCheck *check, uint32_t local)
{
    const FrameMember *member = check->locals.items[local].member;
    ExprId *sizes = ARENA_ARRAY(check->scratch, ExprId, member->rank);
    for (uint32_t i = 0; i < member->rank; i++)
        sizes[i] = member->dimensions[i].size;
    return (ArrayShape){check->scratch, check->fl->ir, member->rank, sizes, &check->known_values};
}

ExprList targets_of(Statement *statement)
{
    if (statement->kind == STATEMENT_ASSIGN)
        return (ExprList){&statement->assign.target, 1, 1};
    return statement->kind == STATEMENT_CALL ? statement->call.targets : (ExprList){0};
}

uint32_t tracked_target(const AssignmentCheck *check, ExprId target)
{
    return target ? map_get(&check->by_local, expr_root(check->fl->ir, target)) : NO_INDEX;
}

/* When an expression reads what has no value */

typedef struct {
    Ir *ir;
    Arena *scratch;
    AssignmentCheck *check;
    uint32_t local;
    AssignedElements assigned;
    Map done;
} ReadSearch;

/* The flags have the name of the variable, since a wrong subscript fails on them first. */
static ExprId flag_of(const AssignmentCheck *check, TrackedLocal *local)
{
    Ir *ir = check->fl->ir;
    uint32_t rank = check->is_in_library ? 0 : local->member->rank;
    if (!local->flag)
        local->flag = ir_new_local(
            ir, rank ? ir_local(ir, local->member->local)->name : "isAssigned", TYPE_BOOLEAN, rank);
    return local->flag;
}

static ExprId any_is_false(Ir *ir, ExprId flags)
{
    if (ir_expr(ir, flags).rank == 0)
        return expr_unary(ir, BUILTIN_NOT, flags);
    ExprId i = ir_new_local(ir, "i", TYPE_INTEGER, 0);
    return expr_reduce(ir, REDUCE_MAX, i, expr_size(ir, flags, 0),
                       any_is_false(ir, expr_element(ir, flags, i)));
}

static ExprId lacks_value(AssignmentCheck *check, uint32_t index, AssignedElements assigned,
                          ExprId access)
{
    Ir *ir = check->fl->ir;
    TrackedLocal *local = &check->locals.items[index];
    if (assigned_has(shape_of(check, index), assigned, access))
        return EXPR_FALSE;
    if (!check->is_in_library)
        return any_is_false(ir, expr_reroot(ir, access, flag_of(check, local)));
    ExprId lacks = any_is_false(ir, flag_of(check, local));
    for (uint32_t i = 0; i < local->member->rank; i++)
        lacks = expr_binary(
            ir, BUILTIN_AND, lacks,
            expr_binary(ir, BUILTIN_GREATER, expr_size(ir, local->member->local, i), EXPR_ZERO));
    return lacks;
}

static ExprId read_condition(ReadSearch *search, ExprId id);

static ExprId access_read_condition(ReadSearch *search, ExprId access)
{
    ExprId condition = lacks_value(search->check, search->local, search->assigned, access);
    for (Expr node; (node = ir_expr(search->ir, access)).kind == EXPR_ELEMENT;
         access = node.operands[0])
        condition = expr_binary(search->ir, BUILTIN_OR, read_condition(search, node.operands[1]),
                                condition);
    return condition;
}

/* The branches of `if`, the second operand of `and` and `or`, and the items of a loop are not
 * always evaluated. A size is no read. */
static ExprId operands_read_condition(ReadSearch *search, ExprId id, Expr node)
{
    Ir *ir = search->ir;
    if (node.kind == EXPR_SIZE)
        return EXPR_FALSE;
    ExprId *reads = ARENA_ARRAY(search->scratch, ExprId, node.count);
    for (uint32_t i = 0; i < node.count; i++)
        reads[i] = read_condition(search, node.operands[i]);
    if (node.kind == EXPR_IF)
        reads[1] = reads[2] = expr_if(ir, node.operands[0], reads[1], reads[2]);
    else if (expr_is_builtin(ir, id, BUILTIN_AND))
        reads[1] = expr_if(ir, node.operands[0], reads[1], EXPR_FALSE);
    else if (expr_is_builtin(ir, id, BUILTIN_OR))
        reads[1] = expr_if(ir, node.operands[0], EXPR_FALSE, reads[1]);
    else if ((node.kind == EXPR_TABULATE || node.kind == EXPR_REDUCE) && reads[2] != EXPR_FALSE)
        reads[2] = expr_reduce(ir, REDUCE_MAX, node.operands[0], node.operands[1], reads[2]);
    return expr_join(ir, BUILTIN_OR, reads, node.count);
}

/* Returns the condition under which evaluating the expression reads a part of the local that has no
 * value. */
static ExprId read_condition(ReadSearch *search, ExprId id)
{
    Expr node = ir_expr(search->ir, id);
    bool is_access = tracked_target(search->check, id) == search->local;
    if (!is_access && (node.count == 0 || !(node.traits & HAS_LOCAL)))
        return EXPR_FALSE;
    if (map_get(&search->done, id) == NO_INDEX)
        map_put(search->scratch, &search->done, id,
                is_access ? access_read_condition(search, id)
                          : operands_read_condition(search, id, node));
    return map_get(&search->done, id);
}

/* Checks */

static const char *describe(const AssignmentCheck *check, const FrameMember *member)
{
    return text_format(check->scratch, "%s'%s'",
                       member->rank > 0 && !check->is_in_library ? "an element of " : "",
                       ir_local(check->fl->ir, member->local)->name);
}

static void fail_if(AssignmentCheck *check, ExprId condition, Span span, const char *message,
                    StatementList *checked)
{
    Ir *ir = check->fl->ir;
    check->has_flags = true;
    Statement statement =
        statement_assert(span, expr_unary(ir, BUILTIN_NOT, condition), expr_string(ir, message));
    statement.check.is_error = check->is_in_library ? EXPR_FALSE : EXPR_TRUE;
    VEC_PUSH(ir->arena, *checked, statement);
}

typedef struct {
    Visitor visitor;
    const AssignmentCheck *check;
    IndexList found;
} LocalSearch;

static bool find_local(Visitor *visitor, ExprId id)
{
    LocalSearch *search = (LocalSearch *)visitor;
    if (map_get(&search->check->by_local, id) != NO_INDEX)
        VEC_PUSH(visitor->scratch, search->found, map_get(&search->check->by_local, id));
    return true;
}

/* A check must not repeat an impure call, so a read that depends on one goes unchecked. */
void check_reads(AssignmentCheck *check, ExprId id, Span span, const AssignedElements *assigned,
                 StatementList *checked)
{
    Ir *ir = check->fl->ir;
    LocalSearch search = {{ir, check->scratch, HAS_LOCAL, find_local, {0}}, check, {0}};
    visit(&search.visitor, id);
    VEC_EACH (i, search.found) {
        if (assigned[*i].is_whole)
            continue;
        ExprId is_read =
            read_condition(&(ReadSearch){ir, check->scratch, check, *i, assigned[*i], {0}}, id);
        if (is_read != EXPR_FALSE && !(ir_expr(ir, is_read).traits & HAS_EFFECT))
            fail_if(check, is_read, span,
                    text_format(check->scratch, "%s is read before it has been given a value",
                                describe(check, check->locals.items[*i].member)),
                    checked);
    }
}

void check_outputs(AssignmentCheck *check, const AssignedElements *assigned, StatementList *checked)
{
    for (uint32_t i = 0; i < check->locals.count; i++) {
        const FrameMember *member = check->locals.items[i].member;
        if (assigned[i].is_whole || !is_output(member))
            continue;
        bool is_element = member->rank > 0 && !check->is_in_library;
        fail_if(check, lacks_value(check, i, assigned[i], member->local), member->instance->span,
                text_format(check->scratch,
                            "the function returns without having given %sits output '%s' a value",
                            is_element ? "each element of " : "",
                            ir_local(check->fl->ir, member->local)->name),
                checked);
    }
}

/* Flags */

/* A subscript with an impure call cannot be evaluated again, so all elements then count as set. */
static Statement flag_assignment(Ir *ir, const TrackedLocal *local, ExprId target, ExprId value,
                                 Span span)
{
    if (ir_expr(ir, local->flag).rank == 0)
        return statement_assign(span, local->flag, value);
    target = ir_expr(ir, target).traits & HAS_EFFECT ? local->member->local : target;
    return statement_assign(span, expr_reroot(ir, target, local->flag),
                            expr_fill_like(ir, target, value));
}

/* A flag is set before the assignment, which may change its own subscripts. */
static StatementList set_flags(const AssignmentCheck *check, StatementList statements)
{
    Ir *ir = check->fl->ir;
    StatementList result = {0};
    VEC_EACH (statement, statements) {
        if (statement->kind == STATEMENT_FOR) {
            statement->loop.body = set_flags(check, statement->loop.body);
        } else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WHILE) {
            statement->branch.body = set_flags(check, statement->branch.body);
            statement->branch.otherwise = set_flags(check, statement->branch.otherwise);
        }
        ExprList targets = targets_of(statement);
        VEC_EACH (target, targets) {
            uint32_t i = tracked_target(check, *target);
            if (i != NO_INDEX && check->locals.items[i].flag)
                VEC_PUSH(ir->arena, result,
                         flag_assignment(ir, &check->locals.items[i], *target, EXPR_TRUE,
                                         statement->span));
        }
        VEC_PUSH(ir->arena, result, *statement);
    }
    return result;
}

StatementList with_flags(const AssignmentCheck *check, StatementList statements)
{
    Ir *ir = check->fl->ir;
    StatementList body = {0};
    VEC_EACH (local, check->locals)
        if (local->flag && ir_expr(ir, local->flag).rank > 0)
            VEC_PUSH(ir->arena, body,
                     flag_assignment(ir, local, local->member->local, EXPR_FALSE,
                                     local->member->instance->span));
    statements_append(ir, &body, set_flags(check, statements));
    return body;
}
