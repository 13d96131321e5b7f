/* Compiles for-loops and while-loops.
 *
 * A counted loop is tested at its end (loop inversion). If it may have no iteration at all, a test
 * before it skips it. Code that is hoisted out of the body goes after that test, so it runs only if
 * the body does.
 *
 * Every loop also polls: it counts its iterations against the machine's limit, and checks whether
 * the user has interrupted the run. */
#include "codegen/compiler/compiler.h"

#include <math.h>

/* A loop that is known to have at most this many iterations polls once, before it starts. It ends
 * within milliseconds, and a body without a poll can be vectorised. */
enum {
    SHORT_LOOP_LIMIT = 1 << 20
};

/* An iteration of more than LONG_BODY instructions counts once more for every
 * INSTRUCTIONS_PER_ITERATION of them, so that the limit on iterations also limits the time. */
enum {
    LONG_BODY = 256,
    INSTRUCTIONS_PER_ITERATION = 4
};

/* A write anywhere in the body precedes the next iteration, so the values that it invalidates are
 * invalid from the start of the body. */
static void body_begin(Compiler *c, WriteSet writes)
{
    VEC_EACH (root, writes.list)
        note_write(c, *root, NO_INDEX);
    if (writes.any_variable)
        note_write_of_any_variable(c);

    CodeRegion *body = ARENA_NEW(c->scratch, CodeRegion);
    *body = (CodeRegion){.parent = c->region,
                         .depth = c->region->depth + 1,
                         .hoist_limit = c->region->hoist_limit,
                         .scope = new_scope(c),
                         .writes = writes};
    c->region = body;
}

/* Appends the body to the code around it, and returns the label of its start. */
static CodeLabel body_end(Compiler *c)
{
    CodeRegion *body = c->region;
    CodeLabel top = new_label(c);
    assert(body->parent && !body->is_thunk);
    body->scope->is_open = false;
    c->region = body->parent;
    emit_label(c, top);
    code_append(c->scratch, &c->region->code, body->prologue);
    code_append(c->scratch, &c->region->code, body->code);
    return top;
}

static void emit_poll(Compiler *c, int64_t iterations)
{
    emit(c, OP_POLL, NO_OPERAND, word_constant(c, iterations), NO_OPERAND,
         new_site(c, EXPR_NONE, 0));
}

/* Returns the extra iterations that the current body counts for, if it is long. */
static int64_t extra_iterations(const Compiler *c)
{
    uint32_t length = c->region->code.count;
    return length > LONG_BODY ? length / INSTRUCTIONS_PER_ITERATION : 0;
}

CountedLoop counted_loop_up_to(ExprId iterator, AffineIndex count)
{
    AffineIndex one = index_constant(1);
    return (CountedLoop){.iterator = iterator, .first = one, .step = one, .last = count};
}

/* Finds the sign of the step. The iterator times that sign always rises, so one test against
 * `limit` serves for both directions. */
static void find_direction(Compiler *c, CountedLoop *loop)
{
    AffineIndex step = loop->step;
    if (step.low <= 0 && step.high >= 0)
        emit(c, OP_CHECK_STEP, NO_OPERAND, index_cell(c, step), NO_OPERAND,
             new_site(c, EXPR_NONE, 0));
    loop->sign = index_constant(step.high < 0 ? -1 : 1);
    if (step.low < 0 && step.high >= 0) {
        Operand real = emit_value(c, OP_TO_REAL, index_cell(c, step), NO_OPERAND, 0);
        loop->sign = index_from_real(c, emit_value(c, OP_UNARY, real, NO_OPERAND, BUILTIN_SIGN));
        loop->sign.low = -1;
        loop->sign.high = 1;
    }
}

/* Returns the same integer in a cell that the body cannot change. */
static AffineIndex invariant_copy(Compiler *c, AffineIndex index)
{
    if (!index.cell)
        return index;
    Operand copy = emit_value(c, OP_WORD_MOVE, index_cell(c, index), NO_OPERAND, 0);
    return (AffineIndex){copy, 0, index.low, index.high};
}

static void poll_before_loop(Compiler *c, CountedLoop *loop, AffineIndex start)
{
    double iterations = floor((loop->limit.high - start.low) / fabs(loop->step.low)) + 1;
    loop->polls_before = !start.cell && !loop->limit.cell && !loop->step.cell &&
                         !loop->writes.may_leave && iterations >= 1 &&
                         iterations <= SHORT_LOOP_LIMIT;
    if (loop->polls_before)
        emit_poll(c, (int64_t)iterations);
}

static void bind_iterator(Compiler *c, CountedLoop *loop)
{
    AffineIndex first = loop->first;
    AffineIndex last = loop->last;
    loop->value = (AffineIndex){emit_value(c, OP_WORD_MOVE, index_cell(c, first), NO_OPERAND, 0), 0,
                                loop->sign.low > 0 ? first.low : fmin(first.low, last.low),
                                loop->sign.high < 0 ? first.high : fmax(first.high, last.high)};
    LocalStorage *storage = local_storage(c, loop->iterator);
    loop->shadowed = storage->iterator;
    storage->iterator = &loop->value;
    writes_add(c, &loop->writes, loop->iterator);
}

