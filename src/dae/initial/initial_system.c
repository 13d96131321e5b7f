/* The initial system (specification, 8.6): the equations that give every variable its value at
 * the start.
 *
 * Its rows are those of the dynamic system, the derived ones included, with initial() true. Its
 * unknowns are those of the dynamic system and, in addition, the states, the pre values and the
 * open parameters. So it needs one initial condition for each of these.
 *
 * The matching starts as that of the dynamic system. The conditions are then added one by one,
 * in this order, and each is kept if an augmenting path finds an unknown for it:
 *
 *   1. In a later structure, the states of the parts that are not new keep their values.
 *   2. The initial equations, and the bindings of open parameters.
 *   3. x = start for the variables with fixed = true.
 *   4. pre(x) = start for the discrete variables with fixed = true, and pre(x) = x for the
 *      continuous ones.
 *   5. x = start for further variables, while conditions are missing. The modeller is told.
 *
 * A condition of steps 2 to 4 that finds no unknown is redundant. It becomes an assert in
 * `check_start`, so a model with too many conditions runs if they agree. The matched rows are
 * then sorted and solved like those of the dynamic system. */
#include "base/verify.h"
#include "dae/initial/initial.h"
#include "dae/initial/pre_assignments.h"
#include "dae/initial/redundant.h"
#include "dae/initial/start_values.h"
#include "dae/initial/steady_start.h"
#include "dae/solve/blocks.h"
#include "dae/system/zero_factors.h"
#include "dae/verify.h"

typedef struct {
    const PassContext *context;
    const DynamicSystem *dynamic;
    const Plan *plan;
    const Map *open_parameters;
    SlotList undetermined_states;

    EquationSystem *system;
    Matching *matching;
    PhaseRewriter initial_phase; /* for the equations of the new parts */
    PhaseRewriter running_phase; /* for those of the other parts, where initial() is false */
    StatementList saves;         /* these save the values that must be kept */
    EquationList pre_equations;  /* see extract_pre_assignments */
    SlotList pre_slots;          /* the pre values that some row reads */
    SlotList default_starts;     /* the variables that begin at their start values by default */
    Map start_bodies;            /* from the VarId of a large array to the body of `x = start` */
    StatementList checks;
} InitialSystem;

/* Rows and unknowns */

static bool part_is_new(const InitialSystem *initial, PartId part)
{
    return initial->dynamic->model.config->is_new[part];
}

static void add_equation(InitialSystem *initial, const Equation *equation)
{
    bool is_new = part_is_new(initial, equation->part);
    Equation lowered = phase_rewrite_equation(
        is_new ? &initial->initial_phase : &initial->running_phase, equation);
    /* A when-equation that is not active leaves x = pre(x), and either of the two may be the
     * unknown. */
    VarId right = lowered.kind == EQUATION_DEFINE
                      ? expr_accessed(initial->system->ir, lowered.right)
                      : VAR_NONE;
    if (is_new && right &&
        variable_is_companion(ir_variable(initial->system->ir, right), COMPANION_PRE))
        lowered.kind = EQUATION_SOLVE;
    if (is_new && lowered.kind == EQUATION_ALGORITHM)
        extract_pre_assignments(initial->context, &lowered, &initial->pre_equations);
    system_add(initial->system, &lowered);
}

/* Adds the rows of the dynamic system, each under the index that it has there. */
static void add_dynamics(InitialSystem *initial)
{
    const DynamicSystem *dynamic = initial->dynamic;
    const EquationSystem *original = dynamic->system;
    VEC_EACH (equation, dynamic->model.equations)
        add_equation(initial, equation);
    for (uint32_t body = initial->system->bodies.count; body < original->bodies.count; body++)
        system_add_body(initial->system, &original->bodies.items[body].equation);
    for (uint32_t row = dynamic->first_derived_row; row < original->rows.count; row++)
        system_add_row(initial->system, original->rows.items[row].body,
                       original->rows.items[row].point);
    assert(initial->system->rows.count == original->rows.count);
}

