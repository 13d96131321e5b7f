/* loop.c: loops. Each is tested at its end, behind a guard if it may have no turn at all; so what
 * is taken out of its body runs only if the body does. */
#include "codegen/compiler/compiler.h"

#include <math.h>

/* A loop known to make no more turns than this counts them all at its start. */
enum {
    PREPAID_LIMIT = 1 << 20
};

/* A turn counts once more for every so many instructions, if it has many. */
enum {
    LONG_TURN = 256,
    INSTRUCTIONS_PER_TURN = 4
};

static void body_begin(Compiler *c, Writes writes)
{
    VEC_EACH (root, writes.list)
        note_write(c, *root, NO_INDEX);
    if (writes.any_variable)
        note_write_of_any_variable(c);

    Region *body = ARENA_NEW(c->scratch, Region);
    *body = (Region){.parent = c->region,
                     .depth = c->region->depth + 1,
                     .floor = c->region->floor,
                     .scope = new_scope(c),
                     .writes = writes};
    c->region = body;
}

/* Returns the label of its start. */
static Label body_end(Compiler *c)
{
    Region *body = c->region;
    Label top = new_label(c);
    body->scope->is_open = false;
    c->region = body->parent;
    emit_label(c, top);
    code_append(c->scratch, &c->region->code, body->prologue);
    code_append(c->scratch, &c->region->code, body->code);
    return top;
}

static void emit_poll(Compiler *c, int64_t turns)
{
    emit(c, OP_POLL, NO_OPERAND, word_constant(c, turns), NO_OPERAND, new_site(c, EXPR_NONE, 0));
}

/* Of the body that is about to end. */
static int64_t surcharge(const Compiler *c)
{
    uint32_t length = c->region->code.count;
    return length > LONG_TURN ? length / INSTRUCTIONS_PER_TURN : 0;
}

Counting counting_up_to(ExprId iterator, Index count)
{
    Index one = index_constant(1);
    return (Counting){.iterator = iterator, .first = one, .step = one, .last = count};
}

/* The iterator times the sign of the step only ever rises, and `limit` is where it ends. */
static void find_direction(Compiler *c, Counting *loop)
{
    Index step = loop->step;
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

/* The same number, in a cell that the body cannot change. */
static Index kept(Compiler *c, Index index)
{
    if (!index.cell)
        return index;
    Operand copy = emit_value(c, OP_WORD_MOVE, index_cell(c, index), NO_OPERAND, 0);
    return (Index){copy, 0, index.low, index.high};
}

static void prepay(Compiler *c, Counting *loop, Index start)
{
    double turns = floor((loop->limit.high - start.low) / fabs(loop->step.low)) + 1;
    loop->is_prepaid = !start.cell && !loop->limit.cell && !loop->step.cell &&
                       !loop->writes.may_leave && turns >= 1 && turns <= PREPAID_LIMIT;
    if (loop->is_prepaid)
        emit_poll(c, (int64_t)turns);
}

static void bind_iterator(Compiler *c, Counting *loop)
{
    Index first = loop->first;
    Index last = loop->last;
    loop->value = (Index){emit_value(c, OP_WORD_MOVE, index_cell(c, first), NO_OPERAND, 0), 0,
                          loop->sign.low > 0 ? first.low : fmin(first.low, last.low),
                          loop->sign.high < 0 ? first.high : fmax(first.high, last.high)};
    Home *home = local_home(c, loop->iterator);
    loop->shadowed = home->iterator;
    home->iterator = &loop->value;
    writes_add(c, &loop->writes, loop->iterator);
}

void counting_begin(Compiler *c, Counting *loop)
{
    find_direction(c, loop);
    loop->step = kept(c, loop->step);
    loop->limit = kept(c, index_multiply(c, loop->last, loop->sign));
    Index start = index_multiply(c, loop->first, loop->sign);
    loop->done = new_label(c);
    loop->may_be_empty = loop->limit.low < start.high;
    if (loop->may_be_empty) {
        Operand limit = index_cell(c, loop->limit);
        emit_jump(c, OP_JUMP_BELOW, limit, index_cell(c, start), loop->done);
        loop->guard = branch_enter(c);
    }
    prepay(c, loop, start);
    bind_iterator(c, loop);
    body_begin(c, loop->writes);
}

void counting_end(Compiler *c, const Counting *loop)
{
    int64_t turns = !loop->is_prepaid + surcharge(c);
    Label top = body_end(c);
    local_home(c, loop->iterator)->iterator = loop->shadowed;
    note_unbound(c, loop->iterator);

    if (turns > 0)
        emit_poll(c, turns);
    emit(c, OP_WORD_ADD, loop->value.cell, loop->value.cell, index_cell(c, loop->step), 0);
    Operand reached = index_cell(c, index_multiply(c, loop->value, loop->sign));
    emit_jump(c, OP_JUMP_UP_TO, reached, index_cell(c, loop->limit), top);
    if (loop->may_be_empty)
        branch_leave(c, loop->guard);
    emit_label(c, loop->done);
}

static void compile_turn(Compiler *c, StatementList body, Label done)
{
    Label outer = c->break_label;
    c->break_label = done;
    statements_compile(c, body);
    c->break_label = outer;
}

void for_compile(Compiler *c, const Statement *statement)
{
    Counting loop = {.iterator = statement->loop.iterator,
                     .writes = writes_of(c, statement->loop.body)};
    loop.first = index_of(c, statement->loop.first);
    loop.step = index_of(c, statement->loop.step);
    loop.last = index_of(c, statement->loop.last);
    counting_begin(c, &loop);
    compile_turn(c, statement->loop.body, loop.done);
    counting_end(c, &loop);
}

void while_compile(Compiler *c, const Statement *statement)
{
    Label done = new_label(c);
    body_begin(c, writes_of(c, statement->branch.body));
    emit_jump(c, OP_JUMP_UNLESS, scalar_of(c, statement->branch.condition), NO_OPERAND, done);
    c->region->floor = c->region->depth;
    compile_turn(c, statement->branch.body, done);
    int64_t turns = 1 + surcharge(c);
    Label top = body_end(c);
    emit_poll(c, turns);
    emit_jump(c, OP_JUMP, NO_OPERAND, NO_OPERAND, top);
    emit_label(c, done);
}
