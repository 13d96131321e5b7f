/* Parameters that are zero and so change the structure: with R = 0, `v = R*i` cannot be solved for
 * i, and with C = 0, `C*der(v) = i` has no state. Parameters stay data wherever they can, so such
 * factors are folded only once the matching is seen to divide by one. */
#include "codegen/codegen.h"
#include "dae/planner.h"

typedef struct {
    Rewriter rewriter; /* puts values in the place of parameters, where they can be had */
    Planner *planner;
    Evaluator *evaluator;
    Diags quiet;
    uint32_t depth;
} Valuer;

enum {
    DEEPEST_BINDING = 500
};

static bool is_bound(Ir *ir, const Variable *variable)
{
    return variable->variability < VARIABILITY_DISCRETE && variable->binding && !variable->part &&
           !(variable->fixed && expr_contains(ir, variable->fixed, EXPR_FALSE));
}

static bool is_closed(const Ir *ir, ExprId id)
{
    return !(ir_expr(ir, id).traits & (HAS_VARIABLE | HAS_SPECIAL | HAS_EFFECT));
}

static ExprId replace_parameter(Rewriter *rewriter, ExprId id)
{
    Valuer *valuer = (Valuer *)rewriter;
    Expr node = ir_expr(rewriter->ir, id);
    if (node.kind != EXPR_VARIABLE)
        return EXPR_NONE;
    const Variable *variable = ir_variable(rewriter->ir, node.index);
    if (!is_bound(rewriter->ir, variable) || variable->type == TYPE_OBJECT ||
        valuer->depth == DEEPEST_BINDING)
        return id;
    map_put(rewriter->scratch, &rewriter->done, id, id); /* a cycle ends here */
    valuer->depth++;
    ExprId value = rewrite(rewriter, variable->binding);
    valuer->depth--;
    return is_closed(rewriter->ir, value) ? value : id;
}

static Valuer *valuer_new(Planner *planner)
{
    Valuer *valuer = ARENA_NEW(planner->scratch, Valuer);
    *valuer =
        (Valuer){.rewriter = {planner->ir, planner->scratch, HAS_VARIABLE, replace_parameter, {0}},
                 .planner = planner,
                 .quiet = {.arena = planner->scratch}};
    return valuer;
}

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

static bool is_zero(Valuer *valuer, ExprId id)
{
    Planner *planner = valuer->planner;
    if (!is_parametric(planner, id))
        return false;
    ExprId value = rewrite(&valuer->rewriter, id);
    if (ir_expr(planner->ir, value).kind != EXPR_LITERAL && is_closed(planner->ir, value)) {
        if (!valuer->evaluator)
            valuer->evaluator = evaluator_new(planner->scratch, planner->ir, &valuer->quiet);
        value = evaluator_run(valuer->evaluator, value, planner->dae->model->span);
    }
    return value && expr_is(planner->ir, value, 0);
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
            is_zero(valuer, ir_expr(planner->ir, value).operands[1]))
            return true;
    }
    return false;
}

typedef struct {
    Visitor visitor;
    Visitor freezer; /* of the parameters that a zero rests on */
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
    Planner *planner = collector->valuer->planner;
    for (uint32_t i = 0; i < 2 && expr_is_builtin(visitor->ir, id, BUILTIN_MULTIPLY); i++) {
        ExprId factor = ir_expr(visitor->ir, id).operands[i];
        if (is_zero(collector->valuer, factor)) {
            map_put(planner->ir->arena, planner->dae->zeros, factor, true);
            visit(&collector->freezer, factor);
        }
    }
    return true;
}

bool planner_find_zeros(Planner *planner)
{
    Valuer *valuer = valuer_new(planner);
    if (!divides_by_zero(planner, valuer))
        return false;
    uint32_t before = planner->dae->zeros->count;
    Collector collector = {{planner->ir, planner->scratch, HAS_VARIABLE, collect_zero_factor, {0}},
                           {planner->ir, planner->scratch, HAS_VARIABLE, freeze, {0}},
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
