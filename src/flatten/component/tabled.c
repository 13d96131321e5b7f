#include "flatten/component/tabled.h"

#include <string.h>

static uint32_t column_of(const Flattener *fl, Slot slot)
{
    if (!fl->tabled || ir_variable_at(fl->ir, slot)->type > TYPE_BOOLEAN)
        return NO_INDEX;
    const char *name = ir_slot_name(fl->scratch, fl->ir, slot);
    for (uint32_t column = 0; fl->tabled[column]; column++)
        if (strcmp(fl->tabled[column], name) == 0)
            return column;
    return NO_INDEX;
}

bool is_tabled(const Flattener *fl, VarId var)
{
    const Variable *variable = ir_variable(fl->ir, var);
    for (uint32_t i = 0; i < variable->size; i++)
        if (column_of(fl, variable->slot + i) == NO_INDEX)
            return false;
    return true;
}

static Slot add_cell(Ir *ir, Slot of, const char *which)
{
    const Variable *variable = ir_variable_at(ir, of);
    Variable cell = {.name =
                         text_format(ir->arena, "(%s %s)", which, ir_slot_name(ir->arena, ir, of)),
                     .span = variable->span,
                     .type = variable->type,
                     .variability = VARIABILITY_PARAMETER,
                     .flags = VAR_HELPER};
    return ir_variable(ir, ir_add_variable(ir, &cell))->slot;
}

/* From the nearer end, so that it meets both rows exactly. */
static ExprId interpolate(Ir *ir, const Tabling *tabling, const TabledInput *input)
{
    ExprId begin = ir_slot_expr(ir, tabling->earlier), end = ir_slot_expr(ir, tabling->later);
    ExprId first = ir_slot_expr(ir, input->earlier), last = ir_slot_expr(ir, input->later);
    ExprId slope = expr_divide(ir, expr_subtract(ir, last, first), expr_subtract(ir, end, begin));
    ExprId gone = expr_subtract(ir, expr_variable(ir, VAR_TIME), begin);
    ExprId left = expr_subtract(ir, end, expr_variable(ir, VAR_TIME));
    return expr_if(ir, expr_binary(ir, BUILTIN_LESS, gone, left),
                   expr_add(ir, first, expr_multiply(ir, slope, gone)),
                   expr_subtract(ir, last, expr_multiply(ir, slope, left)));
}

static ExprId follow_column(Flattener *fl, Slot slot, uint32_t column)
{
    Ir *ir = fl->ir;
    Tabling *tabling = &fl->model->tabling;
    if (tabling->inputs.count == 0) {
        tabling->earlier = add_cell(ir, SLOT_TIME, "earlier");
        tabling->later = add_cell(ir, SLOT_TIME, "later");
    }
    TabledInput input = {column, slot, .earlier = add_cell(ir, slot, "earlier")};
    input.later = add_cell(ir, slot, "later");
    VEC_PUSH(ir->arena, tabling->inputs, input);
    return ir_variable_at(ir, slot)->variability == VARIABILITY_CONTINUOUS
               ? interpolate(ir, tabling, &input)
               : ir_slot_expr(ir, input.earlier);
}

static ExprId follow_each(Flattener *fl, const uint32_t *sizes, Slot *next, ExprId declared)
{
    Ir *ir = fl->ir;
    if (ir_expr(ir, declared).rank == 0) {
        Slot slot = (*next)++;
        uint32_t column = column_of(fl, slot);
        return column == NO_INDEX ? declared : follow_column(fl, slot, column);
    }
    ExprId *items = ARENA_ARRAY(fl->scratch, ExprId, *sizes);
    for (uint32_t i = 0; i < *sizes; i++)
        items[i] =
            follow_each(fl, sizes + 1, next, expr_element(ir, declared, expr_integer(ir, i + 1)));
    return expr_array(ir, items, *sizes);
}

ExprId unless_tabled(Flattener *fl, VarId var, ExprId declared)
{
    const Variable *variable = ir_variable(fl->ir, var);
    if (!fl->tabled || !(variable->flags & VAR_INPUT) || variable->size == 0)
        return declared;
    Slot next = variable->slot;
    return follow_each(fl, variable->sizes, &next, declared);
}
