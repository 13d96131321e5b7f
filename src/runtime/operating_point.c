/* A paused run as an operating point: the steady state near it, and its partial derivatives.
 *
 * A steady state solves f(x) = 0 for the states, by Newton's method, with time and all discrete
 * variables held. Moving the states may change relations, and with them f. So solving alternates
 * with an event, until the event changes nothing. */
#include "runtime/run.h"

#include "numerics/nonlinear/newton.h"
#include "runtime/equations/directional.h"
#include "runtime/equations/failure.h"

enum {
    MOST_ROUNDS = 20 /* of solving and an event */
};

/* The steady state */

typedef struct {
    NonlinearSystem system;
    Equations *eq;
    DirectionalDerivative *jacobian;
    double *seed;
} SteadySystem;

static bool compute_residuals(NonlinearSystem *system, const double *states, double *derivatives)
{
    Equations *eq = ((SteadySystem *)system)->eq;
    equations_set_states(eq, eq->values[SLOT_TIME], states);
    if (!equations_evaluate(eq, AT_TRIAL, eq->mode->plan->derivatives))
        return false;
    for (uint32_t i = 0; i < eq->mode->state_count; i++)
        derivatives[i] = *state_derivative(eq, i);
    return true;
}

static bool sum_columns(NonlinearSystem *system, Colour columns, double *sum)
{
    const SteadySystem *steady = (SteadySystem *)system;
    memset(steady->seed, 0, system->pattern.size * sizeof *steady->seed);
    VEC_EACH (column, columns)
        steady->seed[*column] = 1;
    return directional_apply(steady->jacobian, steady->seed, sum);
}

/* On false, the states are as near to a solution as it came. */
static bool solve_for_steady_state(Equations *eq, Arena *arena)
{
    const Plan *plan = eq->mode->plan;
    SlotList states = {0}, derivatives = {0};
    VEC_EACH (state, plan->states) {
        VEC_PUSH(arena, states, state->value);
        VEC_PUSH(arena, derivatives, state->derivative);
    }
    SteadySystem steady = {{.pattern = pattern_of(arena, states.count, plan->sparsity),
                            .residuals = compute_residuals,
                            .directional_derivative = sum_columns},
                           eq,
                           directional_new(eq, plan->derivatives, states, derivatives),
                           ARENA_ARRAY(arena, double, states.count)};
    Newton *newton = newton_new(arena, &steady.system);
    for (uint32_t i = 0; i < states.count; i++)
        newton->current.unknowns[i] = eq->values[states.items[i]];
    if (newton_solve(newton) || newton_search(newton, arena_new(arena)))
        return true;
    compute_residuals(&steady.system, newton->current.unknowns, newton->current.residuals);
    return false;
}

static bool is_steady_after_event(const Equations *eq, const Plan *plan)
{
    VEC_EACH (state, plan->states)
        if (eq->before_event[state->value] != eq->values[state->value] ||
            fabs(eq->values[state->derivative]) >
                fabs(eq->before_event[state->derivative]) + eq->settings.tolerance)
            return false;
    return plan == eq->mode->plan;
}

static void fail_to_find_steady_state(Equations *eq)
{
    Slot fastest = eq->mode->plan->states.items[0].derivative;
    VEC_EACH (state, eq->mode->plan->states)
        if (fabs(eq->values[state->derivative]) > fabs(eq->values[fastest]))
            fastest = state->derivative;
    fail_run(eq, equations_variable(eq, fastest)->span, "no steady state was found: %s is still %g",
             ir_slot_name(eq->scratch, eq->mode->plan->ir, fastest), eq->values[fastest]);
    diag_hint(eq->diags, "give start values nearer to one, or choose a moment with --at");
}

RunStatus run_find_steady_state(Run *run)
{
    Equations *eq = run->eq;
    for (unsigned round = 0; eq->status == RUN_PAUSED; round++) {
        const Plan *plan = eq->mode->plan;
        if (plan->states.count == 0 || contacts_refuse(run->contacts, "the steady state"))
            break;
        if (round == MOST_ROUNDS) {
            fail_to_find_steady_state(eq);
            break;
        }
        Arena *arena = arena_new(eq->arena);
        bool is_solved = solve_for_steady_state(eq, arena);
        arena_free(arena);
        equations_copy(eq, eq->before_event, eq->values);
        run_event(run, EVENT_FROM_OUTSIDE);
        if (is_solved && is_steady_after_event(eq, plan))
            break;
    }
    return eq->status;
}

/* Partial derivatives */

/* It differentiates the event function, since only that computes what stays constant between
 * events, such as whatever follows from a constant input. */
RunStatus run_differentiate(Run *run, SlotList inputs, SlotList outputs, double *matrix)
{
    Equations *eq = run->eq;
    if (contacts_refuse(run->contacts, "the linearisation"))
        return eq->status;
    DirectionalDerivative *jacobian = directional_new(eq, eq->mode->plan->event, inputs, outputs);
    if (directional_obstacle(jacobian))
        diag_warning(eq->diags, (Span){0},
                     "the derivatives are central differences, since %s cannot be differentiated",
                     directional_obstacle(jacobian));
    double *seed = ARENA_ARRAY(eq->arena, double, inputs.count);
    double *column = ARENA_ARRAY(eq->arena, double, outputs.count);
    eq->is_muted = true;
    for (uint32_t j = 0; j < inputs.count && eq->status == RUN_PAUSED; j++) {
        seed[j] = 1;
        if (!directional_apply(jacobian, seed, column))
            fail_after_evaluation(eq);
        seed[j] = 0;
        for (uint32_t i = 0; i < outputs.count; i++)
            matrix[(size_t)i * inputs.count + j] = column[i];
    }
    eq->is_muted = false;
    return eq->status;
}