static bool is_open_parameter(const InitialSystem *initial, VarId var)
{
    return map_get(initial->open_parameters, var) != NO_INDEX &&
           part_is_new(initial, ir_variable(initial->context->ir, var)->part);
}

static bool slot_is_new(const InitialSystem *initial, Slot slot)
{
    return part_is_new(initial, ir_variable_at(initial->context->ir, slot)->part);
}

/* Whether the row computes a discrete variable of a part that is not new. Such a row is left
 * out, and the variable keeps its value. */
static bool row_keeps_value(const InitialSystem *initial, uint32_t row)
{
    const PassContext *context = initial->context;
    const DynamicSystem *dynamic = initial->dynamic;
    if (row >= dynamic->system->rows.count ||
        part_is_new(initial, row_equation(dynamic->system, row)->part))
        return false;
    Slot slot = matching_unknown(dynamic->matching, row);
    return slot != NO_INDEX && !slot_is_new(initial, slot) &&
           !variable_is_continuous(ir_variable_at(context->ir, slot));
}

static void add_bindings(InitialSystem *initial)
{
    Ir *ir = initial->system->ir;
    for (VarId var = VAR_TIME; var < initial->context->dae->variable_count; var++) {
        const Variable *variable = ir_variable(ir, var);
        ExprId value = variable->system ? variable->start : variable->binding;
        if (is_open_parameter(initial, var) && value) {
            Equation binding = equation_for_elements(ir, var, value);
            add_equation(initial, &binding);
        }
    }
}

/* The matching would take a scalar equation that is stated twice, as by a class and its base, for
 * two conditions. */
static bool is_repeated(Arena *arena, Map *stated, const Equation *equation)
{
    if (equation->kind != EQUATION_SOLVE || equation->domain.count > 0)
        return false;
    uint64_t sides = (uint64_t)equation->left << 32 | equation->right;
    bool was_stated = map_get(stated, sides) != NO_INDEX;
    map_put(arena, stated, sides, true);
    return was_stated;
}

static void add_initial_equations(InitialSystem *initial, EquationList equations)
{
    const PassContext *context = initial->context;
    const SimplifiedModel *model = &initial->dynamic->model;
    Map stated = {0};
    VEC_EACH (equation, equations) {
        if (!model->config->is_new[equation->part] ||
            is_repeated(context->scratch, &stated, equation))
            continue;
        Equation lowered = phase_rewrite_equation(&initial->initial_phase, equation);
        system_add(initial->system, &lowered);
        if (equation_is_check(context->ir, &lowered))
            statements_append(context->ir, &initial->checks, lowered.body);
    }
}

static void add_unknowns(InitialSystem *initial)
{
    const PassContext *context = initial->context;
    const DynamicSystem *dynamic = initial->dynamic;
    Matching *matching = initial->matching;
    const Matching *inherited = dynamic->matching;
    for (Slot slot = 0; slot < inherited->row_of.count; slot++)
        if (inherited->row_of.items[slot] != NO_INDEX
                ? !row_keeps_value(initial, inherited->row_of.items[slot])
                : derivative_slot(dynamic, slot) != NO_INDEX)
            matching_add_unknown(matching, slot);
    for (VarId var = VAR_TIME; var < context->dae->variable_count; var++) {
        const Variable *variable = ir_variable(context->ir, var);
        for (uint32_t i = 0; i < variable->size && is_open_parameter(initial, var); i++)
            matching_add_unknown(matching, variable->slot + i);
    }
    VEC_EACH (edge, initial->system->edges) {
        if (matching->column.items[edge->slot] == NO_INDEX && slot_is_new(initial, edge->slot) &&
            variable_is_companion(ir_variable_at(context->ir, edge->slot), COMPANION_PRE)) {
            matching_add_unknown(matching, edge->slot);
            VEC_PUSH(context->scratch, initial->pre_slots, edge->slot);
        }
    }
}

/* Starting from the matching of the dynamic system leaves just the states free, which keeps the
 * augmenting paths short. */
static void inherit_matching(InitialSystem *initial)
{
    const DynamicSystem *dynamic = initial->dynamic;
    for (uint32_t row = 0; row < dynamic->system->rows.count; row++) {
        Slot slot = matching_unknown(dynamic->matching, row);
        if (row_may_solve(initial->system, row, slot) &&
            initial->matching->column.items[slot] != NO_INDEX)
            matching_pair(initial->matching, row, slot);
    }
}

