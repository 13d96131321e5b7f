/* A loop through discrete variables as two functions: what follows from a guess of some of them,
 * and what that makes of the guess. */
#include "base/indices.h"
#include "dae/solve/solver.h"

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

SlotList mixed_loop_guesses(const Solver *solver, IndexList rows)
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

uint32_t mixed_loop_write(Solver *solver, IndexList rows, SlotList guesses)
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
        if (solver_unknowns(solver, planner->scratch, indices_of_one(row)).count > 0)
            VEC_PUSH(planner->scratch, evaluated, *row);
        if (map_get(&guessing, *row) != NO_INDEX)
            VEC_PUSH(planner->scratch, updated, *row);
    }
    MixedLoop loop = {.discrete_unknowns = guesses,
                      .span = row_equation(solver->system, rows.items[0])->span};
    loop.evaluate = write_function(solver, "evaluate", evaluated);
    loop.update = write_function(solver, "update", updated);
    VEC_EACH (slot, guesses)
        solver->is_held[*slot] = false;
    VEC_PUSH(planner->arena, planner->plan->mixed_loops, loop);
    return planner->plan->mixed_loops.count - 1;
}
