/* A paused run as an operating point: its partial derivatives, and the steady state near it. */
#include "base/indices.h"
#include "numerics/nonlinear/newton.h"
#include "runtime/events/event.h"
#include "runtime/failure.h"
#include "runtime/stage.h"
#include "runtime/variation.h"
#include "runtime/zeno/zeno.h"

enum {
    MOST_ROUNDS = 20 /* of solving, and letting the relations turn */
};

typedef struct {
    NonlinearSystem system;
    Run *run;
    Variation *variation;
    double *direction;
} Rest;

static void list_states(const Run *run, Arena *arena, SlotList *values, SlotList *derivatives)
{
    VEC_EACH (state, run->stage->plan->states) {
        VEC_PUSH(arena, *values, state->value);
        VEC_PUSH(arena, *derivatives, state->derivative);
    }
}

static bool slopes_at(NonlinearSystem *system, const double *states, double *slopes)
{
    Run *run = ((Rest *)system)->run;
    const Plan *plan = run->stage->plan;
    for (uint32_t i = 0; i < plan->states.count; i++)
        *state_value(run, i) = states[i];
    if (!run_evaluate(run, MODE_TRIAL, plan->derivatives))
        return false;
    for (uint32_t i = 0; i < plan->states.count; i++)
        slopes[i] = *state_derivative(run, i);
    return true;
}

static bool change_of_slopes(NonlinearSystem *system, Colour columns, double *sum)
{
    const Rest *rest = (Rest *)system;
    memset(rest->direction, 0, system->pattern.size * sizeof *rest->direction);
    VEC_EACH (column, columns)
        rest->direction[*column] = 1;
    return variation_apply(rest->variation, rest->direction, sum);
}

/* Moves the states to rest, or as near as it can, while all that is discrete stays. */
static bool solve_for_rest(Run *run, Arena *arena)
{
    const Plan *plan = run->stage->plan;
    SlotList states = {0}, derivatives = {0};
    list_states(run, arena, &states, &derivatives);
    FunctionId entry = plan->derivatives;
    Rest rest = {{.pattern = pattern_of(arena, states.count, plan->sparsity),
                  .residuals = slopes_at,
                  .tangent = change_of_slopes},
                 run,
                 variation_new(run, indices_of_one(&entry), states, derivatives),
                 ARENA_ARRAY(arena, double, states.count)};
    Newton *newton = newton_new(arena, &rest.system);
    for (uint32_t i = 0; i < states.count; i++)
        newton->at.unknowns[i] = run->values[states.items[i]];
    if (newton_solve(newton) || newton_search(newton, arena_new(arena)))
        return true;
    slopes_at(&rest.system, newton->at.unknowns, newton->at.residuals);
    return false;
}

static bool is_as_before(const Run *run, const Plan *plan)
{
    VEC_EACH (state, plan->states)
        if (run->before[state->value] != run->values[state->value] ||
            fabs(run->values[state->derivative]) >
                fabs(run->before[state->derivative]) + run->settings.tolerance)
            return false;
    return plan == run->stage->plan;
}

static void fail_to_rest(Run *run)
{
    Slot fastest = run->stage->plan->states.items[0].derivative;
    VEC_EACH (state, run->stage->plan->states)
        if (fabs(run->values[state->derivative]) > fabs(run->values[fastest]))
            fastest = state->derivative;
    run_fail(run, run_variable(run, fastest)->span, "no steady state was found: %s is still %g",
             ir_slot_name(run->scratch, run->stage->plan->ir, fastest), run->values[fastest]);
    diag_hint(run->diags, "give start values nearer to one, or choose a moment with --at");
}

RunStatus run_find_rest(Run *run)
{
    for (unsigned round = 0; run->status == RUN_PAUSED; round++) {
        const Plan *plan = run->stage->plan;
        if (plan->states.count == 0 || zeno_refuse_hold(run, "the steady state"))
            break;
        if (round == MOST_ROUNDS) {
            fail_to_rest(run);
            break;
        }
        Arena *arena = arena_new(run->arena);
        bool is_solved = solve_for_rest(run, arena);
        arena_free(arena);
        stage_copy(run, run->before, run->values);
        event_after_change(run);
        if (is_solved && is_as_before(run, plan))
            break;
    }
    return run->status;
}

/* Only the event function computes what does not move by itself, as a constant input does not. */
RunStatus run_differentiate(Run *run, SlotList causes, SlotList effects, double *matrix)
{
    if (zeno_refuse_hold(run, "the linearisation"))
        return run->status;
    FunctionId entry = run->stage->plan->event;
    Variation *variation = variation_new(run, indices_of_one(&entry), causes, effects);
    if (variation_obstacle(variation))
        diag_warning(run->diags, (Span){0},
                     "the derivatives are central differences, since %s cannot be differentiated",
                     variation_obstacle(variation));
    double *direction = ARENA_ARRAY(run->arena, double, causes.count);
    double *changes = ARENA_ARRAY(run->arena, double, effects.count);
    run->is_muted = true;
    for (uint32_t j = 0; j < causes.count && run->status == RUN_PAUSED; j++) {
        direction[j] = 1;
        if (!variation_apply(variation, direction, changes))
            fail_with_trouble(run);
        direction[j] = 0;
        for (uint32_t i = 0; i < effects.count; i++)
            matrix[(size_t)i * causes.count + j] = changes[i];
    }
    run->is_muted = false;
    return run->status;
}
