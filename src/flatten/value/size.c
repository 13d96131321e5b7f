/* Dimensions and their sizes. */
#include "flatten/value/shape.h"

Dimension dimension_of(ExprId size)
{
    return (Dimension){size, type_plain(KIND_INTEGER)};
}

bool dimension_count(const Flattener *fl, Dimension dimension, uint32_t *count)
{
    double number;
    if (dimension.size == EXPR_NONE || !expr_is_literal(fl->ir, dimension.size, &number) ||
        !(number >= 0 && number <= UINT32_MAX))
        return false;
    *count = (uint32_t)number;
    return true;
}

uint32_t dimension_size(const Flattener *fl, Dimension dimension)
{
    return (uint32_t)ir_expr(fl->ir, dimension.size).number;
}

uint32_t *dimension_sizes(Flattener *fl, const Dimension *dimensions, uint32_t rank)
{
    uint32_t *sizes = ARENA_ARRAY(fl->scratch, uint32_t, rank);
    for (uint32_t i = 0; i < rank; i++)
        dimension_count(fl, dimensions[i], &sizes[i]);
    return sizes;
}

double dimensions_product(const Ir *ir, const Dimension *dimensions, uint32_t rank)
{
    double product = 1;
    for (uint32_t i = 0; i < rank; i++)
        product *= ir_expr(ir, dimensions[i].size).number;
    return product;
}

uint32_t value_length(const Flattener *fl, const Value *array)
{
    return dimension_size(fl, array->dimensions[0]);
}

uint32_t expr_length(Ir *ir, ExprId array)
{
    double length = 0;
    expr_is_literal(ir, expr_size(ir, array, 0), &length);
    return (uint32_t)length;
}

void add_scalars(Flattener *fl, ExprId array, ExprList *scalars)
{
    if (ir_expr(fl->ir, array).rank == 0) {
        VEC_PUSH(fl->scratch, *scalars, array);
        return;
    }
    uint32_t length = expr_length(fl->ir, array);
    for (uint32_t i = 1; i <= length; i++)
        add_scalars(fl, expr_element(fl->ir, array, expr_integer(fl->ir, i)), scalars);
}

bool sizes_differ(const Flattener *fl, ExprId a, ExprId b)
{
    uint32_t first, second;
    return dimension_count(fl, dimension_of(a), &first) &&
           dimension_count(fl, dimension_of(b), &second) && first != second;
}

bool shapes_differ(const Flattener *fl, const Value *a, const Value *b)
{
    if (a->rank != b->rank)
        return true;
    for (uint32_t i = 0; i < a->rank; i++)
        if (sizes_differ(fl, a->dimensions[i].size, b->dimensions[i].size))
            return true;
    return false;
}
