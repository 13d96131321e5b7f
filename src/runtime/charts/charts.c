/* The order of transitions at one instant, which alternates with the event iteration.
 *
 *   1. Transitions without an event go first, one at a time, and the equations are solved after
 * each.
 *   2. When none is left, the instances that have just started begin to read their event variables.
 *   3. Then one event of the queue is handled: every chart and region may take a transition for it.
 *
 * Time passes only when no transition is enabled and the queue is empty. */
#include "runtime/charts/charts.h"

#include "base/limit.h"
#include "runtime/equations/failure.h"
#include "runtime/equations/pre.h"

enum {
    MOST_NAMED = 10 /* transitions in one message */
};

Statecharts *charts_new(Equations *eq, EventCauses *causes)
{
    Statecharts *charts = ARENA_NEW(eq->arena, Statecharts);
    charts->eq = eq;
    charts->on_tick = NO_INDEX;
    charts->interpreter = interpreter_new(eq);
    charts->queue = queue_new(eq);
    charts->parts = parts_new(eq, charts->interpreter, charts->queue);
    charts->switching = switching_new(eq, causes, charts->interpreter, charts->parts);
    charts->last_taken = ARENA_ARRAY(eq->arena, uint64_t, equations_charts(eq)->transitions.count);
    queue_reset(charts->queue, 0);
    return charts;
}

void charts_archive(Statecharts *charts, Archive *archive)
{
    interpreter_archive(charts->interpreter, archive);
    queue_archive(charts->queue, archive);
    parts_archive(charts->parts, archive);
    if (archive->is_reading)
        switching_resume(charts->switching);
}

static const Transition *transition_of(const Statecharts *charts, uint32_t number)
{
    return &equations_charts(charts->eq)->transitions.items[number];
}

/* Messages */

static void note_transition(const Statecharts *charts, uint32_t number, const char *what)
{
    diag_note(charts->eq->diags, transition_of(charts, number)->span,
              "the transition '%s' of '%s' %s", transition_text(charts->interpreter, number),
              transition_chart(charts->interpreter, number), what);
}

/* Adds to the run's failure the transitions that have led to it, and returns false. */
static bool note_causes(const Statecharts *charts)
{
    if (charts->eq->status != RUN_FAILED)
        return false;
    for (uint32_t i = 0; i < charts->just_taken.count && i < MOST_NAMED; i++)
        note_transition(charts, charts->just_taken.items[i], "led to this");
    if (charts->just_taken.count == 0)
        diag_note(charts->eq->diags, equations_charts(charts->eq)->states.items[0].span,
                  "the charts were entering their initial states");
    return false;
}

/* The transitions of the loop are those taken in its second half. The others only led into it. */
static bool fail_at_endless_loop(const Statecharts *charts, uint32_t last)
{
    Equations *eq = charts->eq;
    fail_run(eq, transition_of(charts, last)->span,
             "the charts never settle at time %.9g: they have taken %d transitions there", eq->time,
             LIMIT_TRANSITIONS);
    diag_hint(eq->diags, "time passes only when no transition is enabled: give one in the loop an "
                         "event, or a guard that the others do not make true again");
    uint32_t count = equations_charts(eq)->transitions.count;
    for (uint32_t i = 0, named = 0; i < count && named < MOST_NAMED; i++)
        if (charts->last_taken[i] > charts->taken - LIMIT_TRANSITIONS / 2) {
            note_transition(charts, i, "is in the loop");
            named++;
        }
    return false;
}

/* Transitions */

static bool count_transition(Statecharts *charts, uint32_t number)
{
    if (charts->instant != charts->eq->time) {
        charts->instant = charts->eq->time;
        charts->taken_before = charts->taken;
    }
    charts->last_taken[number] = ++charts->taken;
    return charts->taken - charts->taken_before <= LIMIT_TRANSITIONS ||
           fail_at_endless_loop(charts, number);
}

static bool take(Statecharts *charts, uint32_t number)
{
    Equations *eq = charts->eq;
    if (!count_transition(charts, number))
        return false;
    VEC_PUSH(eq->arena, charts->just_taken, number);
    if (eq->sink->event &&
        !equations_log(eq, "transition", transition_chart(charts->interpreter, number),
                       transition_text(charts->interpreter, number)))
        return false;
    bool is_taken = interpreter_take(charts->interpreter, number) || fail_after_evaluation(eq);
    return (is_taken && switching_start_instances(charts->switching)) || note_causes(charts);
}

static bool follow_actions(Statecharts *charts)
{
    charts->has_acted = true;
    return switching_follow(charts->switching) || note_causes(charts);
}

/* An earlier one may have left the source state of a later one, or removed its part. */
static bool take_all(Statecharts *charts, EnabledList selected)
{
    VEC_EACH (enabled, selected) {
        uint32_t source = transition_of(charts, enabled->transition)->from;
        PartId part = equations_charts(charts->eq)->states.items[source].part;
        if (part_is_present(charts->parts, part) &&
            interpreter_is_still_enabled(charts->interpreter, *enabled) &&
            !take(charts, enabled->transition))
            return false;
    }
    return follow_actions(charts);
}

bool charts_start(Statecharts *charts)
{
    pre_update(charts->eq, true);
    part_start(charts->parts, 0);
    bool has_entered =
        interpreter_enter(charts->interpreter, 0) || fail_after_evaluation(charts->eq);
    return ((has_entered && switching_start_instances(charts->switching)) || note_causes(charts)) &&
           follow_actions(charts);
}

void charts_note_ticks(Statecharts *charts)
{
    EnabledList selected = interpreter_select(charts->interpreter, NO_INDEX);
    charts->on_tick = selected.count > 0 ? selected.items[0].transition : NO_INDEX;
}

/* Guards are read when the equations have settled, and by then the ticks are over. */
static void warn_of_missed_tick(Statecharts *charts)
{
    Equations *eq = charts->eq;
    uint32_t number = charts->on_tick;
    charts->on_tick = NO_INDEX;
    Slot guard = number == NO_INDEX ? NO_INDEX : transition_of(charts, number)->guard;
    if (guard == NO_INDEX || eq->values[guard] != 0 ||
        !equations_is_new_place(eq, &eq->warned, equations_variable(eq, guard)->span))
        return;
    diag_warning(
        eq->diags, equations_variable(eq, guard)->span,
        "at time %.9g this guard is true only during a tick of sample(), so '%s' is not taken",
        eq->time, transition_text(charts->interpreter, number));
    diag_hint(eq->diags, "guards are read when the tick is over: declare 'event Boolean tick = "
                         "sample(...)', and write 'event tick' in the transition");
}

bool charts_step(Statecharts *charts)
{
    warn_of_missed_tick(charts);
    EnabledList selected = interpreter_select(charts->interpreter, NO_INDEX);
    if (selected.count == 0 && parts_are_starting(charts->parts)) {
        parts_finish_starting(charts->parts);
        return true;
    }
    for (uint32_t event; selected.count == 0 && (event = queue_next(charts->queue)) != NO_INDEX;)
        selected = interpreter_select(charts->interpreter, event);
    return selected.count > 0 && take_all(charts, selected);
}

bool charts_after_pass(Statecharts *charts)
{
    const Equations *eq = charts->eq;
    if (charts->has_acted && (eq->status != RUN_PAUSED || !switching_check(charts->switching)))
        return note_causes(charts);
    charts->has_acted = false;
    charts->just_taken.count = 0;
    queue_read(charts->queue);
    return eq->status == RUN_PAUSED;
}
