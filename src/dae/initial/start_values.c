/* Start values without fixed = true (specification, 8.6.2). Such a value has two uses. It is a
 * default initial condition where the modeller gave too few, and it is the first guess of a
 * tearing variable, which selects among the roots of a nonlinear loop. */
#include "dae/initial/start_values.h"

#include "dae/structure/static_evaluator.h"
#include "dae/system/linear.h"
#include "ir/rewrite.h"

#include <math.h>

/* Default initial conditions */

/* Where a start value was given, from the most trusted place to the least. */
typedef enum {
    START_FROM_MODEL,
    START_FROM_COMPONENT,
    START_MISSING
} StartOrigin;

static StartOrigin start_origin(const SimplifiedModel *model, Slot slot)
{
    if (!aliases_start(model->aliases, slot))
        return START_MISSING;
    return aliases_start_depth(model->aliases, slot) == 0 ? START_FROM_MODEL : START_FROM_COMPONENT;
}

/* Whether the start value of a variable with a dummy derivative may serve as a condition. It may
 * if the variable lost its place as a state to another's priority, and not to a vanishing pivot.
 * Examples are an angle under no der(), and a position beside a spring's length that has
 * StateSelect.prefer. */
static bool may_replace_state(const SimplifiedModel *model, const Plan *plan, Slot slot,
                              StartOrigin origin)
{
    StatePriority priority = aliases_state_priority(model->aliases, slot);
    if (priority == PRIORITY_ALGEBRAIC)
        return origin != START_MISSING;
    return priority != PRIORITY_DERIVATIVE && origin == START_FROM_MODEL && !plan->pivots_vary;
}

/* Whether the start value is written for the variable or an alias, and not just for its type. */
static bool has_written_start(const Ir *ir, const SimplifiedModel *model, Slot slot)
{
    if (!aliases_start(model->aliases, slot))
        return false;
    const Variable *source = ir_variable_at(ir, aliases_start_source(model->aliases, slot));
    return source->start_depth <= source->depth;
}

/* Returns the equation that a declared variable is solved from, or NO_INDEX. */
static uint32_t defining_row(const Ir *ir, const DynamicSystem *dynamic, Slot slot)
{
    uint32_t row = dynamic->matching->row_of.items[slot];
    bool is_equation =
        row != NO_INDEX && row_equation(dynamic->system, row)->kind == EQUATION_SOLVE;
    return is_equation && !ir_variable_at(ir, slot)->origin ? row : NO_INDEX;
}

/* The coefficient must be known to the evaluator, and not zero. */
static bool occurs_linearly(const PassContext *context, const DynamicSystem *dynamic,
                            StaticEvaluator *evaluator, uint32_t row, Slot slot)
{
    Ir *ir = context->ir;
    LinearForm form = linear_split(ir, context->scratch, row_residual(dynamic->system, row),
                                   ir_slot_expr(ir, slot), false);
    return form.coefficient && fabs(static_value(evaluator, form.coefficient)) > 0;
}

/* Returns x if the slot is computed as a * x + b from parameters a and b, of which a is not zero.
 * Else it returns NO_INDEX. */
static Slot converted_from(const PassContext *context, const DynamicSystem *dynamic,
                           StaticEvaluator *evaluator, Slot slot)
{
    uint32_t row = defining_row(context->ir, dynamic, slot);
    if (row == NO_INDEX || row_edges(dynamic->system, row).count != 2)
        return NO_INDEX;
    Slot other = NO_INDEX;
    VEC_EACH (edge, row_edges(dynamic->system, row)) {
        if (!occurs_linearly(context, dynamic, evaluator, row, edge->slot))
            return NO_INDEX;
        other = edge->slot == slot ? other : edge->slot;
    }
    return other;
}

/* Returns x if the slot is computed from a state x without a start value, which occurs linearly,
 * and otherwise only from states with written ones. Else it returns NO_INDEX. */
