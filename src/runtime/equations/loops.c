/* Solves algebraic loops r(u) = 0 for their tearing variables u, by Newton's method.
 *
 * A nonlinear loop may have several solutions. At the start and at an event, the guess is the
 * present value of u, and a wider search follows if that fails. Between events,
 * numerics/nonlinear/continuation.h follows the branch that was found then.
 *
 * Where it refuses a point as too far, the evaluation fails. At a trial point, the integrator then
 * shortens its step. On the solution itself, the solver sees that loops_horizon has moved back.
 * Only where the branch ends is another one searched for, and never at a trial point. */
#include "runtime/equations/loops.h"

#include "dae/access.h"
#include "ir/search.h"
#include "numerics/nonlinear/continuation.h"
#include "runtime/equations/direct_loops.h"
#include "runtime/equations/failure.h"
#include "runtime/equations/loop_tangents.h"
#include "runtime/equations/modes.h"
#include "runtime/equations/profiler.h"

/* How often a step is halved before a jump is believed. CVODE and IDA give up after quartering one
 * step ten times, whereas a point on the dense output costs only one evaluation. */
enum {
    TRIAL_BISECTIONS = 16,
    SOLUTION_BISECTIONS = 40
};

/* Rounding may take a value beyond its min or max by this much, times 1 + |bound|. */
static const double BOUND_SLACK = 1e-14;

typedef struct LoopSolver {
    NonlinearSystem system;
    Equations *eq;
    const AlgebraicLoop *loop;
    Newton *newton;
    Continuation *path; /* is NULL unless the loop is nonlinear and solved between events */
    LoopTangents columns;
    DirectLoop direct;
    double *tangent;
    double *guesses;         /* where the latest solve at an event began */
    double failed_time;      /* of the latest point at which no solution was found */
    bool has_varying_matrix; /* it is linear, and its matrix is known to change in the run */
    bool has_solved, has_warned;
    TraceCursor trace; /* as it was when the solve began */
} LoopSolver;

/* Each iteration overwrites the trace of the one before, so that the solution's remains. */
static bool find_residuals(NonlinearSystem *system, const double *unknowns, double *residuals)
{
    const LoopSolver *solver = (LoopSolver *)system;
    const AlgebraicLoop *loop = solver->loop;
    double *values = solver->eq->values;
    for (uint32_t i = 0; i < loop->unknowns.count; i++)
        values[loop->unknowns.items[i].value] = unknowns[i];
    if (solver->trace.next)
        *machine_trace(solver->eq->machine) = solver->trace;
    if (!equations_evaluate_nested(solver->eq, loop->residual))
        return false;
    for (uint32_t i = 0; i < loop->residuals.count; i++)
        residuals[i] = values[loop->residuals.items[i].value];
    return true;
}

