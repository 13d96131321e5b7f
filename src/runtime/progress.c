#include "runtime/progress.h"

#include "runtime/delays/delays.h"
#include "runtime/events/clock.h"
#include "runtime/events/event.h"
#include "runtime/failure.h"
#include "runtime/loops.h"
#include "runtime/poles.h"
#include "runtime/rows.h"
#include "runtime/scales.h"
#include "runtime/stage.h"
#include "runtime/stall.h"
#include "runtime/zeno/zeno.h"

enum {
    CREEPING_STEPS = 5000,
    CREEPING_FAULTS = 60,
    THRASHING_STEPS = 20000,
    LAP_STEPS = 200000,
    MOST_RECOVERIES = 3
};

/* So many steps or faults must cover more than these shares of the time since the start. */
static const double STEPS_SHARE = 1e-9;
static const double FAULTS_SHARE = 1e-6;

/* Of the span: an integrator that gets this far has truly recovered, or is not thrashing. */
static const double RECOVERED_SHARE = 1e-3;

/* A user is told once of a run that, at the pace of its latest steps, needs more than this many. */
static const double ENDLESS_STEPS = 1e9;

typedef struct {
    double start;
    uint32_t count;
} Tally;

typedef struct Progress {
    Tally steps, faults, recoveries;
    Tally recent;
    uint64_t rejected_before; /* the recent steps */
    bool is_hopeless;
    Poles *poles;
    Tally lap; /* the steps since the pace was last reviewed */
    RunStats before_lap;
    bool has_warned;
    double fault_time;
    VEC(double) fault_states;
} Progress;

Progress *progress_new(Run *run)
{
    Progress *progress = ARENA_NEW(run->arena, Progress);
    progress->fault_time = NAN;
    progress->poles = poles_new(run);
    progress->lap.start = run->time;
    return progress;
}

static void count(Tally *tally, double time, double enough)
{
    if (tally->count == 0 || time - tally->start > enough)
        *tally = (Tally){time, 0};
    tally->count++;
}

static double elapsed(const Run *run)
{
    return run->time - run->settings.start;
}

void progress_note_fault(Run *run)
{
    Progress *progress = run->progress;
    count(&progress->faults, run->time, FAULTS_SHARE * elapsed(run));
    progress->fault_time = run->values[SLOT_TIME];
    progress->fault_states.count = 0;
    VEC_EACH (state, run->stage->plan->states)
        VEC_PUSH(run->arena, progress->fault_states, run->values[state->value]);
}

static void load_fault(Run *run)
{
    const Progress *progress = run->progress;
    run->values[SLOT_TIME] = greater(run->time, lesser(progress->fault_time, run->clock->next));
    for (uint32_t i = 0; i < progress->fault_states.count; i++)
        *state_value(run, i) = progress->fault_states.items[i];
}

static bool is_stuck_at_fault(const Run *run)
{
    const Progress *progress = run->progress;
    return progress->fault_states.count == run->stage->ode.size &&
           fabs(progress->fault_time - run->time) <= FAULTS_SHARE * run_span(run);
}

static void give_up(Run *run)
{
    if (is_stuck_at_fault(run) && !is_blowing_up(run)) {
        load_fault(run);
        if (!run_evaluate(run, MODE_TRIAL, run->stage->plan->derivatives)) {
            fail_with_trouble(run);
            return;
        }
    }
    stage_copy(run, run->values, run->before);
    fail_at_stall(run);
}

/* The edge of a domain may also be where a relation turns, as in `if h > 0 then sqrt(h) else 0`.
 * No step can pass it, so an event is tried just beyond. It reports the fault if that stays. */
