/* The simulation loop: continuous steps, interrupted by events. Start at simulation_step. */
#include "runtime/run.h"

#include "runtime/equations/loops.h"
#include "runtime/equations/modes.h"
#include "runtime/equations/specialized.h"
#include "runtime/events/relevance.h"
#include "runtime/recorder/event_log.h"

/* Contacts try other values of the relations between events, so they need the general code. */
static void resume_specialized_code(Run *run)
{
    if (run->solver->system == &run->model->system)
        specialized_resume(run->eq);
}

/* Events */

/* A state event that changes nothing, as when a ball leaves the floor, is not counted. */
static void count_event(Run *run, const EventSummary *event)
{
    ModelInstance *model = run->model;
    if (event->origin == EVENT_AT_START)
        return;
    if (run->eq->time == model_next_event_time(model))
        model->time_events++;
    else if (event->needs_restart || recorder_sees_event(run->recorder))
        model->state_events++;
}

static bool is_idle(const Run *run, const EventSummary *event)
{
    return event->origin == EVENT_LOCATED && !event->changes_motion &&
           run->eq->time != model_next_event_time(run->model);
}

static void resume_after_event(Run *run, EventSummary *event)
{
    Equations *eq = run->eq;
    bool has_switched;
    if (eq->mode->plan->pivots_vary && !modes_review_states(eq, &has_switched))
        return;
    event->needs_restart = event->needs_restart || eq->mode_has_changed ||
                           model_motion_differs(run->model) ||
                           !solver_step_survives_event(run->solver);
    count_event(run, event);
    if (eq->sink->event && (event->changes_motion || recorder_sees_event(run->recorder)))
        event_log_add_causes(run->model);
    ZenoFinding zeno = zeno_count_event(run->zeno, event->has_reinit);
    if (zeno.kind != ZENO_NONE) {
        contacts_fail_at_zeno_point(run->contacts, zeno);
        return;
    }
    relevance_review(&run->model->causes.crossings, is_idle(run, event));
    resume_specialized_code(run);
    locator_resume(run->locator, event);
    model_end_event(run->model, event->needs_restart);
    solver_note_event(run->solver, event->has_reinit, zeno.begins_to_chatter);
    if (event->needs_restart)
        solver_restart(run->solver);
}

static void finish(Run *run)
{
    if (run->eq->settings.will_be_resumed)
        model_end_event(run->model, true);
    run->eq->status = RUN_FINISHED;
    model_warn_of_idle_whens(run->model);
    if (run->model->charts)
        parts_warn_of_unused(run->model->charts->parts);
}

void run_event(Run *run, EventOrigin origin)
{
    ModelInstance *model = run->model;
    specialized_suspend(run->eq);
    if (origin == EVENT_FROM_OUTSIDE)
        zeno_forget_burst(run->zeno);
    if (origin == EVENT_BEYOND_FAULT)
        solver_undo_spurious_fault(run->solver);
    EventSummary event = model_begin_event(model, origin);
    run->segments.begin = run->eq->time;
    run->segments.follows_event = true;
    contacts_prepare_event(run->contacts);
    if (!model_update_event(model, &event) || !contacts_review_event(run->contacts, &event) ||
        !model_check_event(model)) {
        recorder_write_before_event(run->recorder);
        return;
    }
    run->solver->system = contacts_system(run->contacts);
    recorder_write_event(run->recorder, origin == EVENT_AT_START, model_is_at_end(model));
    if (run->eq->status != RUN_PAUSED)
        return;
    if (model_is_at_end(model))
        finish(run);
    else
        resume_after_event(run, &event);
}

/* Continuous time */

/* Makes sure that the integrator's step reaches beyond the present time, unless a time event is due
 * now. Is false if it does not yet. */
static bool step_if_needed(Run *run)
{
    double time = run->eq->time;
    if (run->solver->step_end > time || time >= model_next_event_time(run->model))
        return true;
    specialized_review(run->eq);
    StepResult result = solver_step(run->solver);
    if (result == STEP_AT_FAULT)
        run_event(run, EVENT_BEYOND_FAULT);
    else if (result == STEP_FAILED)
        recorder_write_before_event(run->recorder);
    return result == STEP_TAKEN && run->solver->step_end > time;
}

/* A pause, an event and a contact need all variables, and so do some points of the grid. So does
 * the horizon of a loop that the derivatives need, since only solving that loop moves it on.
 * Returns NULL then. */
static const PartialOutputs *partial_outputs_at(const Run *run, double time, double pause)
{
    double next_event = model_next_event_time(run->model);
    bool is_on_grid = recorder_next_point(run->recorder, next_event) <= time;
    if (time >= lesser(lesser(pause, next_event), loops_step_limit(run->eq)) ||
        run->solver->system != &run->model->system ||
        (is_on_grid && recorder_needs_all(run->recorder)))
        return NULL;
    return partial_outputs_for(run->eq,
                               is_on_grid && time < run->solver->step_end ? FOR_ROW : FOR_STEP);
}

/* The grid also serves to notice what happens within long steps. Nothing can in a polynomial model
 * that has no asserts, apart from the zero crossings, which have samples of their own. */
