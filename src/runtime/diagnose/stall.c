/* Finds what to blame when the integrator stalls or crawls. A state's relative rate is
 * |x'| / (|x| + scale), and the state with the largest one is taken for the cause. */
#include "runtime/diagnose/stall.h"

#include "ir/print.h"
#include "runtime/equations/failure.h"

/* A state has blown up when it is this many times its scale, and would double within this share
 * of the time since the start. */
static const double BLOWN_UP = 1e6;
static const double SUDDEN = 1e-6;

/* Events that have fewer steps between them are what keeps those short. */
enum {
    STEPS_AFTER_EVENT = 50
};

static double scale_of(const Equations *eq, const double *scales, const StateVariable *state)
{
    return scales[state - eq->mode->plan->states.items];
}

static double relative_rate(const Equations *eq, const double *scales, const StateVariable *state)
{
    return fabs(eq->values[state->derivative]) /
           (fabs(eq->values[state->value]) + scale_of(eq, scales, state));
}

static bool is_sudden(const Equations *eq, const double *scales, const StateVariable *state)
{
    return relative_rate(eq, scales, state) * SUDDEN * (eq->time - eq->settings.start) > 1;
}

static const StateVariable *fastest_state(const Equations *eq, const double *scales)
{
    const StateVariable *fastest = eq->mode->plan->states.items;
    VEC_EACH (state, eq->mode->plan->states)
        if (relative_rate(eq, scales, state) > relative_rate(eq, scales, fastest))
            fastest = state;
    return fastest;
}

static const StateVariable *blown_up_state(const Equations *eq, const double *scales)
{
    const StateVariable *largest = NULL;
    VEC_EACH (state, eq->mode->plan->states) {
        double size = fabs(eq->values[state->value]);
        bool is_blown_up = size > HUGE_MAGNITUDE || (is_sudden(eq, scales, state) &&
                                                     size > BLOWN_UP * scale_of(eq, scales, state));
        if (is_blown_up && (!largest || size > fabs(eq->values[largest->value])))
            largest = state;
    }
    return largest;
}

bool is_blowing_up(const Equations *eq, const double *scales)
{
    return blown_up_state(eq, scales) != NULL;
}

uint32_t sudden_state(const Equations *eq, const double *scales)
{
    const StateVariable *state = fastest_state(eq, scales);
    return is_sudden(eq, scales, state) ? (uint32_t)(state - eq->mode->plan->states.items)
                                        : NO_INDEX;
}

typedef struct {
    Span span;
    const char *text, *hint;
} SlowCause;

static SlowCause blame_sampler(const Equations *eq)
{
    const Sampler *quickest = NULL;
    VEC_EACH (i, eq->active->samplers) {
        const Sampler *sampler = &eq->sources->samplers.items[*i];
        if (!quickest || eq->values[sampler->interval] < eq->values[quickest->interval])
            quickest = sampler;
    }
    return (SlowCause){quickest ? quickest->span : eq->executable->model->span,
                       "time events come that often",
                       "lengthen the time between them, or choose an earlier --tstop"};
}

static SlowCause blame_crossing(const ZeroCrossings *crossings)
{
    const Equations *eq = crossings->eq;
    uint32_t busiest = eq->active->crossings.items[0];
    VEC_EACH (i, eq->active->crossings)
        if (crossings->states[*i].events > crossings->states[busiest].events)
            busiest = *i;
    const ZeroCrossing *crossing = crossing_of(eq, busiest);
    return (SlowCause){
        crossing->span,
        text_format(eq->scratch, "'%s' keeps making events",
                    expr_excerpt(eq->scratch, eq->mode->plan->ir, crossing->written)),
        "give the switch two thresholds further apart, or choose an earlier --tstop"};
}

static SlowCause blame_state(const Equations *eq, const double *scales)
{
    const StateVariable *state = fastest_state(eq, scales);
    return (SlowCause){
        equations_variable(eq, state->value)->span,
        text_format(eq->scratch, "'%s' changes fastest", message_name(eq, state->value)),
        "look for a tiny mass or capacitance, or a huge gain or frequency; damp or remove "
        "what is so fast, or choose an earlier --tstop"};
}

static SlowCause blame(const ZeroCrossings *crossings, const double *scales, Pace pace)
{
    const Equations *eq = crossings->eq;
    if (STEPS_AFTER_EVENT * pace.time_events > pace.steps && pace.time_events > pace.state_events)
        return blame_sampler(eq);
    if (STEPS_AFTER_EVENT * pace.state_events > pace.steps && eq->active->crossings.count > 0)
        return blame_crossing(crossings);
    return eq->mode->state_count > 0 ? blame_state(eq, scales) : blame_sampler(eq);
}

void warn_of_slow_run(const ZeroCrossings *crossings, const double *scales, Pace pace)
{
    const Equations *eq = crossings->eq;
    SlowCause cause = blame(crossings, scales, pace);
    diag_warning(eq->diags, cause.span,
                 "the run crawls at time %.9g, with steps of %.1g and about %.0g of them to go: %s",
                 eq->time, pace.step_size, pace.steps_left, cause.text);
    diag_hint(eq->diags, "%s", cause.hint);
    if (eq->sink->alert)
        eq->sink->alert(eq->sink);
}

static void fail_at_blow_up(Equations *eq, const StateVariable *state)
{
    bool has_fixed_step = eq->settings.solver == SOLVER_RK4 || eq->settings.solver == SOLVER_EULER;
    fail_run(eq, equations_variable(eq, state->value)->span,
             "'%s' grows without bound%s: it has reached %g, and %s is %g",
             message_name(eq, state->value), message_time(eq), eq->values[state->value],
             message_name(eq, state->derivative), eq->values[state->derivative]);
    diag_hint(eq->diags, has_fixed_step ? "a fixed step that is too long does this: try a shorter "
                                          "--step, or --solver bdf"
                                        : "check the signs in its equation, and whether anything "
                                          "limits its growth");
}

void fail_at_stall(Equations *eq, const double *scales)
{
    const StateVariable *state = blown_up_state(eq, scales);
    if (state) {
        fail_at_blow_up(eq, state);
        return;
    }
    state = fastest_state(eq, scales);
    fail_run(eq, equations_variable(eq, state->value)->span,
             "the solver makes no progress%s; '%s' changes fastest: it is %g, and %s is %g",
             message_time(eq), message_name(eq, state->value), eq->values[state->value],
             message_name(eq, state->derivative), eq->values[state->derivative]);
    diag_hint(eq->diags, "look for a division by a value near zero, or for chattering of a jump "
                         "that makes no event, as noEvent and sign() give; or loosen --tolerance");
}

void fail_at_pole(Equations *eq, Span division, double time, uint32_t state)
{
    fail_run(eq, division,
             "the solution ends at time %.9g: the divisor is zero, and %s is infinite", time,
             message_name(eq, eq->mode->plan->states.items[state].derivative));
    diag_hint(eq->diags, "end the run or change the equation before the divisor reaches zero");
}
