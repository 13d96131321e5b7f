#include "runtime/loops.h"

#include "dae/access.h"
#include "ir/search.h"
#include "numerics/nonlinear/newton.h"
#include "runtime/failure.h"

/* A line through two solutions is trusted this many times their distance ahead. */
static const double FARTHEST_GUESS = 10;

/* A value that rests on its min or max may pass it by rounding: so far, times 1 + the bound. */
static const double BOUND_SLACK = 1e-14;

typedef struct {
    double time; /* NaN for no solution */
    double *unknowns;
} Solution;

typedef struct LoopSolver {
    NonlinearSystem system;
    Run *run;
    const AlgebraicLoop *loop;
    Newton *newton;
    Solution latest, accepted, older;
    double *response;
    bool is_variable; /* its Jacobian is known to change during the run */
    bool has_warned;
} LoopSolver;

static bool find_residuals(NonlinearSystem *system, const double *unknowns, double *residuals)
{
    const LoopSolver *solver = (LoopSolver *)system;
    const AlgebraicLoop *loop = solver->loop;
    double *values = solver->run->values;
    for (uint32_t i = 0; i < loop->unknowns.count; i++)
        values[loop->unknowns.items[i].value] = unknowns[i];
    if (!run_nested(solver->run, loop->residual))
        return false;
    for (uint32_t i = 0; i < loop->residuals.count; i++)
        residuals[i] = values[loop->residuals.items[i].value];
    return true;
}

static bool find_tangent(NonlinearSystem *system, Colour columns, double *sum)
{
    const LoopSolver *solver = (LoopSolver *)system;
    const AlgebraicLoop *loop = solver->loop;
    double *values = solver->run->values;
    VEC_EACH (column, columns)
        values[loop->unknowns.items[*column].seed] = 1;
    bool is_valid = run_nested(solver->run, loop->tangent);
    VEC_EACH (column, columns)
        values[loop->unknowns.items[*column].seed] = 0;
    for (uint32_t i = 0; i < loop->residuals.count; i++)
        sum[i] = values[loop->residuals.items[i].tangent];
    return is_valid;
}

static bool is_within_bounds(const Run *run, Slot slot)
{
    const Ir *ir = run->stage->plan->ir;
    const Variable *variable = run_variable(run, slot);
    double min = expr_literal_or(ir, variable->min, -INFINITY);
    double max = expr_literal_or(ir, variable->max, INFINITY);
    return run->values[slot] >= min - BOUND_SLACK * (1 + fabs(min)) &&
           run->values[slot] <= max + BOUND_SLACK * (1 + fabs(max));
}

static bool is_plausible(const NonlinearSystem *system)
{
    const LoopSolver *solver = (const LoopSolver *)system;
    VEC_EACH (unknown, solver->loop->unknowns)
        if (!is_within_bounds(solver->run, unknown->value))
            return false;
    VEC_EACH (slot, solver->loop->inner)
        if (!is_within_bounds(solver->run, *slot))
            return false;
    return true;
}

static Solution new_solution(Arena *arena, uint32_t size)
{
    return (Solution){NAN, ARENA_ARRAY(arena, double, size)};
}

static LoopSolver *new_solver(Run *run, const AlgebraicLoop *loop)
{
    Arena *arena = run->stage->arena;
    uint32_t size = loop->unknowns.count;
    LoopSolver *solver = ARENA_NEW(arena, LoopSolver);
    *solver =
        (LoopSolver){.system = {pattern_of(arena, size, loop->sparsity), loop->is_linear,
                                find_residuals, loop->tangent ? find_tangent : NULL, is_plausible},
                     .run = run,
                     .loop = loop,
                     .latest = new_solution(arena, size),
                     .accepted = new_solution(arena, size),
                     .older = new_solution(arena, size),
                     .response = ARENA_ARRAY(arena, double, size)};
    solver->newton = newton_new(arena, &solver->system);
    for (uint32_t i = 0; i < size; i++) {
        Slot nominal = loop->unknowns.items[i].nominal;
        solver->newton->nominals[i] = nominal == NO_INDEX ? 0 : fabs(run->values[nominal]);
    }
    return solver;
}

static void guess_from_values(LoopSolver *solver)
{
    for (uint32_t i = 0; i < solver->loop->unknowns.count; i++)
        solver->newton->at.unknowns[i] = solver->run->values[solver->loop->unknowns.items[i].value];
}

static bool solve_from(LoopSolver *solver, const Solution *solution)
{
    copy_doubles(solver->newton->at.unknowns, solution->unknowns, solver->newton->size);
    return newton_solve(solver->newton);
}

static bool solve_from_trend(LoopSolver *solver, double time)
{
    const Solution *accepted = &solver->accepted, *older = &solver->older;
    double reach = (time - accepted->time) / (accepted->time - older->time);
    if (!(fabs(reach) <= FARTHEST_GUESS))
        return false;
    for (uint32_t i = 0; i < solver->newton->size; i++)
        solver->newton->at.unknowns[i] =
            accepted->unknowns[i] + reach * (accepted->unknowns[i] - older->unknowns[i]);
    return newton_solve(solver->newton);
}

