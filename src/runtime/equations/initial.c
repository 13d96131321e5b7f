/* Solves the initial system, with homotopy continuation for its guesses.
 *
 * homotopy(actual, simplified) stands for  lambda * actual + (1 - lambda) * simplified
 * (specification, 3.7.4.3). The system is first solved at lambda = 0, where the modeller has made
 * it easy. Then lambda is raised in steps, and each solution is the guess for the next. A step that
 * fails is retried at a quarter of its size, and one that succeeds doubles it.
 *
 * A steady start, der(x) = 0, may lie far from the guesses. If Newton's method does not reach it,
 * the system is solved with x held at its guess, and again from there. If that fails too, minimo
 * makes a homotopy of its own, which pseudo_time.c follows. It does so for the simplified equations
 * first, since the way from a poor guess may lead through states in which only those hold.
 *
 * The states were chosen before any value was known, and may not determine the other variables at
 * just this point. So if solving fails, they are chosen again with the values that it has reached.
 *
 * Tearing ignores the start values of a loop's inner variables, and nests its nonlinear terms. So a
 * loop that finds no solution is tried once more with all its variables as unknowns. So is one in
 * which such a variable has fallen from its start value to zero. An equation for a power or an
 * enthalpy flow often has that trivial solution beside the one that is meant.
 *
 * Not handled: a homotopy path that turns back in lambda. The start values are then used as they
 * are. */
#include "runtime/equations/initial.h"

#include "runtime/equations/loops.h"
#include "runtime/equations/modes.h"
#include "runtime/equations/pseudo_time.h"
#include "runtime/equations/reinits.h"

/* Each new choice lets the evaluation get further, to where another pivot may turn out zero. */
enum {
    MOST_NEW_CHOICES = 4
};

static const double LONGEST_HOMOTOPY_STEP = 0.25;
static const double SHORTEST_HOMOTOPY_STEP = 1e-4;

/* What is left of a value that has vanished is the error of Newton's method, and below this share.
 */
static const double VANISHED = 1e-10;

static bool solve(Equations *eq)
{
    return equations_evaluate(eq, AT_EXACT_EVENT, eq->mode->plan->initialize);
}

static bool has_homotopy(const Equations *eq)
{
    return eq->sources->homotopy != NO_INDEX;
}

static bool solve_at(Equations *eq, double lambda)
{
    eq->values[eq->sources->homotopy] = lambda;
    return solve(eq);
}

static bool follow_homotopy(Equations *eq)
{
    if (!solve_at(eq, 0))
        return false;
    double lambda = 0, step = LONGEST_HOMOTOPY_STEP;
    while (lambda < 1 && step >= SHORTEST_HOMOTOPY_STEP) {
        copy_doubles(eq->saved, eq->values, eq->slot_count);
        if (solve_at(eq, lesser(1, lambda + step))) {
            lambda = eq->values[eq->sources->homotopy];
            step = lesser(2 * step, LONGEST_HOMOTOPY_STEP);
        } else {
            copy_doubles(eq->values, eq->saved, eq->slot_count);
            step /= 4;
        }
    }
    return lambda == 1;
}

static void improve_guesses(Equations *eq)
{
    arena_reset(eq->scratch);
    const double *starts = ARENA_COPY(eq->scratch, double, eq->values, eq->slot_count);
    bool was_muted = eq->is_muted;
    eq->is_muted = true;
    if (!follow_homotopy(eq))
        copy_doubles(eq->values, starts, eq->slot_count);
    eq->is_muted = was_muted;
    eq->values[eq->sources->homotopy] = 1;
}

static bool solve_from_guesses(Equations *eq)
{
    if (has_homotopy(eq) && eq->mode->plan->loops.count > 0)
        improve_guesses(eq);
    eq->reinits.count = 0;
    eq->failure.loop = NULL;
    return solve(eq);
}

/* If there is no better choice, the failure and its values stay as they were. */
static bool choose_other_states(Equations *eq)
{
    EvaluationFailure failure = eq->failure;
    Fault fault = eq->machine->fault;
    bool has_switched;
    if (modes_review_states(eq, &has_switched) && has_switched)
        return true;
    eq->failure = failure;
    eq->machine->fault = fault;
    return false;
}

static bool solve_again(Equations *eq, const double *guesses)
{
    copy_doubles(eq->values, guesses, equations_common_slots(eq));
    return solve_from_guesses(eq);
}

/* Other forms of the system. Where one fails, the form as written is solved once more, since its
 * failure is the clearer one. */

static bool solve_as_written(Equations *eq, Structure written, const double *guesses)
{
    return !eq->is_halted && modes_switch_start_form(eq, written, START_AS_WRITTEN) &&
           solve_again(eq, guesses);
}

static bool solve_untorn(Equations *eq, const double *guesses)
{
    Structure written = eq->mode->plan->structure;
    return (modes_switch_start_form(eq, written, START_UNTORN) && solve_again(eq, guesses)) ||
           solve_as_written(eq, written, guesses);
}

static bool solve_in_pseudo_time(Equations *eq, Structure written, const double *held,
                                 bool is_simplified)
{
    if (eq->is_halted || !modes_switch_start_form(eq, written, START_IN_PSEUDO_TIME))
        return false;
    copy_doubles(eq->values, held, equations_common_slots(eq));
    return pseudo_time_follow(eq, is_simplified) &&
           modes_switch_start_form(eq, written, START_AS_WRITTEN) &&
           (is_simplified ? solve_from_guesses(eq) : solve(eq));
}

