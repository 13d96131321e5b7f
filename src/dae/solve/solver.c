#include "dae/solve/solver.h"

#include "dae/system/linear.h"

Solver solver_of(Planner *planner, System *system, const Matching *matching)
{
    return (Solver){.planner = planner,
                    .system = system,
                    .matching = matching,
                    .reach = reach_new(planner->scratch, system),
                    .is_held = ARENA_ARRAY(planner->scratch, bool, matching->row_of.count),
                    .position = ARENA_ARRAY(planner->scratch, uint32_t, system->rows.count)};
}

uint32_t solver_source(const Solver *solver, Slot slot)
{
    return solver->is_held[slot] ? NO_INDEX : solver->matching->row_of.items[slot];
}

SlotList solver_unknowns(const Solver *solver, Arena *arena, IndexList rows)
{
    SlotList slots = {0};
    VEC_EACH (row, rows) {
        if (row_is_causal(solver->system, *row))
            row_outputs(solver->system, *row, arena, &slots);
        else
            VEC_PUSH(arena, slots, solver->matching->slot_of.items[*row]);
    }
    uint32_t count = slots.count;
    slots.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!solver->is_held[slots.items[i]])
            slots.items[slots.count++] = slots.items[i];
    return slots;
}

/* By position in `rows`. */
static Groups needs_among(Solver *solver, Arena *arena, IndexList rows)
{
    for (uint32_t i = 0; i < rows.count; i++)
        solver->position[rows.items[i]] = i + 1;
    Groups needs = {0};
    VEC_EACH (row, rows) {
        VEC_EACH (edge, row_edges(solver->system, *row)) {
            uint32_t source = solver_source(solver, edge->slot);
            if (source != NO_INDEX && source != *row && solver->position[source])
                VEC_PUSH(arena, needs.members, solver->position[source] - 1);
        }
        groups_close(arena, &needs);
    }
    VEC_EACH (row, rows)
        solver->position[*row] = 0;
    return needs;
}

/* For each node, its block's level: the length of the longest chain before it. */
static uint32_t *levels_of(Arena *arena, const Groups *needs, const Groups *blocks)
{
    uint32_t *levels = ARENA_ARRAY(arena, uint32_t, needs->ends.count);
    for (uint32_t block = 0; block < blocks->ends.count; block++) {
        uint32_t level = 1;
        VEC_EACH (node, groups_at(blocks, block))
            VEC_EACH (needed, groups_at(needs, *node))
                if (levels[*needed] >= level)
                    level = levels[*needed] + 1;
        VEC_EACH (node, groups_at(blocks, block))
            levels[*node] = level;
    }
    return levels;
}

/* The numbers below `count` by their keys, which are at most `count`; equals keep their order. */
static uint32_t *counting_sort(Arena *arena, const uint32_t *keys, uint32_t count)
{
    uint32_t *places = ARENA_ARRAY(arena, uint32_t, count + 2);
    uint32_t *order = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        places[keys[i] + 1]++;
        largest = keys[i] > largest ? keys[i] : largest;
    }
    for (uint32_t key = 1; key <= largest; key++)
        places[key] += places[key - 1];
    for (uint32_t i = 0; i < count; i++)
        order[places[keys[i]]++] = i;
    return order;
}

Groups solver_sort(Solver *solver, Arena *arena, IndexList rows)
{
    Arena *scratch = arena_new(arena);
    Groups needs = needs_among(solver, scratch, rows);
    Groups blocks = blocks_find(scratch, &needs);
    const uint32_t *order = counting_sort(scratch, levels_of(scratch, &needs, &blocks), rows.count);
    uint32_t *block_led =
        ARENA_ARRAY(scratch, uint32_t, rows.count); /* by its first node, plus 1 */
    for (uint32_t block = 0; block < blocks.ends.count; block++) {
        indices_sort(groups_at(&blocks, block));
        block_led[groups_at(&blocks, block).items[0]] = block + 1;
    }

    Groups sorted = {0};
    for (uint32_t i = 0; i < rows.count; i++) {
        if (!block_led[order[i]])
            continue;
        VEC_EACH (member, groups_at(&blocks, block_led[order[i]] - 1))
            VEC_PUSH(arena, sorted.members, rows.items[*member]);
        groups_close(arena, &sorted);
    }
    arena_free(scratch);
    return sorted;
}

