/* product.c: products and powers of vectors and matrices (specification, 10.6.4 and 10.6.8). */
#include "flatten/lowering.h"

enum {
    MAX_MATRIX_EXPONENT = 1000
};

const Value *matrix_product(const Context *context, const Value *left, const Value *right,
                            Span span)
{
    Flattener *fl = context->fl;
    bool numbers = type_is_numeric(left->type) && type_is_numeric(right->type);
    bool records = left->type.kind == KIND_RECORD || right->type.kind == KIND_RECORD;
    Sweep inner = sweep_begin(fl, &left->dimensions[left->rank - 1], 1);
    if (left->rank > 2 || right->rank > 2 || !(numbers || (records && left->rank == 2)) ||
        !sweep_join(&inner, right, span))
        return refuse_operands(context, AST_OP_MULTIPLY, left, right, span);

    Sweep rows = sweep_begin(fl, left->dimensions, left->rank - 1);
    Sweep columns = sweep_begin(fl, right->dimensions + 1, right->rank - 1);
    const Value *a = sweep_item(&inner, sweep_item(&rows, left));
    const Value *b = sweep_item(&columns, sweep_item(&inner, right));
    const Value *term = apply_binary(context, AST_OP_MULTIPLY, a, b, span);
    if (!term)
        return NULL;
    const Value *sum =
        reduce_value(context, REDUCE_SUM, inner.iterators[0], inner.dimensions[0], term, span);
    return sweep_end(&rows, sweep_end(&columns, sum));
}

const Value *identity_matrix(Flattener *fl, ExprId size)
{
    Sweep sweep = sweep_begin(fl, (Dimension[]){dimension_of(size), dimension_of(size)}, 2);
    ExprId on_diagonal = expr_binary(fl->ir, BUILTIN_EQUAL, sweep.iterators[0], sweep.iterators[1]);
    return sweep_end(&sweep, value_scalar(fl, type_plain(KIND_INTEGER), VARIABILITY_CONSTANT,
                                          expr_if(fl->ir, on_diagonal, EXPR_ONE, EXPR_ZERO)));
}

static const Value *power_by_squaring(const Context *context, const Value *matrix, uint32_t power,
                                      Span span)
{
    if (power == 1)
        return matrix;
    const Value *root = power_by_squaring(context, matrix, power / 2, span);
    const Value *square = root ? matrix_product(context, root, root, span) : NULL;
    return square && power % 2 ? matrix_product(context, square, matrix, span) : square;
}

const Value *matrix_power(const Context *context, const Value *matrix, const Value *exponent,
                          Span span)
{
    Flattener *fl = context->fl;
    ExprId size = matrix->dimensions[0].size;
    double power;
    if (!type_is_numeric(matrix->type) || exponent->type.kind != KIND_INTEGER ||
        sizes_differ(fl, size, matrix->dimensions[1].size))
        return refuse_operands(context, AST_OP_POWER, matrix, exponent, span);
    if (!expr_is_literal(fl->ir, settle(context, exponent->expr), &power)) {
        diag_unsupported(fl->diags, span, "powers of a matrix with an exponent that varies");
        return NULL;
    }
    if (power < 0 || power > MAX_MATRIX_EXPONENT) {
        diag_error(fl->diags, span, "the exponent of a matrix must be from 0 to %d, but is %.15g",
                   MAX_MATRIX_EXPONENT, power);
        return NULL;
    }
    const Value *result = power == 0 ? value_coerce(fl, identity_matrix(fl, size), matrix)
                                     : power_by_squaring(context, matrix, (uint32_t)power, span);
    return result ? value_raise(fl, result, exponent->variability) : NULL;
}
