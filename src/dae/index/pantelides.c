/* Index reduction by Pantelides' algorithm (C. C. Pantelides, "The consistent initialization of
 * differential-algebraic systems", 1988).
 *
 * An ODE solver knows the states and needs their derivatives, so each equation must be matched
 * to a highest derivative or to an algebraic variable. An equation such as x^2 + y^2 = L^2,
 * between states alone, has no such unknown. It is a constraint, and the system has an index
 * above 1. For each row that is unmatched:
 *
 *   1. Search for an augmenting path. If there is one, the row is done.
 *   2. Else the rows that the search has reached have one unknown fewer than their number, and
 *      are a minimal structurally singular subset. Differentiate them all with respect to time.
 *      The derivative of each of their unknowns becomes the highest one in its place.
 *   3. Match each new row to the derivative of the old row's unknown, and go on with the new rows
 *      that are still unmatched.
 *
 * The invariant is that only the highest derivative of each variable is an unknown, and only the
 * highest derivative of each equation is matched. The algorithm ends if the system is
 * structurally regular, which is checked first.
 *
 * Outside its own equation, an invariant variable is differentiated as the constant that it is. The
 * term with its derivative would tie the new row to variables on which it does not depend.
 *
 * The original equations stay in the system, so that no constraint can drift. That leaves more
 * equations than unknowns, and states/dummy_derivatives.c supplies the missing ones. The
 * algorithm sees only which variables occur; hidden_constraints.c finds one kind of constraint
 * that it misses. */
#include "base/limit.h"
#include "base/verify.h"
#include "dae/index/index.h"
#include "dae/system/singular.h"
#include "ir/differentiate.h"

typedef struct {
    Differentiator differentiator;
    const Configuration *config;
    Map constants; /* the slots that it takes for constant */
} TimeDifferentiator;

typedef struct {
    const PassContext *context;
    DynamicSystem *dynamic;
    IndexList unmatched;  /* the rows that still need an unknown */
    Map invariant_bodies; /* those that compute an invariant, and their derivatives */
    TimeDifferentiator of_invariant_bodies, of_other_bodies;
} IndexReducer;

/* A variable of an absent part is constant. */
static ExprId derivative_of_access(Differentiator *differentiator, ExprId access)
{
    const TimeDifferentiator *self = (TimeDifferentiator *)differentiator;
    Ir *ir = differentiator->ir;
    PartId part = ir_variable(ir, expr_accessed(ir, access))->part;
    return self->config->is_present[part] &&
                   map_get(&self->constants, ir_expr_slot(ir, access)) == NO_INDEX
               ? access_derivative(ir, access)
               : EXPR_ZERO;
}

/* The rule is delay(u, T)' = u'(t - T) (1 - T'), where u' is the slope of the run's record of u. */
static ExprId derivative_of_delay(Differentiator *differentiator, Expr service)
{
    Ir *ir = differentiator->ir;
    ExprId change = service.index == SERVICE_DELAY
                        ? differentiate(differentiator, service.operands[1])
                        : EXPR_NONE;
    if (!change)
        return EXPR_NONE;
    return expr_multiply(
        ir, expr_service(ir, SERVICE_DELAY_RATE, TYPE_REAL, service.operands, service.count),
        expr_subtract(ir, EXPR_ONE, change));
}

/* Returns the body that is the time derivative of this one, or NO_INDEX after an error. All rows
 * of a body share its derivative. */
static uint32_t differentiate_body(IndexReducer *reducer, uint32_t index)
{
    const PassContext *context = reducer->context;
    const DynamicSystem *dynamic = reducer->dynamic;
    EquationSystem *system = dynamic->system;
    EquationBody body = system->bodies.items[index];
    if (body.derivative != NO_INDEX)
        return body.derivative;
    if (body.order == LIMIT_DIFFERENTIATIONS) {
        diag_error(
            context->diags, body.equation.span,
            "no derivative of this equation, up to the limit of %d, has an unknown to determine",
            LIMIT_DIFFERENTIATIONS);
        return NO_INDEX;
    }
    bool is_invariant = map_get(&reducer->invariant_bodies, index) != NO_INDEX;
    Differentiator *differentiator = is_invariant ? &reducer->of_invariant_bodies.differentiator
                                                  : &reducer->of_other_bodies.differentiator;
    body.equation.left = differentiate(differentiator, body.left);
    body.equation.right = differentiate(differentiator, body.right);
    if (differentiator->lacks_rule) {
        diag_unsupported(context->diags, body.equation.span, "a constraint on states through %s",
                         differentiator->obstacle);
        return NO_INDEX;
    }
    if (!body.equation.left || !body.equation.right) {
        diag_error(context->diags, body.equation.span,
                   "this equation constrains states, so it must be differentiated, but %s has no "
                   "derivative",
                   differentiator->obstacle);
        return NO_INDEX;
    }
    uint32_t derivative = system_add_body(system, &body.equation);
    system->bodies.items[derivative].order = body.order + 1;
    system->bodies.items[index].derivative = derivative;
    if (is_invariant)
        map_put(context->scratch, &reducer->invariant_bodies, derivative, true);
    return derivative;
}

