/* Products and powers of vectors and matrices (specification, 10.6.4 and 10.6.8). */
#include "flatten/expression/lowering.h"
#include "ir/rewrite.h"

/* The largest exponent that is written out as products. */
enum {
    UNROLLED_POWER = 16
};

typedef struct {
    Visitor visitor;
    bool found;
} SumSearch;

static bool search_sum(Visitor *visitor, ExprId id)
{
    ExprKind kind = ir_expr(visitor->ir, id).kind;
    ((SumSearch *)visitor)->found |= kind == EXPR_REDUCE;
    return kind != EXPR_REDUCE && kind != EXPR_CALL;
}

/* A product reads each item of a factor many times. Equations keep the rule for them even so, as
 * it shows which unknowns each row holds. */
static const Value *as_factor(const Context *context, const Value *array, Span span)
{
    Flattener *fl = context->fl;
    if (value_has_fields(array) ||
        !(context_is_procedural(context) || array->variability <= VARIABILITY_PARAMETER))
        return array;
    SumSearch search = {
        .visitor = {
            .ir = fl->ir, .scratch = fl->scratch, .traits = HAS_LOCAL, .enter = search_sum}};
    visit(&search.visitor, array->expr);
    return search.found ? value_stored(fl, array, span) : array;
}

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

    if (right->rank == 2)
        left = as_factor(context, left, span);
    if (left->rank == 2)
        right = as_factor(context, right, span);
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
    if (!type_is_numeric(matrix->type) || exponent->type.kind != KIND_INTEGER ||
        sizes_differ(fl, size, matrix->dimensions[1].size))
        return refuse_operands(context, AST_OP_POWER, matrix, exponent, span);
    matrix = value_raise(fl, value_checked(fl, size, matrix->dimensions[1].size, matrix, span),
                         exponent->variability);

    uint32_t rows;
    double power = 0;
    expr_is_literal(fl->ir, exponent->expr, &power);
    if (power < 0) {
        diag_error(fl->diags, span, "the exponent of a matrix cannot be negative");
        return NULL;
    }
    if (power >= 1 && power <= UNROLLED_POWER &&
        (power <= 2 ||
         (dimension_count(fl, matrix->dimensions[0], &rows) && rows <= IR_UNROLL_LIMIT)))
        return power_by_squaring(context, matrix, (uint32_t)power, span);
    return value_with_expr(fl, matrix, power_by_loop(fl, matrix->expr, exponent->expr, span));
}