static bool solve_nearby(LoopSolver *solver, double time)
{
    bool is_at_event = run_is_at_event(solver->run);
    if (is_at_event)
        solver->newton->jacobian = JACOBIAN_NONE;
    if (is_at_event || solver->loop->is_linear || isnan(solver->accepted.time)) {
        guess_from_values(solver);
        return newton_solve(solver->newton);
    }
    if (time == solver->latest.time)
        return solve_from(solver, &solver->latest);
    return solve_from_trend(solver, time) || solve_from(solver, &solver->accepted);
}

/* A trial had better take a shorter step than risk another branch. */
static bool solve_anywhere(LoopSolver *solver)
{
    Run *run = solver->run;
    if (run->mode == MODE_TRIAL || solver->loop->is_linear || run->is_halted)
        return false;
    Arena *scratch = arena_new(run->arena);
    bool is_solved = newton_search(solver->newton, scratch);
    arena_free(scratch);
    return is_solved;
}

/* The first solution chooses the branch that the run then follows, so min and max have a say. */
static bool prefer_plausible(LoopSolver *solver)
{
    bool is_first = isnan(solver->latest.time) && isnan(solver->accepted.time);
    if (!is_first || solver->loop->is_linear || is_plausible(&solver->system))
        return true;
    Arena *scratch = arena_new(solver->run->arena);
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

static bool has_variable_jacobian(const LoopSolver *solver)
{
    const Ir *ir = solver->run->stage->plan->ir;
    FunctionId tangent = solver->loop->tangent;
    return !tangent || statements_any(solver->run->arena, ir, ir_function(ir, tangent)->body,
                                      HAS_VARIABLE, is_varying_factor);
}

/* Open switches or a flow of zero may leave some unknowns free for a while, and so may a steady
 * start. A constant matrix that is singular stays so, and the values would be arbitrary. */
static bool tolerate_freedom(LoopSolver *solver)
{
    Run *run = solver->run;
    if (solver->newton->jacobian != JACOBIAN_SINGULAR || !solver->loop->is_linear ||
        run_is_starting(run))
        return true;
    solver->is_variable = solver->is_variable || has_variable_jacobian(solver);
    if (solver->is_variable && run->mode == MODE_SETTLED && !solver->has_warned) {
        solver->has_warned = true;
        warn_of_free_loop(run, solver->loop);
    }
    return solver->is_variable;
}

/* Leaves the closest attempt in the values, for the message. If even that is outside the domain,
 * the fault says more. */
static bool give_up(LoopSolver *solver, TroubleKind kind, uint32_t number)
{
    Newton *newton = solver->newton;
    newton->jacobian = JACOBIAN_NONE;
    solver->latest.time = NAN;
    return find_residuals(&solver->system, newton->at.unknowns, newton->at.residuals) &&
           run_trouble(solver->run, kind, number);
}

bool loop_solve(Run *run, uint32_t number)
{
    Stage *stage = run->stage;
    if (!stage->loops[number])
        stage->loops[number] = new_solver(run, &stage->plan->loops.items[number]);
    LoopSolver *solver = stage->loops[number];
    double time = run->values[SLOT_TIME];
    bool is_solved = solve_nearby(solver, time) || solve_anywhere(solver);
    if (!is_solved || !prefer_plausible(solver)) {
        bool clashes = solver->loop->is_linear && solver->newton->jacobian == JACOBIAN_SINGULAR;
        return give_up(solver, clashes ? TROUBLE_CLASHING_LOOP : TROUBLE_LOOP, number);
    }
    if (!tolerate_freedom(solver))
        return give_up(solver, TROUBLE_FREE_LOOP, number);
    solver->latest.time = time;
    copy_doubles(solver->latest.unknowns, solver->newton->at.unknowns, solver->newton->size);
    return true;
}

bool loop_respond(Run *run, uint32_t number)
{
    LoopSolver *solver = run->stage->loops[number];
    const AlgebraicLoop *loop = solver->loop;
    for (uint32_t i = 0; i < loop->residuals.count; i++)
        solver->response[i] = run->values[loop->residuals.items[i].tangent];
    if (!newton_solve_tangent(solver->newton, solver->response))
        return run_trouble(run, TROUBLE_LOOP, number);
    for (uint32_t i = 0; i < loop->unknowns.count; i++)
        run->values[loop->unknowns.items[i].seed] = solver->response[i];
    return true;
}

static void accept(LoopSolver *solver)
{
    if (isnan(solver->latest.time) || solver->latest.time <= solver->accepted.time)
        return;
    Solution dropped = solver->older;
    solver->older = solver->accepted;
    solver->accepted = (Solution){solver->latest.time, dropped.unknowns};
    copy_doubles(dropped.unknowns, solver->latest.unknowns, solver->newton->size);
}

void loops_accept(Stage *stage)
{
    for (uint32_t i = 0; i < stage->plan->loops.count; i++)
        if (stage->loops[i] && !stage->loops[i]->loop->is_linear)
            accept(stage->loops[i]);
}

void loops_restart(Stage *stage)
{
    for (uint32_t i = 0; i < stage->plan->loops.count; i++) {
        LoopSolver *solver = stage->loops[i];
        if (!solver)
            continue;
        guess_from_values(solver);
        copy_doubles(solver->accepted.unknowns, solver->newton->at.unknowns, solver->newton->size);
        solver->accepted.time = stage->run->time;
        solver->latest.time = solver->older.time = NAN;
        solver->newton->jacobian = JACOBIAN_NONE;
    }
}
