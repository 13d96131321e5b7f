/* Ends the decays of which nothing can come.
 *
 * Each power of ten of a decay costs some twenty steps, and a plant has hundreds of actuators that
 * close every day. What is left of their positions is forgotten once their inputs return. So a
 * decay ends at one of the floors of scale_history.h, unless some relation tells it from zero:
 *
 *   - That of a library's state ends at the first floor, unless its derivative vanishes with the
 *     followed states, whatever the other variables are. Nothing but its own remainder can then
 *     bring it back, as with a population or an epidemic.
 *   - Any decay ends at the deep floor if the derivatives of all followed states are linear, with
 *     constant coefficients, since no rate of decay can then turn into a rate of growth. That
 *     assumes that no reinit and no other structure can come. */
#include "runtime/solver/scale_history.h"

/* Finds the values that are zero by the form of their expressions. */
typedef struct {
    const Ir *ir;
    const double *values;
    Arena *arena;
    bool *is_zero; /* by slot */
    Map known;     /* from an expression to its answer */
} ZeroFinder;

static bool vanishes(ZeroFinder *finder, ExprId id);

static bool all_vanish(ZeroFinder *finder, Expr node, uint32_t first)
{
    for (uint32_t i = first; i < node.count; i++)
        if (!vanishes(finder, node.operands[i]))
            return false;
    return true;
}

static bool operation_vanishes(ZeroFinder *finder, Expr node)
{
    if (node.kind != EXPR_BUILTIN)
        return (node.kind == EXPR_SUM || node.kind == EXPR_IF) &&
               all_vanish(finder, node, node.kind == EXPR_IF);
    switch ((Builtin)node.index) {
    case BUILTIN_MULTIPLY:
        return vanishes(finder, node.operands[0]) || vanishes(finder, node.operands[1]);
    case BUILTIN_DIVIDE:
    case BUILTIN_POWER:
        return vanishes(finder, node.operands[0]);
    case BUILTIN_NEGATE:
    case BUILTIN_ABS:
    case BUILTIN_MIN:
    case BUILTIN_MAX:
    case BUILTIN_SQRT:
    case BUILTIN_SIN:
    case BUILTIN_TANH:
        return all_vanish(finder, node, 0);
    default:
        return false;
    }
}

static bool is_zero_parameter(const ZeroFinder *finder, ExprId access, Slot slot)
{
    const Variable *variable = ir_variable(finder->ir, expr_accessed(finder->ir, access));
    return variable->variability <= VARIABILITY_PARAMETER && finder->values[slot] == 0;
}

static bool vanishes(ZeroFinder *finder, ExprId id)
{
    Slot slot = ir_expr_slot(finder->ir, id);
    if (slot != NO_INDEX)
        return finder->is_zero[slot] || is_zero_parameter(finder, id, slot);
    if (map_get(&finder->known, id) == NO_INDEX)
        map_put(finder->arena, &finder->known, id,
                expr_is(finder->ir, id, 0) || operation_vanishes(finder, ir_expr(finder->ir, id)));
    return map_get(&finder->known, id);
}

/* Leaves those states marked whose derivatives vanish with the marked ones, and tells whether that
 * has changed nothing. */
static bool keep_invariant(const Equations *eq, Arena *scratch, bool *is_marked)
{
    const Plan *plan = eq->mode->plan;
    ZeroFinder finder = {
        plan->ir, eq->values, scratch, ARENA_ARRAY(scratch, bool, plan->ir->slot_count), {0}};
    for (uint32_t i = 0; i < plan->states.count; i++)
        finder.is_zero[plan->states.items[i].value] = is_marked[i];
    VEC_EACH (statement, ir_function(plan->ir, plan->derivatives)->body) {
        Slot target = statement->kind == STATEMENT_ASSIGN
                          ? ir_expr_slot(plan->ir, statement->assign.target)
                          : NO_INDEX;
        if (target != NO_INDEX)
            finder.is_zero[target] = vanishes(&finder, statement->assign.value);
    }
    bool is_settled = true;
    for (uint32_t i = 0; i < plan->states.count; i++)
        if (is_marked[i] && !finder.is_zero[plan->states.items[i].derivative])
            is_settled = is_marked[i] = false;
    return is_settled;
}

