#include "runtime/charts/reaction.h"

#include "base/limit.h"
#include "runtime/charts/charts.h"
#include "runtime/charts/parts.h"
#include "runtime/charts/queue.h"
#include "runtime/charts/switching.h"
#include "runtime/events/pass.h"
#include "runtime/failure.h"

enum {
    MOST_NAMED = 10
};

typedef struct Reaction {
    IndexList causes; /* the transitions taken since the latest pass */
    bool has_acted;

    uint64_t taken;    /* in the whole run */
    uint64_t *latest;  /* by transition: what `taken` became when it was last taken */
    double instant;    /* of the latest transition */
    uint64_t previous; /* how many were taken before that instant */
} Reaction;

Reaction *reaction_new(Run *run)
{
    Reaction *reaction = ARENA_NEW(run->arena, Reaction);
    reaction->latest = ARENA_ARRAY(run->arena, uint64_t, run_charts(run)->transitions.count);
    run->interpreter = interpreter_new(run);
    run->queue = queue_new(run);
    run->parts = parts_new(run);
    run->switching = switching_new(run);
    queue_reset(run, 0);
    return reaction;
}

static const Transition *transition_of(const Run *run, uint32_t number)
{
    return &run_charts(run)->transitions.items[number];
}

static void note_transition(Run *run, uint32_t number, const char *what)
{
    diag_note(run->diags, transition_of(run, number)->span, "the transition '%s' of '%s' %s",
              transition_text(run, number), transition_chart(run, number), what);
}

/* Adds to the run's failure what has led to it. */
static bool blame_causes(Run *run)
{
    IndexList causes = run->reaction->causes;
    if (run->status != RUN_FAILED)
        return false;
    for (uint32_t i = 0; i < causes.count && i < MOST_NAMED; i++)
        note_transition(run, causes.items[i], "led to this");
    if (causes.count == 0)
        diag_note(run->diags, run_charts(run)->states.items[0].span,
                  "the charts were entering their initial states");
    return false;
}

/* Those that have only led into the loop are not taken in its second half. */
static bool fail_at_endless_loop(Run *run, uint32_t last)
{
    const Reaction *reaction = run->reaction;
    run_fail(run, transition_of(run, last)->span,
             "the charts never settle at time %.9g: they have taken %d transitions there",
             run->time, LIMIT_TRANSITIONS);
    diag_hint(run->diags, "time passes only when no transition is enabled: give one in the loop an "
                          "event, or a guard that the others do not make true again");
    for (uint32_t i = 0, named = 0; i < run_charts(run)->transitions.count && named < MOST_NAMED;
         i++)
        if (reaction->latest[i] > reaction->taken - LIMIT_TRANSITIONS / 2) {
            note_transition(run, i, "is in the loop");
            named++;
        }
    return false;
}

static bool count_transition(Run *run, uint32_t number)
{
    Reaction *reaction = run->reaction;
    if (reaction->instant != run->time) {
        reaction->instant = run->time;
        reaction->previous = reaction->taken;
    }
    reaction->latest[number] = ++reaction->taken;
    return reaction->taken - reaction->previous <= LIMIT_TRANSITIONS ||
           fail_at_endless_loop(run, number);
}

static bool take(Run *run, uint32_t number)
{
    if (!count_transition(run, number))
        return false;
    VEC_PUSH(run->arena, run->reaction->causes, number);
    if (run->sink->event &&
        !run_log(run, "transition", transition_chart(run, number), transition_text(run, number)))
        return false;
    bool is_taken = charts_take(run, transition_of(run, number)) || fail_with_trouble(run);
    return (is_taken && switching_start_instances(run)) || blame_causes(run);
}

static bool follow_actions(Run *run)
{
    run->reaction->has_acted = true;
    return switching_follow(run) || blame_causes(run);
}

static bool take_picks(Run *run, PickList picks)
{
    VEC_EACH (pick, picks) {
        uint32_t from = transition_of(run, pick->transition)->from;
        bool is_frozen = !part_is_present(run, run_charts(run)->states.items[from].part);
        if (!is_frozen && pick_stands(run, *pick) && !take(run, pick->transition))
            return false;
    }
    return follow_actions(run);
}

bool reaction_start(Run *run)
{
    pass_remember(run, true);
    part_start(run, 0);
    bool has_entered = charts_enter(run, 0) || fail_with_trouble(run);
    return ((has_entered && switching_start_instances(run)) || blame_causes(run)) &&
           follow_actions(run);
}

bool reaction_step(Run *run)
{
    PickList picks = charts_pick(run, NO_INDEX);
    if (picks.count == 0 && parts_are_settling(run)) {
        parts_release(run);
        return true;
    }
    for (uint32_t event; picks.count == 0 && (event = queue_next(run)) != NO_INDEX;)
        picks = charts_pick(run, event);
    return picks.count > 0 && take_picks(run, picks);
}

bool reaction_has_acted(const Run *run)
{
    return run->reaction->has_acted;
}

bool reaction_review_pass(Run *run)
{
    Reaction *reaction = run->reaction;
    if (reaction->has_acted && (run->status != RUN_PAUSED || !switching_check(run)))
        return blame_causes(run);
    reaction->has_acted = false;
    reaction->causes.count = 0;
    queue_read(run);
    return run->status == RUN_PAUSED;
}
