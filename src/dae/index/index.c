/* Index reduction (Pantelides, 1988). Where equations constrain states and so find no unknown, the
 * smallest set that is at fault is differentiated, until the highest derivatives can be matched.
 * The original equations stay, so no constraint drifts; choice.c gives them their unknowns. */
#include "base/limit.h"
#include "dae/planner.h"
#include "ir/differentiate.h"

typedef struct {
    Differentiator differentiator;
    Planner *planner;
    IndexList unmatched;
} Reducer;

static ExprId derivative_of_access(Differentiator *differentiator, ExprId access)
{
    Ir *ir = differentiator->ir;
    PartId part = ir_variable(ir, expr_accessed(ir, access))->part;
    return ((Reducer *)differentiator)->planner->is_present[part] ? access_derivative(ir, access)
                                                                  : EXPR_ZERO;
}

/* NO_INDEX after an error. */
static uint32_t differentiate_body(Reducer *reducer, uint32_t index)
{
    Planner *planner = reducer->planner;
    System *system = planner->system;
    Body body = system->bodies.items[index];
    if (body.derivative != NO_INDEX)
        return body.derivative;
    if (body.order == LIMIT_DIFFERENTIATIONS) {
        diag_error(
            planner->diags, body.equation.span,
            "no derivative of this equation, up to the limit of %d, has an unknown to determine",
            LIMIT_DIFFERENTIATIONS);
        return NO_INDEX;
    }
    body.equation.left = differentiate(&reducer->differentiator, body.left);
    body.equation.right = differentiate(&reducer->differentiator, body.right);
    if (reducer->differentiator.lacks_rule) {
        diag_unsupported(planner->diags, body.equation.span, "a constraint on states through %s",
                         reducer->differentiator.obstacle);
        return NO_INDEX;
    }
    if (!body.equation.left || !body.equation.right) {
        diag_error(planner->diags, body.equation.span,
                   "this equation constrains states, so it must be differentiated, but %s has no "
                   "derivative",
                   reducer->differentiator.obstacle);
        return NO_INDEX;
    }
    uint32_t derivative = system_add_body(system, &body.equation);
    system->bodies.items[derivative].order = body.order + 1;
    system->bodies.items[index].derivative = derivative;
    return derivative;
}

/* Every derivative that it reads has been added, but for those of what causal rows compute. */
static bool reads_known_derivatives(Planner *planner, uint32_t row)
{
    const Ir *ir = planner->ir;
    VEC_EACH (edge, row_edges(planner->system, row)) {
        if (!variable_is_companion(ir_variable_at(ir, edge->slot), COMPANION_DER))
            continue;
        Slot origin = slot_origin(ir, edge->slot);
        if (planner_derivative(planner, origin) == NO_INDEX) {
            planner_refuse_derivative(planner, row, origin);
            return false;
        }
    }
    return true;
}

static bool differentiate_row(Reducer *reducer, uint32_t row)
{
    Planner *planner = reducer->planner;
    Matching *matching = planner->matching;
    Row original = planner->system->rows.items[row];
    uint32_t body = differentiate_body(reducer, original.body);
    if (body == NO_INDEX)
        return false;
    uint32_t derived = system_add_row(planner->system, body, original.point);
    VEC_PUSH(planner->scratch, planner->origins, row);
    matching_follow(matching);

    Slot slot = matching->slot_of.items[row];
    matching->slot_of.items[row] = NO_INDEX;
    Slot derivative = slot == NO_INDEX ? NO_INDEX : planner_derivative(planner, slot);
    if (row_may_solve(planner->system, derived, derivative))
        matching_pair(matching, derived, derivative);
    else
        VEC_PUSH(planner->scratch, reducer->unmatched, derived);
    return reads_known_derivatives(planner, derived);
}

/* The unknown's derivative takes its place among the highest ones. */
static void raise_unknown(Planner *planner, Slot slot)
{
    Matching *matching = planner->matching;
    Slot derivative = planner_add_derivative(planner, slot);
    matching_follow(matching);
    matching->column.items[slot] = matching->row_of.items[slot] = NO_INDEX;
    matching_open(matching, derivative);
}

static bool differentiate_reached(Reducer *reducer)
{
    Matching *matching = reducer->planner->matching;
    VEC_EACH (row, matching->reached)
        if (matching->slot_of.items[*row] != NO_INDEX)
            raise_unknown(reducer->planner, matching->slot_of.items[*row]);
    VEC_EACH (row, matching->reached)
        if (!differentiate_row(reducer, *row))
            return false;
    return true;
}

static bool reduce_index(Planner *planner, IndexList unmatched)
{
    Reducer reducer = {
        {.ir = planner->ir,
         .scratch = planner->scratch,
         .in_time = true,
         .of_access = derivative_of_access},
        planner,
        unmatched,
    };
    while (reducer.unmatched.count > 0) {
        matching_forget(planner->matching);
        if (!matching_augment(planner->matching, VEC_POP(reducer.unmatched)) &&
            !differentiate_reached(&reducer))
            return false;
    }
    return true;
}

bool planner_complete_matching(Planner *planner)
{
    IndexList unmatched = matching_complete(planner->matching);
    if (unmatched.count == 0 && matching_open_slots(planner->matching).count == 0)
        return true;
    return planner_check_balance(planner) && reduce_index(planner, unmatched);
}
