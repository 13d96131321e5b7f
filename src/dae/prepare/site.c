/* Adds helper variables at a site, and the equations or statements that define them. */
#include "dae/prepare/site.h"

#include <math.h>

static void add_loop_ranges(Ir *ir, const EnclosingLoop *loop, Domain *domain)
{
    if (!loop)
        return;
    add_loop_ranges(ir, loop->outer, domain);
    VEC_PUSH(ir->arena, *domain, loop->range);
}

static ExprId element_at(Ir *ir, const EnclosingLoop *loop, ExprId array)
{
    return loop ? expr_element(ir, element_at(ir, loop->outer, array), loop->position) : array;
}

HelperVariable site_add_helper(const EventSite *site, const char *name, ScalarType type,
                               Variability variability)
{
    Ir *ir = site->lowering->ir;
    HelperVariable helper = {0};
    add_loop_ranges(ir, site->loops, &helper.domain);
    helper.var = helper_variable(ir, name, type, variability, helper.domain, site->span);
    ir_variable(ir, helper.var)->part = site->equation->part;
    helper.slot = ir_variable(ir, helper.var)->slot;
    helper.size = ir_variable(ir, helper.var)->size;
    helper.access = element_at(ir, site->loops, expr_variable(ir, helper.var));
    return helper;
}

/* Wraps the statement in the loops around the site that are not for-statements themselves, such
 * as those of an array constructor. */
static Statement inside_loops(Ir *ir, const EnclosingLoop *loop, Statement statement)
{
    for (; loop && !loop->is_statement; loop = loop->outer)
        statement = statement_over(ir, loop->range, statement);
    return statement;
}

void site_define(const EventSite *site, const HelperVariable *helper, ExprId value,
                 ExprId otherwise)
{
    EventLowering *lowering = site->lowering;
    Ir *ir = lowering->ir;
    if (ir_expr(ir, value).traits & MAY_FAIL)
        value = expr_if(ir, site->guard, value, otherwise);
    if (site->algorithm) {
        Statement assign = statement_assign(site->span, helper->access, value);
        VEC_PUSH(ir->arena, *site->algorithm->before, inside_loops(ir, site->loops, assign));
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

void site_default_to_nan(const EventSite *site, const HelperVariable *helper)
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

HelperVariable site_add_parameter(const EventSite *site, const char *name, ExprId value)
{
    Ir *ir = site->lowering->ir;
    HelperVariable helper = site_add_helper(site, name, TYPE_REAL, VARIABILITY_PARAMETER);
    for (const EnclosingLoop *loop = site->loops; loop; loop = loop->outer)
        value = expr_tabulate(ir, loop->range.iterator, expr_integer(ir, loop->range.count), value);
    ir_variable(ir, helper.var)->binding = value;
    return helper;
}

ExprId site_table_index(const EventSite *site, const HelperVariable *helper, uint32_t first)
{
    Ir *ir = site->lowering->ir;
    return expr_add(ir, access_address(ir, helper->access),
                    expr_integer(ir, (double)first - helper->slot));
}

/* The variable is a parameter, because it is known and constant while the equations are solved. */
ExprId add_runtime_input(EventLowering *lowering, const char *name, ScalarType type)
{
    Ir *ir = lowering->ir;
    return expr_variable(ir, helper_variable(ir, name, type, VARIABILITY_PARAMETER, (Domain){0},
                                             lowering->dae->model->span));
}
