/* The choice of states after index reduction: the Jacobian that it rests on, the first choice, and
 * whether a run must keep an eye on it. */
#include "dae/index/dummies.h"
#include "dae/index/outset.h"
#include "dae/system/linear.h"
#include "ir/differentiate.h"
#include "ir/search.h"

#include <math.h>

typedef struct {
    Planner *planner;
    Choice *choice;
    Map candidate_of; /* by the slot of its derivative */
    Map slot_of;      /* by the expression of a factor */
    StatementList evaluation;
    Valuer *starts; /* NULL but for the first choice of a run */
} Chooser;

/* A claim to be a state yields only where the pivot is smaller by the ratio of these. */
static const double CLAIM_WEIGHTS[] = {
    [CLAIM_NEVER] = 1e10, [CLAIM_DERIVATIVE] = 1e7, [CLAIM_AVOID] = 1e4,   [CLAIM_ALGEBRAIC] = 1e2,
    [CLAIM_DEFAULT] = 1,  [CLAIM_PREFER] = 1e-3,    [CLAIM_ALWAYS] = 1e-9,
};

/* Determinants whose logarithms are this close differ only by rounding. */
static const double SAME_DETERMINANT = 1e-8;

/* From 0 to about 30: the claim of the variable itself counts most, then that it is fixed, and then
 * how far out its start value is given. */
static double attention_to(const Aliases *aliases, Slot slot)
{
    return 4.0 * (int)aliases_claim(aliases, slot) + 2.0 * aliases_fixed(aliases, slot) +
           1 / (1.0 + aliases_start_depth(aliases, slot));
}

/* Among equal claims the modeller's attention decides, by too little to outweigh a claim. */
static double dummy_weight(const Planner *planner, Slot slot)
{
    double attention = attention_to(planner->aliases, slot_underived(planner->ir, slot));
    return CLAIM_WEIGHTS[aliases_claim(planner->aliases, slot)] * (1 - 0.005 * attention);
}

static uint32_t candidate_for(Chooser *chooser, Slot slot)
{
    Planner *planner = chooser->planner;
    Slot derivative = planner_derivative(planner, slot);
    if (map_get(&chooser->candidate_of, derivative) == NO_INDEX) {
        StateClaim claim = aliases_claim(planner->aliases, slot);
        map_put(planner->scratch, &chooser->candidate_of, derivative,
                chooser->choice->candidates.count);
        VEC_PUSH(planner->arena, chooser->choice->candidates,
                 (Candidate){.derivative = derivative,
                             .value = claim == CLAIM_ALGEBRAIC ? slot : NO_INDEX,
                             .nominal = planner_nominal(planner, slot_underived(planner->ir, slot)),
                             .weight = dummy_weight(planner, slot),
                             .insists = claim == CLAIM_ALWAYS});
    }
    return map_get(&chooser->candidate_of, derivative);
}

typedef struct {
    Differentiator differentiator;
    Slot slot;
} Partial;

static ExprId unit_direction(Differentiator *differentiator, ExprId access)
{
    Ir *ir = differentiator->ir;
    Slot slot = ((Partial *)differentiator)->slot;
    if (expr_accessed(ir, access) != ir_slot_variable(ir, slot))
        return EXPR_ZERO;
    if (ir_expr(ir, access).rank == 0) {
        ExprId is_it =
            expr_binary(ir, BUILTIN_EQUAL, access_address(ir, access), expr_integer(ir, slot));
        return expr_if(ir, is_it, expr_real(ir, 1), EXPR_ZERO);
    }
    ExprId i = ir_new_local(ir, "i", TYPE_INTEGER, 0);
    ExprId item = expr_element(ir, access, i);
    ExprId direction = unit_direction(differentiator, item);
    return expr_tabulate(ir, i, expr_size(ir, access, 0), direction);
}

/* Where external code hides it, all that is known is that it is not always zero. */
static ExprId partial_derivative(Planner *planner, ExprId residual, Slot slot)
{
    Ir *ir = planner->ir;
    Linear form = linear_split(ir, planner->scratch, residual, ir_slot_expr(ir, slot), false);
    if (form.coefficient)
        return form.coefficient;
    Partial partial = {
        {.ir = ir, .scratch = arena_new(planner->scratch), .of_access = unit_direction}, slot};
    ExprId derivative = differentiate(&partial.differentiator, residual);
    arena_free(partial.differentiator.scratch);
    return derivative ? derivative : EXPR_ONE;
}

