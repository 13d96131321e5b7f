/* From all that a model may be to what it is in one structure and one phase of a run. */
#include "dae/planner.h"

static bool is_question(const Ir *ir, ExprId id)
{
    return expr_is_special(ir, id, SPECIAL_CARDINALITY) ||
           expr_is_special(ir, id, SPECIAL_IS_ROOT) || expr_is_special(ir, id, SPECIAL_ROOTED);
}

static ExprId answer_question(Rewriter *rewriter, ExprId id)
{
    Planner *planner = ((Phase *)rewriter)->planner;
    if (!is_question(rewriter->ir, id))
        return EXPR_NONE;
    return connections_answer(&planner->connections, rewriter->ir, id);
}

static ExprId read_switch(Rewriter *rewriter, ExprId id)
{
    Slot slot = ir_expr_slot(rewriter->ir, id);
    if (slot == NO_INDEX)
        return answer_question(rewriter, id);
    if (!(ir_variable_at(rewriter->ir, slot)->flags & VAR_DRIVEN))
        return id;
    return planner_is_on(((Phase *)rewriter)->planner, slot) ? EXPR_TRUE : EXPR_FALSE;
}

Phase phase_deciding(Planner *planner)
{
    Phase decision = phase_of(planner, false);
    decision.rewriter.traits |= HAS_VARIABLE;
    decision.rewriter.replace = read_switch;
    return decision;
}

static void gather_present(Phase *phase, EquationList all, EquationList *present)
{
    Planner *planner = phase->planner;
    Phase decision = phase_deciding(planner);
    VEC_EACH (equation, all) {
        if (!planner->is_present[equation->part])
            continue;
        ExprId presence =
            equation->presence ? rewrite(&decision.rewriter, equation->presence) : EXPR_TRUE;
        if (presence == EXPR_TRUE)
            VEC_PUSH(planner->scratch, *present, equation_rewrite(&phase->rewriter, equation));
        else if (presence != EXPR_FALSE)
            diag_error(planner->diags, equation->span,
                       "whether this equation holds must be known before the run");
    }
}

bool planner_gather(Planner *planner)
{
    DiagMark mark = diag_mark(planner->diags);
    Phase phase = phase_of(planner, false);
    phase.rewriter.replace = answer_question;
    planner->equations = planner->initial_equations = (EquationList){0};
    gather_present(&phase, planner->dae->equations, &planner->equations);
    gather_present(&phase, planner->connections.equations, &planner->equations);
    gather_present(&phase, planner->dae->initial_equations, &planner->initial_equations);
    return !diag_failed_since(planner->diags, mark);
}

/* Alias removal may have left the target negated, or a constant: no state, as is found later. */
static ExprId lower_reinit(Phase *phase, Expr node)
{
    Ir *ir = phase->rewriter.ir;
    ExprId target = rewrite(&phase->rewriter, node.operands[0]);
    ExprId value = rewrite(&phase->rewriter, node.operands[1]);
    if (expr_is_builtin(ir, target, BUILTIN_NEGATE)) {
        target = expr_negate(ir, target);
        value = expr_negate(ir, value);
    }
    VEC_PUSH(phase->planner->scratch, phase->planner->reinits, (Reinit){target, phase->span});
    ExprId operands[] = {expr_accessed(ir, target) ? access_address(ir, target) : EXPR_ZERO, value};
    return expr_service(ir, SERVICE_REINIT, node.type, operands, 2);
}

static ExprId replace_special(Rewriter *rewriter, ExprId id)
{
    Phase *phase = (Phase *)rewriter;
    Expr node = ir_expr(rewriter->ir, id);
    if (expr_is_special(rewriter->ir, id, SPECIAL_INITIAL))
        return phase->is_initial ? EXPR_TRUE : EXPR_FALSE;
    if (expr_is_special(rewriter->ir, id, SPECIAL_REINIT))
        return lower_reinit(phase, node);
    /* Only bindings and attributes, which are evaluated once, still hold these. */
    if (expr_is_special(rewriter->ir, id, SPECIAL_HOMOTOPY) ||
        expr_is_special(rewriter->ir, id, SPECIAL_EVENT))
        return rewrite(rewriter, node.operands[0]);
    return answer_question(rewriter, id);
}

Phase phase_of(Planner *planner, bool is_initial)
{
    return (Phase){.rewriter = {planner->ir, planner->scratch, HAS_SPECIAL, replace_special, {0}},
                   .planner = planner,
                   .is_initial = is_initial};
}

Equation phase_equation(Phase *phase, const Equation *equation)
{
    phase->span = equation->span;
    return equation_rewrite(&phase->rewriter, equation);
}