static void write_service(const Solver *solver, Service service, uint32_t number, uint32_t row,
                          StatementList *statements)
{
    Ir *ir = solver->system->ir;
    ExprId operand = expr_integer(ir, number);
    VEC_PUSH(ir->arena, *statements,
             statement_effect(row_equation(solver->system, row)->span,
                              expr_service(ir, service, TYPE_REAL, &operand, 1)));
}

typedef enum {
    GUESS_NONE,     /* Newton's method finds it */
    GUESS_DISCRETE, /* it can only be tried */
    GUESS_RELATION  /* the same, and all other discrete values in a loop follow from these */
} GuessKind;

static GuessKind guess_kind(const Solver *solver, Slot slot)
{
    const Variable *variable = ir_variable_at(solver->system->ir, slot);
    const Equation *source = row_equation(solver->system, solver->matching->row_of.items[slot]);
    if (source->kind == EQUATION_DEFINE &&
        ir_expr(solver->system->ir, source->right).kind == EXPR_SERVICE &&
        variable->type == TYPE_BOOLEAN)
        return GUESS_RELATION;
    bool is_rounding =
        (variable->flags & VAR_HELPER) && variable->variability == VARIABILITY_DISCRETE;
    return variable->type != TYPE_REAL || is_rounding ? GUESS_DISCRETE : GUESS_NONE;
}

static SlotList discrete_guesses(const Solver *solver, IndexList rows)
{
    Planner *planner = solver->planner;
    SlotList guesses = {0};
    GuessKind wanted = GUESS_DISCRETE;
    SlotList unknowns = solver_unknowns(solver, planner->scratch, rows);
    VEC_EACH (slot, unknowns) {
        GuessKind kind = guess_kind(solver, *slot);
        if (kind > wanted) {
            wanted = kind;
            guesses.count = 0;
        }
        if (kind == wanted)
            VEC_PUSH(planner->arena, guesses, *slot);
    }
    return guesses;
}

static FunctionId write_function(Solver *solver, const char *name, IndexList rows)
{
    StatementList body = {0};
    solver_write(solver, rows, &body);
    return planner_function(solver->planner, name, body);
}

static uint32_t write_mixed_loop(Solver *solver, IndexList rows, SlotList guesses)
{
    Planner *planner = solver->planner;
    Map guessing = {0};
    VEC_EACH (slot, guesses) {
        map_put(planner->scratch, &guessing, solver_source(solver, *slot), 1);
        solver->is_held[*slot] = true;
    }
    IndexList evaluated = {0};
    IndexList updated = {0};
    VEC_EACH (row, rows) {
        if (solver_unknowns(solver, planner->scratch, (IndexList){row, 1, 1}).count > 0)
            VEC_PUSH(planner->scratch, evaluated, *row);
        if (map_get(&guessing, *row) != NO_INDEX)
            VEC_PUSH(planner->scratch, updated, *row);
    }
    MixedLoop loop = {.guesses = guesses,
                      .span = row_equation(solver->system, rows.items[0])->span};
    loop.evaluate = write_function(solver, "evaluate", evaluated);
    loop.update = write_function(solver, "update", updated);
    VEC_EACH (slot, guesses)
        solver->is_held[*slot] = false;
    VEC_PUSH(planner->arena, planner->plan->mixed_loops, loop);
    return planner->plan->mixed_loops.count - 1;
}

