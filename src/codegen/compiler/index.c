/* index.c: Integers as subscripts, sizes and bounds. A literal term stays out of the code, to end
 * up in an address; and each knows its range, which may spare a check. */
#include "codegen/compiler/compiler.h"

#include <math.h>

/* Integer arithmetic stands for that on doubles only where it is this far from overflow. */
#define SAFE_MAGNITUDE 0x1p60

Index index_constant(int64_t number)
{
    return (Index){NO_OPERAND, number, (double)number, (double)number};
}

Index index_size_in(Operand cell)
{
    return (Index){cell, 0, 0, INDEX_LIMIT};
}

Index index_from_real(Compiler *c, Operand real)
{
    return (Index){emit_value(c, OP_TO_INDEX, real, NO_OPERAND, 0), 0, -INDEX_LIMIT, INDEX_LIMIT};
}

bool index_is(Index index, int64_t number)
{
    return !index.cell && index.offset == number;
}

bool index_equals(Index a, Index b)
{
    return a.cell == b.cell && a.offset == b.offset;
}

Operand index_cell(Compiler *c, Index index)
{
    if (index.cell && index.offset == 0)
        return index.cell;
    Operand offset = word_constant(c, index.offset);
    return index.cell ? emit_value(c, OP_WORD_ADD, index.cell, offset, 0) : offset;
}

Index index_plus(Index index, int64_t number)
{
    return (Index){index.cell, wrapping_sum(index.offset, number), index.low + (double)number,
                   index.high + (double)number};
}

Index index_add(Compiler *c, Index a, Index b)
{
    Operand cell = a.cell ? a.cell : b.cell;
    if (a.cell && b.cell)
        cell = emit_value(c, OP_WORD_ADD, a.cell, b.cell, 0);
    return (Index){cell, wrapping_sum(a.offset, b.offset), a.low + b.low, a.high + b.high};
}

Index index_multiply(Compiler *c, Index a, Index b)
{
    if (!a.cell && b.cell)
        return index_multiply(c, b, a);

    double corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    Index product = {.low = fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3])),
                     .high = fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3]))};
    if (b.cell) {
        Operand left = index_cell(c, a);
        product.cell = emit_value(c, OP_WORD_MULTIPLY, left, index_cell(c, b), 0);
        return product;
    }
    product.offset = wrapping_product(a.offset, b.offset);
    product.cell = a.cell;
    if (a.cell && b.offset != 1)
        product.cell = emit_value(c, OP_WORD_MULTIPLY, a.cell, word_constant(c, b.offset), 0);
    return product;
}

Index index_at_least_zero(Compiler *c, Index index)
{
    if (index.low >= 0)
        return index;
    if (index.high <= 0)
        return index_constant(0);
    Operand cell = emit_value(c, OP_WORD_MAX, index_cell(c, index), word_constant(c, 0), 0);
    return (Index){cell, 0, 0, index.high};
}

/* False for anything but sums and products. */
static bool arithmetic_build(Compiler *c, ExprId id, Index *result)
{
    Expr expr = ir_expr(c->ir, id);
    bool is_negation = expr_is_builtin(c->ir, id, BUILTIN_NEGATE);
    bool is_product = expr_is_builtin(c->ir, id, BUILTIN_MULTIPLY);
    if (expr.traits & HAS_EFFECT || expr.type != TYPE_INTEGER ||
        !(expr.kind == EXPR_SUM || is_negation || is_product))
        return false;

    *result = index_constant(is_negation ? -1 : is_product ? 1 : 0);
    for (uint32_t i = 0; i < expr.count; i++) {
        Index operand = index_of(c, expr.operands[i]);
        *result = (expr.kind == EXPR_SUM ? index_add : index_multiply)(c, *result, operand);
        if (result->low < -SAFE_MAGNITUDE || result->high > SAFE_MAGNITUDE)
            return false;
    }
    return true;
}

Index index_build(Compiler *c, ExprId id)
{
    Expr expr = ir_expr(c->ir, id);
    if (expr.kind == EXPR_SIZE)
        return view_of(c, expr.operands[0]).sizes[expr.index];
    Index result;
    return arithmetic_build(c, id, &result) ? result : index_from_real(c, scalar_of(c, id));
}

Index index_of(Compiler *c, ExprId id)
{
    double number = 0;
    if (expr_is_literal(c->ir, id, &number) && fabs(number) <= INDEX_LIMIT)
        return index_constant((int64_t)number);
    if (ir_expr(c->ir, id).kind == EXPR_LOCAL && local_home(c, id)->iterator) {
        note_read(c, id, NO_INDEX);
        return *local_home(c, id)->iterator;
    }
    return *obtain(c, id, FORM_INDEX).index;
}
