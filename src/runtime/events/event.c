#include "runtime/events/event.h"

#include "base/limit.h"
#include "runtime/charts/parts.h"
#include "runtime/charts/reaction.h"
#include "runtime/delays/delays.h"
#include "runtime/events/clock.h"
#include "runtime/events/crossings.h"
#include "runtime/events/pass.h"
#include "runtime/failure.h"
#include "runtime/loops.h"
#include "runtime/rows.h"
#include "runtime/stage.h"
#include "runtime/zeno/zeno.h"

typedef struct {
    Mode mode;
    bool is_start;
    bool needs_restart;
    bool has_reinit;
} Event;

/* What actions have changed must differ from its pre in the pass that follows them. */
static bool run_pass(Run *run, const Event *event, bool follows_actions)
{
    pass_remember(run, !follows_actions);
    run->reinits.count = 0;
    bool is_solved =
        run_evaluate(run, event->mode, run->stage->plan->event) || fail_with_trouble(run);
    return run->reaction ? reaction_review_pass(run) : is_solved;
}

/* Ticks wait for charts that have just started, or these would miss them. */
static bool iterate(Run *run, Event *event)
{
    bool has_acted = run->reaction && reaction_has_acted(run);
    bool has_ticked = !(run->reaction && parts_are_settling(run)) && clock_tick(run);
    /* A change may travel through the variables with a pre one by one. */
    uint64_t limit = LIMIT_EVENT_PASSES + 2 * (uint64_t)run->triggers->pre_variables.count;
    for (uint64_t pass = 0; pass < limit; pass++) {
        if (!run_pass(run, event, has_acted))
            return false;
        bool has_reinit = pass_apply_reinits(run);
        event->has_reinit |= run->reinits.count > 0;
        if (!has_reinit && !has_ticked && !has_acted && !pass_has_changed(run))
            return true;
        if (has_ticked)
            clock_clear_ticks(run);
        has_ticked = has_acted = false;
    }
    return fail_at_endless_event(run);
}

static bool states_differ(const Run *run, const double *other)
{
    VEC_EACH (state, run->stage->plan->states)
        if (other[state->value] != run->values[state->value])
            return true;
    return false;
}

static bool iterate_with_charts(Run *run, Event *event)
{
    while (iterate(run, event) && run->reaction && reaction_step(run))
        event->has_reinit |= states_differ(run, run->before);
    return run->status == RUN_PAUSED;
}

static bool motion_differs(const Run *run, const double *other)
{
    VEC_EACH (state, run->stage->plan->states)
        if (differ_beyond_rounding(other[state->derivative], run->values[state->derivative]))
            return true;
    return states_differ(run, other);
}

bool event_iterate(Run *run)
{
    return iterate_with_charts(run, &(Event){.mode = MODE_EVENT});
}

static bool is_last(const Run *run)
{
    return run->is_terminated || run->time >= run->settings.stop;
}

static bool settle(Run *run, Event *event)
{
    if (event->is_start && run->reaction && !reaction_start(run))
        return false;
    if (!iterate_with_charts(run, event))
        return false;
    if (is_last(run) && run->triggers->terminal != NO_INDEX) {
        run->values[run->triggers->terminal] = 1;
        if (!iterate_with_charts(run, event))
            return false;
    }
    Upheaval upheaval = {event->is_start, event->has_reinit, motion_differs(run, run->before)};
    if (!zeno_settle(run, upheaval, &event->needs_restart))
        return false;
    return (rows_check_finite(run) && run_evaluate(run, MODE_SETTLED, run->stage->plan->check)) ||
           fail_with_trouble(run);
}

static bool find_slopes_at_step_end(Run *run)
{
    stage_load(run, run->step_end);
    return run_evaluate(run, MODE_TRIAL, run->stage->plan->derivatives);
}

/* Equal derivatives at the event prove little: two branches may meet there and then part. The step
 * stands if they are still equal at its end, where the integrator looked. */
static bool does_step_stand(Run *run)
{
    const Stage *stage = run->stage;
    if (run->step_end <= run->time || stage->ode.size == 0)
        return true;
    stage_copy(run, run->after, run->values);
    bool stands = find_slopes_at_step_end(run);
    for (uint32_t i = 0; i < stage->ode.size; i++)
        stage->settled[i] = *state_derivative(run, i);
    stage_copy(run, run->values, run->before);
    stands = stands && find_slopes_at_step_end(run);
    for (uint32_t i = 0; stands && i < stage->ode.size; i++)
        stands = !differ_beyond_rounding(stage->settled[i], *state_derivative(run, i));
    stage_copy(run, run->values, run->after);
    return stands;
}

static void write_rows(Run *run, const Event *event)
{
    bool is_due = rows_pass(run) || is_last(run);
    bool is_shown = run->settings.event_rows && !event->is_start && rows_differ(run, run->before);
    if (is_shown)
        rows_write_last(run, run->before);
    rows_follow_stage(run);
    if (is_shown || is_due)
        rows_write(run, run->values);
}

/* One that changes nothing, as when a ball leaves the floor, does not count. */
static void count(Run *run, const Event *event, bool restarts)
{
    if (event->is_start)
        return;
    if (run->time == run->clock->next)
        run->stats.time_events++;
    else if (restarts || rows_differ(run, run->before))
        run->stats.state_events++;
}

static void resume(Run *run, const Event *event)
{
    bool has_switched = false;
    if (run->stage->plan->pivots_vary && !stage_review(run, &has_switched))
        return;
    bool restarts = event->needs_restart || run->has_switched || motion_differs(run, run->before) ||
                    !does_step_stand(run);
    count(run, event, restarts);
    loops_restart(run->stage);
    delays_record_event(run);
    if (!zeno_count_event(run, event->has_reinit))
        return;
    crossings_resume(run, restarts);
    clock_schedule(run);
    if (restarts)
        stage_restart(run);
}

static void finish(Run *run)
{
    run->status = RUN_FINISHED;
    if (run->reaction)
        parts_warn_of_unused(run);
}

static void happen(Run *run, Event event)
{
    run->time = run->values[SLOT_TIME];
    event.needs_restart |= delays_release(run) || run->time == run->clock->instant;
    if (!settle(run, &event)) {
        rows_write_last(run, run->before);
        return;
    }
    write_rows(run, &event);
    if (run->status != RUN_PAUSED)
        return;
    if (is_last(run))
        finish(run);
    else
        resume(run, &event);
}

void event_at_start(Run *run)
{
    stage_copy(run, run->before, run->values);
    delays_record(run);
    happen(run, (Event){.mode = MODE_LITERAL, .is_start = true, .needs_restart = true});
}

void event_handle(Run *run)
{
    stage_copy(run, run->before, run->values);
    crossings_mark_due(run);
    run->time = run->values[SLOT_TIME];
    delays_record(run);
    happen(run, (Event){.mode = MODE_EVENT});
}

static void happen_without_crossing(Run *run, Mode mode)
{
    VEC_EACH (i, run->live->crossings)
        watch_of(run, *i)->is_due = false;
    happen(run, (Event){.mode = mode, .needs_restart = true});
}

void event_beyond_fault(Run *run)
{
    happen_without_crossing(run, MODE_LITERAL);
}

void event_after_change(Run *run)
{
    zeno_forget_pile(run);
    happen_without_crossing(run, MODE_EVENT);
}
