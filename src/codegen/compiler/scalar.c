/* Compiles expressions whose value is one double. scalar_of is the entry point. It goes through
 * value numbering, which calls scalar_build if the value has to be computed. */
#include "codegen/compiler/compiler.h"

#include <math.h>

/* A power with a whole or half-integer exponent up to this is computed by multiplications and a
 * square root (strength reduction). The result is within a few ulp of that of pow. */
enum {
    PRODUCT_POWER_LIMIT = 8
};

typedef struct {
    Operand value;
    bool is_negated;
} SignedTerm;

static SignedTerm term_of(Compiler *c, ExprId id)
{
    bool is_negated = expr_is_builtin(c->ir, id, BUILTIN_NEGATE);
    return (SignedTerm){scalar_of(c, is_negated ? ir_expr(c->ir, id).operands[0] : id), is_negated};
}

/* -a + b and b - a are the same in every bit. But -a - b is not computed as -(a + b), because the
 * sign of a zero would differ. */
static Operand add_terms(Compiler *c, SignedTerm a, SignedTerm b)
{
    if (a.is_negated && !b.is_negated)
        return emit_value(c, OP_SUBTRACT, b.value, a.value, 0);
    Operand first = a.is_negated ? emit_value(c, OP_NEGATE, a.value, NO_OPERAND, 0) : a.value;
    return emit_value(c, b.is_negated ? OP_SUBTRACT : OP_ADD, first, b.value, 0);
}

static Operand sum_build(Compiler *c, Expr sum)
{
    SignedTerm total = term_of(c, sum.operands[0]);
    for (uint32_t i = 1; i < sum.count; i++)
        total = (SignedTerm){add_terms(c, total, term_of(c, sum.operands[i])), false};
    return total.value;
}

/* This is exponentiation by squaring. */
static Operand integer_power(Compiler *c, Operand base, unsigned exponent)
{
    if (exponent == 1)
        return base;
    Operand half = integer_power(c, base, exponent / 2);
    Operand square = emit_value(c, OP_MULTIPLY, half, half, 0);
    return exponent % 2 ? emit_value(c, OP_MULTIPLY, square, base, 0) : square;
}

static bool is_small_power(const Compiler *c, Expr power, double *exponent)
{
    return expr_is_literal(c->ir, power.operands[1], exponent) && *exponent != 0 &&
           fabs(*exponent) <= PRODUCT_POWER_LIMIT && 2 * *exponent == floor(2 * *exponent);
}

/* For a negative exponent the base is inverted first, because its power might underflow to zero and
 * cause a false division by zero. */
static Operand small_power_build(Compiler *c, ExprId id, double exponent)
{
    Operand base = scalar_of(c, ir_expr(c->ir, id).operands[0]);
    unsigned whole = (unsigned)fabs(exponent);
    bool has_half = whole != fabs(exponent);
    if (exponent > 0 && !has_half)
        return integer_power(c, base, whole);

    Operand reported_exponent = real_constant(c, exponent);
    int32_t site = new_site(c, id, 0);
    Operand root = has_half ? emit_value(c, OP_SQRT, base, reported_exponent, site) : NO_OPERAND;
    if (exponent > 0)
        return whole ? emit_value(c, OP_MULTIPLY, integer_power(c, base, whole), root, 0) : root;

    Operand inverse = emit_value(c, OP_RECIPROCAL, has_half ? root : base, reported_exponent, site);
    return integer_power(c, inverse, has_half ? 2 * whole + 1 : whole);
}

static void move_in_branch(Compiler *c, Operand result, ExprId value)
{
    EnclosingScope outer = branch_enter(c);
    emit_move(c, OP_MOVE, result, scalar_of(c, value));
    branch_leave(c, outer);
}

static Operand short_circuit_build(Compiler *c, Expr expr, Opcode skip)
{
    Operand first = scalar_of(c, expr.operands[0]);
    Operand result = emit_value(c, OP_MOVE, first, NO_OPERAND, 0);
    CodeLabel done = new_label(c);
    emit_jump(c, skip, first, NO_OPERAND, done);
    move_in_branch(c, result, expr.operands[1]);
    emit_label(c, done);
    return result;
}

