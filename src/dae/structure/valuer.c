#include "dae/structure/valuer.h"

#include "codegen/codegen.h"

#include <math.h>

struct Valuer {
    Rewriter rewriter; /* puts values in the place of variables, where they can be had */
    Planner *planner;
    bool reads_starts;
    Map settings; /* by slot: the right side of an initial equation `x = ...` */
    Evaluator *evaluator;
    Diags quiet;
    uint32_t depth;
};

enum {
    DEEPEST_BINDING = 500
};

static bool is_bound(Ir *ir, const Variable *variable)
{
    return variable->variability < VARIABILITY_DISCRETE && variable->binding && !variable->part &&
           !variable_is_unfixed(ir, variable);
}

static bool is_closed(const Ir *ir, ExprId id)
{
    return !(ir_expr(ir, id).traits & (HAS_VARIABLE | HAS_SPECIAL | HAS_EFFECT));
}

/* What `id` comes to if it stands for `meaning`; itself where that is not known. */
static ExprId resolve(Valuer *valuer, ExprId id, ExprId meaning)
{
    Rewriter *rewriter = &valuer->rewriter;
    if (valuer->depth == DEEPEST_BINDING)
        return id;
    map_put(rewriter->scratch, &rewriter->done, id, id); /* a cycle ends here */
    valuer->depth++;
    ExprId value = rewrite(rewriter, meaning);
    valuer->depth--;
    return is_closed(rewriter->ir, value) ? value : id;
}

static ExprId start_of(Valuer *valuer, ExprId id)
{
    Ir *ir = valuer->planner->ir;
    Slot slot = ir_expr_slot(ir, id);
    if (slot == NO_INDEX || !variable_is_continuous(ir_variable_at(ir, slot)))
        return EXPR_NONE;
    ExprId start = map_get(&valuer->settings, slot);
    if (start == NO_INDEX)
        start = aliases_start(valuer->planner->aliases, slot);
    return start ? resolve(valuer, id, start) : expr_real(ir, 0);
}

static ExprId replace_variable(Rewriter *rewriter, ExprId id)
{
    Valuer *valuer = (Valuer *)rewriter;
    Expr node = ir_expr(rewriter->ir, id);
    ExprId start = valuer->reads_starts ? start_of(valuer, id) : EXPR_NONE;
    if (start || node.kind != EXPR_VARIABLE)
        return start;
    const Variable *variable = ir_variable(rewriter->ir, node.index);
    return is_bound(rewriter->ir, variable) && variable->type != TYPE_OBJECT
               ? resolve(valuer, id, variable->binding)
               : id;
}

static void read_settings(Valuer *valuer)
{
    Planner *planner = valuer->planner;
    VEC_EACH (equation, planner->initial_equations) {
        Slot slot =
            equation->kind == EQUATION_SOLVE ? ir_expr_slot(planner->ir, equation->left) : NO_INDEX;
        if (slot != NO_INDEX)
            map_put(planner->scratch, &valuer->settings, slot, equation->right);
    }
}

Valuer *valuer_new(Planner *planner, bool reads_starts)
{
    Valuer *valuer = ARENA_NEW(planner->scratch, Valuer);
    *valuer =
        (Valuer){.rewriter = {planner->ir, planner->scratch, HAS_VARIABLE, replace_variable, {0}},
                 .planner = planner,
                 .reads_starts = reads_starts,
                 .quiet = {.arena = planner->scratch}};
    if (reads_starts)
        read_settings(valuer);
    return valuer;
}

double valuer_number(Valuer *valuer, ExprId id)
{
    Planner *planner = valuer->planner;
    ExprId value = rewrite(&valuer->rewriter, id);
    if (ir_expr(planner->ir, value).kind != EXPR_LITERAL && is_closed(planner->ir, value)) {
        if (!valuer->evaluator)
            valuer->evaluator = evaluator_new(planner->scratch, planner->ir, &valuer->quiet);
        value = evaluator_run(valuer->evaluator, value, planner->dae->model->span);
    }
    double number;
    return value && expr_is_literal(planner->ir, value, &number) ? number : NAN;
}
