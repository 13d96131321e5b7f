/* Compiles assignments, calls, if-statements and assertions, and passes loops on to loop.c. */
#include "codegen/compiler/compiler.h"

static ArrayView view_of_target(Compiler *c, ExprId target)
{
    Expr expr = ir_expr(c->ir, target);
    if (expr.kind != EXPR_ELEMENT)
        return view_of(c, target);
    return view_element(c, view_of_target(c, expr.operands[0]), target);
}

void assign_scalar(Compiler *c, ExprId target, Operand value)
{
    if (is_scalar_local(c, target)) {
        emit_move(c, OP_MOVE, local_write(c, target), value);
        return;
    }
    Slot slot = ir_expr_slot(c->ir, target);
    if (slot != NO_INDEX)
        emit_move(c, OP_MOVE, operand_in(SPACE_VARIABLE, slot), value);
    else
        view_store(c, view_of_target(c, target), value);
    note_write(c, expr_root(c->ir, target), slot);
}

static void assign_local_array(Compiler *c, ExprId target, ArrayView value)
{
    LocalStorage *storage = local_storage(c, target);
    if (!storage->is_constant) {
        view_assign(c, local_write(c, target), value);
        return;
    }
    note_write(c, target, NO_INDEX);
    storage->constant = ARENA_COPY(c->scratch, ArrayView, &value, 1);
}

static void assign_array(Compiler *c, ExprId target, ArrayView value)
{
    if (ir_expr(c->ir, target).kind == EXPR_LOCAL) {
        assign_local_array(c, target, value);
        return;
    }
    ArrayView place = view_of_target(c, target);
    view_check_sizes(c, value, place.sizes, target);
    view_copy(c, place, value);
    note_write(c, expr_root(c->ir, target), NO_INDEX);
}

static void assign_compile(Compiler *c, ExprId target, ExprId value)
{
    if (ir_expr(c->ir, target).rank == 0)
        assign_scalar(c, target, scalar_of(c, value));
    else if (!is_split_array(c, target))
        assign_array(c, target, view_of(c, value));
}

static void call_compile(Compiler *c, const Statement *statement)
{
    ExprId call = statement->call.call;
    ExprList outputs = ir_function(c->ir, ir_expr(c->ir, call).index)->outputs;
    bool has_effect = statement_may_write_any_variable(c->ir, statement);
    Operand cell = has_effect ? call_build(c, call) : scalar_of(c, call);
    for (uint32_t i = 0; i < statement->call.targets.count; i++) {
        ExprId target = statement->call.targets.items[i];
        uint32_t rank = ir_expr(c->ir, outputs.items[i]).rank;
        if (target != EXPR_NONE && rank == 0)
            assign_scalar(c, target, cell);
        else if (target != EXPR_NONE)
            assign_array(c, target, view_of_block(c, cell, rank));
        cell = operand_after(cell, cells_for_rank(rank));
    }
}

static void compile_in_branch(Compiler *c, StatementList statements)
{
    EnclosingScope outer = branch_enter(c);
    statements_compile(c, statements);
    branch_leave(c, outer);
}

static void if_compile(Compiler *c, const Statement *statement)
{
    CodeLabel otherwise = new_label(c);
    CodeLabel done = new_label(c);
    emit_jump(c, OP_JUMP_UNLESS, scalar_of(c, statement->branch.condition), NO_OPERAND, otherwise);
    compile_in_branch(c, statement->branch.body);
    if (statement->branch.otherwise.count > 0)
        emit_jump(c, OP_JUMP, NO_OPERAND, NO_OPERAND, done);
    emit_label(c, otherwise);
    compile_in_branch(c, statement->branch.otherwise);
    emit_label(c, done);
}

static void assert_compile(Compiler *c, const Statement *statement)
{
    ExprId condition = statement->check.condition;
    CodeLabel holds = new_label(c);
    bool was_tracing = c->is_tracing;
    c->is_tracing = false; /* a check changes no value */
    emit_jump(c, OP_JUMP_IF, scalar_of(c, condition), NO_OPERAND, holds);
    EnclosingScope outer = branch_enter(c);
    Operand message = scalar_of(c, statement->check.message);
    Operand is_error = scalar_of(c, statement->check.is_error);
    emit(c, OP_REPORT, NO_OPERAND, message, is_error,
         new_site(c, condition, statement->check.is_surplus));
    branch_leave(c, outer);
    emit_label(c, holds);
    c->is_tracing = was_tracing;
}

static void statement_compile(Compiler *c, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        if (c->traces_squares)
            trace_only_square(c, statement->assign.value);
        assign_compile(c, statement->assign.target, statement->assign.value);
        break;
    case STATEMENT_CALL:
        call_compile(c, statement);
        break;
    case STATEMENT_EFFECT:
        scalar_of(c, statement->effect);
        break;
    case STATEMENT_IF:
        if_compile(c, statement);
        break;
    case STATEMENT_WHILE:
        while_compile(c, statement);
        break;
    case STATEMENT_FOR:
        for_compile(c, statement);
        break;
    case STATEMENT_BREAK:
        emit_jump(c, OP_JUMP, NO_OPERAND, NO_OPERAND, c->break_label);
        break;
    case STATEMENT_RETURN:
        emit_jump(c, OP_JUMP, NO_OPERAND, NO_OPERAND, c->return_label);
        break;
    case STATEMENT_ASSERT:
        assert_compile(c, statement);
        break;
    case STATEMENT_EXTERNAL:
        external_compile(c, statement->external);
        break;
    }
}

/* Returns whether the statement may keep the code after it from running, as an assertion does. Code
 * that can fail must not be hoisted above such a statement. */
static bool is_barrier(StatementKind kind)
{
    return kind != STATEMENT_ASSIGN && kind != STATEMENT_IF && kind != STATEMENT_FOR;
}

void statements_compile(Compiler *c, StatementList statements)
{
    Span outer = c->span;
    VEC_EACH (statement, statements) {
        uint32_t barriers = c->barriers;
        c->span = statement->span;
        note_new_statement(c);
        statement_compile(c, statement);
        if (statement_may_write_any_variable(c->ir, statement))
            note_write_of_any_variable(c);
        c->barriers += is_barrier(statement->kind);
        if (c->barriers != barriers)
            c->region->hoist_limit = c->region->depth;
    }
    c->span = outer;
}
