/* An algebraic loop as two functions: its residuals, and their derivative along a direction.
 * The second is no larger than a few times the first, where a symbolic Jacobian would be as large
 * as the first for each unknown. */

#include "base/indices.h"
#include "dae/solve/solver.h"
#include "dae/solve/tear.h"
#include "ir/differentiate.h"

typedef struct {
    Differentiator differentiator;
    Planner *planner;
    System *system;
    const Coupling *coupling;
    Map variables; /* that have an unknown among their elements */
    Reach *reach;
    IndexList residual_sets;
    AlgebraicLoop loop;
    StatementList residual, tangent;
    bool lacks_tangent;
} Writer;

/* An element outside the loop has a tangent of zero, so computed subscripts need no care. */
static ExprId tangent_of_access(Differentiator *differentiator, ExprId access)
{
    const Writer *writer = (const Writer *)differentiator;
    Ir *ir = differentiator->ir;
    VarId var = expr_accessed(ir, access);
    Slot slot = ir_expr_slot(ir, access);
    if (map_get(&writer->variables, var) == NO_INDEX ||
        (slot != NO_INDEX && map_get(&writer->coupling->number_of, slot) == NO_INDEX))
        return EXPR_ZERO;
    return expr_redirect(ir, access, ir_companion(ir, var, COMPANION_TANGENT));
}

static void assign(Writer *writer, StatementList *statements, Span span, Slot slot, ExprId value)
{
    Ir *ir = writer->planner->ir;
    VEC_PUSH(ir->arena, *statements, statement_assign(span, ir_slot_expr(ir, slot), value));
}

static void assign_with_tangent(Writer *writer, Span span, Slot slot, ExprId value)
{
    assign(writer, &writer->residual, span, slot, value);
    ExprId tangent =
        writer->lacks_tangent ? EXPR_NONE : differentiate(&writer->differentiator, value);
    if (tangent)
        assign(writer, &writer->tangent, span,
               slot_companion(writer->planner->ir, slot, COMPANION_TANGENT), tangent);
    writer->lacks_tangent = !tangent;
}

static void write_step(Writer *writer, Step step)
{
    System *system = writer->system;
    Solution solution = solution_at(system, step.row, row_solve(system, step.row, step.slot));
    assign_with_tangent(writer, row_equation(system, step.row)->span, step.slot, solution.value);
    reach_assign(writer->reach, step.slot, reach_rows(writer->reach, indices_of_one(&step.row)));
    VEC_PUSH(writer->planner->arena, writer->loop.inner, step.slot);
}

static Slot add_residual(Writer *writer, uint32_t row)
{
    Planner *planner = writer->planner;
    const Equation *equation = row_equation(writer->system, row);
    VarId var = helper_variable(planner->ir, "residual", TYPE_REAL, VARIABILITY_CONTINUOUS,
                                (Domain){0}, equation->span);
    Slot slot = ir_variable(planner->ir, var)->slot;
    Slot tangent = slot_companion(planner->ir, slot, COMPANION_TANGENT);
    VEC_PUSH(planner->arena, writer->loop.residuals,
             (Residual){slot, tangent, equation->span, equation->owner});
    VEC_PUSH(planner->scratch, writer->residual_sets,
             reach_rows(writer->reach, indices_of_one(&row)));
    return slot;
}

/* Its residuals are how far it moves its outputs from their guesses, which it must not spoil. */
static void write_algorithm(Writer *writer, uint32_t row, SlotList outputs)
{
    Ir *ir = writer->planner->ir;
    const Equation *equation = row_equation(writer->system, row);
    ExprList guesses = {0};
    VEC_EACH (slot, outputs) {
        VEC_PUSH(writer->planner->scratch, guesses, ir_new_local(ir, "guess", TYPE_REAL, 0));
        VEC_PUSH(ir->arena, writer->residual,
                 statement_assign(equation->span, VEC_LAST(guesses), ir_slot_expr(ir, *slot)));
    }
    statements_append(ir, &writer->residual, equation->body);
    for (uint32_t i = 0; i < outputs.count; i++) {
        ExprId moved = expr_subtract(ir, ir_slot_expr(ir, outputs.items[i]), guesses.items[i]);
        assign(writer, &writer->residual, equation->span, add_residual(writer, row), moved);
        assign(writer, &writer->residual, equation->span, outputs.items[i], guesses.items[i]);
    }
    writer->lacks_tangent = true;
}

static void write_residuals(Writer *writer, const Solver *solver, uint32_t row)
{
    const Equation *equation = row_equation(writer->system, row);
    if (equation->kind == EQUATION_ALGORITHM)
        write_algorithm(writer, row,
                        solver_unknowns(solver, writer->planner->scratch, indices_of_one(&row)));
    else
        assign_with_tangent(writer, equation->span, add_residual(writer, row),
                            row_residual(writer->system, row));
}

static const GuessWish *guess_wishes(const Solver *solver, Arena *arena, SlotList unknowns)
{
    GuessWish *wishes = ARENA_ARRAY(arena, GuessWish, unknowns.count);
    for (uint32_t i = 0; i < unknowns.count; i++) {
        Slot slot = unknowns.items[i];
        if (row_equation(solver->system, solver_source(solver, slot))->kind == EQUATION_ALGORITHM)
            wishes[i] = GUESS_ALWAYS;
        else if (aliases_start(solver->planner->aliases, slot))
            wishes[i] = GUESS_GLADLY;
    }
    return wishes;
}

static void finish_loop(Writer *writer, const Tearing *tearing)
{
    Planner *planner = writer->planner;
    AlgebraicLoop *loop = &writer->loop;
    VEC_EACH (slot, tearing->guesses)
        VEC_PUSH(planner->arena, loop->unknowns,
                 (LoopUnknown){*slot, slot_companion(planner->ir, *slot, COMPANION_TANGENT),
                               planner_nominal(planner, *slot)});
    VEC_EACH (slot, loop->inner)
        assign(writer, &writer->tangent, loop->residuals.items[0].span,
               slot_companion(planner->ir, *slot, COMPANION_TANGENT), EXPR_ZERO);
    loop->residual = planner_function(planner, "residual", writer->residual);
    if (!writer->lacks_tangent)
        loop->tangent = planner_function(planner, "tangent", writer->tangent);
    loop->sparsity = reach_sparsity(planner->arena, writer->reach, writer->residual_sets);
    loop->is_linear = writer->coupling->is_linear;
}

uint32_t loop_write(Solver *solver, IndexList rows)
{
    Planner *planner = solver->planner;
    Arena *scratch = arena_new(planner->scratch);
    SlotList unknowns = solver_unknowns(solver, scratch, rows);
    Coupling coupling = coupling_of(scratch, solver->system, rows, unknowns);
    Tearing tearing = tear(scratch, &coupling, guess_wishes(solver, scratch, unknowns));
    Writer writer = {
        .differentiator = {.ir = planner->ir, .scratch = scratch, .of_access = tangent_of_access},
        .planner = planner,
        .system = solver->system,
        .coupling = &coupling,
        .reach = solver->reach,
    };
    reach_begin(writer.reach, tearing.guesses);
    VEC_EACH (slot, unknowns)
        map_put(scratch, &writer.variables, ir_slot_variable(planner->ir, *slot), 1);
    VEC_EACH (step, tearing.steps)
        write_step(&writer, *step);
    VEC_EACH (row, tearing.residual_rows)
        write_residuals(&writer, solver, *row);
    finish_loop(&writer, &tearing);
    arena_free(scratch);
    VEC_PUSH(planner->arena, planner->plan->loops, writer.loop);
    return planner->plan->loops.count - 1;
}
