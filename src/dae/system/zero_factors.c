/* Parameters that change the structure of a model by being zero.
 *
 * With R = 0, `v = R*i` cannot be solved for i. With C = 0, `C*der(v) = i` has no state. The
 * matching does not see this, since it looks only at which variables occur. Folding all
 * parameters into the equations would cure that, but then none could change without a new
 * translation. So zero factors are folded only after the matching has been seen to divide by
 * one. A factor may also be a variable that the parameters keep at zero, which constant
 * propagation finds. */
#include "dae/system/zero_factors.h"

#include "dae/structure/constant_propagation.h"
#include "ir/search.h"

static bool is_not_parameter(const Ir *ir, Expr node)
{
    return node.kind == EXPR_LOCAL ||
           (node.kind == EXPR_VARIABLE &&
            ir_variable(ir, node.index)->variability >= VARIABILITY_DISCRETE);
}

static bool is_parametric(const PassContext *context, ExprId id)
{
    return (ir_expr(context->ir, id).traits & HAS_VARIABLE) &&
           !expr_any(context->scratch, context->ir, id, HAS_VARIABLE | HAS_LOCAL, is_not_parameter);
}

typedef struct {
    Visitor visitor; /* visits the products in the equations, or what a zero depends on */
    const PassContext *context;
    StaticEvaluator *parameters;
    ConstantPropagator *propagator;
} ZeroFactorFinder;

static bool is_zero(const ZeroFactorFinder *finder, ExprId id)
{
    if (is_parametric(finder->context, id))
        return static_value(finder->parameters, id) == 0;
    return expr_is(finder->context->ir, propagate_constants(finder->propagator, id), 0);
}

static bool divides_by_zero(const ZeroFactorFinder *finder, EquationSystem *system,
                            const Matching *matching, const Matching *checked)
{
    const PassContext *context = finder->context;
    ExprId previous = EXPR_NONE;
    for (uint32_t row = 0; row < system->rows.count; row++) {
        Slot slot = matching->slot_of.items[row];
        if (checked && row < checked->slot_of.count && checked->slot_of.items[row] == slot)
            continue;
        ExprId value = slot == NO_INDEX ? EXPR_NONE : row_solve(system, row, slot).value;
        if (!value || value == previous)
            continue;
        previous = value;
        if (expr_is_builtin(context->ir, value, BUILTIN_NEGATE))
            value = ir_expr(context->ir, value).operands[0];
        if (expr_is_builtin(context->ir, value, BUILTIN_DIVIDE) &&
            is_zero(finder, ir_expr(context->ir, value).operands[1]))
            return true;
    }
    return false;
}

/* If `id` is a product with a factor that is zero, returns that factor. Else it returns
 * EXPR_NONE. */
static ExprId zero_factor(const ZeroFactorFinder *finder, ExprId id)
{
    const Ir *ir = finder->context->ir;
    for (uint32_t i = 0; i < 2 && expr_is_builtin(ir, id, BUILTIN_MULTIPLY); i++)
        if (is_zero(finder, ir_expr(ir, id).operands[i]))
            return ir_expr(ir, id).operands[i];
    return EXPR_NONE;
}

/* Marks the parameters that make a factor zero. Those in the other factor of the product stay
 * free to change. */
static bool mark_evaluated(Visitor *visitor, ExprId id)
{
    const ZeroFactorFinder *finder = (ZeroFactorFinder *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    Variable *variable = node.kind == EXPR_VARIABLE ? ir_variable(visitor->ir, node.index) : NULL;
    if (variable && variable->binding) {
        variable->flags |= VAR_EVALUATED;
        visit(visitor, variable->binding);
    }
    ExprId definition = propagated_definition(finder->propagator, id);
    if (definition && propagate_constants(finder->propagator, id) != id)
        visit(visitor, definition);
    ExprId factor = zero_factor(finder, id);
    if (factor)
        visit(visitor, factor);
    return !factor;
}

typedef struct {
    ZeroFactorFinder finder;
    ZeroFactorFinder marker;
    Map *zero_factors;
} ZeroFactorCollector;

/* A factor that is a variable is still needed in its own equation, so in that case the whole
 * product is recorded. */
static bool collect_zero(Visitor *visitor, ExprId id)
{
    ZeroFactorCollector *collector = (ZeroFactorCollector *)visitor;
    const PassContext *context = collector->finder.context;
    ExprId factor = zero_factor(&collector->finder, id);
    if (factor) {
        map_put(context->ir->arena, collector->zero_factors,
                is_parametric(context, factor) ? factor : id, true);
        visit(&collector->marker.visitor, factor);
    }
    return true;
}

bool find_zero_factors(const PassContext *context, const DynamicSystem *dynamic,
                       EquationSystem *system, const Matching *matching, Map *zero_factors)
{
    EquationList equations = dynamic->model.equations;
    StaticEvaluator *parameters = static_evaluator_new(context, &dynamic->model, false);
    ZeroFactorFinder finder = {{context->ir, context->scratch, HAS_VARIABLE, collect_zero, {0}},
                               context,
                               parameters,
                               constant_propagator_new(context, equations, parameters)};
    if (!divides_by_zero(&finder, system, matching,
                         matching == dynamic->matching ? NULL : dynamic->matching))
        return false;
    uint32_t before = zero_factors->count;
    ZeroFactorCollector collector = {finder, finder, zero_factors};
    collector.marker.visitor.enter = mark_evaluated;
    VEC_EACH (equation, equations)
        equation_visit(&collector.finder.visitor, equation);
    return zero_factors->count > before;
}

typedef struct {
    Rewriter rewriter;
    const Map *zero_factors;
} ZeroFactorFolder;

static ExprId replace_zero(Rewriter *rewriter, ExprId id)
{
    bool is_known_zero = map_get(((ZeroFactorFolder *)rewriter)->zero_factors, id) != NO_INDEX;
    return is_known_zero ? expr_real(rewriter->ir, 0) : EXPR_NONE;
}

void drop_zero_terms(const PassContext *context, EquationList *equations)
{
    ZeroFactorFolder folder = {{context->ir, context->scratch, HAS_VARIABLE, replace_zero, {0}},
                               context->dae->zero_factors};
    if (context->dae->zero_factors->count > 0)
        equations_rewrite(&folder.rewriter, equations);
}
