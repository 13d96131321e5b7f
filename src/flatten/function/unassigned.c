/* Makes it an error to read a function's variable before it has a value, or to return an output
 * without one (specification, 12.4.4). In a library it is a warning, and the variable is 0, since
 * its user cannot mend the function.
 *
 * A forward pass finds the variables, fields and elements that are certain to have a value before
 * each statement (definite assignment). Most reads are of those, and cost nothing. Any other read
 * gets a check of a flag, by flags.c.
 *
 * Libraries return records with fields left out, and pass on work arrays that are partly filled. So
 * their fields are not checked, and their arrays have a value once any element has one. */
#include "flatten/function/flags.h"
#include "ir/rewrite.h"

/* Inputs, members with a binding and arrays that start empty have a value on entry. */
static bool begins_unassigned(const Ir *ir, const FrameMember *member)
{
    if (!member->local || member->is_input || member->contents->underlying == UNDERLYING_COMPOSITE)
        return false;
    for (const FrameMember *around = member; around; around = around->parent)
        if (around->contents->binding.value.expr)
            return false;
    for (uint32_t i = 0; i < member->rank; i++)
        if (!member->declared[i] || expr_is(ir, member->declared[i], 0))
            return false;
    return true;
}

/* Subscripts that keep their values */

static void list_targets(AssignmentCheck *check, StatementList statements)
{
    VEC_EACH (statement, statements) {
        ExprList targets = targets_of(statement);
        VEC_EACH (target, targets)
            if (*target)
                map_put(check->scratch, &check->is_target, expr_root(check->fl->ir, *target), 1);
        if (statement->kind == STATEMENT_FOR) {
            list_targets(check, statement->loop.body);
        } else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WHILE) {
            list_targets(check, statement->branch.body);
            list_targets(check, statement->branch.otherwise);
        }
    }
}

/* A loop up to `n` fills `y[size(x, 1)]` if `Integer n = size(x, 1)` is never assigned. */
static void list_known_values(AssignmentCheck *check, FunctionFrame *frame)
{
    Ir *ir = check->fl->ir;
    VEC_EACH (member, frame->members) {
        ExprId local = (*member)->local;
        if (!local || (*member)->rank > 0 || ir_expr(ir, local).type != TYPE_INTEGER ||
            map_get(&check->is_target, local) != NO_INDEX)
            continue;
        ExprId value = in_terms_of_inputs(check->fl, frame, local);
        if (value && !(ir_expr(ir, value).traits & HAS_EFFECT))
            map_put(check->scratch, &check->known_values, local, value);
    }
}

typedef struct {
    Visitor visitor;
    const AssignmentCheck *check;
    bool found;
} TargetSearch;

