/* Parameters that are zero and so change the structure: with R = 0, `v = R*i` cannot be solved for
 * i, and with C = 0, `C*der(v) = i` has no state. Parameters stay data wherever they can, so such
 * factors are folded only once the matching is seen to divide by one. A factor may also be a
 * variable that the parameters hold at zero. */
#include "dae/structure/constants.h"
#include "ir/search.h"

static bool is_unbound(const Ir *ir, Expr node)
{
    return node.kind == EXPR_LOCAL ||
           (node.kind == EXPR_VARIABLE &&
            ir_variable(ir, node.index)->variability >= VARIABILITY_DISCRETE);
}

static bool is_parametric(Planner *planner, ExprId id)
{
    return (ir_expr(planner->ir, id).traits & HAS_VARIABLE) &&
           !expr_any(planner->scratch, planner->ir, id, HAS_VARIABLE | HAS_LOCAL, is_unbound);
}

typedef struct {
    Visitor visitor; /* of the products in the equations, or of what a zero rests on */
    Planner *planner;
    Valuer *parameters;
    Constants *constants;
} Finder;

static bool is_zero(const Finder *finder, ExprId id)
{
    if (is_parametric(finder->planner, id))
        return valuer_number(finder->parameters, id) == 0;
    return expr_is(finder->planner->ir, constants_fold(finder->constants, id), 0);
}

static bool divides_by_zero(const Finder *finder)
{
    Planner *planner = finder->planner;
    System *system = planner->system;
    ExprId previous = EXPR_NONE;
    for (uint32_t row = 0; row < system->rows.count; row++) {
        Slot slot = planner->matching->slot_of.items[row];
        ExprId value = slot == NO_INDEX ? EXPR_NONE : row_solve(system, row, slot).value;
        if (!value || value == previous)
            continue;
        previous = value;
        if (expr_is_builtin(planner->ir, value, BUILTIN_NEGATE))
            value = ir_expr(planner->ir, value).operands[0];
        if (expr_is_builtin(planner->ir, value, BUILTIN_DIVIDE) &&
            is_zero(finder, ir_expr(planner->ir, value).operands[1]))
            return true;
    }
    return false;
}

/* EXPR_NONE unless `id` is a product with one. */
static ExprId zero_factor(const Finder *finder, ExprId id)
{
    const Ir *ir = finder->planner->ir;
    for (uint32_t i = 0; i < 2 && expr_is_builtin(ir, id, BUILTIN_MULTIPLY); i++)
        if (is_zero(finder, ir_expr(ir, id).operands[i]))
            return ir_expr(ir, id).operands[i];
    return EXPR_NONE;
}

/* What stands beside a zero factor stays free to change. */
static bool freeze(Visitor *visitor, ExprId id)
{
    const Finder *finder = (Finder *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    Variable *variable = node.kind == EXPR_VARIABLE ? ir_variable(visitor->ir, node.index) : NULL;
    if (variable && variable->binding) {
        variable->flags |= VAR_EVALUATED;
        visit(visitor, variable->binding);
    }
    ExprId definition = constants_definition(finder->constants, id);
    if (definition && constants_fold(finder->constants, id) != id)
        visit(visitor, definition);
    ExprId factor = zero_factor(finder, id);
    if (factor)
        visit(visitor, factor);
    return !factor;
}

typedef struct {
    Finder finder;
    Finder freezer;
} Collector;

/* A variable is still needed in its own equation, so there it is the product that is folded. */
static bool collect_zero(Visitor *visitor, ExprId id)
{
    Collector *collector = (Collector *)visitor;
    Planner *planner = collector->finder.planner;
    ExprId factor = zero_factor(&collector->finder, id);
    if (factor) {
        map_put(planner->ir->arena, planner->dae->zeros,
                is_parametric(planner, factor) ? factor : id, true);
        visit(&collector->freezer.visitor, factor);
    }
    return true;
}

bool planner_find_zeros(Planner *planner)
{
    Valuer *parameters = valuer_new(planner, false);
    Finder finder = {{planner->ir, planner->scratch, HAS_VARIABLE, collect_zero, {0}},
                     planner,
                     parameters,
                     constants_new(planner, parameters)};
    if (!divides_by_zero(&finder))
        return false;
    uint32_t before = planner->dae->zeros->count;
    Collector collector = {finder, finder};
    collector.freezer.visitor.enter = freeze;
    VEC_EACH (equation, planner->equations)
        equation_visit(&collector.finder.visitor, equation);
    return planner->dae->zeros->count > before;
}

typedef struct {
    Rewriter rewriter;
    const Map *zeros;
} Folder;

static ExprId replace_zero(Rewriter *rewriter, ExprId id)
{
    bool is_known_zero = map_get(((Folder *)rewriter)->zeros, id) != NO_INDEX;
    return is_known_zero ? expr_real(rewriter->ir, 0) : EXPR_NONE;
}

void planner_fold_zeros(Planner *planner)
{
    Folder folder = {{planner->ir, planner->scratch, HAS_VARIABLE, replace_zero, {0}},
                     planner->dae->zeros};
    if (planner->dae->zeros->count > 0)
        equations_rewrite(&folder.rewriter, &planner->equations);
}