static Operand operation_build(Compiler *c, Expr expr, Opcode op, int32_t n)
{
    Operand a = scalar_of(c, expr.operands[0]);
    Operand b = expr.count > 1 ? scalar_of(c, expr.operands[1]) : NO_OPERAND;
    if (op_info(op)->b != USE_NONE && !b)
        b = real_constant(c, 0);
    bool is_mirrored = expr.index == BUILTIN_GREATER || expr.index == BUILTIN_GREATER_EQUAL;
    return is_mirrored ? emit_value(c, op, b, a, n) : emit_value(c, op, a, b, n);
}

/* These built-ins have an instruction of their own. The entries of the others are 0, which is
 * OP_MOVE. */
static const Opcode builtin_ops[BUILTIN_COUNT] = {
    [BUILTIN_NEGATE] = OP_NEGATE, [BUILTIN_MULTIPLY] = OP_MULTIPLY,
    [BUILTIN_DIVIDE] = OP_DIVIDE, [BUILTIN_SQRT] = OP_SQRT,
    [BUILTIN_LESS] = OP_LESS,     [BUILTIN_LESS_EQUAL] = OP_LESS_EQUAL,
    [BUILTIN_GREATER] = OP_LESS,  [BUILTIN_GREATER_EQUAL] = OP_LESS_EQUAL,
    [BUILTIN_EQUAL] = OP_EQUAL,   [BUILTIN_NOT_EQUAL] = OP_NOT_EQUAL,
    [BUILTIN_NOT] = OP_EQUAL,     [BUILTIN_ABS] = OP_ABS,
    [BUILTIN_MIN] = OP_MIN,       [BUILTIN_MAX] = OP_MAX,
};

static Operand apply_build(Compiler *c, ExprId id, Expr expr)
{
    Operand block = block_of(c, expr.operands, expr.count);
    return emit_value(c, OP_APPLY, block, NO_OPERAND, new_site(c, id, expr.index));
}

/* Integer arithmetic is full of these checks, so the call is made only where it will fail. */
static Operand exact_build(Compiler *c, ExprId id, Expr expr)
{
    Operand value = scalar_of(c, expr.operands[0]);
    Operand size = emit_value(c, OP_ABS, value, NO_OPERAND, 0);
    CodeLabel done = new_label(c);
    emit_jump(c, OP_JUMP_IF, emit_value(c, OP_LESS, size, real_constant(c, INDEX_LIMIT), 0),
              NO_OPERAND, done);
    EnclosingScope outer = branch_enter(c);
    apply_build(c, id, expr);
    branch_leave(c, outer);
    emit_label(c, done);
    return value;
}

static Operand builtin_build(Compiler *c, ExprId id, Expr expr)
{
    Builtin builtin = expr.index;
    double exponent = 0;
    if (builtin == BUILTIN_AND || builtin == BUILTIN_OR)
        return short_circuit_build(c, expr, builtin == BUILTIN_AND ? OP_JUMP_UNLESS : OP_JUMP_IF);
    if (builtin == BUILTIN_POWER && is_small_power(c, expr, &exponent))
        return small_power_build(c, id, exponent);
    if (builtin == BUILTIN_EXACT)
        return exact_build(c, id, expr);

    Opcode op = builtin_ops[builtin];
    if (op != OP_MOVE)
        return operation_build(c, expr, op,
                               op_info(op)->n == IMMEDIATE_SITE ? new_site(c, id, 0) : 0);

    const BuiltinInfo *info = builtin_info(builtin);
    if (!info->domain_error && !info->on_strings)
        return operation_build(c, expr, info->unary ? OP_UNARY : OP_BINARY, (int32_t)builtin);
    return apply_build(c, id, expr);
}

