/* Solves algebraic loops r(u) = 0 for their tearing variables u, by Newton's method.
 *
 * numerics/nonlinear/newton.h does the iteration. This file chooses its guess, which decides which
 * of several solutions is found:
 *
 *   - At the start and at an event, the guess is the present value of u.
 *   - Between events it is extrapolated along the line through the last two accepted solutions.
 *   - If that fails at a trial point, the evaluation fails, so that the integrator shortens its
 * step. On the solution itself there is no such retry, and a wider search follows.
 *
 * Invariant: guesses come from accepted solutions alone, so a trial that strays to another branch
 * leaves no trace. */
#include "runtime/equations/loops.h"

#include "dae/access.h"
#include "ir/search.h"
#include "numerics/nonlinear/newton.h"
#include "runtime/equations/failure.h"

/* A line through two solutions is trusted this many times their distance ahead. */
static const double FARTHEST_EXTRAPOLATION = 10;

/* Rounding may take a value beyond its min or max by this much, times 1 + |bound|. */
static const double BOUND_SLACK = 1e-14;

typedef struct {
    double time; /* is NaN while there is no solution */
    double *unknowns;
} LoopSolution;

typedef struct LoopSolver {
    NonlinearSystem system;
    Equations *eq;
    const AlgebraicLoop *loop;
    Newton *newton;
    LoopSolution latest, accepted, older;
    double *tangent;
    bool has_varying_matrix; /* it is linear, and its matrix is known to change in the run */
    bool has_warned;
} LoopSolver;

static bool find_residuals(NonlinearSystem *system, const double *unknowns, double *residuals)
{
    const LoopSolver *solver = (LoopSolver *)system;
    const AlgebraicLoop *loop = solver->loop;
    double *values = solver->eq->values;
    for (uint32_t i = 0; i < loop->unknowns.count; i++)
        values[loop->unknowns.items[i].value] = unknowns[i];
    if (!equations_evaluate_nested(solver->eq, loop->residual))
        return false;
    for (uint32_t i = 0; i < loop->residuals.count; i++)
        residuals[i] = values[loop->residuals.items[i].value];
    return true;
}

static bool find_tangent(NonlinearSystem *system, Colour columns, double *sum)
{
    const LoopSolver *solver = (LoopSolver *)system;
    const AlgebraicLoop *loop = solver->loop;
    double *values = solver->eq->values;
    VEC_EACH (column, columns)
        values[loop->unknowns.items[*column].seed] = 1;
    bool is_valid = equations_evaluate_nested(solver->eq, loop->tangent);
    VEC_EACH (column, columns)
        values[loop->unknowns.items[*column].seed] = 0;
    for (uint32_t i = 0; i < loop->residuals.count; i++)
        sum[i] = values[loop->residuals.items[i].tangent];
    return is_valid;
}

static bool is_within_bounds(const Equations *eq, Slot slot)
{
    const Ir *ir = eq->mode->plan->ir;
    const Variable *variable = equations_variable(eq, slot);
    double min = expr_literal_or(ir, variable->min, -INFINITY);
    double max = expr_literal_or(ir, variable->max, INFINITY);
    return eq->values[slot] >= min - BOUND_SLACK * (1 + fabs(min)) &&
           eq->values[slot] <= max + BOUND_SLACK * (1 + fabs(max));
}

static bool is_plausible(const NonlinearSystem *system)
{
    const LoopSolver *solver = (const LoopSolver *)system;
    VEC_EACH (unknown, solver->loop->unknowns)
        if (!is_within_bounds(solver->eq, unknown->value))
            return false;
    VEC_EACH (slot, solver->loop->inner_variables)
        if (!is_within_bounds(solver->eq, *slot))
            return false;
    return true;
}

static LoopSolution new_solution(Arena *arena, uint32_t size)
{
    return (LoopSolution){NAN, ARENA_ARRAY(arena, double, size)};
}