/* All derivatives that a derived row reads have been added by now, except those of the variables
 * that causal rows compute. Such a derivative cannot be had. */
static PassOutcome check_derivatives_exist(const IndexReducer *reducer, uint32_t row)
{
    const Ir *ir = reducer->context->ir;
    const DynamicSystem *dynamic = reducer->dynamic;
    VEC_EACH (edge, row_edges(dynamic->system, row)) {
        if (!variable_is_companion(ir_variable_at(ir, edge->slot), COMPANION_DER))
            continue;
        Slot origin = slot_origin(ir, edge->slot);
        if (derivative_slot(dynamic, origin) == NO_INDEX)
            return refuse_algorithm_derivative(reducer->context, dynamic->system, row, origin);
    }
    return PASS_SUCCEEDED;
}

/* Adds the row's derivative, which takes its place in the matching. */
static PassOutcome differentiate_row(IndexReducer *reducer, uint32_t row)
{
    DynamicSystem *dynamic = reducer->dynamic;
    Matching *matching = dynamic->matching;
    EquationRow original = dynamic->system->rows.items[row];
    uint32_t body = differentiate_body(reducer, original.body);
    if (body == NO_INDEX)
        return PASS_FAILED;
    uint32_t derived = system_add_row(dynamic->system, body, original.point);
    assert(derived == dynamic->first_derived_row + dynamic->differentiated_rows.count);
    VEC_PUSH(reducer->context->scratch, dynamic->differentiated_rows, row);
    matching_grow(matching);

    Slot slot = matching->slot_of.items[row];
    matching->slot_of.items[row] = NO_INDEX;
    Slot derivative = slot == NO_INDEX ? NO_INDEX : derivative_slot(dynamic, slot);
    if (row_may_solve(dynamic->system, derived, derivative))
        matching_pair(matching, derived, derivative);
    else
        VEC_PUSH(reducer->context->scratch, reducer->unmatched, derived);
    return check_derivatives_exist(reducer, derived);
}

/* Makes the derivative of an unknown the highest one, so that the unknown itself counts as
 * known. */
static void replace_by_derivative(IndexReducer *reducer, Slot slot)
{
    Matching *matching = reducer->dynamic->matching;
    Slot derivative = add_derivative_slot(reducer->context, slot, reducer->dynamic);
    matching_grow(matching);
    matching->column.items[slot] = matching->row_of.items[slot] = NO_INDEX;
    matching_add_unknown(matching, derivative);
}

/* Differentiates the rows that the failed search has reached, and their unknowns. */
static PassOutcome differentiate_singular_subset(IndexReducer *reducer)
{
    Matching *matching = reducer->dynamic->matching;
    VEC_EACH (row, matching->reached)
        if (matching->slot_of.items[*row] != NO_INDEX)
            replace_by_derivative(reducer, matching->slot_of.items[*row]);
    VEC_EACH (row, matching->reached) {
        PassOutcome outcome = differentiate_row(reducer, *row);
        if (outcome != PASS_SUCCEEDED)
            return outcome;
    }
    return PASS_SUCCEEDED;
}

static IndexReducer new_reducer(const PassContext *context, DynamicSystem *dynamic,
                                IndexList unmatched)
{
    TimeDifferentiator plain = {.differentiator = {.ir = context->ir,
                                                   .scratch = context->scratch,
                                                   .in_time = true,
                                                   .of_access = derivative_of_access,
                                                   .of_service = derivative_of_delay},
                                .config = dynamic->model.config};
    IndexReducer reducer = {context, dynamic, unmatched, .of_invariant_bodies = plain,
                            .of_other_bodies = plain};
    Invariants invariants = find_invariants(context->scratch, dynamic->matching);
    VEC_EACH (invariant, invariants) {
        uint32_t body = dynamic->system->rows.items[invariant->row].body;
        map_put(context->scratch, &reducer.invariant_bodies, body, true);
        map_put(context->scratch, &reducer.of_other_bodies.constants, invariant->slot, true);
    }
    return reducer;
}

PassOutcome reduce_index(const PassContext *context, DynamicSystem *dynamic)
{
    Matching *matching = dynamic->matching;
    IndexList unmatched = matching_maximize(matching);
    if (unmatched.count == 0 && matching_free_unknowns(matching).count == 0)
        return PASS_SUCCEEDED;
    if (!check_structurally_regular(context, dynamic))
        return PASS_FAILED;

    IndexReducer reducer = new_reducer(context, dynamic, unmatched);
    PassOutcome outcome = PASS_SUCCEEDED;
    while (outcome == PASS_SUCCEEDED && reducer.unmatched.count > 0) {
        matching_clear_marks(matching);
        if (!matching_augment(matching, VEC_POP(reducer.unmatched)))
            outcome = differentiate_singular_subset(&reducer);
    }
    return outcome;
}
