/* Counts the scalar equations that an equation or an algorithm stands for. */
#include "ir/model.h"

static uint64_t access_size(const Ir *ir, ExprId access)
{
    const Variable *variable = ir_variable(ir, expr_accessed(ir, access));
    uint64_t size = 1;
    for (uint32_t i = variable->rank - ir_expr(ir, access).rank; i < variable->rank; i++)
        size *= variable->sizes[i];
    return size;
}

uint64_t equation_size(const Ir *ir, const Equation *equation)
{
    uint64_t size = equation->kind != EQUATION_ALGORITHM;
    VEC_EACH (range, equation->domain)
        size *= range->count;
    if (equation->kind == EQUATION_ALGORITHM)
        VEC_EACH (output, equation->outputs)
            size += access_size(ir, *output);
    return size;
}
