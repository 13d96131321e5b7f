#include "dae/prepare/site.h"

#include <math.h>

static void add_levels(Ir *ir, const Level *level, Domain *domain)
{
    if (!level)
        return;
    add_levels(ir, level->outer, domain);
    VEC_PUSH(ir->arena, *domain, level->range);
}

static ExprId element_at(Ir *ir, const Level *level, ExprId array)
{
    return level ? expr_element(ir, element_at(ir, level->outer, array), level->position) : array;
}

Helper site_helper(const Site *site, const char *name, ScalarType type, Variability variability)
{
    Ir *ir = site->lowering->ir;
    Helper helper = {0};
    add_levels(ir, site->levels, &helper.domain);
    helper.var = helper_variable(ir, name, type, variability, helper.domain, site->span);
    ir_variable(ir, helper.var)->part = site->equation->part;
    helper.slot = ir_variable(ir, helper.var)->slot;
    helper.size = ir_variable(ir, helper.var)->size;
    helper.access = element_at(ir, site->levels, expr_variable(ir, helper.var));
    return helper;
}

static Statement inside_loops(Ir *ir, const Level *level, Statement statement)
{
    for (; level && !level->is_statement; level = level->outer)
        statement = statement_over(ir, level->range, statement);
    return statement;
}

void site_define(const Site *site, const Helper *helper, ExprId value, ExprId otherwise)
{
    Lowering *lowering = site->lowering;
    Ir *ir = lowering->ir;
    if (ir_expr(ir, value).traits & HAS_HAZARD)
        value = expr_if(ir, site->guard, value, otherwise);
    if (site->algorithm) {
        Statement assign = statement_assign(site->span, helper->access, value);
        VEC_PUSH(ir->arena, *site->algorithm->before, inside_loops(ir, site->levels, assign));
        VEC_PUSH(ir->arena, site->algorithm->outputs, expr_variable(ir, helper->var));
        return;
    }
    VEC_PUSH(lowering->arena, lowering->helpers,
             (Equation){.kind = EQUATION_DEFINE,
                        .type = ir_variable(ir, helper->var)->type,
                        .span = site->span,
                        .owner = site->equation->owner,
                        .presence = site->equation->presence,
                        .part = site->equation->part,
                        .domain = helper->domain,
                        .left = helper->access,
                        .right = value});
}

void site_leave_undefined(const Site *site, const Helper *helper)
{
    Ir *ir = site->lowering->ir;
    ExprId undefined = expr_real(ir, NAN);
    ir_variable(ir, helper->var)->start = undefined;
    if (!site->algorithm)
        return;
    ExprId whole = expr_variable(ir, helper->var);
    VEC_PUSH(ir->arena, site->algorithm->prologue,
             statement_assign(site->span, whole, expr_fill_like(ir, whole, undefined)));
}

Helper site_parameter(const Site *site, const char *name, ExprId value)
{
    Ir *ir = site->lowering->ir;
    Helper helper = site_helper(site, name, TYPE_REAL, VARIABILITY_PARAMETER);
    for (const Level *level = site->levels; level; level = level->outer)
        value =
            expr_tabulate(ir, level->range.iterator, expr_integer(ir, level->range.count), value);
    ir_variable(ir, helper.var)->binding = value;
    return helper;
}

ExprId site_number(const Site *site, const Helper *helper, uint32_t first)
{
    Ir *ir = site->lowering->ir;
    return expr_add(ir, access_address(ir, helper->access),
                    expr_integer(ir, (double)first - helper->slot));
}

/* To the equations it is a parameter: known, and constant while they are solved. */
ExprId lowering_given(Lowering *lowering, const char *name, ScalarType type)
{
    Ir *ir = lowering->ir;
    return expr_variable(ir, helper_variable(ir, name, type, VARIABILITY_PARAMETER, (Domain){0},
                                             lowering->dae->model->span));
}
