/* Builds, rewrites and classifies equations, and evaluates them at points of their domains. */
#include "dae/equations.h"

#include "dae/plan.h"
#include "ir/search.h"

Domain domain_of_variable(Ir *ir, VarId var)
{
    const Variable *variable = ir_variable(ir, var);
    Domain domain = {0};
    for (uint32_t i = 0; i < variable->rank; i++) {
        ExprId iterator = ir_new_local(ir, "i", TYPE_INTEGER, 0);
        VEC_PUSH(ir->arena, domain, (IterationRange){iterator, variable->sizes[i]});
    }
    return domain;
}

ExprId domain_element(Ir *ir, Domain domain, ExprId array)
{
    for (uint32_t i = 0; i < domain.count && ir_expr(ir, array).rank > 0; i++)
        array = expr_element(ir, array, domain.items[i].iterator);
    return array;
}

ExprId domain_at(Ir *ir, Domain domain, uint32_t point, ExprId expr)
{
    for (uint32_t i = domain.count; i-- > 0;) {
        IterationRange range = domain.items[i];
        ExprId value = expr_integer(ir, point % range.count + 1);
        expr = substitute(ir, expr, &range.iterator, &value, 1);
        point /= range.count;
    }
    return expr;
}

Equation equation_for_elements(Ir *ir, VarId var, ExprId value)
{
    const Variable *variable = ir_variable(ir, var);
    Domain domain = domain_of_variable(ir, var);
    return (Equation){.type = variable->type,
                      .span = variable->span,
                      .owner = "",
                      .part = variable->part,
                      .domain = domain,
                      .left = domain_element(ir, domain, expr_variable(ir, var)),
                      .right = domain_element(ir, domain, value)};
}

Equation equation_rewrite(Rewriter *rewriter, const Equation *equation)
{
    Equation result = *equation;
    result.left = rewrite(rewriter, equation->left);
    result.right = rewrite(rewriter, equation->right);
    if (equation->kind == EQUATION_ALGORITHM)
        result.body = rewrite_statements(rewriter, equation->body);
    return result;
}

void equations_rewrite(Rewriter *rewriter, EquationList *equations)
{
    VEC_EACH (equation, *equations)
        *equation = equation_rewrite(rewriter, equation);
}

void equation_visit(Visitor *visitor, const Equation *equation)
{
    if (equation->kind == EQUATION_ALGORITHM) {
        visit_statements(visitor, equation->body);
        return;
    }
    visit(visitor, equation->left);
    visit(visitor, equation->right);
}

static bool is_anything(const Ir *ir, Expr node)
{
    (void)ir, (void)node;
    return true;
}

bool equation_has(const Ir *ir, const Equation *equation, unsigned traits)
{
    if (equation->kind == EQUATION_ALGORITHM)
        return statements_any(ir->arena, ir, equation->body, traits, is_anything);
    return (ir_expr(ir, equation->left).traits | ir_expr(ir, equation->right).traits) & traits;
}

static bool is_effect_of_when(const Ir *ir, Expr node)
{
    (void)ir;
    return node.kind == EXPR_SERVICE &&
           (node.index == SERVICE_REINIT || node.index == SERVICE_TERMINATE ||
            node.index == SERVICE_FIRED);
}

static bool computes_nothing(const Equation *equation)
{
    return equation->kind == EQUATION_ALGORITHM && equation->outputs.count == 0;
}

bool equation_is_effect(const Ir *ir, const Equation *equation)
{
    return computes_nothing(equation) &&
           statements_any(ir->arena, ir, equation->body, HAS_EFFECT, is_effect_of_when);
}

bool equation_is_check(const Ir *ir, const Equation *equation)
{
    return computes_nothing(equation) && !equation_is_effect(ir, equation);
}

Statement statement_over(Ir *ir, IterationRange range, Statement body)
{
    Statement loop = {.kind = STATEMENT_FOR, .span = body.span};
    loop.loop.iterator = range.iterator;
    loop.loop.first = loop.loop.step = EXPR_ONE;
    loop.loop.last = expr_integer(ir, range.count);
    VEC_PUSH(ir->arena, loop.loop.body, body);
    return loop;
}

Equation equation_row(Ir *ir, const Equation *equation, uint32_t point)
{
    Equation row = *equation;
    row.domain = (Domain){0};
    row.left = domain_at(ir, equation->domain, point, equation->left);
    row.right = domain_at(ir, equation->domain, point, equation->right);
    return row;
}
