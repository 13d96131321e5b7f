/* Limiters are known by their shape: `if u > c then c2 else u`, with further limits in between, and
 * min or max of a signal and a constant. */
#include "dae/access.h"
#include "dae/dae.h"
#include "dae/equations.h"
#include "ir/search.h"

typedef struct {
    Visitor visitor;
    Model *model;
    Equation equation;
    bool is_in_branch; /* where an operation may be outside its domain while it is not taken */
    LimiterList limiters;
} Finder;

static bool is_continuous_variable(const Ir *ir, Expr node)
{
    return node.kind == EXPR_VARIABLE && node.index != VAR_TIME &&
           variable_is_continuous(ir_variable(ir, node.index));
}

static bool is_signal(const Finder *finder, ExprId id)
{
    return expr_any(finder->visitor.scratch, finder->visitor.ir, id, HAS_VARIABLE,
                    is_continuous_variable);
}

static bool passes_on(const Finder *finder, ExprId id, ExprId signal)
{
    Expr node = ir_expr(finder->visitor.ir, id);
    if (id == signal || node.kind != EXPR_IF)
        return id == signal;
    return passes_on(finder, node.operands[is_signal(finder, node.operands[1]) ? 1 : 2], signal);
}

/* These give the condition under which the limit holds; EXPR_NONE for what is no limiter. */

static ExprId limit_of_choice(const Finder *finder, Expr choice)
{
    Ir *ir = finder->model->ir;
    ExprId condition = choice.operands[0];
    if (expr_is_special(ir, condition, SPECIAL_EVENT))
        condition = ir_expr(ir, condition).operands[0];
    Expr relation = ir_expr(ir, condition);
    if (relation.kind != EXPR_BUILTIN || relation.index < BUILTIN_LESS ||
        relation.index > BUILTIN_GREATER_EQUAL)
        return EXPR_NONE;
    ExprId signal = relation.operands[is_signal(finder, relation.operands[0]) ? 0 : 1];
    if (!is_signal(finder, signal))
        return EXPR_NONE;
    if (!is_signal(finder, choice.operands[1]) && passes_on(finder, choice.operands[2], signal))
        return condition;
    if (!is_signal(finder, choice.operands[2]) && passes_on(finder, choice.operands[1], signal))
        return expr_unary(ir, BUILTIN_NOT, condition);
    return EXPR_NONE;
}

static ExprId limit_of_extreme(const Finder *finder, Expr extreme)
{
    bool is_first = is_signal(finder, extreme.operands[0]);
    if (is_first == is_signal(finder, extreme.operands[1]))
        return EXPR_NONE;
    return expr_binary(finder->model->ir,
                       extreme.index == BUILTIN_MIN ? BUILTIN_GREATER : BUILTIN_LESS,
                       extreme.operands[!is_first], extreme.operands[is_first]);
}

static void add_gauge(Finder *finder, ExprId condition)
{
    Ir *ir = finder->model->ir;
    const Equation *equation = &finder->equation;
    unsigned forbidden = HAS_LOCAL | HAS_EFFECT | (finder->is_in_branch ? HAS_HAZARD : 0);
    if (ir_expr(ir, condition).traits & forbidden)
        return;
    VarId gauge = helper_variable(ir, "saturated", TYPE_REAL, VARIABILITY_CONTINUOUS, (Domain){0},
                                  equation->span);
    VEC_PUSH(ir->arena, finder->model->equations,
             (Equation){.type = TYPE_REAL,
                        .span = equation->span,
                        .owner = equation->owner,
                        .left = expr_variable(ir, gauge),
                        .right = expr_if(ir, condition, EXPR_ONE, EXPR_ZERO)});
    VEC_PUSH(ir->arena, finder->limiters,
             (Limiter){ir_variable(ir, gauge)->slot, equation->span, equation->owner});
}

static bool find_limiter(Visitor *visitor, ExprId id)
{
    Finder *finder = (Finder *)visitor;
    const Ir *ir = visitor->ir;
    Expr node = ir_expr(ir, id);
    ExprId condition = EXPR_NONE;
    if (node.kind == EXPR_IF)
        condition = limit_of_choice(finder, node);
    else if (expr_is_builtin(ir, id, BUILTIN_MIN) || expr_is_builtin(ir, id, BUILTIN_MAX))
        condition = limit_of_extreme(finder, node);
    if (condition)
        add_gauge(finder, condition);
    if (node.kind != EXPR_IF)
        return true;
    bool was_in_branch = finder->is_in_branch;
    finder->is_in_branch = true;
    visit(visitor, node.operands[1]);
    visit(visitor, node.operands[2]);
    finder->is_in_branch = was_in_branch;
    return false;
}

LimiterList dae_watch_limiters(Model *model)
{
    Ir *ir = model->ir;
    Finder finder = {{ir, arena_new(ir->arena), HAS_VARIABLE, find_limiter, {0}}, .model = model};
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