/* A tracked array never changes its size. */
static bool find_target(Visitor *visitor, ExprId id)
{
    TargetSearch *search = (TargetSearch *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    search->found |= map_get(&search->check->is_target, id) != NO_INDEX;
    return node.kind != EXPR_SIZE ||
           map_get(&search->check->by_local, node.operands[0]) == NO_INDEX;
}

static bool keeps_value(const AssignmentCheck *check, ExprId id)
{
    TargetSearch search = {
        {check->fl->ir, check->scratch, HAS_LOCAL, find_target, {0}}, check, false};
    visit(&search.visitor, id);
    return !search.found && !(ir_expr(check->fl->ir, id).traits & HAS_EFFECT);
}

static bool has_fixed_subscripts(const AssignmentCheck *check, ExprId access)
{
    Expr node = ir_expr(check->fl->ir, access);
    return node.kind != EXPR_ELEMENT ||
           (keeps_value(check, node.operands[1]) && has_fixed_subscripts(check, node.operands[0]));
}

/* Definite assignment. `assigned` is by tracked local, and is updated across the statements. */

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

static StatementList add_checks(AssignmentCheck *check, StatementList statements,
                                AssignedElements *assigned);

static void check_branches(AssignmentCheck *check, Statement *choice, AssignedElements *assigned)
{
    AssignedElements *in_body =
        ARENA_COPY(check->scratch, AssignedElements, assigned, check->locals.count);
    choice->branch.body = add_checks(check, choice->branch.body, in_body);
    choice->branch.otherwise = add_checks(check, choice->branch.otherwise, assigned);
    for (uint32_t i = 0; i < check->locals.count; i++)
        if (!in_body[i].is_whole)
            assigned[i] = assigned_in_both(shape_of(check, i), assigned[i], in_body[i]);
}

static bool may_break(StatementList statements)
{
    VEC_EACH (statement, statements)
        if (statement->kind == STATEMENT_BREAK ||
            (statement->kind == STATEMENT_IF &&
             (may_break(statement->branch.body) || may_break(statement->branch.otherwise))))
            return true;
    return false;
}

/* Adds what the assignments at the top of the body have set when the iterator has reached `last`.
 * That lets a recurrence read the results of the earlier iterations. */
static void add_iterations(AssignmentCheck *check, Statement loop, ExprId last,
                           AssignedElements *assigned)
{
    loop.loop.last = last;
    VEC_EACH (statement, loop.loop.body) {
        uint32_t i = statement->kind == STATEMENT_ASSIGN
                         ? tracked_target(check, statement->assign.target)
                         : NO_INDEX;
        if (i == NO_INDEX || assigned[i].is_whole ||
            !has_fixed_subscripts(check, statement->assign.target))
            continue;
        AssignedElements by_iteration = {0};
        assigned_add(shape_of(check, i), &by_iteration, statement->assign.target);
        assigned_add_loop(shape_of(check, i), &assigned[i], by_iteration, &loop);
    }
}

/* A loop may not run at all. In a library, one that fills an array is trusted to run unless that is
 * empty. */
static void check_loop(AssignmentCheck *check, Statement *loop, AssignedElements *assigned)
{
    AssignedElements *in_body =
        ARENA_COPY(check->scratch, AssignedElements, assigned, check->locals.count);
    StatementList *body = loop->kind == STATEMENT_FOR ? &loop->loop.body : &loop->branch.body;
    bool runs_through = !check->is_in_library && loop->kind == STATEMENT_FOR && !may_break(*body) &&
                        keeps_value(check, loop->loop.first) && keeps_value(check, loop->loop.last);
    if (runs_through) {
        add_iterations(check, *loop,
                       expr_subtract(check->fl->ir, loop->loop.iterator, loop->loop.step), in_body);
        add_iterations(check, *loop, loop->loop.last, assigned);
    }
    *body = add_checks(check, *body, in_body);
    for (uint32_t i = 0; i < check->locals.count; i++)
        if (check->is_in_library)
            assigned[i].is_whole |= in_body[i].is_whole && check->locals.items[i].member->rank > 0;
        else if (runs_through && !assigned[i].is_whole)
            assigned_add_loop(shape_of(check, i), &assigned[i], in_body[i], loop);
}

static void check_target(AssignmentCheck *check, ExprId target, Span span,
                         AssignedElements *assigned, StatementList *checked)
{
    const Ir *ir = check->fl->ir;
    for (ExprId at = target; at && ir_expr(ir, at).kind == EXPR_ELEMENT;
         at = ir_expr(ir, at).operands[0])
        check_reads(check, ir_expr(ir, at).operands[1], span, assigned, checked);
    uint32_t i = tracked_target(check, target);
    if (i == NO_INDEX || assigned[i].is_whole)
        return;
    if (check->is_in_library)
        assigned[i].is_whole = true;
    else if (has_fixed_subscripts(check, target))
        assigned_add(shape_of(check, i), &assigned[i], target);
}

static StatementList add_checks(AssignmentCheck *check, StatementList statements,
                                AssignedElements *assigned)
{
    StatementList checked = {0};
    VEC_EACH (original, statements) {
        Statement statement = *original;
        check_reads(check, first_evaluated(&statement), statement.span, assigned, &checked);
        ExprList targets = targets_of(&statement);
        VEC_EACH (target, targets)
            check_target(check, *target, statement.span, assigned, &checked);
        if (statement.kind == STATEMENT_IF)
            check_branches(check, &statement, assigned);
        else if (statement.kind == STATEMENT_FOR || statement.kind == STATEMENT_WHILE)
            check_loop(check, &statement, assigned);
        else if (statement.kind == STATEMENT_RETURN)
            check_outputs(check, assigned, &checked);
        for (uint32_t i = 0; never_goes_on(&statement) && i < check->locals.count; i++)
            assigned[i].is_whole = true;
        VEC_PUSH(check->fl->ir->arena, checked, statement);
    }
    return checked;
}

StatementList with_assignment_checks(Flattener *fl, FunctionFrame *frame, StatementList body)
{
    if (frame->is_constructor || (body.count && body.items[0].kind == STATEMENT_EXTERNAL))
        return body;
    AssignmentCheck check = {fl, arena_new(fl->scratch),
                             .is_in_library = frame->class->span.source->is_library};
    FrameMemberList members = check.is_in_library ? frame->members : frame->all;
    VEC_EACH (member, members) {
        if (!begins_unassigned(fl->ir, *member))
            continue;
        map_put(check.scratch, &check.by_local, (*member)->local, check.locals.count);
        VEC_PUSH(check.scratch, check.locals, (TrackedLocal){*member, EXPR_NONE});
    }
    if (check.locals.count > 0) {
        AssignedElements *assigned =
            ARENA_ARRAY(check.scratch, AssignedElements, check.locals.count);
        if (!check.is_in_library) {
            list_targets(&check, body);
            list_known_values(&check, frame);
        }
        StatementList checked = add_checks(&check, body, assigned);
        check_outputs(&check, assigned, &checked);
        if (check.has_flags)
            body = with_flags(&check, checked);
    }
    arena_free(check.scratch);
    return body;
}