static bool needs_grid(const Run *run)
{
    const Equations *eq = run->eq;
    return !eq->sink->needs_no_grid || !eq->mode->plan->is_polynomial || eq->mode->has_checks ||
           model_is_constrained(run->model);
}

/* The outputs are needed for a pause, an event, a point of the grid or the horizon of a loop.
 * They are needed at the end of each step too, if there are asserts to check or the choice of
 * states may change. */
static Waypoint next_waypoint(const Run *run, double pause)
{
    const CompiledMode *mode = run->eq->mode;
    double next_event = model_next_event_time(run->model), step_end = run->solver->step_end;
    double grid = needs_grid(run) ? recorder_next_point(run->recorder, next_event) : INFINITY;
    double outputs = lesser(lesser(pause, next_event), grid);
    outputs = lesser(outputs, loops_horizon(run->eq));
    if (mode->has_checks || mode->plan->pivots_vary)
        outputs = lesser(outputs, step_end);
    double crossings = lesser(step_end, locator_next_sample(run->locator));
    Waypoint waypoint = {lesser(outputs, crossings),
                         .needs_outputs = outputs <= crossings || loops_need_outputs(run->eq)};
    if (waypoint.needs_outputs)
        waypoint.partial = partial_outputs_at(run, waypoint.time, pause);
    return waypoint;
}

/* Other states need their values, so all variables are computed before a switch. If that fails, the
 * states stay, and the next point that needs all variables finds the fault. */
static bool review_states(Run *run, Waypoint waypoint, bool *has_switched)
{
    if (waypoint.partial &&
        !(modes_have_better_states(run->eq) && solver_compute_outputs(run->solver, waypoint.time)))
        return true;
    return modes_review_states(run->eq, has_switched);
}

static void accept_waypoint(Run *run, Waypoint waypoint)
{
    Equations *eq = run->eq;
    bool needs_restart = locator_accept(run->locator), has_switched = false;
    if (waypoint.needs_outputs &&
        recorder_next_point(run->recorder, model_next_event_time(run->model)) <= waypoint.time)
        recorder_write_due(run->recorder);
    if (waypoint.time != run->solver->step_end)
        return;
    if (waypoint.needs_outputs && eq->mode->plan->pivots_vary &&
        !review_states(run, waypoint, &has_switched))
        return;
    if (needs_restart || has_switched)
        solver_restart(run->solver);
}

/* A segment ends with the step, at a pause or at an event. With delays it ends at each waypoint,
 * since they then drop the history that earlier times need. */
static void offer_segment(Run *run, Arrival arrival, double waypoint, double pause)
{
    const Equations *eq = run->eq;
    if (arrival == FOUND_EVENT || arrival == FOUND_FAULT)
        run_send_segment(run, (arrival == FOUND_EVENT ? eq->values : eq->before_event)[SLOT_TIME]);
    else if (arrival != FOUND_FAILURE && arrival != STARTED_AT_FAULT &&
             (waypoint == run->solver->step_end || waypoint == pause ||
              eq->active->delays.count + eq->active->transports.count > 0))
        run_send_segment(run, waypoint);
}

/* Is false if the delays must first record their inputs at a nearer point than the one reached. */
static bool suits_delays(Run *run)
{
    PointVerdict verdict = delays_judge_point(run->model->causes.delays);
    if (verdict == STEP_REJECTED) {
        solver_interpolate(run->solver, run->eq->time);
        solver_restart(run->solver);
    }
    return verdict == POINT_ACCEPTED;
}

/* Goes on to the next waypoint or the next event, whichever comes first. */
static void simulation_step(Run *run, double pause)
{
    resume_specialized_code(run);
    if (!step_if_needed(run))
        return;
    Waypoint waypoint = next_waypoint(run, pause);
    Arrival arrival = locator_advance(run->locator, waypoint);
    if ((arrival == ARRIVED || arrival == FOUND_EVENT) && !suits_delays(run))
        return;
    if (run->eq->sink->segment)
        offer_segment(run, arrival, waypoint.time, pause);
    if (arrival == ARRIVED)
        accept_waypoint(run, waypoint);
    else if (arrival == FOUND_EVENT && run->eq->values[SLOT_TIME] >= run->holds_events_from)
        run->held_event = HOLD_LOCATED;
    else if (arrival == FOUND_EVENT)
        run_event(run, EVENT_LOCATED);
    else if (arrival == FOUND_FAULT || arrival == STARTED_AT_FAULT)
        run_event(run, EVENT_BEYOND_FAULT);
}

RunStatus run_until(Run *run, double time)
{
    Equations *eq = run->eq;
    const atomic_bool *interrupt = eq->settings.interrupt;
    double pause = time < eq->settings.stop ? time : INFINITY;
    if (!eq->mode)
        run_start(run);
    while (eq->status == RUN_PAUSED && eq->time < pause && run->held_event == HOLD_NONE) {
        if (interrupt && atomic_load_explicit(interrupt, memory_order_relaxed))
            eq->status = RUN_INTERRUPTED;
        else
            simulation_step(run, pause);
    }
    specialized_suspend(eq);
    if (eq->status != RUN_PAUSED)
        model_finalize(run->model);
    return eq->status;
}
