/* The initial system: its rows, its unknowns, and the function that solves it. */
#include "dae/initial/initial.h"

#include "dae/solve/solver.h"

void initial_add_equation(Initial *initial, const Equation *equation)
{
    bool is_fresh = initial->planner->is_fresh[equation->part];
    Equation lowered = phase_equation(is_fresh ? &initial->phase : &initial->steady, equation);
    /* A when that is not active leaves x = pre(x), and either may be the unknown. */
    VarId right = lowered.kind == EQUATION_DEFINE
                      ? expr_accessed(initial->system->ir, lowered.right)
                      : VAR_NONE;
    if (is_fresh && right &&
        variable_is_companion(ir_variable(initial->system->ir, right), COMPANION_PRE))
        lowered.kind = EQUATION_SOLVE;
    if (is_fresh && lowered.kind == EQUATION_ALGORITHM)
        initial_release_idle(initial->planner, &lowered, &initial->released);
    system_add(initial->system, &lowered);
}

/* The same rows, at the same places, as in the dynamics. */
static void add_dynamics(Initial *initial)
{
    const Planner *planner = initial->planner;
    const System *dynamics = planner->system;
    VEC_EACH (equation, planner->equations)
        initial_add_equation(initial, equation);
    for (uint32_t body = initial->system->bodies.count; body < dynamics->bodies.count; body++)
        system_add_body(initial->system, &dynamics->bodies.items[body].equation);
    for (uint32_t row = planner->first_derived_row; row < dynamics->rows.count; row++)
        system_add_row(initial->system, dynamics->rows.items[row].body,
                       dynamics->rows.items[row].point);
}

bool initial_is_open_parameter(const Initial *initial, VarId var)
{
    const Planner *planner = initial->planner;
    return map_get(&planner->open_parameters, var) != NO_INDEX &&
           planner->is_fresh[ir_variable(planner->ir, var)->part];
}

bool initial_is_fresh(const Initial *initial, Slot slot)
{
    return initial->planner->is_fresh[ir_variable_at(initial->planner->ir, slot)->part];
}

/* Whether the row computes only discrete variables of parts that are not fresh. */
bool initial_is_held(const Initial *initial, uint32_t row)
{
    const Planner *planner = initial->planner;
    if (row >= planner->system->rows.count ||
        planner->is_fresh[row_equation(planner->system, row)->part])
        return false;
    Slot slot = matching_unknown(planner->matching, row);
    return slot != NO_INDEX && !initial_is_fresh(initial, slot) &&
           !variable_is_continuous(ir_variable_at(planner->ir, slot));
}

static void add_bindings(Initial *initial)
{
    Ir *ir = initial->system->ir;
    for (VarId var = VAR_TIME; var < initial->planner->dae->variable_count; var++) {
        if (initial_is_open_parameter(initial, var) && ir_variable(ir, var)->binding) {
            Equation binding = equation_for_elements(ir, var, ir_variable(ir, var)->binding);
            initial_add_equation(initial, &binding);
        }
    }
}

static void add_initial_equations(Initial *initial)
{
    const Planner *planner = initial->planner;
    VEC_EACH (equation, planner->initial_equations) {
        if (!planner->is_fresh[equation->part])
            continue;
        Equation lowered = phase_equation(&initial->phase, equation);
        system_add(initial->system, &lowered);
        if (equation_is_check(planner->ir, &lowered))
            statements_append(planner->ir, &initial->checks, lowered.body);
    }
}

static void open_unknowns(Initial *initial)
{
    Planner *planner = initial->planner;
    Matching *matching = initial->matching;
    const Matching *dynamics = planner->matching;
    for (Slot slot = 0; slot < dynamics->row_of.count; slot++)
        if (dynamics->row_of.items[slot] != NO_INDEX
                ? !initial_is_held(initial, dynamics->row_of.items[slot])
                : planner_derivative(planner, slot) != NO_INDEX)
            matching_open(matching, slot);
    for (VarId var = VAR_TIME; var < planner->dae->variable_count; var++) {
        const Variable *variable = ir_variable(planner->ir, var);
        for (uint32_t i = 0; i < variable->size && initial_is_open_parameter(initial, var); i++)
            matching_open(matching, variable->slot + i);
    }
    VEC_EACH (edge, initial->system->edges) {
        if (matching->column.items[edge->slot] == NO_INDEX &&
            initial_is_fresh(initial, edge->slot) &&
            variable_is_companion(ir_variable_at(planner->ir, edge->slot), COMPANION_PRE)) {
            matching_open(matching, edge->slot);
            VEC_PUSH(planner->scratch, initial->memories, edge->slot);
        }
    }
}

/* Starting from the dynamics' matching leaves the states free, which keeps later paths short. */
static void inherit_matching(Initial *initial)
{
    const Planner *planner = initial->planner;
    for (uint32_t row = 0; row < planner->system->rows.count; row++) {
        Slot slot = matching_unknown(planner->matching, row);
        if (row_may_solve(initial->system, row, slot) &&
            initial->matching->column.items[slot] != NO_INDEX)
            matching_pair(initial->matching, row, slot);
    }
}

static bool match_initial(Initial *initial)
{
    initial->matching = matching_new(initial->planner->scratch, initial->system);
    open_unknowns(initial);
    if (!matching_claim(initial->matching))
        return false;
    inherit_matching(initial);
    return initial_impose_conditions(initial);
}

static IndexList solved_rows(const Initial *initial)
{
    IndexList rows = {0};
    for (uint32_t row = 0; row < initial->system->rows.count; row++) {
        const Equation *equation = row_equation(initial->system, row);
        if ((matching_unknown(initial->matching, row) != NO_INDEX &&
             !initial_is_held(initial, row)) ||
            equation->outputs.count > 0)
            VEC_PUSH(initial->planner->scratch, rows, row);
    }
    return rows;
}

bool planner_write_initialize(Planner *planner)
{
    DiagMark mark = diag_mark(planner->diags);
    Initial initial = {.planner = planner,
                       .phase = phase_of(planner, true),
                       .steady = phase_of(planner, false),
                       .system = system_new(planner->scratch, planner->ir,
                                            &planner->open_parameters, planner->diags)};
    add_dynamics(&initial);
    VEC_EACH (equation, initial.released)
        system_add(initial.system, equation);
    add_bindings(&initial);
    add_initial_equations(&initial);
    if (!match_initial(&initial))
        return false;

    Solver solver = solver_of(planner, initial.system, initial.matching);
    StatementList pass = initial.holds;
    solver_write(&solver, solved_rows(&initial), &pass);
    planner->plan->initialize = planner_event_function(planner, "initialize", initial.system, pass);
    initial_pass_guesses(planner, initial.system);
    if (planner->is_first)
        initial_warn_of_rivals(planner, initial.assumed);
    planner_check_bounds(planner, true, &initial.checks);
    planner->plan->check_start = planner_function(planner, "checkStart", initial.checks);
    return !diag_failed_since(planner->diags, mark);
}
