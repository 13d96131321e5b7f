/* The functions that run after initialisation. Between events, each evaluates only the rows that
 * its results need, and of those only the ones that can have changed. */

#include "dae/solve/solver.h"

/* For the estimate of effort, in nanoseconds. An operand takes about one. */
static const double EFFORT_OF_CALL = 50;
static const double EFFORT_OF_LOOP = 300;
static const double PASSES_OF_LOOP = 8; /* through its rows */

typedef struct {
    Planner *planner;
    Solver solver;
    Arena *scratch;
    bool *moves; /* by row: what it computes can change between events */
} Dynamics;

/* Between events the discrete variables are known. */
static void hold_discretes(Dynamics *dynamics, bool is_held)
{
    const Ir *ir = dynamics->planner->ir;
    uint32_t slot_count = dynamics->solver.matching->row_of.count;
    for (VarId var = VAR_TIME; var < ir->variables.count; var++) {
        const Variable *variable = ir_variable(ir, var);
        if (variable_is_continuous(variable) || variable->slot >= slot_count)
            continue;
        for (uint32_t i = 0; i < variable->size; i++)
            dynamics->solver.is_held[variable->slot + i] = is_held;
    }
}

static IndexList marked_rows(Dynamics *dynamics, const bool *is_marked)
{
    IndexList rows = {0};
    for (uint32_t row = 0; row < dynamics->solver.system->rows.count; row++)
        if (is_marked[row])
            VEC_PUSH(dynamics->scratch, rows, row);
    return rows;
}

/* The rows that compute a slot which is not held. */
static IndexList computing_rows(Dynamics *dynamics)
{
    const Solver *solver = &dynamics->solver;
    bool *computes = ARENA_ARRAY(dynamics->scratch, bool, solver->system->rows.count);
    for (Slot slot = 0; slot < solver->matching->row_of.count; slot++)
        if (solver_source(solver, slot) != NO_INDEX)
            computes[solver_source(solver, slot)] = true;
    return marked_rows(dynamics, computes);
}

static bool reads_motion(const Dynamics *dynamics, IndexList rows)
{
    VEC_EACH (row, rows)
        VEC_EACH (edge, row_edges(dynamics->solver.system, *row)) {
            uint32_t source = solver_source(&dynamics->solver, edge->slot);
            if (source != NO_INDEX
                    ? dynamics->moves[source]
                    : edge->slot == SLOT_TIME || planner_is_state(dynamics->planner, edge->slot))
                return true;
        }
    return false;
}

static void find_motion(Dynamics *dynamics, const Groups *blocks)
{
    dynamics->moves = ARENA_ARRAY(dynamics->scratch, bool, dynamics->solver.system->rows.count);
    for (uint32_t i = 0; i < blocks->ends.count; i++) {
        bool moves = reads_motion(dynamics, groups_at(blocks, i));
        VEC_EACH (row, groups_at(blocks, i))
            dynamics->moves[*row] = moves;
    }
}

static void check_state_selects(const Dynamics *dynamics)
{
    SlotList variables = planner_variables(dynamics->planner);
    VEC_EACH (slot, variables) {
        uint32_t source = solver_source(&dynamics->solver, *slot);
        planner_check_state_select(dynamics->planner, *slot,
                                   source != NO_INDEX && !dynamics->moves[source]);
    }
}

static const bool *needed_rows(Dynamics *dynamics, SlotList wanted)
{
    const Solver *solver = &dynamics->solver;
    bool *is_needed = ARENA_ARRAY(dynamics->scratch, bool, solver->system->rows.count);
    while (wanted.count > 0) {
        uint32_t row = solver_source(solver, VEC_POP(wanted));
        if (row == NO_INDEX || is_needed[row] || !dynamics->moves[row])
            continue;
        is_needed[row] = true;
        VEC_EACH (edge, row_edges(solver->system, row))
            VEC_PUSH(dynamics->scratch, wanted, edge->slot);
    }
    return is_needed;
}

static StatementList solve_marked(Dynamics *dynamics, const bool *is_marked)
{
    StatementList statements = {0};
    solver_write(&dynamics->solver, marked_rows(dynamics, is_marked), &statements);
    return statements;
}

static void find_sparsity(Dynamics *dynamics, const Groups *blocks, const bool *is_needed)
{
    Plan *plan = dynamics->planner->plan;
    Arena *scratch = arena_new(dynamics->scratch);
    Arena *brief = arena_new(scratch);
    SlotList states = {0};
    VEC_EACH (state, plan->states)
        VEC_PUSH(scratch, states, state->value);
    Reach *reach = dynamics->solver.reach;
    reach_begin(reach, states);
    for (uint32_t i = 0; i < blocks->ends.count; i++) {
        IndexList block = groups_at(blocks, i);
        if (!is_needed[block.items[0]])
            continue;
        uint32_t set = reach_rows(reach, block);
        SlotList unknowns = solver_unknowns(&dynamics->solver, brief, block);
        VEC_EACH (slot, unknowns)
            reach_assign(reach, *slot, set);
        arena_reset(brief);
    }
    IndexList sets = {0};
    VEC_EACH (state, plan->states)
        VEC_PUSH(scratch, sets, reach_of_slot(reach, state->derivative));
    plan->sparsity = reach_sparsity(dynamics->planner->arena, reach, sets);
    arena_free(scratch);
}

