/* The built-in reductions and matrix functions (specification, 10.3.4 and 10.3.5). */
#include "flatten/intrinsic/intrinsic.h"

/* Reductions */

static const Value *lower_reduce(const IntrinsicCall *call)
{
    const Value *array = call->values[0];
    if (array->rank == 0)
        return refuse_argument(call, 0, "an array");
    Elementwise each = elementwise_begin(call->fl, array->dimensions, array->rank);
    const Value *total = elementwise_item(&each, array);
    for (uint32_t i = each.rank; total && i-- > 0;)
        total = reduce_value(call->context, (Reduction)call->intrinsic->variant, each.iterators[i],
                             each.dimensions[i], total, call->span);
    return total;
}

static const Value *lower_extreme(const IntrinsicCall *call)
{
    Flattener *fl = call->fl;
    if (!call->values[1])
        return lower_reduce(call);
    for (uint32_t i = 0; i < 2; i++)
        if (call->values[i]->rank > 0)
            return refuse_argument(call, i, "a scalar");
    if (!values_unify(fl, (ValueList){call->values, 2, 2}, call->span, "the values to choose from"))
        return NULL;
    ExprId pair[] = {index_position(fl, call->values[0]), index_position(fl, call->values[1])};
    return index_at(fl, call->values[0]->type, call->variability,
                    reduce_terms(fl, (Reduction)call->intrinsic->variant, pair, 2));
}

/* Linear algebra */

static const Value *matrix_element(Flattener *fl, const Value *matrix, ExprId row, ExprId column)
{
    return value_item(fl, value_item(fl, matrix, row), column);
}

static const Value *lower_transpose(const IntrinsicCall *call)
{
    const Value *matrix = call->values[0];
    if (matrix->rank < 2)
        return refuse_argument(call, 0, "a matrix");
    Elementwise each =
        elementwise_begin(call->fl, (Dimension[]){matrix->dimensions[1], matrix->dimensions[0]}, 2);
    return elementwise_end(&each,
                           matrix_element(call->fl, matrix, each.iterators[1], each.iterators[0]));
}

static const Value *lower_symmetric(const IntrinsicCall *call)
{
    Flattener *fl = call->fl;
    const Value *matrix = call->values[0];
    if (sizes_differ(fl, matrix->dimensions[0].size, matrix->dimensions[1].size))
        return refuse_argument(call, 0, "a square matrix");
    matrix = value_with_size_check(fl, matrix->dimensions[0].size, matrix->dimensions[1].size,
                                   matrix, call->span);
    Elementwise each = elementwise_begin(fl, matrix->dimensions, 2);
    ExprId i = each.iterators[0];
    ExprId j = each.iterators[1];
    return elementwise_end(&each, value_if(fl, expr_binary(fl->ir, BUILTIN_LESS_EQUAL, i, j),
                                           matrix_element(fl, matrix, i, j),
                                           matrix_element(fl, matrix, j, i)));
}

static const Value *lower_outer_product(const IntrinsicCall *call)
{
    Elementwise rows = elementwise_begin(call->fl, call->values[0]->dimensions, 1);
    const Value *row =
        apply_binary(call->context, AST_OP_MULTIPLY, elementwise_item(&rows, call->values[0]),
                     call->values[1], call->span);
    return elementwise_end(&rows, row);
}

static ExprId element_at(Ir *ir, const Value *vector, uint32_t position)
{
    return expr_element(ir, vector->expr, expr_integer(ir, position));
}

static const Value *triple(const IntrinsicCall *call, TypeKind kind, ExprId x, ExprId y, ExprId z)
{
    const Value *items[] = {intrinsic_result(call, kind, x), intrinsic_result(call, kind, y),
                            intrinsic_result(call, kind, z)};
    return value_array(call->fl, (ValueList){items, 3, 3}, type_plain(KIND_INTEGER));
}

static bool are_triples(const IntrinsicCall *call)
{
    ExprId three = expr_integer(call->fl->ir, 3);
    for (uint32_t i = 0; i < call->count; i++) {
        ExprId size = call->values[i]->dimensions[0].size;
        if (sizes_differ(call->fl, size, three))
            return refuse_argument(call, i, "a vector of 3 elements");
        call->values[i] = value_with_size_check(call->fl, three, size, call->values[i], call->span);
    }
    return true;
}

static const Value *lower_cross(const IntrinsicCall *call)
{
    Ir *ir = call->fl->ir;
    if (!are_triples(call))
        return NULL;
    const Value *x = call->values[0];
    const Value *y = call->values[1];
    ExprId items[3];
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t j = (i + 1) % 3 + 1;
        uint32_t k = (i + 2) % 3 + 1;
        items[i] = expr_subtract(ir, expr_multiply(ir, element_at(ir, x, j), element_at(ir, y, k)),
                                 expr_multiply(ir, element_at(ir, x, k), element_at(ir, y, j)));
    }
    TypeKind kind = x->type.kind == y->type.kind ? x->type.kind : KIND_REAL;
    return triple(call, kind, items[0], items[1], items[2]);
}

static const Value *lower_skew(const IntrinsicCall *call)
{
    Ir *ir = call->fl->ir;
    if (!are_triples(call))
        return NULL;
    TypeKind kind = call->values[0]->type.kind;
    ExprId zero = expr_literal(ir, type_scalar(type_plain(kind)), 0);
    ExprId x = element_at(ir, call->values[0], 1);
    ExprId y = element_at(ir, call->values[0], 2);
    ExprId z = element_at(ir, call->values[0], 3);
    const Value *rows[] = {triple(call, kind, zero, expr_negate(ir, z), y),
                           triple(call, kind, z, zero, expr_negate(ir, x)),
                           triple(call, kind, expr_negate(ir, y), x, zero)};
    return value_array(call->fl, (ValueList){rows, 3, 3}, type_plain(KIND_INTEGER));
}

enum {
    VECTOR = TAKES_NUMBER | AS_VECTOR,
    SECOND = TAKES_ORDERED | AS_OPTIONAL
};

const Intrinsic algebra_intrinsics[] = {
    {"sum", lower_reduce, REDUCE_SUM, REDUCES, {{"A", TAKES_NUMBER | TAKES_RECORD}}},
    {"product", lower_reduce, REDUCE_PRODUCT, REDUCES, {{"A", TAKES_NUMBER}}},
    {"min", lower_extreme, REDUCE_MIN, REDUCES, {{"x", TAKES_ORDERED}, {"y", SECOND}}},
    {"max", lower_extreme, REDUCE_MAX, REDUCES, {{"x", TAKES_ORDERED}, {"y", SECOND}}},
    {"transpose", lower_transpose, .inputs = {{"A", TAKES_ANY}}},
    {"symmetric", lower_symmetric, .inputs = {{"A", TAKES_NUMBER | AS_MATRIX}}},
    {"outerProduct", lower_outer_product, .inputs = {{"x", VECTOR}, {"y", VECTOR}}},
    {"cross", lower_cross, .inputs = {{"x", VECTOR}, {"y", VECTOR}}},
    {"skew", lower_skew, .inputs = {{"x", VECTOR}}},
    {0}};
