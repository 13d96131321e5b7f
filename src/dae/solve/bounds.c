/* Warnings for values that leave their min and max. */
#include "dae/planner.h"

#include <math.h>

/* Solvers overshoot a bound that a value rests on, by far less than this share of max(1, bound). */
static const double SLACK = 1e-5;

/* Libraries write their infinity as a bound. */
static const double BOUNDLESS = 1e30;

static ExprId join(Ir *ir, ExprId text, ExprId more)
{
    return expr_binary(ir, BUILTIN_CONCATENATE, text, more);
}

static ExprId as_text(Ir *ir, ExprId number)
{
    return expr_binary(ir, BUILTIN_FORMAT, number, expr_string(ir, "g"));
}

static ExprId complaint(Planner *planner, const Variable *variable, ExprId value, ExprId bound,
                        bool is_max)
{
    Ir *ir = planner->ir;
    const char *subject = text_format(planner->scratch, "%s'%s' is ",
                                      variable->rank ? "an element of " : "", variable->name);
    ExprId text = join(ir, expr_string(ir, subject), as_text(ir, value));
    text = join(ir, text, expr_string(ir, is_max ? ", above its max of " : ", below its min of "));
    return join(ir, text, as_text(ir, bound));
}

static void check_bound(Planner *planner, VarId var, ExprId attribute, bool is_max,
                        StatementList *statements)
{
    Ir *ir = planner->ir;
    const Variable *variable = ir_variable(ir, var);
    double number = 0;
    if (!attribute || (expr_is_literal(ir, attribute, &number) && fabs(number) >= BOUNDLESS))
        return;
    Domain domain = domain_of_variable(ir, var);
    ExprId value = domain_element(ir, domain, expr_variable(ir, var));
    ExprId bound = domain_element(ir, domain, attribute);
    ExprId scale = expr_binary(ir, BUILTIN_MAX, EXPR_ONE, expr_unary(ir, BUILTIN_ABS, bound));
    ExprId slack =
        expr_multiply(ir, expr_real(ir, variable_is_continuous(variable) ? SLACK : 0), scale);
    ExprId excess = is_max ? expr_subtract(ir, value, bound) : expr_subtract(ir, bound, value);

    Statement check = {.kind = STATEMENT_ASSERT, .span = variable->span};
    check.check.condition = expr_binary(ir, BUILTIN_LESS_EQUAL, excess, slack);
    check.check.message = complaint(planner, variable, value, bound, is_max);
    check.check.is_error = EXPR_FALSE;
    for (uint32_t i = domain.count; i-- > 0;)
        check = statement_over(ir, domain.items[i], check);
    VEC_PUSH(ir->arena, *statements, check);
}

void planner_check_bounds(Planner *planner, bool of_parameters, StatementList *statements)
{
    Phase phase = phase_of(planner, of_parameters);
    for (VarId var = VAR_TIME; var < planner->dae->variable_count; var++) {
        const Variable *variable = ir_variable(planner->ir, var);
        if (variable->origin || variable->size == 0 ||
            !(of_parameters ? planner->is_fresh : planner->is_present)[variable->part] ||
            (variable->variability < VARIABILITY_DISCRETE) != of_parameters)
            continue;
        check_bound(planner, var, rewrite(&phase.rewriter, variable->min), false, statements);
        check_bound(planner, var, rewrite(&phase.rewriter, variable->max), true, statements);
    }
}
