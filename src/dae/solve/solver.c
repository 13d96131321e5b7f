#include "dae/solve/solver.h"

#include "base/indices.h"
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

static void write_service(const Solver *solver, Service service, uint32_t number, uint32_t row,
                          StatementList *statements)
{
    Ir *ir = solver->system->ir;
    ExprId operand = expr_integer(ir, number);
    VEC_PUSH(ir->arena, *statements,
             statement_effect(row_equation(solver->system, row)->span,
                              expr_service(ir, service, TYPE_REAL, &operand, 1)));
}

static void write_loop(Solver *solver, IndexList rows, StatementList *statements)
{
    SlotList guesses = mixed_loop_guesses(solver, rows);
    if (guesses.count > 0) {
        write_service(solver, SERVICE_SOLVE_MIXED_LOOP, mixed_loop_write(solver, rows, guesses),
                      rows.items[0], statements);
        return;
    }
    uint64_t key = map_pair(rows.items[0], rows.count);
    if (map_get(&solver->loops, key) == NO_INDEX)
        map_put(solver->planner->scratch, &solver->loops, key, loop_write(solver, rows));
    write_service(solver, SERVICE_SOLVE_LOOP, map_get(&solver->loops, key), rows.items[0],
                  statements);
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
            write_loop(solver, indices_of_one(&row), statements);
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
