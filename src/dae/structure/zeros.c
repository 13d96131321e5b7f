/* Parameters that are zero and so change the structure: with R = 0, `v = R*i` cannot be solved for
 * i, and with C = 0, `C*der(v) = i` has no state. Parameters stay data wherever they can, so such
 * factors are folded only once the matching is seen to divide by one. */
#include "dae/structure/valuer.h"

typedef struct {
    Visitor visitor;
    bool found;
} Search;

static bool find_unbound(Visitor *visitor, ExprId id)
{
    Expr node = ir_expr(visitor->ir, id);
    Search *search = (Search *)visitor;
    if (node.kind == EXPR_VARIABLE)
        search->found |= ir_variable(visitor->ir, node.index)->variability >= VARIABILITY_DISCRETE;
    search->found |= node.kind == EXPR_LOCAL;
    return !search->found;
}

static bool is_parametric(Planner *planner, ExprId id)
{
    Search search = {
        {planner->ir, arena_new(planner->scratch), HAS_VARIABLE | HAS_LOCAL, find_unbound, {0}},
        false};
    visit(&search.visitor, id);
    arena_free(search.visitor.scratch);
    return !search.found && (ir_expr(planner->ir, id).traits & HAS_VARIABLE);
}

static bool is_zero(Planner *planner, Valuer *valuer, ExprId id)
{
    return is_parametric(planner, id) && valuer_number(valuer, id) == 0;
}

static bool divides_by_zero(Planner *planner, Valuer *valuer)
{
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
            is_zero(planner, valuer, ir_expr(planner->ir, value).operands[1]))
            return true;
    }
    return false;
}

typedef struct {
    Visitor visitor;
    Visitor freezer; /* of the parameters that a zero rests on */
    Planner *planner;
    Valuer *valuer;
} Collector;

static bool freeze(Visitor *visitor, ExprId id)
{
    Expr node = ir_expr(visitor->ir, id);
    Variable *variable = node.kind == EXPR_VARIABLE ? ir_variable(visitor->ir, node.index) : NULL;
    if (variable && variable->binding) {
        variable->flags |= VAR_EVALUATED;
        visit(visitor, variable->binding);
    }
    return true;
}

static bool collect_zero_factor(Visitor *visitor, ExprId id)
{
    Collector *collector = (Collector *)visitor;
    Planner *planner = collector->planner;
    for (uint32_t i = 0; i < 2 && expr_is_builtin(visitor->ir, id, BUILTIN_MULTIPLY); i++) {
        ExprId factor = ir_expr(visitor->ir, id).operands[i];
        if (is_zero(planner, collector->valuer, factor)) {
            map_put(planner->ir->arena, planner->dae->zeros, factor, true);
            visit(&collector->freezer, factor);
        }
    }
    return true;
}

bool planner_find_zeros(Planner *planner)
{
    Valuer *valuer = valuer_new(planner, false);
    if (!divides_by_zero(planner, valuer))
        return false;
    uint32_t before = planner->dae->zeros->count;
    Collector collector = {{planner->ir, planner->scratch, HAS_VARIABLE, collect_zero_factor, {0}},
                           {planner->ir, planner->scratch, HAS_VARIABLE, freeze, {0}},
                           planner,
                           valuer};
    VEC_EACH (equation, planner->equations)
        equation_visit(&collector.visitor, equation);
    return planner->dae->zeros->count > before;
}

static ExprId replace_zero(Rewriter *rewriter, ExprId id)
{
    return map_get(((Phase *)rewriter)->planner->dae->zeros, id) == NO_INDEX
               ? EXPR_NONE
               : expr_real(rewriter->ir, 0);
}

void planner_fold_zeros(Planner *planner)
{
    Phase folder = {.rewriter = {planner->ir, planner->scratch, HAS_VARIABLE, replace_zero, {0}},
                    .planner = planner};
    if (planner->dae->zeros->count > 0)
        equations_rewrite(&folder.rewriter, &planner->equations);
}