static Operand if_build(Compiler *c, Expr choice)
{
    Operand result = new_register(c);
    CodeLabel otherwise = new_label(c);
    CodeLabel done = new_label(c);
    emit_jump(c, OP_JUMP_UNLESS, scalar_of(c, choice.operands[0]), NO_OPERAND, otherwise);
    move_in_branch(c, result, choice.operands[1]);
    emit_jump(c, OP_JUMP, NO_OPERAND, NO_OPERAND, done);
    emit_label(c, otherwise);
    move_in_branch(c, result, choice.operands[2]);
    emit_label(c, done);
    return result;
}

/* A minimum or maximum starts from infinity. Its identity is only the end of the type's range,
 * which a term may exceed, so that is used only if there are no terms. */
static Operand reduce_build(Compiler *c, Expr reduce)
{
    static const struct {
        Opcode step;
        double start;
    } reductions[] = {[REDUCE_SUM] = {OP_ADD, 0},
                      [REDUCE_PRODUCT] = {OP_MULTIPLY, 1},
                      [REDUCE_MIN] = {OP_MIN, INFINITY},
                      [REDUCE_MAX] = {OP_MAX, -INFINITY}};
    double start = reductions[reduce.index].start;
    double identity = reduction_identity(reduce.index, reduce.type);

    CountedLoop loop = counted_loop_up_to(reduce.operands[0], index_of(c, reduce.operands[1]));
    Operand total = emit_value(c, OP_MOVE, real_constant(c, start), NO_OPERAND, 0);
    counted_loop_begin(c, &loop);
    emit(c, reductions[reduce.index].step, total, total, scalar_of(c, reduce.operands[2]), 0);
    counted_loop_end(c, &loop);

    if (loop.may_be_empty && start != identity) {
        CodeLabel done = new_label(c);
        emit_jump(c, OP_JUMP_BELOW, word_constant(c, 0), index_cell(c, loop.last), done);
        emit_move(c, OP_MOVE, total, real_constant(c, identity));
        emit_label(c, done);
    }
    return total;
}

Operand scalar_build(Compiler *c, ExprId id)
{
    Expr expr = ir_expr(c->ir, id);
    switch ((ExprKind)expr.kind) {
    case EXPR_LOCAL: /* an iterator */
    case EXPR_SIZE:
        return emit_value(c, OP_TO_REAL, index_cell(c, index_of(c, id)), NO_OPERAND, 0);
    case EXPR_SUM:
        return sum_build(c, expr);
    case EXPR_BUILTIN:
        trace_builtin(c, id);
        return builtin_build(c, id, expr);
    case EXPR_IF:
        return if_build(c, expr);
    case EXPR_REDUCE:
        return reduce_build(c, expr);
    case EXPR_ELEMENT:
        return view_load(c, view_element(c, view_of(c, expr.operands[0]), id));
    case EXPR_CALL:
        return call_build(c, id);
    case EXPR_OUTPUT:
        return call_output(c, expr.operands[0], expr.index);
    case EXPR_SERVICE:
        return service_build(c, id);
    case EXPR_LITERAL:
    case EXPR_VARIABLE:
    case EXPR_ARRAY:
    case EXPR_TABULATE:
    case EXPR_SPECIAL:
        break;
    }
    assert(false && "a scalar that takes code, and no special");
    return NO_OPERAND;
}

Operand scalar_of(Compiler *c, ExprId id)
{
    Expr expr = ir_expr(c->ir, id);
    if (expr.kind == EXPR_LITERAL)
        return real_constant(c, expr.number);
    if (is_scalar_local(c, id) && !local_storage(c, id)->iterator)
        return local_read(c, id);

    Slot slot = ir_expr_slot(c->ir, id);
    if (slot == NO_INDEX)
        return value_of_expr(c, id, FORM_CELL).cell;
    note_read(c, expr_root(c->ir, id), expr.kind == EXPR_VARIABLE ? NO_INDEX : slot);
    return operand_in(SPACE_VARIABLE, slot);
}