static bool find_tangent(NonlinearSystem *system, Colour columns, double *sum)
{
    LoopSolver *solver = (LoopSolver *)system;
    return loop_tangents_compute(&solver->columns, solver->eq, columns, sum);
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

static double inner_magnitude(const NonlinearSystem *system)
{
    const LoopSolver *solver = (const LoopSolver *)system;
    double largest = 0;
    VEC_EACH (slot, solver->loop->inner_variables)
        largest = greater(largest, fabs(solver->eq->values[*slot]));
    return largest;
}

/* The integrator's error control sees a change of branch in a loop that the derivatives need. It
 * does not see an angle gain or lose a whole turn. */
static StepControl step_control(const Plan *plan, uint32_t number)
{
    if (plan->loops.items[number].is_periodic)
        return CONTINUATION_COUNTS_TURNS;
    return number < plan->derivative_loop_count ? CONTINUATION_TRUSTS_STEPS
                                                : CONTINUATION_CONTROLS_STEPS;
}

/* In pseudo-time, flows and derivatives leap from zero by many orders of magnitude. Only the states
 * matter there, so these others get a nominal value that does not hold Newton's steps back. */
static double nominal_of(const Equations *eq, LoopUnknown unknown)
{
    const double generous = 1e9;
    if (unknown.nominal != NO_INDEX)
        return fabs(eq->values[unknown.nominal]);
    bool is_state = equations_variable(eq, unknown.value)->companions[COMPANION_DER];
    return eq->mode->plan->structure.start_form == START_IN_PSEUDO_TIME && !is_state ? generous : 0;
}

/* In a library, what is far below its unit is mostly the rounding error of a flow. */
static void describe_zeros(LoopSolver *solver)
{
    const Ir *ir = solver->eq->mode->plan->ir;
    Arena *scratch = arena_new(solver->eq->arena);
    Map divisors = statements_divisors(scratch, ir, ir_function(ir, solver->loop->residual)->body);
    for (uint32_t i = 0; i < solver->loop->unknowns.count; i++) {
        Slot slot = solver->loop->unknowns.items[i].value;
        if (!span_is_in_library(equations_variable(solver->eq, slot)->span))
            continuation_describe_zero(solver->path, i,
                                       map_get(&divisors, slot) == NO_INDEX ? ZERO_MAY_PART_BRANCHES
                                                                            : ZERO_IS_POLE);
    }
    arena_free(scratch);
}

static LoopSolver *new_solver(Equations *eq, uint32_t number)
{
    const AlgebraicLoop *loop = &eq->mode->plan->loops.items[number];
    Arena *arena = eq->mode->arena;
    uint32_t size = loop->unknowns.count;
    LoopSolver *solver = ARENA_NEW(arena, LoopSolver);
    *solver = (LoopSolver){.system = {pattern_of(arena, size, loop->sparsity), loop->is_linear,
                                      find_residuals, loop->tangent ? find_tangent : NULL,
                                      is_plausible, inner_magnitude},
                           .eq = eq,
                           .loop = loop,
                           .failed_time = NAN,
                           .tangent = ARENA_ARRAY(arena, double, size),
                           .guesses = ARENA_ARRAY(arena, double, size)};
    solver->newton = newton_new(arena, &solver->system);
    solver->columns = (LoopTangents){.loop = loop, .colouring = &solver->newton->colouring};
    solver->direct = (DirectLoop){loop, solver->newton, .is_given_up = !loop->is_linear};
    if (!loop->is_linear && number < eq->mode->plan->continuous_loop_count &&
        !eq->settings.has_foreign_solver) {
        solver->path =
            continuation_new(arena, solver->newton, step_control(eq->mode->plan, number));
        describe_zeros(solver);
    }
    for (uint32_t i = 0; i < size; i++)
        solver->newton->nominals[i] = nominal_of(eq, loop->unknowns.items[i]);
    return solver;
}

static void guess_from_values(LoopSolver *solver)
{
    for (uint32_t i = 0; i < solver->loop->unknowns.count; i++)
        solver->newton->current.unknowns[i] =
            solver->eq->values[solver->loop->unknowns.items[i].value];
}

bool loop_finds_states(const Equations *eq, const AlgebraicLoop *loop)
{
    VEC_EACH (unknown, loop->unknowns)
        if (equations_variable(eq, unknown->value)->companions[COMPANION_DER])
            return true;
    VEC_EACH (slot, loop->inner_variables)
        if (equations_variable(eq, *slot)->companions[COMPANION_DER])
            return true;
    return false;
}

bool loop_was_solved(const Equations *eq, uint32_t number)
{
    return eq->mode->loops[number] && eq->mode->loops[number]->has_solved;
}

/* Newton's method cannot leave a guess at which the slope is zero, such as the speed of a pump that
 * is at rest. */
static bool is_stuck_at_guess(const Newton *newton)
{
    for (uint32_t i = 0; i < newton->size; i++)
        if (newton->current.unknowns[i] != newton->guess[i])
            return false;
    return newton->jacobian_state == JACOBIAN_SINGULAR;
}

/* At a trial point, a shorter step is the better remedy, unless that would begin at the same guess
 * in vain. */
static bool solve_by_search(LoopSolver *solver)
{
    Equations *eq = solver->eq;
    if ((eq->kind == AT_TRIAL && !is_stuck_at_guess(solver->newton)) || solver->loop->is_linear ||
        eq->is_halted || (eq->stays_near_states && loop_finds_states(eq, solver->loop)))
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
    if (solver->has_solved || solver->loop->is_linear || is_plausible(&solver->system))
        return true;
    Arena *scratch = arena_new(solver->eq->arena);
    bool is_solved = newton_search_plausible(solver->newton, scratch);
    arena_free(scratch);
    return is_solved;
}

/* Just beyond a turning point, the residuals are still so small that the end of the old branch
 * could pass for a noisy solution. The run would then never leave it. */
static bool leave_ended_branch(LoopSolver *solver)
{
    Newton *newton = solver->newton;
    newton->refuses_noise = true;
    bool is_solved = newton_solve(newton) || solve_by_search(solver);
    newton->refuses_noise = false;
    if (!is_solved)
        copy_doubles(newton->current.unknowns, solver->guesses, newton->size);
    return is_solved;
}

static bool solve_from_values(LoopSolver *solver)
{
    guess_from_values(solver);
    if (equations_at_event(solver->eq)) {
        solver->newton->jacobian_state = JACOBIAN_NONE;
        copy_doubles(solver->guesses, solver->newton->current.unknowns, solver->newton->size);
        if (solver->path && solver->has_solved && !solver->eq->is_initializing &&
            solver->failed_time == solver->eq->values[SLOT_TIME] && leave_ended_branch(solver))
            return true;
    }
    return (newton_solve(solver->newton) || solve_by_search(solver)) &&
           prefer_within_bounds(solver);
}

static void restart_branch(LoopSolver *solver)
{
    guess_from_values(solver);
    continuation_restart(solver->path, solver->eq->time);
}

static bool has_jumped(const LoopSolver *solver)
{
    const Newton *newton = solver->newton;
    for (uint32_t i = 0; i < newton->size; i++)
        if (fabs(newton->current.unknowns[i] - solver->guesses[i]) >
            solver->eq->settings.tolerance * (fabs(solver->guesses[i]) + newton_unit(newton, i)))
            return true;
    return false;
}

static bool solve_on_branch(LoopSolver *solver)
{
    const Equations *eq = solver->eq;
    if (!continuation_has_started(solver->path))
        restart_branch(solver);
    BranchRequest request = {eq->values[SLOT_TIME], eq->time,
                             eq->kind == AT_TRIAL ? TRIAL_BISECTIONS : SOLUTION_BISECTIONS};
    BranchResult result = continuation_solve(solver->path, request);
    if (result != BRANCH_ENDED)
        return result == BRANCH_FOLLOWED;
    if (!solve_by_search(solver))
        return false;
    continuation_jump(solver->path, request.time);
    return true;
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
    solver->failed_time = solver->eq->values[SLOT_TIME];
    solver->eq->failure.loop = solver->loop;
    solver->eq->failure.guesses = solver->guesses;
    return find_residuals(&solver->system, newton->current.unknowns, newton->current.residuals) &&
           equations_fail(solver->eq, kind, number);
}

static bool solve(Equations *eq, uint32_t number)
{
    CompiledMode *mode = eq->mode;
    const AlgebraicLoop *loop = &mode->plan->loops.items[number];
    if (eq->is_in_dae_form && loop->is_in_dae_form)
        return equations_evaluate_nested(eq, loop->residual);
    if (!mode->loops[number])
        mode->loops[number] = new_solver(eq, number);
    LoopSolver *solver = mode->loops[number];
    solver->trace = *machine_trace(eq->machine);
    if (!equations_at_event(eq) && direct_loop_solve(&solver->direct, eq))
        return true;
    bool follows_branch = solver->path && !equations_at_event(eq);
    if (!(follows_branch ? solve_on_branch(solver) : solve_from_values(solver))) {
        bool is_inconsistent =
            solver->loop->is_linear && solver->newton->jacobian_state == JACOBIAN_SINGULAR;
        return give_up(solver, is_inconsistent ? FAILURE_INCONSISTENT_LOOP : FAILURE_LOOP, number);
    }
    if (!accept_undetermined(solver))
        return give_up(solver, FAILURE_UNDETERMINED_LOOP, number);
    /* The review of an event evaluates trial points, which must not start from the old branch. */
    if (solver->path && equations_at_event(eq) && has_jumped(solver))
        restart_branch(solver);
    solver->has_solved = true;
    return true;
}

bool loop_solve(Equations *eq, uint32_t number)
{
    if (!eq->profiler)
        return solve(eq, number);
    profiler_enter_loop(eq, &eq->mode->plan->loops.items[number]);
    bool is_solved = solve(eq, number);
    profiler_leave(eq);
    return is_solved;
}

/* Implicit differentiation: solves (dr/du) du = -dr, where dr is what the residuals change by at
 * fixed u. */
bool loop_solve_tangent(Equations *eq, uint32_t number)
{
    LoopSolver *solver = eq->mode->loops[number];
    assert(solver && "a tangent is solved for only after its loop");
    solver->trace.next = NULL;
    const AlgebraicLoop *loop = solver->loop;
    for (uint32_t i = 0; i < loop->residuals.count; i++)
        solver->tangent[i] = eq->values[loop->residuals.items[i].tangent];
    if (!newton_solve_tangent(solver->newton, solver->tangent))
        return equations_fail(eq, FAILURE_LOOP, number);
    for (uint32_t i = 0; i < loop->unknowns.count; i++)
        eq->values[loop->unknowns.items[i].seed] = solver->tangent[i];
    return true;
}

/* The loops that are solved between events */

/* Loops that are due together, as those of a pipe's volumes are, share one program. */
static void compile_direct_solutions(Equations *eq, IndexList functions)
{
    const CompiledMode *mode = eq->mode;
    const Program *program = modes_compile(eq, functions);
    for (uint32_t i = 0; i < mode->plan->continuous_loop_count; i++) {
        LoopSolver *solver = mode->loops[i];
        if (solver && solver->direct.function && !solver->direct.program)
            solver->direct.program = program;
    }
}

void loops_accept(Equations *eq)
{
    const CompiledMode *mode = eq->mode;
    IndexList due = {0};
    for (uint32_t i = 0; i < mode->plan->continuous_loop_count; i++) {
        LoopSolver *solver = mode->loops[i];
        if (solver && solver->path)
            continuation_accept(solver->path);
        if (solver && solver->columns.requests > 0)
            loop_tangents_review(&solver->columns, eq);
        if (solver && direct_loop_review(&solver->direct, eq))
            VEC_PUSH(mode->arena, due, solver->direct.function);
    }
    if (due.count > 0)
        compile_direct_solutions(eq, due);
}

void loops_restart(Equations *eq)
{
    const CompiledMode *mode = eq->mode;
    for (uint32_t i = 0; i < mode->plan->loops.count; i++) {
        LoopSolver *solver = mode->loops[i];
        if (!solver)
            continue;
        if (solver->path)
            restart_branch(solver);
        solver->newton->jacobian_state = JACOBIAN_NONE;
    }
}

static double earliest_horizon(const Equations *eq, uint32_t loop_count)
{
    LoopSolver *const *solvers = eq->mode->loops;
    double horizon = INFINITY;
    for (uint32_t i = 0; i < loop_count; i++)
        if (solvers[i] && solvers[i]->path)
            horizon = lesser(horizon, continuation_horizon(solvers[i]->path));
    return greater(horizon, eq->time);
}

/* On the grid alone, a shaft that makes whole turns between its points would seem to be at rest. So
 * each interval has one more point, at the golden section, which no period shares. */
static double next_point_off_grid(const Equations *eq)
{
    const double section = 0.6180339887498949;
    double intervals = floor((eq->time - eq->settings.start) / eq->grid_spacing);
    for (int i = 0; i < 2; i++) {
        double point = eq->settings.start + (intervals + i + section) * eq->grid_spacing;
        if (point > eq->time)
            return point;
    }
    return INFINITY;
}

double loops_horizon(const Equations *eq)
{
    const Plan *plan = eq->mode->plan;
    double horizon = earliest_horizon(eq, plan->continuous_loop_count);
    for (uint32_t i = plan->derivative_loop_count; i < plan->continuous_loop_count; i++)
        if (plan->loops.items[i].is_periodic)
            return lesser(horizon, next_point_off_grid(eq));
    return horizon;
}

double loops_step_limit(const Equations *eq)
{
    return earliest_horizon(eq, eq->mode->plan->derivative_loop_count);
}

bool loops_need_outputs(const Equations *eq)
{
    const Plan *plan = eq->mode->plan;
    for (uint32_t i = plan->derivative_loop_count; i < plan->continuous_loop_count; i++)
        if (!plan->loops.items[i].is_linear)
            return true;
    return false;
}
