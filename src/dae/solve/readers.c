/* A resting contact adds its reaction to the derivatives of the states, after the equations have
 * computed them. Whatever is only shown can then be computed again. What the motion or an event
 * depends on cannot, since the reaction was found from it. */
#include "base/indices.h"
#include "dae/solve/solver.h"

typedef struct {
    Solver *solver;
    Planner *planner;
    Arena *scratch;
    DerivativeReaders *readers;
    Map state_of;       /* by each slot that shows a reaction: a state that it has that from */
    uint32_t *block_of; /* by row, plus 1; 0 for one that only events run */
    bool *is_acted_on;  /* by row: the motion or an event depends on it */
    bool *is_naming;    /* by row: it reads `a = der(v)` */
    StatementList update;
} Finder;

static uint32_t state_behind(const Finder *finder, Slot slot)
{
    return map_get(&finder->state_of, slot);
}

static void add_reader(Finder *finder, Slot slot, uint32_t state)
{
    map_put(finder->scratch, &finder->state_of, slot, state);
    VEC_PUSH(finder->planner->arena, finder->readers->slots, slot);
}

/* `a = der(v)` gives the derivative a name, even where it is solved for der(v). */
static void try_name(Finder *finder, uint32_t row)
{
    System *system = finder->solver->system;
    const Equation *equation = row_equation(system, row);
    Edges edges = row_edges(system, row);
    if (row_is_causal(system, row) || edges.count != 2 ||
        (state_behind(finder, edges.items[0].slot) == NO_INDEX) ==
            (state_behind(finder, edges.items[1].slot) == NO_INDEX))
        return;
    Slot name = signed_access_slot(system->ir, row_instance(system, row, equation->left));
    Slot derivative = signed_access_slot(system->ir, row_instance(system, row, equation->right));
    uint32_t state = state_behind(finder, derivative);
    if (name == NO_INDEX || state == NO_INDEX || solver_source(finder->solver, name) == NO_INDEX)
        return;
    Solution solution = solution_at(system, row, row_solve(system, row, name));
    VEC_PUSH(system->ir->arena, finder->update,
             statement_assign(equation->span, solution.target, solution.value));
    add_reader(finder, name, state);
    finder->is_naming[row] = true;
}

static void act_on(Finder *finder, uint32_t row, SlotList *pending)
{
    finder->is_acted_on[row] = true;
    VEC_EACH (edge, row_edges(finder->solver->system, row))
        VEC_PUSH(finder->scratch, *pending, edge->slot);
}

static bool serves_events(const Finder *finder, uint32_t row)
{
    const Equation *equation = row_equation(finder->solver->system, row);
    return !finder->block_of[row] && !equation_is_check(finder->planner->ir, equation);
}

static void find_acted_on(Finder *finder, SlotList watched)
{
    SlotList pending = indices_copy(finder->scratch, watched);
    VEC_EACH (state, finder->planner->plan->states)
        VEC_PUSH(finder->scratch, pending, state->derivative);
    for (uint32_t row = 0; row < finder->solver->system->rows.count; row++)
        if (serves_events(finder, row))
            act_on(finder, row, &pending);
    while (pending.count > 0) {
        uint32_t row = solver_source(finder->solver, VEC_POP(pending));
        if (row != NO_INDEX && !finder->is_acted_on[row])
            act_on(finder, row, &pending);
    }
}

/* The state whose reaction the row could read, from outside its own block; or NO_INDEX. */
static uint32_t state_read_by(const Finder *finder, uint32_t row)
{
    VEC_EACH (edge, row_edges(finder->solver->system, row)) {
        uint32_t state = state_behind(finder, edge->slot);
        if (state != NO_INDEX &&
            finder->block_of[solver_source(finder->solver, edge->slot)] != finder->block_of[row])
            return state;
    }
    return NO_INDEX;
}

static void list_feedbacks(Finder *finder)
{
    const System *system = finder->solver->system;
    bool *is_listed = ARENA_ARRAY(finder->scratch, bool, finder->planner->plan->states.count);
    for (uint32_t row = 0; row < system->rows.count; row++) {
        uint32_t state = finder->is_acted_on[row] && !finder->is_naming[row]
                             ? state_read_by(finder, row)
                             : NO_INDEX;
        if (state == NO_INDEX || is_listed[state])
            continue;
        is_listed[state] = true;
        VEC_PUSH(finder->planner->arena, finder->readers->feedbacks,
                 (Feedback){state, row_equation(system, row)->span});
    }
}

/* Adds the block's rows if they are only shown, and read a reaction. */
static void try_block(Finder *finder, IndexList block, IndexList *rows)
{
    uint32_t state = NO_INDEX;
    VEC_EACH (row, block) {
        if (finder->is_acted_on[*row] || finder->is_naming[*row])
            return;
        state = state == NO_INDEX ? state_read_by(finder, *row) : state;
    }
    if (state == NO_INDEX)
        return;
    SlotList unknowns = solver_unknowns(finder->solver, finder->scratch, block);
    VEC_EACH (slot, unknowns)
        add_reader(finder, *slot, state);
    VEC_EACH (row, block)
        VEC_PUSH(finder->scratch, *rows, *row);
}

static void add_aliases(Finder *finder)
{
    Ir *ir = finder->planner->ir;
    VEC_EACH (alias, finder->planner->write_back) {
        uint32_t state = state_behind(finder, signed_access_slot(ir, alias->assign.value));
        if (state == NO_INDEX)
            continue;
        VEC_PUSH(ir->arena, finder->update, *alias);
        add_reader(finder, ir_expr_slot(ir, alias->assign.target), state);
    }
}

static Finder finder_of(Solver *solver, const Groups *blocks)
{
    Planner *planner = solver->planner;
    Arena *scratch = arena_new(planner->scratch);
    uint32_t row_count = solver->system->rows.count;
    Finder finder = {.solver = solver,
                     .planner = planner,
                     .scratch = scratch,
                     .readers = &planner->plan->derivative_readers,
                     .block_of = ARENA_ARRAY(scratch, uint32_t, row_count),
                     .is_acted_on = ARENA_ARRAY(scratch, bool, row_count),
                     .is_naming = ARENA_ARRAY(scratch, bool, row_count)};
    for (uint32_t block = 0; block < blocks->ends.count; block++)
        VEC_EACH (row, groups_at(blocks, block))
            finder.block_of[*row] = block + 1;
    for (uint32_t state = 0; state < planner->plan->states.count; state++) {
        Slot derivative = planner->plan->states.items[state].derivative;
        if (solver_source(solver, derivative) != NO_INDEX)
            map_put(scratch, &finder.state_of, derivative, state);
    }
    return finder;
}

void readers_write(Solver *solver, const Groups *blocks, SlotList watched)
{
    Finder finder = finder_of(solver, blocks);
    for (uint32_t row = 0; row < solver->system->rows.count; row++)
        try_name(&finder, row);
    find_acted_on(&finder, watched);
    list_feedbacks(&finder);

    IndexList rows = {0};
    for (uint32_t block = 0; block < blocks->ends.count; block++)
        try_block(&finder, groups_at(blocks, block), &rows);
    solver_write(solver, rows, &finder.update);
    add_aliases(&finder);
    if (finder.update.count > 0)
        finder.readers->update = planner_function(solver->planner, "readers", finder.update);
    arena_free(finder.scratch);
}