void counted_loop_begin(Compiler *c, CountedLoop *loop)
{
    find_direction(c, loop);
    loop->step = invariant_copy(c, loop->step);
    loop->limit = invariant_copy(c, index_multiply(c, loop->last, loop->sign));
    AffineIndex start = index_multiply(c, loop->first, loop->sign);
    loop->done = new_label(c);
    loop->may_be_empty = loop->limit.low < start.high;
    if (loop->may_be_empty) {
        Operand limit = index_cell(c, loop->limit);
        emit_jump(c, OP_JUMP_BELOW, limit, index_cell(c, start), loop->done);
        loop->guard = branch_enter(c);
    }
    poll_before_loop(c, loop, start);
    bind_iterator(c, loop);
    body_begin(c, loop->writes);
}

void counted_loop_end(Compiler *c, const CountedLoop *loop)
{
    int64_t iterations = !loop->polls_before + extra_iterations(c);
    CodeLabel top = body_end(c);
    local_storage(c, loop->iterator)->iterator = loop->shadowed;
    note_unbound(c, loop->iterator);

    if (iterations > 0)
        emit_poll(c, iterations);
    emit(c, OP_WORD_ADD, loop->value.cell, loop->value.cell, index_cell(c, loop->step), 0);
    Operand reached = index_cell(c, index_multiply(c, loop->value, loop->sign));
    emit_jump(c, OP_JUMP_UP_TO, reached, index_cell(c, loop->limit), top);
    if (loop->may_be_empty)
        branch_leave(c, loop->guard);
    emit_label(c, loop->done);
}

static void compile_loop_body(Compiler *c, StatementList body, CodeLabel done)
{
    CodeLabel outer = c->break_label;
    c->break_label = done;
    statements_compile(c, body);
    c->break_label = outer;
}

void for_compile(Compiler *c, const Statement *statement)
{
    CountedLoop loop = {.iterator = statement->loop.iterator,
                        .writes = writes_of(c, statement->loop.body)};
    loop.first = index_of(c, statement->loop.first);
    loop.step = index_of(c, statement->loop.step);
    loop.last = index_of(c, statement->loop.last);
    counted_loop_begin(c, &loop);
    compile_loop_body(c, statement->loop.body, loop.done);
    counted_loop_end(c, &loop);
}

void while_compile(Compiler *c, const Statement *statement)
{
    CodeLabel done = new_label(c);
    WriteSet writes = writes_of(c, statement->branch.body);
    writes.may_leave = true;
    body_begin(c, writes);
    emit_jump(c, OP_JUMP_UNLESS, scalar_of(c, statement->branch.condition), NO_OPERAND, done);
    c->region->hoist_limit = c->region->depth;
    compile_loop_body(c, statement->branch.body, done);
    int64_t iterations = 1 + extra_iterations(c);
    CodeLabel top = body_end(c);
    emit_poll(c, iterations);
    emit_jump(c, OP_JUMP, NO_OPERAND, NO_OPERAND, top);
    emit_label(c, done);
}

/* What statements may write. Value numbering must know this for a loop before the body is
 * compiled. */

bool writes_has(const WriteSet *writes, ExprId root)
{
    return map_get(&writes->roots, root) != NO_INDEX;
}

void writes_add(Compiler *c, WriteSet *writes, ExprId root)
{
    if (root == EXPR_NONE || writes_has(writes, root))
        return;
    map_put(c->scratch, &writes->roots, root, writes->list.count);
    VEC_PUSH(c->scratch, writes->list, root);
}

/* A function that writes variables either has no outputs or is marked impure. */
bool statement_may_write_any_variable(const Ir *ir, const Statement *statement)
{
    if (statement->kind != STATEMENT_CALL)
        return statement->kind == STATEMENT_EFFECT;
    const Function *function = ir_function(ir, ir_expr(ir, statement->call.call).index);
    return function->is_impure || function->outputs.count == 0;
}

static void add_targets(Compiler *c, WriteSet *writes, ExprList targets)
{
    VEC_EACH (target, targets)
        if (*target != EXPR_NONE)
            writes_add(c, writes, expr_root(c->ir, *target));
}

static void add_external(Compiler *c, WriteSet *writes, const External *external)
{
    VEC_EACH (argument, external->arguments)
        if (argument->is_written)
            add_targets(c, writes, argument->values);
    add_targets(c, writes, external->result.values);
}

static void add_statements(Compiler *c, WriteSet *writes, StatementList statements)
{
    VEC_EACH (statement, statements) {
        writes->any_variable |= statement_may_write_any_variable(c->ir, statement);
        switch (statement->kind) {
        case STATEMENT_ASSIGN:
            writes_add(c, writes, expr_root(c->ir, statement->assign.target));
            break;
        case STATEMENT_CALL:
            add_targets(c, writes, statement->call.targets);
            break;
        case STATEMENT_IF:
        case STATEMENT_WHILE:
            add_statements(c, writes, statement->branch.body);
            add_statements(c, writes, statement->branch.otherwise);
            break;
        case STATEMENT_FOR:
            add_statements(c, writes, statement->loop.body);
            break;
        case STATEMENT_BREAK:
        case STATEMENT_RETURN:
            writes->may_leave = true;
            break;
        case STATEMENT_EXTERNAL:
            add_external(c, writes, statement->external);
            break;
        case STATEMENT_EFFECT:
        case STATEMENT_ASSERT:
            break;
        }
    }
}

WriteSet writes_of(Compiler *c, StatementList statements)
{
    WriteSet writes = {0};
    add_statements(c, &writes, statements);
    return writes;
}