static Slot only_open_state(const PassContext *context, const DynamicSystem *dynamic,
                            StaticEvaluator *at_start, Slot slot)
{
    Ir *ir = context->ir;
    uint32_t row = defining_row(ir, dynamic, slot);
    if (row == NO_INDEX)
        return NO_INDEX;
    Slot open = NO_INDEX;
    VEC_EACH (edge, row_edges(dynamic->system, row)) {
        if (edge->slot == slot)
            continue;
        if (!slot_is_state(dynamic, edge->slot))
            return NO_INDEX;
        if (has_written_start(ir, &dynamic->model, edge->slot))
            continue;
        if (open != NO_INDEX || aliases_start(dynamic->model.aliases, edge->slot))
            return NO_INDEX;
        open = edge->slot;
    }
    return open != NO_INDEX && occurs_linearly(context, dynamic, at_start, row, open) ? open
                                                                                      : NO_INDEX;
}

/* A variable whose start value would determine this state. */
typedef struct {
    Slot slot, state;
    StartOrigin rank;
} StateStart;
typedef VEC(StateStart) StateStartList;

/* Returns the variables with a written start value that are a state without one in other units, as
 * a temperature in degrees Celsius is, or an energy that is a capacity times a temperature. The
 * factor may be another state, as the volume is between an amount and a concentration. That state's
 * own start value has to come first, so such a variable ranks with the missing ones. */
static StateStartList find_converted_states(const PassContext *context,
                                            const DynamicSystem *dynamic)
{
    const int most_conversions = 8; /* in a row; it keeps a long chain from taking quadratic time */
    const SimplifiedModel *model = &dynamic->model;
    StaticEvaluator *evaluator = static_evaluator_new(context, model, false);
    StaticEvaluator *at_start = static_evaluator_new(context, model, true);
    StateStartList converted = {0};
    SlotList variables = model_variable_slots(context, model);
    VEC_EACH (slot, variables) {
        if (slot_is_state(dynamic, *slot) || !has_written_start(context->ir, model, *slot))
            continue;
        Slot source = *slot;
        for (int i = 0;
             i < most_conversions && source != NO_INDEX && !slot_is_state(dynamic, source); i++)
            source = converted_from(context, dynamic, evaluator, source);
        if (source != NO_INDEX && slot_is_state(dynamic, source) &&
            !has_written_start(context->ir, model, source))
            VEC_PUSH(context->scratch, converted,
                     (StateStart){*slot, source, start_origin(model, *slot)});
        else if ((source = only_open_state(context, dynamic, at_start, *slot)) != NO_INDEX)
            VEC_PUSH(context->scratch, converted, (StateStart){*slot, source, START_MISSING});
    }
    return converted;
}

/* Whether a condition has been matched to this state by way of a row that has no other state, as
 * `y = y_start` is to the state behind a block's output. A start value for that state would pass
 * the condition on to the block's input, and to some state far upstream. */
static bool has_own_condition(const DynamicSystem *dynamic, const Matching *initial, Slot state)
{
    uint32_t row = initial->row_of.items[state];
    if (row == NO_INDEX)
        return false;
    VEC_EACH (edge, row_edges(initial->system, row))
        if (edge->slot != state && slot_is_state(dynamic, edge->slot))
            return false;
    return true;
}

SlotList rank_default_starts(const PassContext *context, const DynamicSystem *dynamic,
                             const Plan *plan, const Matching *initial)
{
    const SimplifiedModel *model = &dynamic->model;
    SlotList slots = {0};
    StateStartList starts = find_converted_states(context, dynamic);
    VEC_EACH (state, plan->states)
        VEC_PUSH(context->scratch, starts,
                 (StateStart){state->value, state->value, start_origin(model, state->value)});
    for (StartOrigin origin = START_FROM_MODEL; origin <= START_MISSING; origin++) {
        for (int has_condition = false; has_condition <= true; has_condition++)
            VEC_EACH (start, starts)
                if (start->rank == origin &&
                    has_own_condition(dynamic, initial, start->state) == has_condition)
                    VEC_PUSH(context->scratch, slots, start->slot);
        VEC_EACH (dummy, plan->structure.dummies) {
            Slot slot = slot_origin(context->ir, *dummy);
            if (start_origin(model, slot) == origin && may_replace_state(model, plan, slot, origin))
                VEC_PUSH(context->scratch, slots, slot);
        }
    }
    return slots;
}

