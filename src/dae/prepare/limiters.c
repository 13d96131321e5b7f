/* Finds the places where a model limits a signal, and adds a variable for each that is 1 while
 * the limit is reached. A linearisation uses these to warn that it was made in saturation.
 *
 * A signal is an expression that reads a continuous variable. A limiter is recognised by its
 * form: it is min or max of a signal and a constant, or `if u > c then c2 else u`, where the
 * last branch may hold further limits. Limiters in functions and algorithms are not found. */
#include "dae/access.h"
#include "dae/dae.h"
#include "dae/equations.h"
#include "ir/search.h"

typedef struct {
    Visitor visitor;
    Model *model;
    Equation equation;
    bool is_in_branch; /* in a branch, whose operations may fail when it is not taken */
    LimiterList limiters;
} LimiterFinder;

static bool is_continuous_variable(const Ir *ir, Expr node)
{
    return node.kind == EXPR_VARIABLE && node.index != VAR_TIME &&
           variable_is_continuous(ir_variable(ir, node.index));
}

static bool is_signal(const LimiterFinder *finder, ExprId id)
{
    return expr_any(finder->visitor.scratch, finder->visitor.ir, id, HAS_VARIABLE,
                    is_continuous_variable);
}

/* Whether `id` is the signal itself, or further limits around it. */
static bool passes_signal(const LimiterFinder *finder, ExprId id, ExprId signal)
{
    Expr node = ir_expr(finder->visitor.ir, id);
    if (id == signal || node.kind != EXPR_IF)
        return id == signal;
    return passes_signal(finder, node.operands[is_signal(finder, node.operands[1]) ? 1 : 2],
                         signal);
}

/* The next two return the condition under which the limit is reached, or EXPR_NONE if the
 * expression is no limiter. */

static ExprId saturation_of_if(const LimiterFinder *finder, Expr conditional)
{
    Ir *ir = finder->model->ir;
    ExprId condition = conditional.operands[0];
    if (expr_is_special(ir, condition, SPECIAL_EVENT))
        condition = ir_expr(ir, condition).operands[0];
    Expr relation = ir_expr(ir, condition);
    if (relation.kind != EXPR_BUILTIN || relation.index < BUILTIN_LESS ||
        relation.index > BUILTIN_GREATER_EQUAL)
        return EXPR_NONE;
    ExprId signal = relation.operands[is_signal(finder, relation.operands[0]) ? 0 : 1];
    if (!is_signal(finder, signal))
        return EXPR_NONE;
    if (!is_signal(finder, conditional.operands[1]) &&
        passes_signal(finder, conditional.operands[2], signal))
        return condition;
    if (!is_signal(finder, conditional.operands[2]) &&
        passes_signal(finder, conditional.operands[1], signal))
        return expr_unary(ir, BUILTIN_NOT, condition);
    return EXPR_NONE;
}

static ExprId saturation_of_min_max(const LimiterFinder *finder, Expr call)
{
    bool is_first = is_signal(finder, call.operands[0]);
    if (is_first == is_signal(finder, call.operands[1]))
        return EXPR_NONE;
    return expr_binary(finder->model->ir,
                       call.index == BUILTIN_MIN ? BUILTIN_GREATER : BUILTIN_LESS,
                       call.operands[!is_first], call.operands[is_first]);
}

static void add_indicator(LimiterFinder *finder, ExprId condition)
{
    Ir *ir = finder->model->ir;
    const Equation *equation = &finder->equation;
    unsigned forbidden = HAS_LOCAL | HAS_EFFECT | (finder->is_in_branch ? MAY_FAIL : 0);
    if (ir_expr(ir, condition).traits & forbidden)
        return;
    VarId indicator = helper_variable(ir, "saturated", TYPE_REAL, VARIABILITY_CONTINUOUS,
                                      (Domain){0}, equation->span);
    VEC_PUSH(ir->arena, finder->model->equations,
             (Equation){.type = TYPE_REAL,
                        .span = equation->span,
                        .owner = equation->owner,
                        .left = expr_variable(ir, indicator),
                        .right = expr_if(ir, condition, EXPR_ONE, EXPR_ZERO)});
    VEC_PUSH(ir->arena, finder->limiters,
             (Limiter){ir_variable(ir, indicator)->slot, equation->span, equation->owner});
}

static bool find_limiter(Visitor *visitor, ExprId id)
{
    LimiterFinder *finder = (LimiterFinder *)visitor;
    const Ir *ir = visitor->ir;
    Expr node = ir_expr(ir, id);
    ExprId condition = EXPR_NONE;
    if (node.kind == EXPR_IF)
        condition = saturation_of_if(finder, node);
    else if (expr_is_builtin(ir, id, BUILTIN_MIN) || expr_is_builtin(ir, id, BUILTIN_MAX))
        condition = saturation_of_min_max(finder, node);
    if (condition)
        add_indicator(finder, condition);
    if (node.kind != EXPR_IF)
        return true;
    bool was_in_branch = finder->is_in_branch;
    finder->is_in_branch = true;
    visit(visitor, node.operands[1]);
    visit(visitor, node.operands[2]);
    finder->is_in_branch = was_in_branch;
    return false;
}

LimiterList dae_add_limiter_indicators(Model *model)
{
    Ir *ir = model->ir;
    LimiterFinder finder = {{ir, arena_new(ir->arena), HAS_VARIABLE, find_limiter, {0}},
                            .model = model};
    for (uint32_t i = 0, count = model->equations.count; i < count; i++) {
        Equation equation = finder.equation = model->equations.items[i];
        if (equation.kind != EQUATION_SOLVE || equation.presence || equation.part)
            continue;
        for (uint32_t point = 0; point < equation_size(ir, &equation); point++) {
            visit(&finder.visitor, domain_at(ir, equation.domain, point, equation.left));
            visit(&finder.visitor, domain_at(ir, equation.domain, point, equation.right));
        }
    }
    arena_free(finder.visitor.scratch);
    return finder.limiters;
}