/* Initial conditions */

/* Returns whether a row that was just added finds an unknown. */
static bool try_row(InitialSystem *initial, uint32_t row)
{
    matching_grow(initial->matching);
    return matching_augment(initial->matching, row);
}

static void impose_row(InitialSystem *initial, uint32_t row)
{
    if (!try_row(initial, row))
        check_redundant_row(initial->context, initial->system, row, &initial->checks);
}

static uint32_t add_scalar_row(InitialSystem *initial, Slot slot, ExprId value)
{
    Ir *ir = initial->system->ir;
    const Variable *variable = ir_variable_at(ir, slot);
    Equation equation = {
        .type = variable->type,
        .span = variable->span,
        .owner = "",
        .part = variable->part,
        .left = aliases_substitute(initial->dynamic->model.aliases, ir_slot_expr(ir, slot)),
        .right = value};
    add_equation(initial, &equation);
    return initial->system->rows.count - 1;
}

/* Adds the row slot = start. For a pre value, that is the start value of its variable. The rows
 * of a large array share one body. */
static uint32_t add_start_row(InitialSystem *initial, Slot slot)
{
    const PassContext *context = initial->context;
    const SimplifiedModel *model = &initial->dynamic->model;
    Ir *ir = context->ir;
    VarId var = ir_slot_variable(ir, slot);
    const Variable *variable = ir_variable(ir, var);
    bool is_pre = variable_is_companion(variable, COMPANION_PRE);
    ExprId start = (is_pre ? ir_variable(ir, variable->origin) : variable)->start;
    start = start ? start : expr_literal(ir, variable->type, 0);
    if (variable->size <= IR_UNROLL_LIMIT || aliases_is_eliminated(model->aliases, slot))
        return add_scalar_row(initial, slot, ir_attribute_at(ir, start, slot));

    if (map_get(&initial->start_bodies, var) == NO_INDEX) {
        Equation equation =
            equation_for_elements(ir, var, rewrite(&initial->initial_phase.rewriter, start));
        map_put(context->scratch, &initial->start_bodies, var,
                system_add_body(initial->system, &equation));
    }
    return system_add_row(initial->system, map_get(&initial->start_bodies, var),
                          slot - variable->slot);
}

/* Adds the condition that a slot outside the new parts keeps its value, which is first saved in
 * a companion. All plans share that, or the store would grow with each of them. */
static void keep_value(InitialSystem *initial, Slot slot)
{
    Ir *ir = initial->context->ir;
    if (slot_is_new(initial, slot))
        return;
    Span span = ir_variable_at(ir, slot)->span;
    ExprId held = ir_slot_expr(ir, slot_companion(ir, slot, COMPANION_KEPT));
    VEC_PUSH(ir->arena, initial->saves, statement_assign(span, held, ir_slot_expr(ir, slot)));
    try_row(initial, add_scalar_row(initial, slot, held));
}

/* The states come first, since they determine the rest most reliably. */
static void keep_old_states(InitialSystem *initial)
{
    const Configuration *config = initial->dynamic->model.config;
    const Plan *plan = initial->plan;
    if (config->is_first)
        return;
    VEC_EACH (state, plan->states)
        keep_value(initial, state->value);
    VEC_EACH (constrained, plan->constrained)
        keep_value(initial, constrained->value);
}

static bool is_fixed(Ir *ir, const Variable *variable, Slot slot)
{
    if (!variable->fixed)
        return variable->variability < VARIABILITY_DISCRETE;
    return ir_attribute_at(ir, variable->fixed, slot) == EXPR_TRUE;
}

static bool stands_for_state(const PassContext *context, const DynamicSystem *dynamic, Slot slot)
{
    if (aliases_is_eliminated(dynamic->model.aliases, slot))
        slot = ir_expr_slot(context->ir, aliases_substitute(dynamic->model.aliases,
                                                            ir_slot_expr(context->ir, slot)));
    return slot_is_state(dynamic, slot);
}