/* Holding the states makes all other variables agree with their guesses, which often suffices. */
static bool approach_steady_state(Equations *eq, Structure written, const double *guesses)
{
    uint32_t count = equations_common_slots(eq);
    copy_doubles(eq->values, guesses, count);
    if (!modes_switch_start_form(eq, written, START_HELD) || !pseudo_time_begin(eq) ||
        !solve_from_guesses(eq))
        return false;
    Arena *scratch = arena_new(eq->arena);
    const double *held = ARENA_COPY(scratch, double, eq->values, count);
    eq->stays_near_states = true;
    bool is_steady = solve_as_written(eq, written, held) ||
                     (has_homotopy(eq) && solve_in_pseudo_time(eq, written, held, true)) ||
                     solve_in_pseudo_time(eq, written, held, false);
    eq->stays_near_states = false;
    arena_free(scratch);
    return is_steady;
}

static bool solve_steady(Equations *eq, const double *guesses)
{
    Structure written = eq->mode->plan->structure;
    bool was_muted = eq->is_muted;
    eq->is_muted = true;
    bool is_steady = approach_steady_state(eq, written, guesses);
    eq->is_muted = was_muted;
    eq->reinits.count = 0;
    return (is_steady && solve(eq)) || solve_as_written(eq, written, guesses);
}

/* Libraries write a tiny start value where they mean zero. */
static bool has_vanished(const Equations *eq, const double *guesses, Slot slot)
{
    return slot < equations_common_slots(eq) && fabs(guesses[slot]) > VANISHED &&
           fabs(eq->values[slot]) < VANISHED * fabs(guesses[slot]);
}

static Slot vanished_inner_variable(const Equations *eq, const double *guesses)
{
    for (uint32_t i = 0; i < eq->mode->plan->loops.count; i++) {
        const AlgebraicLoop *loop = &eq->mode->plan->loops.items[i];
        if (!loop->is_linear && loop_was_solved(eq, i))
            VEC_EACH (slot, loop->inner_variables)
                if (has_vanished(eq, guesses, *slot))
                    return *slot;
    }
    return NO_INDEX;
}

/* If the start values lead to nothing better, the solution that has been found stays. */
static bool avoid_trivial_solution(Equations *eq, const double *guesses, Arena *scratch)
{
    Slot slot = vanished_inner_variable(eq, guesses);
    if (slot == NO_INDEX)
        return true;
    Structure written = eq->mode->plan->structure;
    const double *found = ARENA_COPY(scratch, double, eq->values, equations_common_slots(eq));
    bool was_muted = eq->is_muted;
    eq->is_muted = true;
    bool is_solved = modes_switch_start_form(eq, written, START_UNTORN) &&
                     solve_again(eq, guesses) && !has_vanished(eq, guesses, slot);
    if (!is_solved && !eq->is_halted && modes_switch_start_form(eq, written, START_AS_WRITTEN)) {
        copy_doubles(eq->values, found, equations_common_slots(eq));
        eq->reinits.count = 0;
        is_solved = solve(eq);
    }
    eq->is_muted = was_muted;
    return is_solved;
}

/* Gives the nonlinear loop that has failed, if another attempt may help; else NULL. */
static const AlgebraicLoop *failed_loop(const Equations *eq)
{
    const AlgebraicLoop *loop = eq->failure.loop;
    return !eq->is_halted && eq->status == RUN_PAUSED && loop && !loop->is_linear ? loop : NULL;
}

/* A steady state is looked for along the model's own motion before other guesses are tried, since
 * that is both surer and cheaper. */
static bool solve_with_these_states(Equations *eq, const double *guesses)
{
    eq->stays_near_states = eq->mode->plan->steady_start.is_asked_for;
    bool is_solved = solve_again(eq, guesses), has_stayed = eq->stays_near_states;
    eq->stays_near_states = false;
    const AlgebraicLoop *loop = is_solved || !has_stayed ? NULL : failed_loop(eq);
    return is_solved || (loop && loop_finds_states(eq, loop) && solve_steady(eq, guesses));
}

/* This comes last, since other states or another form may avoid the quotient. */
static bool solve_allowing_zero_by_zero(Equations *eq, const double *guesses)
{
    machine_allow_zero_by_zero(eq->machine, true);
    bool is_solved = solve_again(eq, guesses);
    machine_allow_zero_by_zero(eq->machine, false);
    return is_solved;
}

static bool solve_in_any_form(Equations *eq)
{
    Arena *scratch = arena_new(eq->arena);
    const double *guesses = ARENA_COPY(scratch, double, eq->values, equations_common_slots(eq));
    bool is_solved = solve_with_these_states(eq, guesses);
    for (int i = 0; !is_solved && i < MOST_NEW_CHOICES && choose_other_states(eq); i++)
        is_solved = solve_with_these_states(eq, guesses);
    if (is_solved)
        is_solved = avoid_trivial_solution(eq, guesses, scratch);
    else if (failed_loop(eq) && failed_loop(eq)->inner_variables.count > 0)
        is_solved = solve_untorn(eq, guesses);
    if (!is_solved && equations_met_zero_by_zero(eq))
        is_solved = solve_allowing_zero_by_zero(eq, guesses);
    arena_free(scratch);
    return is_solved;
}

/* The run goes on in a mode like any other, which a snapshot can name. */
static bool leave_repeated_start(Equations *eq)
{
    Structure structure = eq->mode->plan->structure;
    if (!structure.repeats_start)
        return true;
    structure.repeats_start = false;
    structure.start_form = START_AS_WRITTEN;
    return modes_switch(eq, &structure);
}

bool initial_solve(Equations *eq)
{
    if (!(eq->is_initializing ? solve_in_any_form(eq) : solve_from_guesses(eq)))
        return false;
    reinits_apply(eq);
    return equations_check_finite(eq) &&
           equations_evaluate(eq, AT_EXACT_EVENT, eq->mode->plan->check_start) &&
           leave_repeated_start(eq);
}
