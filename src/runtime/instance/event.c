/* The event iteration (specification, 8.6).
 *
 * At an event, all equations are solved with the relations free to change:
 *
 *     repeat
 *         evaluate the partitions of the clocks that tick
 *         pre(v) := v, for every variable v
 *         solve all equations, the discrete ones too      (one pass)
 *         assign what reinit has asked for
 *     until no discrete variable differs from its pre value, and no state was assigned
 *
 * The ticks of sample() are true in the first pass only. Once the iteration has converged, the
 * statecharts may take a transition, after which it runs again. */
#include "runtime/instance/instance.h"

#include "base/limit.h"
#include "runtime/equations/failure.h"
#include "runtime/equations/loops.h"
#include "runtime/equations/pre.h"
#include "runtime/equations/reinits.h"
#include "runtime/equations/substitutes.h"
#include "runtime/events/relevance.h"

static bool states_differ(const Equations *eq)
{
    VEC_EACH (state, eq->mode->plan->states)
        if (eq->before_event[state->value] != eq->values[state->value])
            return true;
    return false;
}

bool model_motion_differs(const ModelInstance *model)
{
    const Equations *eq = &model->equations;
    VEC_EACH (state, eq->mode->plan->states)
        if (differ_beyond_rounding(eq->before_event[state->derivative],
                                   eq->values[state->derivative]))
            return true;
    return states_differ(eq);
}

bool model_is_at_end(const ModelInstance *model)
{
    return model->is_terminated || model->equations.time >= model->equations.settings.stop;
}

/* A discrete variable that actions have changed must still differ from its pre value in the pass
 * that follows them, so that when-clauses notice the change. */
static bool run_pass(ModelInstance *model, EvaluationKind kind, bool follows_actions)
{
    Equations *eq = &model->equations;
    pre_update(eq, !follows_actions);
    eq->reinits.count = 0;
    eq->kind = kind;
    bool is_solved =
        (equations_run_event(eq) && reinits_put_in_sequence(eq)) || fail_after_evaluation(eq);
    return model->charts ? charts_after_pass(model->charts) : is_solved;
}

/* Ticks wait for charts that are still starting, which would otherwise miss them. */
static bool iterate_equations(ModelInstance *model, EvaluationKind kind, bool *has_reinit)
{
    Equations *eq = &model->equations;
    const Statecharts *charts = model->charts;
    bool has_acted = charts && charts->has_acted;
    bool has_ticked =
        !(charts && parts_are_starting(charts->parts)) && time_events_tick(&model->causes.times);
    /* A change may travel through the variables that have a pre value, one in each pass. */
    uint64_t limit = LIMIT_EVENT_ITERATIONS + 2 * (uint64_t)eq->sources->pre_variables.count;
    Clocks *clocks = model->causes.times.clocks;
    for (uint64_t pass = 0; pass < limit; pass++) {
        if (clocks && !clocks_tick(clocks, kind))
            return false;
        if (!run_pass(model, kind, has_acted))
            return false;
        if (has_ticked && charts)
            charts_note_ticks(model->charts);
        bool has_moved = reinits_apply(eq);
        *has_reinit |= eq->reinits.count > 0;
        if (!has_moved && !has_ticked && !has_acted && !pre_any_differs(eq) &&
            !(clocks && clocks_have_event(clocks)))
            return true;
        if (has_ticked)
            time_events_clear_ticks(&model->causes.times);
        has_ticked = has_acted = false;
    }
    return fail_at_endless_event(eq);
}

/* Is true if the equations must be solved again. */
static bool step_charts(ModelInstance *model)
{
    StartReview *review = model->start_review;
    bool has_forced =
        review && parts_are_starting(model->charts->parts) && review->force_relations(review);
    return model->equations.status == RUN_PAUSED && (has_forced || charts_step(model->charts));
}

static bool iterate(ModelInstance *model, EvaluationKind kind, bool *has_reinit)
{
    while (iterate_equations(model, kind, has_reinit) && model->charts && step_charts(model))
        *has_reinit |= states_differ(&model->equations);
    return model->equations.status == RUN_PAUSED;
}

bool model_iterate_event(ModelInstance *model)
{
    bool has_reinit = false;
    return iterate(model, AT_EVENT, &has_reinit);
}

EventSummary model_begin_event(ModelInstance *model, EventOrigin origin)
{
    Equations *eq = &model->equations;
    EventCauses *causes = &model->causes;
    bool has_all_values = origin == EVENT_AT_START || origin == EVENT_LOCATED;
    if (origin == EVENT_LOCATED)
        crossings_mark_due(&causes->crossings);
    else
        VEC_EACH (i, eq->active->crossings)
            causes->crossings.states[*i].is_due = false;
    relevance_prepare_event(&causes->crossings);
    eq->time = eq->values[SLOT_TIME];
    eq->has_logged = origin == EVENT_AT_START || origin == EVENT_FROM_OUTSIDE;
    if (has_all_values) {
        equations_copy(eq, eq->before_event, eq->values);
        delays_record(causes->delays);
    }
    bool has_jumped = delays_release_jumps(causes->delays);
    return (EventSummary){.origin = origin,
                          .needs_restart = origin != EVENT_LOCATED || has_jumped ||
                                           eq->time == causes->times.next_relation};
}

bool model_update_event(ModelInstance *model, EventSummary *event)
{
    Equations *eq = &model->equations;
    bool is_start = event->origin == EVENT_AT_START;
    EvaluationKind kind =
        is_start || event->origin == EVENT_BEYOND_FAULT ? AT_EXACT_EVENT : AT_EVENT;
    if (is_start && model->charts && !charts_start(model->charts))
        return false;
    if (!iterate(model, kind, &event->has_reinit))
        return false;
    if (model_is_at_end(model) && eq->sources->terminal != NO_INDEX &&
        !eq->settings.will_be_resumed) {
        eq->values[eq->sources->terminal] = 1;
        if (!iterate(model, kind, &event->has_reinit))
            return false;
    }
    event->changes_motion = model_motion_differs(model);
    return true;
}

bool model_check_event(ModelInstance *model)
{
    Equations *eq = &model->equations;
    return (equations_check_finite(eq) &&
            equations_evaluate(eq, AT_SOLUTION, eq->mode->plan->check)) ||
           fail_after_evaluation(eq);
}

void model_end_event(ModelInstance *model, bool has_restarted)
{
    EventCauses *causes = &model->causes;
    loops_restart(&model->equations);
    delays_record_event(causes->delays);
    crossings_resume(&causes->crossings, has_restarted);
    time_events_schedule(&causes->times, delays_next_jump(causes->delays));
}