/* Imposes the unmatched rows among the first `count`: either those that set a single state, or
 * all the others. */
static void impose_equations(InitialSystem *initial, uint32_t count, bool of_states)
{
    for (uint32_t row = 0; row < count; row++) {
        RowEdges edges = row_edges(initial->system, row);
        assert(edges.items || edges.count == 0);
        bool sets_state = edges.count == 1 &&
                          stands_for_state(initial->context, initial->dynamic, edges.items[0].slot);
        if (sets_state == of_states && !row_is_causal(initial->system, row) &&
            !row_keeps_value(initial, row) && initial->matching->slot_of.items[row] == NO_INDEX)
            impose_row(initial, row);
    }
}

static void impose_fixed_starts(InitialSystem *initial, bool of_states)
{
    Ir *ir = initial->system->ir;
    for (VarId var = VAR_TIME + 1; var < initial->context->dae->variable_count; var++) {
        const Variable *variable = ir_variable(ir, var);
        bool takes_start =
            variable_is_continuous(variable)
                ? variable->fixed && !variable->origin &&
                      variable->system == initial->context->dae->system
                : is_open_parameter(initial, var) && !variable->binding && !variable->system;
        for (Slot slot = variable->slot; takes_start && part_is_new(initial, variable->part) &&
                                         slot < variable->slot + variable->size;
             slot++)
            if (is_fixed(ir, variable, slot) &&
                stands_for_state(initial->context, initial->dynamic, slot) == of_states)
                impose_row(initial, add_start_row(initial, slot));
    }
}

static void impose_pre_conditions(InitialSystem *initial)
{
    Ir *ir = initial->system->ir;
    VEC_EACH (pre, initial->pre_slots) {
        Slot slot = slot_origin(ir, *pre);
        const Variable *variable = ir_variable_at(ir, slot);
        if (variable_is_continuous(variable) || (variable->flags & VAR_SET_BY_CHART))
            impose_row(initial, add_scalar_row(initial, *pre,
                                               aliases_substitute(initial->dynamic->model.aliases,
                                                                  ir_slot_expr(ir, slot))));
        else if (is_fixed(ir, variable, slot))
            impose_row(initial, add_start_row(initial, *pre));
    }
}

/* Imposes the start values of these slots until no condition is `missing`, and returns the slots
 * whose start values were used. */
static SlotList fill_with_starts(InitialSystem *initial, SlotList slots, uint32_t *missing)
{
    const PassContext *context = initial->context;
    const SimplifiedModel *model = &initial->dynamic->model;
    SlotList taken = {0};
    for (uint32_t i = 0; i < slots.count && *missing != 0; i++) {
        Slot slot = slots.items[i];
        ExprId shared = aliases_inherited_start(model->aliases, slot);
        if (try_row(initial, shared ? add_scalar_row(initial, slot, shared)
                                    : add_start_row(initial, slot))) {
            VEC_PUSH(context->scratch, taken, slot);
            --*missing;
        }
    }
    return taken;
}

static SlotList free_parameters(const InitialSystem *initial)
{
    const PassContext *context = initial->context;
    SlotList slots = {0};
    for (VarId var = VAR_TIME; var < context->dae->variable_count; var++) {
        const Variable *variable = ir_variable(context->ir, var);
        for (uint32_t i = 0; i < variable->size && is_open_parameter(initial, var) &&
                             !variable->binding && !variable->system;
             i++)
            VEC_PUSH(context->scratch, slots, variable->slot + i);
    }
    return slots;
}

static bool complete_with_starts(InitialSystem *initial)
{
    const PassContext *context = initial->context;
    const DynamicSystem *dynamic = initial->dynamic;
    const Plan *plan = initial->plan;
    uint32_t missing = matching_free_unknowns(initial->matching).count;
    if (missing == 0)
        return true;
    fill_with_starts(initial, initial->pre_slots, &missing);
    initial->default_starts = fill_with_starts(
        initial, rank_default_starts(context, dynamic, plan, initial->matching), &missing);
    if (dynamic->model.config->is_first) {
        report_default_starts(context, DIAG_NOTE, initial->default_starts);
        hint_at_unused_start(context, dynamic, initial->default_starts);
    }
    report_default_starts(context, DIAG_WARNING,
                          fill_with_starts(initial, free_parameters(initial), &missing));
    if (missing == 0)
        return true;
    SlotList open = matching_free_unknowns(initial->matching);
    diag_error(context->diags, ir_variable_at(context->ir, open.items[0])->span,
               "nothing determines %s at the start",
               slot_names_for_message(context->scratch, context->ir, open));
    return false;
}

