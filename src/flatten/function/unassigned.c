/* Warns of a function's variables that are read before they are assigned, and of outputs that are
 * never assigned. The specification (12.4.4) makes that an error which a tool need not detect, and
 * in minimo such a variable is 0.
 *
 * One forward pass over the statements keeps the set of locals that may have been assigned. An
 * assignment in any branch, or to any element, counts for the whole variable. A warning is thus
 * given only where no input could avoid the fault. */
#include "flatten/function/function.h"
#include "ir/rewrite.h"

typedef struct {
    Visitor visitor; /* finds the reads of one statement */
    Flattener *fl;
    const FunctionFrame *frame;
    Map assigned;       /* the locals that may have a value by now, or have had a warning */
    StatementList loop; /* the body of the outermost loop around the statement */
    StatementList rest; /* the statement, and those that follow in the same body */
    bool is_optional;   /* The statement may run without making the read. */
} AssignmentCheck;

/* Returns whether a member has no value on entry. Inputs, records, their fields, members with a
 * binding and arrays that start empty are not checked. */
static bool begins_unassigned(const Ir *ir, const FrameMember *member)
{
    if (!member || member->is_input || member->parent ||
        member->contents->underlying == UNDERLYING_COMPOSITE ||
        member->contents->binding.value.expr)
        return false;
    for (uint32_t i = 0; i < member->rank; i++)
        if (!member->declared[i] || expr_is(ir, member->declared[i], 0))
            return false;
    return true;
}

static bool may_be_assigned(const AssignmentCheck *check, ExprId local)
{
    return map_get(&check->assigned, local) != NO_INDEX;
}

static void mark_assigned(AssignmentCheck *check, ExprId local)
{
    map_put(check->visitor.scratch, &check->assigned, local, 0);
}

static ExprList targets_of(Statement *statement)
{
    if (statement->kind == STATEMENT_ASSIGN)
        return (ExprList){&statement->assign.target, 1, 1};
    return statement->kind == STATEMENT_CALL ? statement->call.targets : (ExprList){0};
}

static uint32_t count_assignments(const Ir *ir, StatementList statements, ExprId local)
{
    uint32_t count = 0;
    VEC_EACH (statement, statements) {
        ExprList targets = targets_of(statement);
        VEC_EACH (target, targets)
            count += expr_root(ir, *target) == local;
        if (statement->kind == STATEMENT_FOR)
            count += count_assignments(ir, statement->loop.body, local);
        else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WHILE)
            count += count_assignments(ir, statement->branch.body, local) +
                     count_assignments(ir, statement->branch.otherwise, local);
    }
    return count;
}

/* In a loop, an assignment further down may have run in an earlier iteration, unless it can be
 * reached only through this read. */
static bool may_come_from_earlier_iteration(const AssignmentCheck *check, ExprId local)
{
    const Ir *ir = check->visitor.ir;
    uint32_t behind_read = check->is_optional ? 0 : count_assignments(ir, check->rest, local);
    return count_assignments(ir, check->loop, local) > behind_read;
}

static void check_read(AssignmentCheck *check, ExprId local)
{
    const FrameMember *member = frame_member(check->frame, local);
    if (!begins_unassigned(check->visitor.ir, member) || may_be_assigned(check, local))
        return;
    mark_assigned(check, local);
    if (may_come_from_earlier_iteration(check, local))
        return;
    Diags *diags = check->fl->diags;
    const char *name = member->instance->name->text;
    diag_warning(diags, check->rest.items[0].span, "'%s' is read before it has been given a value",
                 name);
    diag_hint(diags, "assign it first, or declare it with a value: '%s = ...'", name);
}

static bool may_skip_operands(const Ir *ir, ExprId id)
{
    ExprKind kind = ir_expr(ir, id).kind;
    return kind == EXPR_IF || kind == EXPR_TABULATE || kind == EXPR_REDUCE ||
           expr_is_builtin(ir, id, BUILTIN_AND) || expr_is_builtin(ir, id, BUILTIN_OR);
}

static bool find_read(Visitor *visitor, ExprId id)
{
    AssignmentCheck *check = (AssignmentCheck *)visitor;
    ExprKind kind = ir_expr(visitor->ir, id).kind;
    check->is_optional |= may_skip_operands(visitor->ir, id);
    if (kind == EXPR_LOCAL)
        check_read(check, id);
    return kind != EXPR_SIZE;
}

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

static void check_statements(AssignmentCheck *check, StatementList statements, StatementList loop)
{
    for (uint32_t i = 0; i < statements.count; i++) {
        Statement *statement = &statements.items[i];
        check->loop = loop;
        check->rest = (StatementList){statement, statements.count - i, 0};
        check->is_optional = false;
        visit(&check->visitor, first_evaluated(statement));
        ExprList targets = targets_of(statement);
        VEC_EACH (target, targets)
            mark_assigned(check, expr_root(check->visitor.ir, *target));
        if (statement->kind == STATEMENT_IF) {
            check_statements(check, statement->branch.body, loop);
            check_statements(check, statement->branch.otherwise, loop);
        } else if (statement->kind == STATEMENT_FOR || statement->kind == STATEMENT_WHILE) {
            StatementList body =
                statement->kind == STATEMENT_FOR ? statement->loop.body : statement->branch.body;
            check_statements(check, body, loop.count ? loop : body);
        }
    }
}

void warn_of_unassigned(Flattener *fl, const FunctionFrame *frame, StatementList body)
{
    if (frame->class->span.source->is_library ||
        (body.count && body.items[0].kind == STATEMENT_EXTERNAL))
        return;
    AssignmentCheck check = {.visitor = {fl->ir, arena_new(fl->scratch), HAS_LOCAL, find_read, {0}},
                             .fl = fl,
                             .frame = frame};
    check_statements(&check, body, (StatementList){0});
    VEC_EACH (member, frame->members) {
        const Instance *output = (*member)->instance;
        if (!((*member)->contents->prefixes & AST_PREFIX_OUTPUT) ||
            !begins_unassigned(fl->ir, *member) || may_be_assigned(&check, (*member)->local))
            continue;
        diag_warning(fl->diags, output->span, "the function never gives its output '%s' a value",
                     output->name->text);
        diag_hint(fl->diags, "assign the result to it: '%s := ...;'", output->name->text);
    }
    arena_free(check.visitor.scratch);
}