static void recover(Run *run)
{
    Progress *progress = run->progress;
    stage_copy(run, run->before, run->values);
    count(&progress->recoveries, run->time, RECOVERED_SHARE * run_span(run));
    progress->steps.count = progress->faults.count = 0;
    if (progress->is_hopeless || progress->recoveries.count > MOST_RECOVERIES ||
        is_blowing_up(run)) {
        rows_write_last(run, run->before);
        give_up(run);
    } else if (is_stuck_at_fault(run)) {
        load_fault(run);
        event_beyond_fault(run);
    } else {
        scales_after_stall(run, progress->recoveries.count > 1);
        stage_restart(run);
    }
}

/* A failed step may have spoilt the integrator's states, so the last good ones are put back. */
static void restore_and_recover(Run *run)
{
    Stage *stage = run->stage;
    stage->integrator->restart(stage->integrator, run->time, stage->settled);
    run->step_end = run->time;
    if (stage_observe(run, run->time))
        recover(run);
    else
        fail_with_trouble(run);
}

static bool is_creeping(Run *run)
{
    Progress *progress = run->progress;
    count(&progress->steps, run->time, STEPS_SHARE * elapsed(run));
    return progress->steps.count > CREEPING_STEPS || progress->faults.count > CREEPING_FAULTS;
}

/* A jump that makes no event, and that both sides drive back to, lets the integrator inch on for
 * hours while it rejects a large share of its steps. */
static bool is_thrashing(Run *run)
{
    Progress *progress = run->progress;
    count(&progress->recent, run->time, RECOVERED_SHARE * run_span(run));
    if (progress->recent.count == 1)
        progress->rejected_before = run->stats.rejected_steps;
    uint64_t rejected = run->stats.rejected_steps - progress->rejected_before;
    return progress->recent.count > THRASHING_STEPS && 4 * rejected > progress->recent.count;
}

static bool has_chosen_step(const Run *run, double stride)
{
    return run->settings.solver == SOLVER_RK4 || run->settings.solver == SOLVER_EULER ||
           stride > run->settings.max_step / 2;
}

/* A run that is sound but slow may be meant so, and goes on. */
static void review_pace(Run *run)
{
    Progress *progress = run->progress;
    if (progress->has_warned || ++progress->lap.count < LAP_STEPS)
        return;
    double stride = (run->time - progress->lap.start) / LAP_STEPS;
    double steps_left = (run->settings.stop - run->time) / stride;
    Pace pace = {stride, steps_left, run->stats.time_events - progress->before_lap.time_events,
                 run->stats.state_events - progress->before_lap.state_events, LAP_STEPS};
    progress->has_warned =
        stride > 0 && steps_left > ENDLESS_STEPS && !has_chosen_step(run, stride);
    if (progress->has_warned)
        warn_of_crawl(run, pace);
    progress->lap = (Tally){run->time, 0};
    progress->before_lap = run->stats;
}

/* Nothing moves in so short a time, and no integrator takes such a step. */
static bool is_instant(double from, double to)
{
    return to - from <= 4 * rounding_of(to) + INFINITESIMAL * INFINITESIMAL;
}

void progress_step(Run *run)
{
    Stage *stage = run->stage;
    Integrator *integrator = stage->integrator;
    uint64_t rejected = run->stats.rejected_steps;
    double limit = lesser(run->clock->next, lesser(zeno_step_limit(run), delays_step_limit(run)));
    integrator->interpolate(integrator, run->time, stage->settled);
    scales_follow(run, stage->settled);
    if (is_instant(run->time, limit)) {
        integrator->restart(integrator, limit, stage->settled);
        run->step_end = limit;
    } else if (is_thrashing(run)) {
        run->progress->is_hopeless = true;
        restore_and_recover(run);
    } else if (!is_creeping(run) && integrator->step(integrator, limit, &run->step_end)) {
        run->stats.steps += stage->ode.size > 0;
        loops_accept(stage);
        if (run->stats.rejected_steps > rejected)
            scales_suspect_noise(run);
        review_pace(run);
        if (stage->ode.size > 0)
            poles_review_step(run->progress->poles);
    } else {
        restore_and_recover(run);
    }
}