static void write_loop(Solver *solver, IndexList rows, StatementList *statements)
{
    SlotList guesses = discrete_guesses(solver, rows);
    if (guesses.count > 0) {
        write_service(solver, SERVICE_SETTLE, write_mixed_loop(solver, rows, guesses),
                      rows.items[0], statements);
        return;
    }
    uint64_t key = map_pair(rows.items[0], rows.count);
    if (map_get(&solver->loops, key) == NO_INDEX)
        map_put(solver->planner->scratch, &solver->loops, key, loop_write(solver, rows));
    write_service(solver, SERVICE_SOLVE, map_get(&solver->loops, key), rows.items[0], statements);
}

/* The lengths and radii of mechanisms need no iteration. */
static bool write_square_root(const Solver *solver, uint32_t row, Slot slot,
                              StatementList *statements)
{
    Ir *ir = solver->system->ir;
    ExprId unknown = ir_slot_expr(ir, slot);
    ExprId root =
        square_root_of(ir, solver->planner->scratch, row_residual(solver->system, row), unknown);
    if (root)
        VEC_PUSH(ir->arena, *statements,
                 statement_assign(row_equation(solver->system, row)->span, unknown, root));
    return root != EXPR_NONE;
}

static void write_implicit_row(Solver *solver, uint32_t row, StatementList *statements)
{
    Planner *planner = solver->planner;
    Slot slot = matching_unknown(solver->matching, row);
    if (row_equation(solver->system, row)->kind == EQUATION_SOLVE) {
        if (!solver->keeps_signs || !write_square_root(solver, row, slot, statements))
            write_loop(solver, (IndexList){&row, 1, 1}, statements);
        return;
    }
    const char *name = ir_slot_name(planner->scratch, planner->ir, slot);
    diag_error(planner->diags, row_equation(solver->system, row)->span,
               "'%s' is computed from itself", name);
    if (ir_variable_at(planner->ir, slot)->variability == VARIABILITY_DISCRETE)
        diag_hint(planner->diags, "write pre(%s) for its value before the event", name);
}

static void write_block(Solver *solver, IndexList rows, StatementList *statements)
{
    const Equation *equation = row_equation(solver->system, rows.items[0]);
    if (rows.count > 1) {
        write_loop(solver, rows, statements);
    } else if (equation->kind == EQUATION_ALGORITHM) {
        statements_append(solver->system->ir, statements, equation->body);
    } else {
        write_implicit_row(solver, rows.items[0], statements);
    }
}

/* Statements that streaks gave, and that may still be joined with the next. */
static void flush_streaks(Ir *ir, StatementList *pending, StatementList *statements)
{
    uint32_t first = statements->count;
    VEC_EACH (statement, *pending)
        if (statements->count == first || !loops_join(ir, &VEC_LAST(*statements), statement))
            VEC_PUSH(ir->arena, *statements, *statement);
    for (uint32_t i = first; i < statements->count; i++)
        sums_join(ir, &statements->items[i]);
    pending->count = 0;
}

void solver_write(Solver *solver, IndexList rows, StatementList *statements)
{
    System *system = solver->system;
    Arena *scratch = arena_new(solver->planner->scratch);
    Groups blocks = solver_sort(solver, scratch, rows);
    Streak streak = {0};
    StatementList pending = {0};
    for (uint32_t i = 0; i < blocks.ends.count; i++) {
        IndexList block = groups_at(&blocks, i);
        uint32_t row = block.items[0];
        Solution solution = {0};
        if (block.count == 1 && row_equation(system, row)->kind != EQUATION_ALGORITHM)
            solution = row_solve(system, row, matching_unknown(solver->matching, row));
        if (solution.value && streak_extend(&streak, system, row, solution))
            continue;
        streak_write(&streak, system, scratch, &pending);
        if (solution.value) {
            streak_extend(&streak, system, row, solution);
        } else {
            flush_streaks(system->ir, &pending, statements);
            write_block(solver, block, statements);
        }
    }
    streak_write(&streak, system, scratch, &pending);
    flush_streaks(system->ir, &pending, statements);
    arena_free(scratch);
}
