#include "runtime/advance.h"

#include "numerics/nonlinear/roots.h"
#include "runtime/delays/delays.h"
#include "runtime/events/clock.h"
#include "runtime/events/crossings.h"
#include "runtime/events/event.h"
#include "runtime/failure.h"
#include "runtime/loops.h"
#include "runtime/progress.h"
#include "runtime/rows.h"
#include "runtime/stage.h"
#include "runtime/zeno/zeno.h"

typedef struct Lookout {
    RootSearch search; /* the margins of the crossings, then those of the delays */
    Run *run;
    bool is_thorough; /* every variable is computed and checked, not just the gaps */
} Lookout;

static bool evaluate_at(const Lookout *lookout, double time)
{
    Run *run = lookout->run;
    if (lookout->is_thorough)
        return stage_observe(run, time);
    stage_load(run, time);
    return zeno_evaluate(run, run->stage->plan->crossings);
}

/* Asserts mean nothing beyond a crossing, where the equations are no longer the right ones. */
static bool judge(const Lookout *lookout, double *margins)
{
    Run *run = lookout->run;
    crossings_margins(run, margins);
    delays_margins(run, run->values, margins + run->live->crossings.count);
    return !lookout->is_thorough || !run->stage->has_checks ||
           any_margin_negative(margins, lookout->search.count) ||
           run_evaluate(run, MODE_SETTLED, run->stage->plan->check);
}

static bool measure(RootSearch *search, double time, double *margins)
{
    return evaluate_at((Lookout *)search, time) && judge((Lookout *)search, margins);
}

Lookout *lookout_new(Run *run)
{
    Lookout *lookout = ARENA_NEW(run->arena, Lookout);
    RootSearch *search = &lookout->search;
    lookout->run = run;
    search->count = run->triggers->crossings.count + run->triggers->delays.count;
    search->evaluate = measure;
    search->left.margins = ARENA_ARRAY(run->arena, double, search->count);
    search->right.margins = ARENA_ARRAY(run->arena, double, search->count);
    search->trial.margins = ARENA_ARRAY(run->arena, double, search->count);
    return lookout;
}

/* True if nothing has happened by then. */
static bool look(Lookout *lookout, double time)
{
    RootSample *sounding = &lookout->search.right;
    sounding->time = time;
    sounding->is_valid = evaluate_at(lookout, time);
    if (!sounding->is_valid)
        return false;
    crossings_rescale(lookout->run);
    sounding->is_valid = judge(lookout, sounding->margins);
    return sounding->is_valid && !any_margin_negative(sounding->margins, lookout->search.count);
}

static void narrow(Lookout *lookout)
{
    Run *run = lookout->run;
    RootSample *left = &lookout->search.left;
    left->time = run->time;
    crossings_accepted_margins(run, left->margins);
    delays_margins(run, NULL, left->margins + run->live->crossings.count);
    root_search_narrow(&lookout->search);
}

static void cross_fault(Run *run, double last_valid, double first_invalid)
{
    if (!stage_observe(run, last_valid)) {
        fail_with_trouble(run);
        return;
    }
    stage_copy(run, run->before, run->values);
    stage_load(run, first_invalid);
    event_beyond_fault(run);
}

/* The search computes only the gaps, until it turns out that something else fails. */
static void find_event(Lookout *lookout)
{
    Run *run = lookout->run;
    RootSearch *search = &lookout->search;
    lookout->is_thorough = !search->right.is_valid;
    narrow(lookout);
    if (search->right.is_valid && stage_observe(run, search->right.time)) {
        event_handle(run);
    } else if (lookout->is_thorough) {
        cross_fault(run, search->left.time, search->right.time);
    } else {
        search->right.is_valid = false;
        find_event(lookout);
    }
}

static void review_states(Run *run)
{
    bool has_switched;
    if (stage_review(run, &has_switched) && has_switched)
        stage_restart(run);
}

static void pass(Run *run, double time, bool is_thorough)
{
    crossings_accept(run, time);
    run->time = time;
    zeno_accept(run);
    delays_record(run);
    loops_accept(run->stage);
    if (is_thorough && rows_next(run, run->clock->next) <= time && rows_pass(run))
        rows_write(run, run->values);
    if (is_thorough && time == run->step_end && run->stage->plan->pivots_vary)
        review_states(run);
    if (time == run->step_end && zeno_has_drifted(run))
        stage_restart(run);
}

static void move_to(Run *run, double time, bool is_thorough)
{
    Lookout *lookout = run->lookout;
    lookout->is_thorough = is_thorough;
    lookout->search.count = run->live->crossings.count + run->live->delays.count;
    if (!is_thorough && lookout->search.count == 0 && run->live->transports.count == 0)
        run->time = time;
    else if (!look(lookout, time))
        find_event(lookout);
    else if (time == run->clock->next)
        event_handle(run);
    else
        pass(run, time, is_thorough);
}

void advance(Run *run, double pause)
{
    if (run->step_end <= run->time && run->time < run->clock->next) {
        progress_step(run);
        if (run->step_end <= run->time)
            return;
    }
    double thorough = lesser(lesser(pause, run->clock->next), rows_next(run, run->clock->next));
    if (run->stage->has_checks || run->stage->plan->pivots_vary)
        thorough = lesser(thorough, run->step_end);
    double cursory =
        lesser(run->step_end, lesser(run->crossings->next_look, delays_next_look(run)));
    move_to(run, lesser(thorough, cursory), thorough <= cursory);
}