static bool impose_conditions(InitialSystem *initial)
{
    uint32_t count = initial->system->rows.count;
    keep_old_states(initial);
    /* If there are too many conditions, those on states are kept, since the states are sure to
     * determine the rest. */
    impose_equations(initial, count, true);
    impose_equations(initial, count, false);
    impose_fixed_starts(initial, true);
    uint32_t undetermined_count = initial->undetermined_states.count;
    fill_with_starts(initial, initial->undetermined_states, &undetermined_count);
    impose_fixed_starts(initial, false);
    impose_pre_conditions(initial);
    return complete_with_starts(initial);
}

/* Solving */

static bool match_initial(InitialSystem *initial)
{
    initial->matching = matching_new(initial->context->scratch, initial->system);
    add_unknowns(initial);
    if (!matching_assign_causal_rows(initial->matching))
        return false;
    inherit_matching(initial);
    return impose_conditions(initial);
}

static IndexList solved_rows(const InitialSystem *initial)
{
    IndexList rows = {0};
    for (uint32_t row = 0; row < initial->system->rows.count; row++) {
        const Equation *equation = row_equation(initial->system, row);
        if ((matching_unknown(initial->matching, row) != NO_INDEX &&
             !row_keeps_value(initial, row)) ||
            equation->outputs.count > 0)
            VEC_PUSH(initial->context->scratch, rows, row);
    }
    return rows;
}

PassOutcome write_initial_system(const PassContext *context, const DynamicSystem *dynamic,
                                 const Map *open_parameters, SlotList undetermined_states,
                                 StatementList alias_assignments, Plan *plan, Map *zero_factors)
{
    DiagMark mark = diag_mark(context->diags);
    const SimplifiedModel *model = &dynamic->model;
    InitialSystem initial = {
        .context = context,
        .dynamic = dynamic,
        .plan = plan,
        .open_parameters = open_parameters,
        .undetermined_states = undetermined_states,
        .initial_phase = phase_rewriter(context, model->config, true),
        .running_phase = phase_rewriter(context, model->config, false),
        .system = system_new(context->scratch, context->ir, open_parameters, context->diags)};
    add_dynamics(&initial);
    VEC_EACH (equation, initial.pre_equations)
        system_add(initial.system, equation);
    add_bindings(&initial);
    add_initial_equations(&initial, write_steady_start(context, model->initial_equations, plan));
    if (!match_initial(&initial))
        return PASS_FAILED;
    if (zero_factors &&
        find_zero_factors(context, dynamic, initial.system, initial.matching, zero_factors))
        return PASS_NEEDS_REPEAT;
    if (VERIFIERS_RUN)
        assert(!matching_fault(initial.matching));

    BlockWriter writer = block_writer_new(context, model, initial.system, initial.matching, plan);
    writer.is_untorn = plan->structure.start_form == START_UNTORN;
    StatementList solution = initial.saves;
    write_blocks(&writer, solved_rows(&initial), &solution);
    plan->initialize =
        plan_add_function(context, plan, "initialize",
                          write_event_pass(context, initial.system, solution, alias_assignments));

    propagate_start_guesses(context, model, plan, initial.system);
    guess_relations(context, model, plan, initial.matching);
    if (model->config->is_first)
        warn_of_conflicting_starts(context, model, plan, initial.default_starts);
    write_bound_checks(context, model, true, &initial.checks);
    plan->check_start = plan_add_function(context, plan, "checkStart", initial.checks);
    return diag_failed_since(context->diags, mark) ? PASS_FAILED : PASS_SUCCEEDED;
}
