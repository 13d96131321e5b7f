#include "runtime/stall.h"

#include "ir/print.h"
#include "runtime/events/crossings.h"
#include "runtime/failure.h"

/* A state has blown up when it is this many times its scale, and would double within this share
 * of the run. */
static const double BLOWN_UP = 1e6;
static const double SUDDEN = 1e-6;

/* Events that have fewer steps between them are what keeps those short. */
enum {
    STEPS_AFTER_EVENT = 50
};

static double scale_of(const Run *run, const StateVariable *state)
{
    return run->stage->scales[state - run->stage->plan->states.items];
}

static double pace_of(const Run *run, const StateVariable *state)
{
    return fabs(run->values[state->derivative]) /
           (fabs(run->values[state->value]) + scale_of(run, state));
}

static bool is_sudden(const Run *run, const StateVariable *state)
{
    return pace_of(run, state) * SUDDEN * run_span(run) > 1;
}

static const StateVariable *fastest_state(const Run *run)
{
    const StateVariable *fastest = run->stage->plan->states.items;
    VEC_EACH (state, run->stage->plan->states)
        if (pace_of(run, state) > pace_of(run, fastest))
            fastest = state;
    return fastest;
}

static const StateVariable *blown_up_state(const Run *run)
{
    const StateVariable *largest = NULL;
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

const StateVariable *state_at_pole(const Run *run)
{
    const StateVariable *state = fastest_state(run);
    return is_sudden(run, state) ? state : NULL;
}

typedef struct {
    Span span;
    const char *text, *hint;
} Cause;

static Cause blame_clock(const Run *run)
{
    const Sampler *quickest = NULL;
    VEC_EACH (i, run->live->samplers) {
        const Sampler *sampler = &run->triggers->samplers.items[*i];
        if (!quickest || run->values[sampler->interval] < run->values[quickest->interval])
            quickest = sampler;
    }
    return (Cause){quickest ? quickest->span : run->executable->model->span,
                   "time events come that often",
                   "lengthen the time between them, or choose an earlier --tstop"};
}

static Cause blame_crossing(const Run *run)
{
    uint32_t busiest = run->live->crossings.items[0];
    VEC_EACH (i, run->live->crossings)
        if (watch_of(run, *i)->turns > watch_of(run, busiest)->turns)
            busiest = *i;
    const ZeroCrossing *crossing = crossing_of(run, busiest);
    return (Cause){crossing->span,
                   text_format(run->scratch, "'%s' keeps making events",
                               expr_excerpt(run->scratch, run->stage->plan->ir, crossing->written)),
                   "give the switch two thresholds further apart, or choose an earlier --tstop"};
}

static Cause blame_state(const Run *run)
{
    const StateVariable *state = fastest_state(run);
    return (Cause){
        run_variable(run, state->value)->span,
        text_format(run->scratch, "'%s' changes fastest", run_name_at(run, state->value)),
        "look for a tiny mass or capacitance, or a huge gain or frequency; damp or remove "
        "what is so fast, or choose an earlier --tstop"};
}

static Cause blame(const Run *run, Pace pace)
{
    if (STEPS_AFTER_EVENT * pace.time_events > pace.steps && pace.time_events > pace.state_events)
        return blame_clock(run);
    if (STEPS_AFTER_EVENT * pace.state_events > pace.steps && run->live->crossings.count > 0)
        return blame_crossing(run);
    return run->stage->ode.size > 0 ? blame_state(run) : blame_clock(run);
}

void warn_of_crawl(Run *run, Pace pace)
{
    Cause cause = blame(run, pace);
    diag_warning(run->diags, cause.span,
                 "the run crawls at time %.9g, with steps of %.1g and about %.0g of them to go: %s",
                 run->time, pace.stride, pace.steps_left, cause.text);
    diag_hint(run->diags, "%s", cause.hint);
    if (run->sink->alert)
        run->sink->alert(run->sink);
}

static void fail_at_blow_up(Run *run, const StateVariable *state)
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
    const StateVariable *state = blown_up_state(run);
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
