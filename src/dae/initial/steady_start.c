/* Turns a steady start into one step of the implicit Euler method in a pseudo-time.
 *
 * In the initial equations, and only there, each der(x) is replaced by
 *
 *     der(x) - rate * (x - previous),
 *
 * so that der(x) = 0 becomes a step of the length 1 / rate from the previous value of x. The
 * equations are as written when the rate is 0. runtime/equations/pseudo_time.c takes the steps.
 *
 * The form START_HELD leaves out the first term. That is the limit of a short step, x = previous,
 * but its system falls apart into the same small blocks as the dynamic one. */
#include "dae/initial/steady_start.h"

#include "dae/access.h"
#include "dae/equations.h"
#include "dae/solve/solve.h"

typedef struct {
    Rewriter rewriter;
    ExprId rate;
    bool is_held;
    Map previous;        /* from the VarId of x to that of its previous value */
    StatementList saves; /* previous := x, for each x */
} EulerStep;

static bool is_derivative(const Ir *ir, ExprId id)
{
    VarId var = ir_expr(ir, id).rank == 0 ? expr_accessed(ir, id) : VAR_NONE;
    return var && variable_is_companion(ir_variable(ir, var), COMPANION_DER);
}

static VarId previous_of(EulerStep *step, VarId var)
{
    Ir *ir = step->rewriter.ir;
    VarId previous = map_get(&step->previous, var);
    if (previous != NO_INDEX)
        return previous;
    Span span = ir_variable(ir, var)->span;
    previous = helper_variable(ir, "previous", TYPE_REAL, VARIABILITY_PARAMETER,
                               domain_of_variable(ir, var), span);
    map_put(step->rewriter.scratch, &step->previous, var, previous);
    VEC_PUSH(ir->arena, step->saves,
             statement_assign(span, expr_variable(ir, previous), expr_variable(ir, var)));
    return previous;
}

static ExprId subtract_difference_quotient(Rewriter *rewriter, ExprId id)
{
    EulerStep *step = (EulerStep *)rewriter;
    Ir *ir = rewriter->ir;
    if (!is_derivative(ir, id))
        return EXPR_NONE;
    VarId var = ir_variable(ir, expr_accessed(ir, id))->origin;
    ExprId change = expr_subtract(ir, expr_redirect(ir, id, var),
                                  expr_redirect(ir, id, previous_of(step, var)));
    return expr_subtract(ir, step->is_held ? EXPR_ZERO : id, expr_multiply(ir, step->rate, change));
}

static EquationList as_euler_step(const PassContext *context, EquationList equations, Plan *plan)
{
    Ir *ir = context->ir;
    VarId rate = helper_variable(ir, "rate", TYPE_REAL, VARIABILITY_PARAMETER, (Domain){0},
                                 context->dae->model->span);
    EulerStep step = {{ir, context->scratch, HAS_VARIABLE, subtract_difference_quotient, {0}},
                      .rate = expr_variable(ir, rate),
                      .is_held = plan->structure.start_form == START_HELD};
    EquationList rewritten = {0};
    VEC_EACH (equation, equations)
        VEC_PUSH(context->scratch, rewritten, equation_rewrite(&step.rewriter, equation));
    plan->steady_start.rate = ir_variable(ir, rate)->slot;
    plan->steady_start.save = plan_add_function(context, plan, "savePrevious", step.saves);
    return rewritten;
}

typedef struct {
    Visitor visitor;
    bool is_found;
} DerivativeSearch;

static bool find_derivative(Visitor *visitor, ExprId id)
{
    DerivativeSearch *search = (DerivativeSearch *)visitor;
    search->is_found |= is_derivative(visitor->ir, id);
    return !search->is_found;
}

EquationList write_steady_start(const PassContext *context, EquationList initial_equations,
                                Plan *plan)
{
    DerivativeSearch search = {{context->ir, context->scratch, HAS_VARIABLE, find_derivative, {0}},
                               .is_found = false};
    VEC_EACH (equation, initial_equations)
        equation_visit(&search.visitor, equation);
    plan->steady_start.is_asked_for = search.is_found;
    StartForm form = plan->structure.start_form;
    return form == START_HELD || form == START_IN_PSEUDO_TIME
               ? as_euler_step(context, initial_equations, plan)
               : initial_equations;
}