void report_default_starts(const PassContext *context, DiagKind kind, SlotList slots)
{
    if (slots.count == 0)
        return;
    bool is_one = slots.count == 1;
    diag_report(context->diags, kind, ir_variable_at(context->ir, slots.items[0])->span,
                "no initial condition determines %s, so %s",
                slot_names_for_message(context->scratch, context->ir, slots),
                is_one ? "it begins at its start value" : "they begin at their start values");
    diag_hint(context->diags, "write fixed = true to say that this is meant");
}

/* With `U = c*T^2` and a start value for T alone, the modeller hardly expects U to begin at 0. */
void hint_at_unused_start(const PassContext *context, const DynamicSystem *dynamic,
                          SlotList defaults)
{
    Map defaulted = {0};
    VEC_EACH (slot, defaults)
        if (!aliases_start(dynamic->model.aliases, *slot))
            map_put(context->scratch, &defaulted, *slot, true);
    for (uint32_t row = 0; defaulted.count > 0 && row < dynamic->system->rows.count; row++) {
        RowEdges edges = row_edges(dynamic->system, row);
        Slot solved = matching_unknown(dynamic->matching, row);
        if (edges.count != 2 || solved == NO_INDEX ||
            !aliases_start(dynamic->model.aliases, solved) ||
            !variable_is_continuous(ir_variable_at(context->ir, solved)) ||
            ir_variable_at(context->ir, solved)->flags & VAR_HELPER ||
            !row_solve(dynamic->system, row, solved).value ||
            map_get(&defaulted, edges.items[edges.items[0].slot == solved].slot) == NO_INDEX)
            continue;
        diag_hint(
            context->diags,
            "the start value of '%s' is only a guess: write fixed = true there to begin from it",
            ir_slot_name(context->scratch, context->ir, solved));
        return;
    }
}

/* Guesses. A start value also counts if it is given for a neighbour of the tearing variable.
 * With `dy = y2 - y1` and start values for y1 and y2, the guess for dy is computed from those. */

static Map unknowns_without_start(const PassContext *context, const SimplifiedModel *model,
                                  const Plan *plan)
{
    Map slots = {0};
    VEC_EACH (loop, plan->loops)
        VEC_EACH (unknown, loop->unknowns)
            if (!loop->is_linear && !aliases_start(model->aliases, unknown->value))
                map_put(context->scratch, &slots, unknown->value, true);
    return slots;
}

/* Returns the row's one slot without a start value, or NO_INDEX if there is not exactly one. */
static Slot only_slot_without_start(const SimplifiedModel *model, const EquationSystem *system,
                                    uint32_t row)
{
    Slot found = NO_INDEX;
    VEC_EACH (edge, row_edges(system, row)) {
        if (aliases_start(model->aliases, edge->slot))
            continue;
        if (found != NO_INDEX)
            return NO_INDEX;
        found = edge->slot;
    }
    return found;
}

static ExprId quotient_as_product(Rewriter *rewriter, ExprId id)
{
    if (!expr_is_builtin(rewriter->ir, id, BUILTIN_DIVIDE))
        return EXPR_NONE;
    Expr node = ir_expr(rewriter->ir, id);
    return expr_multiply(rewriter->ir, rewrite(rewriter, node.operands[0]),
                         rewrite(rewriter, node.operands[1]));
}

