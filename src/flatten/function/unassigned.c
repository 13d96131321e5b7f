/* Makes it an error to read a function's variable before it has a value, or to return an output
 * without one (specification, 12.4.4). In a library it is a warning, and the variable is 0, since
 * its user cannot mend the function.
 *
 * A forward pass finds the variables that are certain to have a value before each statement
 * (definite assignment). Most reads are of those, and cost nothing. Any other read gets a check of
 * a flag, and a second pass makes each assignment of such a variable set its flag.
 *
 * Not handled: the fields of records, and single elements. An array has a value once any element
 * has one. */
#include "flatten/function/function.h"
#include "ir/rewrite.h"

#include <string.h>

/* A variable that has no value on entry. */
typedef struct {
    const FrameMember *member;
    ExprId flag; /* a Boolean local, which starts as false; EXPR_NONE until a check needs it */
} TrackedLocal;

typedef struct {
    Flattener *fl;
    Arena *scratch;
    VEC(TrackedLocal) locals;
    Map by_local;
    bool is_error;
    bool has_flags;
} AssignmentCheck;

/* Inputs, records, members with a binding and arrays that start empty have a value on entry. */
static bool begins_unassigned(const Ir *ir, const FrameMember *member)
{
    if (!member->local || member->is_input ||
        member->contents->underlying == UNDERLYING_COMPOSITE ||
        member->contents->binding.value.expr)
        return false;
    for (uint32_t i = 0; i < member->rank; i++)
        if (!member->declared[i] || expr_is(ir, member->declared[i], 0))
            return false;
    return true;
}

static ExprList targets_of(Statement *statement)
{
    if (statement->kind == STATEMENT_ASSIGN)
        return (ExprList){&statement->assign.target, 1, 1};
    return statement->kind == STATEMENT_CALL ? statement->call.targets : (ExprList){0};
}

/* Returns the position in `locals` of what the target is part of, or NO_INDEX. */
static uint32_t tracked_target(const AssignmentCheck *check, ExprId target)
{
    return target ? map_get(&check->by_local, expr_root(check->fl->ir, target)) : NO_INDEX;
}

/* When an expression reads a local */

typedef struct {
    Ir *ir;
    Arena *scratch;
    ExprId local;
    Map done;
} ReadSearch;

static ExprId read_condition(ReadSearch *search, ExprId id);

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

/* Returns the condition under which evaluating the expression reads the local. */
static ExprId read_condition(ReadSearch *search, ExprId id)
{
    Expr node = ir_expr(search->ir, id);
    if (node.count == 0 || !(node.traits & HAS_LOCAL))
        return id == search->local ? EXPR_TRUE : EXPR_FALSE;
    if (map_get(&search->done, id) == NO_INDEX)
        map_put(search->scratch, &search->done, id, operands_read_condition(search, id, node));
    return map_get(&search->done, id);
}

/* Checks */

static ExprId is_empty(Ir *ir, const FrameMember *member)
{
    ExprId empty = EXPR_FALSE;
    for (uint32_t i = 0; i < member->rank; i++)
        empty =
            expr_binary(ir, BUILTIN_OR, empty,
                        expr_binary(ir, BUILTIN_EQUAL, expr_size(ir, member->local, i), EXPR_ZERO));
    return empty;
}

/* Appends the check that the local has a value if `is_needed` holds. */
static void require_value(AssignmentCheck *check, TrackedLocal *local, ExprId is_needed, Span span,
                          const char *message, StatementList *checked)
{
    Ir *ir = check->fl->ir;
    if (!local->flag)
        local->flag = ir_new_local(ir, "isAssigned", TYPE_BOOLEAN, 0);
    check->has_flags = true;
    ExprId excuses[] = {local->flag, is_empty(ir, local->member),
                        expr_unary(ir, BUILTIN_NOT, is_needed)};
    Statement statement = statement_assert(
        span, expr_join(ir, BUILTIN_OR, excuses, COUNT_OF(excuses)), expr_string(ir, message));
    statement.check.is_error = check->is_error ? EXPR_TRUE : EXPR_FALSE;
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
static void check_reads(AssignmentCheck *check, ExprId id, Span span, const bool *has_value,
                        StatementList *checked)
{
    Ir *ir = check->fl->ir;
    LocalSearch search = {{ir, check->scratch, HAS_LOCAL, find_local, {0}}, check, {0}};
    visit(&search.visitor, id);
    VEC_EACH (i, search.found) {
        if (has_value[*i])
            continue;
        TrackedLocal *local = &check->locals.items[*i];
        ExprId is_read =
            read_condition(&(ReadSearch){ir, check->scratch, local->member->local, {0}}, id);
        if (is_read != EXPR_FALSE && !(ir_expr(ir, is_read).traits & HAS_EFFECT))
            require_value(check, local, is_read, span,
                          text_format(check->scratch,
                                      "'%s' is read before it has been given a value",
                                      local->member->instance->name->text),
                          checked);
    }
}

static void check_outputs(AssignmentCheck *check, const bool *has_value, StatementList *checked)
{
    for (uint32_t i = 0; i < check->locals.count; i++) {
        const FrameMember *member = check->locals.items[i].member;
        if (!has_value[i] && (member->contents->prefixes & AST_PREFIX_OUTPUT))
            require_value(
                check, &check->locals.items[i], EXPR_TRUE, member->instance->span,
                text_format(check->scratch,
                            "the function returns without having given its output '%s' a value",
                            member->instance->name->text),
                checked);
    }
}

/* Definite assignment. `has_value` is by tracked local, and is updated across the statements. */

/* Returns the expression that a statement evaluates before it assigns anything or enters a body. */
static ExprId first_evaluated(const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        return statement->assign.value;
    case STATEMENT_CALL:
        return statement->call.call;
    case STATEMENT_IF:
    case STATEMENT_WHILE:
        return statement->branch.condition;
    case STATEMENT_FOR:
        return statement->loop.last;
    case STATEMENT_ASSERT:
        return statement->check.condition;
    default:
        return EXPR_NONE;
    }
}