static LoopSolver *new_solver(Equations *eq, const AlgebraicLoop *loop)
{
    Arena *arena = eq->mode->arena;
    uint32_t size = loop->unknowns.count;
    LoopSolver *solver = ARENA_NEW(arena, LoopSolver);
    *solver =
        (LoopSolver){.system = {pattern_of(arena, size, loop->sparsity), loop->is_linear,
                                find_residuals, loop->tangent ? find_tangent : NULL, is_plausible},
                     .eq = eq,
                     .loop = loop,
                     .latest = new_solution(arena, size),
                     .accepted = new_solution(arena, size),
                     .older = new_solution(arena, size),
                     .tangent = ARENA_ARRAY(arena, double, size)};
    solver->newton = newton_new(arena, &solver->system);
    for (uint32_t i = 0; i < size; i++) {
        Slot nominal = loop->unknowns.items[i].nominal;
        solver->newton->nominals[i] = nominal == NO_INDEX ? 0 : fabs(eq->values[nominal]);
    }
    return solver;
}

static void guess_from_values(LoopSolver *solver)
{
    for (uint32_t i = 0; i < solver->loop->unknowns.count; i++)
        solver->newton->current.unknowns[i] =
            solver->eq->values[solver->loop->unknowns.items[i].value];
}

static bool solve_from(LoopSolver *solver, const LoopSolution *solution)
{
    copy_doubles(solver->newton->current.unknowns, solution->unknowns, solver->newton->size);
    return newton_solve(solver->newton);
}

static bool solve_from_extrapolation(LoopSolver *solver, double time)
{
    const LoopSolution *accepted = &solver->accepted, *older = &solver->older;
    double distance = (time - accepted->time) / (accepted->time - older->time);
    if (!(fabs(distance) <= FARTHEST_EXTRAPOLATION))
        return false;
    for (uint32_t i = 0; i < solver->newton->size; i++)
        solver->newton->current.unknowns[i] =
            accepted->unknowns[i] + distance * (accepted->unknowns[i] - older->unknowns[i]);
    return newton_solve(solver->newton);
}

static bool solve_nearby(LoopSolver *solver, double time)
{
    bool is_at_event = equations_at_event(solver->eq);
    if (is_at_event)
        solver->newton->jacobian_state = JACOBIAN_NONE;
    if (is_at_event || solver->loop->is_linear || isnan(solver->accepted.time)) {
        guess_from_values(solver);
        return newton_solve(solver->newton);
    }
    if (time == solver->latest.time)
        return solve_from(solver, &solver->latest);
    return solve_from_extrapolation(solver, time) || solve_from(solver, &solver->accepted);
}

/* A search might find another branch, so a trial point fails instead and the step is shortened. */
static bool solve_by_search(LoopSolver *solver)
{
    Equations *eq = solver->eq;
    if (eq->kind == AT_TRIAL || solver->loop->is_linear || eq->is_halted)
        return false;
    Arena *scratch = arena_new(eq->arena);
    bool is_solved = newton_search(solver->newton, scratch);
    arena_free(scratch);
    return is_solved;
}

/* The first solution chooses the branch that the run then follows. So if it violates a min or a
 * max, another is looked for. */
static bool prefer_within_bounds(LoopSolver *solver)
{
    bool is_first = isnan(solver->latest.time) && isnan(solver->accepted.time);
    if (!is_first || solver->loop->is_linear || is_plausible(&solver->system))
        return true;
    Arena *scratch = arena_new(solver->eq->arena);
    bool is_solved = newton_search_plausible(solver->newton, scratch);
    arena_free(scratch);
    return is_solved;
}

static bool is_varying_factor(const Ir *ir, Expr node)
{
    const Variable *variable = node.kind == EXPR_VARIABLE ? ir_variable(ir, node.index) : NULL;
    return variable && variable->variability > VARIABILITY_PARAMETER &&
           !variable_is_companion(variable, COMPANION_TANGENT);
}

static bool matrix_varies(const LoopSolver *solver)
{
    const Ir *ir = solver->eq->mode->plan->ir;
    FunctionId tangent = solver->loop->tangent;
    return !tangent || statements_any(solver->eq->arena, ir, ir_function(ir, tangent)->body,
                                      HAS_VARIABLE, is_varying_factor);
}

/* A singular linear loop leaves some unknowns undetermined, and these keep their values. That is
 * accepted where it can be temporary, as with open switches, a flow of zero or a steady start. A
 * constant matrix that is singular stays so, and its values would be arbitrary. */
