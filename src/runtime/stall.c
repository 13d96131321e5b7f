#include "runtime/stall.h"

#include "runtime/failure.h"

/* A state has blown up when it is this many times its scale, and would double within this share
 * of the run. */
static const double BLOWN_UP = 1e6;
static const double SUDDEN = 1e-6;

static double scale_of(const Run *run, const State *state)
{
    return run->stage->scales[state - run->stage->plan->states.items];
}

static double pace_of(const Run *run, const State *state)
{
    return fabs(run->values[state->derivative]) /
           (fabs(run->values[state->value]) + scale_of(run, state));
}

static bool is_sudden(const Run *run, const State *state)
{
    return pace_of(run, state) * SUDDEN * run_span(run) > 1;
}

static const State *fastest_state(const Run *run)
{
    const State *fastest = run->stage->plan->states.items;
    VEC_EACH (state, run->stage->plan->states)
        if (pace_of(run, state) > pace_of(run, fastest))
            fastest = state;
    return fastest;
}

static const State *blown_up_state(const Run *run)
{
    const State *largest = NULL;
    VEC_EACH (state, run->stage->plan->states) {
        double size = fabs(run->values[state->value]);
        bool is_blown_up = size > ASTRONOMICAL ||
                           (is_sudden(run, state) && size > BLOWN_UP * scale_of(run, state));
        if (is_blown_up && (!largest || size > fabs(run->values[largest->value])))
            largest = state;
    }
    return largest;
}

bool is_blowing_up(const Run *run)
{
    return blown_up_state(run) != NULL;
}

const State *state_at_pole(const Run *run)
{
    const State *state = fastest_state(run);
    return is_sudden(run, state) ? state : NULL;
}

void warn_of_pole(Run *run, const State *state, double time)
{
    diag_warning(run->diags, run_variable(run, state->value)->span,
                 "%s seems to be infinite at time %.9g; the solver has stepped over that, and '%s' "
                 "may be wrong from there on",
                 run_name_at(run, state->derivative), time, run_name_at(run, state->value));
    diag_hint(run->diags, "look for a divisor that passes through zero, or tan() at a right angle");
}

static void fail_at_blow_up(Run *run, const State *state)
{
    bool has_fixed_step =
        run->settings.solver == SOLVER_RK4 || run->settings.solver == SOLVER_EULER;
    run_fail(run, run_variable(run, state->value)->span,
             "'%s' grows without bound%s: it has reached %g, and %s is %g",
             run_name_at(run, state->value), run_moment(run), run->values[state->value],
             run_name_at(run, state->derivative), run->values[state->derivative]);
    diag_hint(run->diags, has_fixed_step ? "a fixed step that is too long does this: try a shorter "
                                           "--step, or --solver bdf"
                                         : "check the signs in its equation, and whether anything "
                                           "limits its growth");
}

void fail_at_stall(Run *run)
{
    const State *state = blown_up_state(run);
    if (state) {
        fail_at_blow_up(run, state);
        return;
    }
    state = fastest_state(run);
    run_fail(run, run_variable(run, state->value)->span,
             "the solver makes no progress%s; '%s' changes fastest: it is %g, and %s is %g",
             run_moment(run), run_name_at(run, state->value), run->values[state->value],
             run_name_at(run, state->derivative), run->values[state->derivative]);
    diag_hint(run->diags, "look for a division by a value near zero, or for chattering of a jump "
                          "that makes no event, as noEvent and sign() give; or loosen --tolerance");
}