static bool never_goes_on(const Statement *statement)
{
    return statement->kind == STATEMENT_RETURN || statement->kind == STATEMENT_BREAK ||
           (statement->kind == STATEMENT_ASSERT && statement->check.condition == EXPR_FALSE &&
            statement->check.is_error == EXPR_TRUE);
}

static StatementList add_checks(AssignmentCheck *check, StatementList statements, bool *has_value);

static void check_branches(AssignmentCheck *check, Statement *choice, bool *has_value)
{
    bool *in_body = ARENA_COPY(check->scratch, bool, has_value, check->locals.count);
    choice->branch.body = add_checks(check, choice->branch.body, in_body);
    choice->branch.otherwise = add_checks(check, choice->branch.otherwise, has_value);
    for (uint32_t i = 0; i < check->locals.count; i++)
        has_value[i] &= in_body[i];
}

/* A loop may not run at all. One that fills an array is trusted to run unless that is empty. */
static void check_loop(AssignmentCheck *check, StatementList *body, bool *has_value)
{
    bool *in_body = ARENA_COPY(check->scratch, bool, has_value, check->locals.count);
    *body = add_checks(check, *body, in_body);
    for (uint32_t i = 0; i < check->locals.count; i++)
        has_value[i] |= in_body[i] && check->locals.items[i].member->rank > 0;
}

static StatementList add_checks(AssignmentCheck *check, StatementList statements, bool *has_value)
{
    StatementList checked = {0};
    VEC_EACH (original, statements) {
        Statement statement = *original;
        check_reads(check, first_evaluated(&statement), statement.span, has_value, &checked);
        ExprList targets = targets_of(&statement);
        VEC_EACH (target, targets)
            if (tracked_target(check, *target) != NO_INDEX)
                has_value[tracked_target(check, *target)] = true;
        if (statement.kind == STATEMENT_IF)
            check_branches(check, &statement, has_value);
        else if (statement.kind == STATEMENT_FOR)
            check_loop(check, &statement.loop.body, has_value);
        else if (statement.kind == STATEMENT_WHILE)
            check_loop(check, &statement.branch.body, has_value);
        else if (statement.kind == STATEMENT_RETURN)
            check_outputs(check, has_value, &checked);
        if (never_goes_on(&statement))
            memset(has_value, true, check->locals.count);
        VEC_PUSH(check->fl->ir->arena, checked, statement);
    }
    return checked;
}

/* Flags */

static StatementList set_flags(const AssignmentCheck *check, StatementList statements)
{
    Arena *arena = check->fl->ir->arena;
    StatementList result = {0};
    VEC_EACH (statement, statements) {
        if (statement->kind == STATEMENT_FOR) {
            statement->loop.body = set_flags(check, statement->loop.body);
        } else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WHILE) {
            statement->branch.body = set_flags(check, statement->branch.body);
            statement->branch.otherwise = set_flags(check, statement->branch.otherwise);
        }
        VEC_PUSH(arena, result, *statement);
        ExprList targets = targets_of(statement);
        VEC_EACH (target, targets) {
            uint32_t i = tracked_target(check, *target);
            if (i != NO_INDEX && check->locals.items[i].flag)
                VEC_PUSH(arena, result,
                         statement_assign(statement->span, check->locals.items[i].flag, EXPR_TRUE));
        }
    }
    return result;
}

StatementList with_assignment_checks(Flattener *fl, const FunctionFrame *frame, StatementList body)
{
    if (body.count && body.items[0].kind == STATEMENT_EXTERNAL)
        return body;
    AssignmentCheck check = {fl, arena_new(fl->scratch),
                             .is_error = !frame->class->span.source->is_library};
    VEC_EACH (member, frame->members) {
        if (!begins_unassigned(fl->ir, *member))
            continue;
        map_put(check.scratch, &check.by_local, (*member)->local, check.locals.count);
        VEC_PUSH(check.scratch, check.locals, (TrackedLocal){*member, EXPR_NONE});
    }
    if (check.locals.count > 0) {
        bool *has_value = ARENA_ARRAY(check.scratch, bool, check.locals.count);
        StatementList checked = add_checks(&check, body, has_value);
        check_outputs(&check, has_value, &checked);
        if (check.has_flags)
            body = set_flags(&check, checked);
    }
    arena_free(check.scratch);
    return body;
}