static ExprId quotient_or_zero(Rewriter *rewriter, ExprId id)
{
    Ir *ir = rewriter->ir;
    if (!expr_is_builtin(ir, id, BUILTIN_DIVIDE))
        return EXPR_NONE;
    Expr node = ir_expr(ir, id);
    ExprId dividend = rewrite(rewriter, node.operands[0]),
           divisor = rewrite(rewriter, node.operands[1]);
    return expr_if(ir, expr_binary(ir, BUILTIN_EQUAL, divisor, EXPR_ZERO), expr_real(ir, 0),
                   expr_divide(ir, dividend, divisor));
}

/* A guess must not fail the run. So its divisions are guarded, and if anything else in it might
 * fail, EXPR_NONE is returned. */
static ExprId safe_guess(const PassContext *context, ExprId guess)
{
    Ir *ir = context->ir;
    Rewriter multiplier = {ir, context->scratch, MAY_FAIL, quotient_as_product, {0}};
    if (ir_expr(ir, rewrite(&multiplier, guess)).traits & (MAY_FAIL | HAS_EFFECT))
        return EXPR_NONE;
    return rewrite(&(Rewriter){ir, context->scratch, MAY_FAIL, quotient_or_zero, {0}}, guess);
}

void propagate_start_guesses(const PassContext *context, const SimplifiedModel *model, Plan *plan,
                             EquationSystem *system)
{
    Ir *ir = context->ir;
    Map needs_guess = unknowns_without_start(context, model, plan);
    for (uint32_t row = 0; needs_guess.count > 0 && row < system->rows.count; row++) {
        Slot slot =
            row_is_causal(system, row) ? NO_INDEX : only_slot_without_start(model, system, row);
        if (slot == NO_INDEX || map_get(&needs_guess, slot) != true ||
            !model->config->is_new[ir_variable_at(ir, slot)->part])
            continue;
        RowSolution solution = solution_at(system, row, row_solve(system, row, slot));
        ExprId guess = solution.value ? safe_guess(context, solution.value) : EXPR_NONE;
        if (!guess)
            continue;
        VEC_PUSH(ir->arena, ir_function(ir, plan->bind)->body,
                 statement_assign(row_equation(system, row)->span, solution.target, guess));
        map_put(context->scratch, &needs_guess, slot, false);
    }
}

/* Returns what the start values give to a zero-crossing function, or EXPR_NONE if one is missing.
 */
static ExprId crossing_at_start(const PassContext *context, const SimplifiedModel *model,
                                const Matching *initial, Slot function)
{
    const EquationSystem *system = initial->system;
    uint32_t row = initial->row_of.items[function];
    if (row == NO_INDEX || row_equation(system, row)->kind != EQUATION_DEFINE)
        return EXPR_NONE;
    VEC_EACH (edge, row_edges(system, row))
        if (edge->slot != function && !aliases_start(model->aliases, edge->slot))
            return EXPR_NONE;
    return safe_guess(context, row_instance(system, row, row_equation(system, row)->right));
}

/* A mixed loop begins with the relations that the start values imply. With a flow that runs the
 * wrong way for them, its equations may have no solution from which to go on. */
void guess_relations(const PassContext *context, const SimplifiedModel *model, Plan *plan,
                     const Matching *initial)
{
    Ir *ir = context->ir;
    Map tried = {0};
    VEC_EACH (loop, plan->mixed_loops)
        VEC_EACH (slot, loop->discrete_unknowns)
            if (!ir_variable_at(ir, *slot)->start &&
                model->config->is_new[ir_variable_at(ir, *slot)->part])
                map_put(context->scratch, &tried, *slot, true);
    VEC_EACH (crossing, context->dae->sources.crossings) {
        bool is_tried =
            crossing->relation != NO_INDEX && map_get(&tried, crossing->relation) != NO_INDEX;
        ExprId gap =
            is_tried ? crossing_at_start(context, model, initial, crossing->function) : EXPR_NONE;
        if (gap)
            VEC_PUSH(ir->arena, ir_function(ir, plan->bind)->body,
                     statement_assign(crossing->span, ir_slot_expr(ir, crossing->relation),
                                      expr_binary(ir, BUILTIN_LESS, gap, EXPR_ZERO)));
    }
}