static bool is_varying(const Ir *ir, Expr node)
{
    return node.kind == EXPR_VARIABLE &&
           ir_variable(ir, node.index)->variability >= VARIABILITY_DISCRETE;
}

static Factor factor_of(Planner *planner, uint32_t candidate, ExprId expr)
{
    Factor factor = {.candidate = candidate, .kind = FACTOR_LITERAL};
    if (expr_is_literal(planner->ir, expr, &factor.number))
        return factor;
    bool is_negated = expr_is_builtin(planner->ir, expr, BUILTIN_NEGATE);
    factor.number = is_negated ? -1 : 1;
    factor.expr = is_negated ? expr_negate(planner->ir, expr) : expr;
    bool varies = expr_any(planner->scratch, planner->ir, expr, HAS_VARIABLE, is_varying);
    factor.kind = varies ? FACTOR_VARYING : FACTOR_PARAMETRIC;
    return factor;
}

/* A derived row is a constraint on what its origin did not read: on speeds, not positions. */
static void add_constraint(Chooser *chooser, uint32_t row)
{
    Planner *planner = chooser->planner;
    Constraint constraint = {.span = row_equation(planner->system, row)->span, .defines = NO_INDEX};
    ExprId residual = row_residual(planner->system, row);
    uint32_t origin = row < planner->first_derived_row
                          ? NO_INDEX
                          : planner->origins.items[row - planner->first_derived_row];
    VEC_EACH (edge, row_candidates(planner->system, row)) {
        if (planner_derivative(planner, edge->slot) == NO_INDEX ||
            (origin != NO_INDEX && row_may_solve(planner->system, origin, edge->slot)))
            continue;
        ExprId factor = partial_derivative(planner, residual, edge->slot);
        VEC_PUSH(planner->arena, constraint.factors,
                 factor_of(planner, candidate_for(chooser, edge->slot), factor));
    }
    if (chooser->starts)
        outset_mark(planner, chooser->starts, &constraint, row);
    VEC_PUSH(planner->arena, chooser->choice->constraints, constraint);
}

static bool has_varying_factor(const Constraint *constraint)
{
    VEC_EACH (factor, constraint->factors)
        if (factor->kind == FACTOR_VARYING)
            return true;
    return false;
}

/* Else `psi = cos(angle)` might take the angle for its dummy, and leave `angle = 2*phi` to make phi
 * another, although psi alone would do and never be singular. */
static void put_constant_first(Chooser *chooser, uint32_t first)
{
    Constraint *constraints = chooser->choice->constraints.items;
    VEC(Constraint) varying = {0};
    for (uint32_t i = first; i < chooser->choice->constraints.count; i++) {
        if (has_varying_factor(&constraints[i]))
            VEC_PUSH(chooser->planner->scratch, varying, constraints[i]);
        else
            constraints[first++] = constraints[i];
    }
    VEC_EACH (constraint, varying)
        constraints[first++] = *constraint;
}

/* Those that were differentiated most come first, as the others build on them. */
static void add_constraints(Chooser *chooser)
{
    Planner *planner = chooser->planner;
    IndexList origins = planner->origins;
    uint32_t *times = ARENA_ARRAY(planner->scratch, uint32_t, planner->system->rows.count);
    uint32_t most = 0;
    for (uint32_t i = origins.count; i-- > 0;) {
        times[origins.items[i]] = times[planner->first_derived_row + i] + 1;
        most = times[origins.items[i]] > most ? times[origins.items[i]] : most;
    }
    for (; most > 0; most--) {
        uint32_t first = chooser->choice->constraints.count;
        VEC_EACH (row, origins)
            if (times[*row] == most)
                add_constraint(chooser, *row);
        dummies_defer_definitions(planner->scratch, chooser->choice);
        put_constant_first(chooser, first);
    }
}