static double estimate_effort(const Dynamics *dynamics, const Groups *blocks, const bool *is_needed)
{
    const System *system = dynamics->solver.system;
    double effort = EFFORT_OF_LOOP * dynamics->planner->plan->loops.count;
    for (uint32_t i = 0; i < blocks->ends.count; i++) {
        IndexList block = groups_at(blocks, i);
        for (uint32_t j = 0; j < block.count && is_needed[block.items[0]]; j++) {
            bool calls = equation_has(system->ir, row_equation(system, block.items[j]), HAS_CALL);
            effort += (row_edges(system, block.items[j]).count + (calls ? EFFORT_OF_CALL : 0)) *
                      (block.count > 1 ? PASSES_OF_LOOP : 1);
        }
    }
    return effort;
}

static void write_derivatives(Dynamics *dynamics, const Groups *blocks)
{
    Plan *plan = dynamics->planner->plan;
    SlotList wanted = {0};
    VEC_EACH (state, plan->states)
        VEC_PUSH(dynamics->scratch, wanted, state->derivative);
    const bool *is_needed = needed_rows(dynamics, wanted);
    plan->derivatives =
        planner_function(dynamics->planner, "derivatives", solve_marked(dynamics, is_needed));
    plan->cost = estimate_effort(dynamics, blocks, is_needed);
    find_sparsity(dynamics, blocks, is_needed);
}

static SlotList watched_slots(Arena *arena, const EventSources *triggers)
{
    SlotList slots = {0};
    VEC_EACH (crossing, triggers->crossings)
        VEC_PUSH(arena, slots, crossing->function);
    VEC_EACH (delay, triggers->delays) {
        VEC_PUSH(arena, slots, delay->input);
        VEC_PUSH(arena, slots, delay->time);
    }
    VEC_EACH (transport, triggers->transports) {
        VEC_PUSH(arena, slots, transport->in0);
        VEC_PUSH(arena, slots, transport->in1);
        VEC_PUSH(arena, slots, transport->position);
    }
    return slots;
}

static void write_continuous(Dynamics *dynamics)
{
    Planner *planner = dynamics->planner;
    hold_discretes(dynamics, true);
    Groups blocks = solver_sort(&dynamics->solver, dynamics->scratch, computing_rows(dynamics));
    find_motion(dynamics, &blocks);
    check_state_selects(dynamics);
    write_derivatives(dynamics, &blocks);

    const bool *is_watched =
        needed_rows(dynamics, watched_slots(dynamics->scratch, planner->plan->sources));
    planner->plan->crossings =
        planner_function(planner, "crossings", solve_marked(dynamics, is_watched));

    StatementList outputs = solve_marked(dynamics, dynamics->moves);
    planner_write_back(planner, &outputs);
    planner->plan->outputs = planner_function(planner, "outputs", outputs);
    if (planner->plan->has_reinits)
        readers_write(&dynamics->solver, &blocks,
                      watched_slots(dynamics->scratch, planner->plan->sources));
    hold_discretes(dynamics, false);
}

static void write_event(Dynamics *dynamics)
{
    Planner *planner = dynamics->planner;
    StatementList pass = {0};
    solver_write(&dynamics->solver, computing_rows(dynamics), &pass);
    planner->plan->event = planner_event_function(planner, "event", planner->system, pass);
}

static void write_check(Planner *planner)
{
    StatementList checks = {0};
    VEC_EACH (body, planner->system->bodies)
        if (equation_is_check(planner->ir, &body->equation))
            statements_append(planner->ir, &checks, body->equation.body);
    planner_check_bounds(planner, false, &checks);
    planner->plan->check = planner_function(planner, "check", checks);
}

bool planner_write_dynamics(Planner *planner)
{
    DiagMark mark = diag_mark(planner->diags);
    if (!planner_list_states(planner))
        return false;

    planner->plan->has_reinits =
        planner->reinits.count + planner->dae->model->charts.actions.count > 0;

    Dynamics dynamics = {.planner = planner,
                         .solver = solver_of(planner, planner->system, planner->matching),
                         .scratch = arena_new(planner->scratch)};
    /* Not at events: after an action or a switch, what a variable holds need not be a solution. */
    dynamics.solver.keeps_signs = true;
    write_continuous(&dynamics);
    dynamics.solver.keeps_signs = false;
    write_event(&dynamics);
    write_check(planner);
    if (planner->is_kept)
        planner_list_constrained(planner);
    arena_free(dynamics.scratch);
    return !diag_failed_since(planner->diags, mark);
}