/* Conflicts. The members of an alias set share one start value. If two of them have different
 * ones that are given at the same depth, the choice is arbitrary. That deserves a warning only
 * where the value affects the result. */

/* Two start values that were computed in different ways, but are meant to be equal, differ by
 * less than this fraction. */
static const double SAME_START = 1e-12;

typedef struct {
    const PassContext *context;
    const SimplifiedModel *model;
    StaticEvaluator *evaluator;
    Map significant; /* the representatives whose start value matters; false after a warning */
} StartChecker;

static double own_start(const StartChecker *checker, Slot slot)
{
    Ir *ir = checker->context->ir;
    return static_value(checker->evaluator,
                        ir_attribute_at(ir, ir_variable_at(ir, slot)->start, slot));
}

static void warn_of_conflict(const StartChecker *checker, Slot origin, Slot other)
{
    const PassContext *context = checker->context;
    const char *taken = ir_slot_name(context->scratch, context->ir, origin);
    const char *ignored = ir_slot_name(context->scratch, context->ir, other);
    diag_warning(
        context->diags, ir_variable_at(context->ir, other)->span,
        "the start value %g of '%s' is ignored: an equation ties it to '%s', which starts at %g",
        own_start(checker, other), ignored, taken, own_start(checker, origin));
    diag_hint(context->diags, "give only one of them a start value, or make them agree");
}

static void check_member(StartChecker *checker, Slot member)
{
    const PassContext *context = checker->context;
    const SimplifiedModel *model = checker->model;
    Ir *ir = context->ir;
    const Variable *variable = ir_variable_at(ir, member);
    if (!variable->start)
        return;
    ExprId substitute_expr = aliases_substitute(model->aliases, ir_slot_expr(ir, member));
    Slot representative = signed_access_slot(ir, substitute_expr);
    if (map_get(&checker->significant, representative) != true ||
        variable->start_depth != aliases_start_depth(model->aliases, representative))
        return;
    double sign = expr_is_builtin(ir, substitute_expr, BUILTIN_NEGATE) ? -1 : 1;
    double shared =
        sign * static_value(checker->evaluator, aliases_start(model->aliases, representative));
    if (fabs(own_start(checker, member) - shared) > SAME_START * fabs(shared)) {
        warn_of_conflict(checker, aliases_start_source(model->aliases, representative), member);
        map_put(context->scratch, &checker->significant, representative, false);
    }
}

/* Adds the tearing variables of nonlinear loops, if the top-level model gives their start
 * values. Those that libraries give are mere defaults. */
static void add_tearing_variables(const PassContext *context, const SimplifiedModel *model,
                                  const Plan *plan, SlotList *slots)
{
    VEC_EACH (loop, plan->loops)
        VEC_EACH (unknown, loop->unknowns)
            if (!loop->is_linear && aliases_start_depth(model->aliases, unknown->value) == 0 &&
                !aliases_is_fixed(model->aliases, unknown->value))
                VEC_PUSH(context->scratch, *slots, unknown->value);
}

void warn_of_conflicting_starts(const PassContext *context, const SimplifiedModel *model,
                                const Plan *plan, SlotList defaults)
{
    StartChecker checker = {context, model, static_evaluator_new(context, model, false), {0}};
    SlotList significant = defaults;
    add_tearing_variables(context, model, plan, &significant);
    if (significant.count == 0)
        return;
    VEC_EACH (slot, significant)
        map_put(context->scratch, &checker.significant, *slot, true);
    VEC_EACH (slot, significant)
        check_member(&checker, *slot);
    VEC_EACH (slot, aliases_eliminated_slots(model->aliases))
        check_member(&checker, *slot);
}