static bool evaluate_crossings(const StateScales *scales, const double *states)
{
    HybridSystem *system = scales->integration->solver->system;
    system->set_states(system, scales->eq->time, states);
    return equations_evaluate(scales->eq, AT_TRIAL, scales->eq->mode->plan->crossings);
}

/* Compares the relations with the faded states next to zero, and with them at no less than the
 * error that the floor would allow. */
static bool does_any_relation_notice(const StateScales *scales, Arena *scratch,
                                     const double *states, IndexList faded, double floor)
{
    const Equations *eq = scales->eq;
    IndexList crossings = eq->active->crossings;
    if (crossings.count == 0 || faded.count == 0)
        return false;
    copy_doubles(scales->point, states, scales->integration->ode.size);
    VEC_EACH (state, faded)
        scales->point[*state] = copysign(TINY_MAGNITUDE, states[*state]);
    bool notices = !evaluate_crossings(scales, scales->point);
    bool *is_negative = ARENA_ARRAY(scratch, bool, crossings.count);
    for (uint32_t i = 0; i < crossings.count; i++)
        is_negative[i] = crossing_value(eq, crossings.items[i]) < 0;
    double error = HEADROOM * eq->settings.tolerance * floor * eq->state_scale;
    VEC_EACH (state, faded)
        scales->point[*state] = copysign(greater(fabs(states[*state]), error), states[*state]);
    notices |= !evaluate_crossings(scales, scales->point);
    for (uint32_t i = 0; i < crossings.count; i++)
        notices |= is_negative[i] != (crossing_value(eq, crossings.items[i]) < 0);
    return notices;
}

static bool nears(const StateScales *scales, const GroupHistory *history, double floor)
{
    return history->is_followed && !history->ends_at_floor && !history->ends_at_deep_floor &&
           history->size < HEADROOM * floor * scales->eq->state_scale;
}

static bool nears_floor(const StateScales *scales, uint32_t state)
{
    const GroupHistory *history = history_of(scales, state);
    return history->is_in_library && nears(scales, history, LIBRARY_FLOOR);
}

static void end_decays_of_libraries(StateScales *scales, Arena *scratch, const double *states)
{
    uint32_t count = scales->integration->ode.size;
    bool *is_invariant = ARENA_ARRAY(scratch, bool, count), is_due = false;
    for (uint32_t i = 0; i < count; i++) {
        is_invariant[i] = history_of(scales, i)->is_followed;
        is_due |= nears_floor(scales, i);
    }
    for (int round = 0; is_due && round < DRIVE_ROUNDS; round++)
        if (keep_invariant(scales->eq, scratch, is_invariant))
            break;
    IndexList faded = {0};
    for (uint32_t i = 0; i < count; i++)
        if (!is_invariant[i] && nears_floor(scales, i))
            VEC_PUSH(scratch, faded, i);
    if (!does_any_relation_notice(scales, scratch, states, faded, LIBRARY_FLOOR))
        VEC_EACH (state, faded)
            history_of(scales, *state)->ends_at_floor = true;
}

static bool must_decays_go_on(StateScales *scales)
{
    const Equations *eq = scales->eq;
    if (eq->mode->plan->has_reinits || equations_charts(eq)->switches.count > 0)
        return false;
    for (uint32_t i = 0; i < scales->integration->ode.size; i++) {
        const GroupHistory *history = history_of(scales, i);
        if (history->is_followed && !history->ends_at_floor && !is_linear(scales, i))
            return false;
    }
    return true;
}

static void end_linear_decays(StateScales *scales, Arena *scratch, const double *states)
{
    IndexList faded = {0};
    for (uint32_t i = 0; i < scales->integration->ode.size; i++)
        if (nears(scales, history_of(scales, i), DEEP_FLOOR))
            VEC_PUSH(scratch, faded, i);
    if (faded.count > 0 && must_decays_go_on(scales) &&
        !does_any_relation_notice(scales, scratch, states, faded, DEEP_FLOOR))
        VEC_EACH (state, faded)
            history_of(scales, *state)->ends_at_deep_floor = true;
}

void floors_review(StateScales *scales, const double *states)
{
    Arena *scratch = arena_new(scales->eq->arena);
    end_decays_of_libraries(scales, scratch, states);
    end_linear_decays(scales, scratch, states);
    arena_free(scratch);
}