static bool choose_first(Chooser *chooser)
{
    Planner *planner = chooser->planner;
    Selection selection = dummies_select(planner->scratch, chooser->choice, &(Trial){0});
    if (selection.redundant) {
        diag_error(planner->diags, selection.redundant->span,
                   "this equation constrains the states in a way that other equations do already");
        diag_hint(planner->diags, "remove a constraint, or give one of them some compliance");
        return false;
    }
    planner->plan->structure.has_choice = true;
    planner->plan->structure.dummies =
        dummies_list(planner->arena, chooser->choice,
                     outset_select(planner->scratch, chooser->choice, selection).is_dummy);
    return true;
}

/* Whether factors of this kind change the determinant, and so can make it vanish. */
static bool can_turn_singular(Chooser *chooser, FactorKind kind)
{
    Trial trial = {.keeps_dummies = true};
    Selection one = dummies_select(chooser->planner->scratch, chooser->choice, &trial);
    trial.seeds[kind]++;
    Selection other = dummies_select(chooser->planner->scratch, chooser->choice, &trial);
    return one.redundant || other.redundant ||
           fabs(one.log_determinant - other.log_determinant) > SAME_DETERMINANT;
}

static bool has_alternative(const Choice *choice)
{
    VEC_EACH (candidate, choice->candidates)
        if (!candidate->is_dummy && !candidate->insists)
            return true;
    return false;
}

static void evaluate_factor(Chooser *chooser, Factor *factor, Span span)
{
    Planner *planner = chooser->planner;
    Ir *ir = planner->ir;
    factor->slot = map_get(&chooser->slot_of, factor->expr);
    if (factor->kind == FACTOR_LITERAL || factor->slot != NO_INDEX)
        return;
    VarId var = helper_variable(ir, "pivot", TYPE_REAL, VARIABILITY_CONTINUOUS, (Domain){0}, span);
    factor->slot = ir_variable(ir, var)->slot;
    map_put(planner->scratch, &chooser->slot_of, factor->expr, factor->slot);
    VEC_PUSH(ir->arena, chooser->evaluation,
             statement_assign(span, expr_variable(ir, var), factor->expr));
}

static void arrange_reviews(Chooser *chooser)
{
    Plan *plan = chooser->planner->plan;
    if (!has_alternative(chooser->choice))
        return;
    plan->pivots_vary = can_turn_singular(chooser, FACTOR_VARYING);
    if (!plan->pivots_vary && !can_turn_singular(chooser, FACTOR_PARAMETRIC))
        return;
    VEC_EACH (constraint, chooser->choice->constraints)
        VEC_EACH (factor, constraint->factors)
            evaluate_factor(chooser, factor, constraint->span);
    plan->choice = chooser->choice;
    plan->pivots = planner_function(chooser->planner, "pivots", chooser->evaluation);
}

Prospect planner_foresee_choice(Planner *planner)
{
    Chooser chooser = {.planner = planner, .choice = ARENA_NEW(planner->scratch, Choice)};
    add_constraints(&chooser);
    Selection selection = dummies_select(planner->scratch, chooser.choice, &(Trial){0});
    if (selection.redundant)
        return PROSPECT_NONE;
    for (uint32_t i = 0; i < chooser.choice->candidates.count; i++)
        chooser.choice->candidates.items[i].is_dummy = selection.is_dummy[i];
    return has_alternative(chooser.choice) && can_turn_singular(&chooser, FACTOR_VARYING)
               ? PROSPECT_CHANGING
               : PROSPECT_LASTING;
}

bool planner_choose_states(Planner *planner)
{
    Chooser chooser = {.planner = planner, .choice = ARENA_NEW(planner->arena, Choice)};
    if (!planner->plan->structure.has_choice && planner->is_first)
        chooser.starts = valuer_new(planner, true);
    add_constraints(&chooser);
    if (!planner->plan->structure.has_choice && !choose_first(&chooser))
        return false;
    VEC_EACH (dummy, planner->plan->structure.dummies)
        chooser.choice->candidates.items[map_get(&chooser.candidate_of, *dummy)].is_dummy = true;
    planner->unreached = outset_unreached(planner, chooser.choice);
    arrange_reviews(&chooser);
    return true;
}