static bool accept_undetermined(LoopSolver *solver)
{
    Equations *eq = solver->eq;
    if (solver->newton->jacobian_state != JACOBIAN_SINGULAR || !solver->loop->is_linear ||
        eq->is_initializing)
        return true;
    solver->has_varying_matrix = solver->has_varying_matrix || matrix_varies(solver);
    if (solver->has_varying_matrix && eq->kind == AT_SOLUTION && !solver->has_warned) {
        solver->has_warned = true;
        warn_of_undetermined_loop(eq, solver->loop);
    }
    return solver->has_varying_matrix;
}

/* Leaves the closest attempt in the values, for the message. If even that attempt is outside the
 * domain, its fault is the better explanation. */
static bool give_up(LoopSolver *solver, FailureKind kind, uint32_t number)
{
    Newton *newton = solver->newton;
    newton->jacobian_state = JACOBIAN_NONE;
    solver->latest.time = NAN;
    return find_residuals(&solver->system, newton->current.unknowns, newton->current.residuals) &&
           equations_fail(solver->eq, kind, number);
}

bool loop_solve(Equations *eq, uint32_t number)
{
    CompiledMode *mode = eq->mode;
    if (!mode->loops[number])
        mode->loops[number] = new_solver(eq, &mode->plan->loops.items[number]);
    LoopSolver *solver = mode->loops[number];
    double time = eq->values[SLOT_TIME];
    bool is_solved = solve_nearby(solver, time) || solve_by_search(solver);
    if (!is_solved || !prefer_within_bounds(solver)) {
        bool is_inconsistent =
            solver->loop->is_linear && solver->newton->jacobian_state == JACOBIAN_SINGULAR;
        return give_up(solver, is_inconsistent ? FAILURE_INCONSISTENT_LOOP : FAILURE_LOOP, number);
    }
    if (!accept_undetermined(solver))
        return give_up(solver, FAILURE_UNDETERMINED_LOOP, number);
    solver->latest.time = time;
    copy_doubles(solver->latest.unknowns, solver->newton->current.unknowns, solver->newton->size);
    return true;
}

/* Implicit differentiation: solves (dr/du) du = -dr, where dr is what the residuals change by at
 * fixed u. */
bool loop_solve_tangent(Equations *eq, uint32_t number)
{
    LoopSolver *solver = eq->mode->loops[number];
    assert(solver && "a tangent is solved for only after its loop");
    const AlgebraicLoop *loop = solver->loop;
    for (uint32_t i = 0; i < loop->residuals.count; i++)
        solver->tangent[i] = eq->values[loop->residuals.items[i].tangent];
    if (!newton_solve_tangent(solver->newton, solver->tangent))
        return equations_fail(eq, FAILURE_LOOP, number);
    for (uint32_t i = 0; i < loop->unknowns.count; i++)
        eq->values[loop->unknowns.items[i].seed] = solver->tangent[i];
    return true;
}

static void accept(LoopSolver *solver)
{
    if (isnan(solver->latest.time) || solver->latest.time <= solver->accepted.time)
        return;
    LoopSolution dropped = solver->older;
    solver->older = solver->accepted;
    solver->accepted = (LoopSolution){solver->latest.time, dropped.unknowns};
    copy_doubles(dropped.unknowns, solver->latest.unknowns, solver->newton->size);
}

void loops_accept(Equations *eq)
{
    const CompiledMode *mode = eq->mode;
    for (uint32_t i = 0; i < mode->plan->loops.count; i++)
        if (mode->loops[i] && !mode->loops[i]->loop->is_linear)
            accept(mode->loops[i]);
}

void loops_restart(Equations *eq)
{
    const CompiledMode *mode = eq->mode;
    for (uint32_t i = 0; i < mode->plan->loops.count; i++) {
        LoopSolver *solver = mode->loops[i];
        if (!solver)
            continue;
        guess_from_values(solver);
        copy_doubles(solver->accepted.unknowns, solver->newton->current.unknowns,
                     solver->newton->size);
        solver->accepted.time = eq->time;
        solver->latest.time = solver->older.time = NAN;
        solver->newton->jacobian_state = JACOBIAN_NONE;
    }
}
