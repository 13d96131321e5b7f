/* After an event, the surfaces are looked at again and again, one change at a time, until nothing
 * changes. Among contacts that is a pivoting method for their complementarity problem: each either
 * presses, or its g does not bend inwards. */
#include "base/indices.h"
#include "runtime/events/event.h"
#include "runtime/failure.h"
#include "runtime/zeno/surface.h"

/* A body that hits a resting stack passes its speed to and fro, losing a share each time. */
enum {
    MOST_ROUNDS = 100000
};

/* Of the states' scale: a projection that moves them less leaves the equations settled. */
static const double UNMOVED = 1e-10;

/* A start value that is meant to lie on a surface misses it by less. */
static const double PLACED = 1e-12;

/* A relation that is no longer forced belongs to a new instance. */
static void end_departed(Run *run)
{
    VEC_EACH (each, run->zeno->surfaces) {
        Surface *surface = *each;
        bool is_whole = surface->phase < PHASE_LEAVING || watch_of(run, surface->crossing)->forced;
        VEC_EACH (twin, surface->twins)
            is_whole &= indices_hold(run->live->crossings, twin->crossing);
        if (!is_whole)
            surface_enter(run, surface, PHASE_NONE);
    }
}

/* What the event has brought */

static bool is_free(const Run *run, uint32_t crossing)
{
    const Surface *surface = run->zeno->by_crossing[crossing];
    bool is_watched = surface && flight_is_close(surface) &&
                      watch_of(run, crossing)->holds == (surface->side > 0);
    return crossing_of(run, crossing)->relation != NO_INDEX && !watch_of(run, crossing)->forced &&
           !is_watched;
}

/* Each of these is true if there is something to review. */

static bool notice_flights(Run *run, Upheaval upheaval)
{
    bool is_due = false;
    VEC_EACH (each, run->zeno->surfaces) {
        Surface *surface = *each;
        surface->attempts = 0;
        if (!flight_is_close(surface))
            continue;
        surface->g = surface_g(run, surface);
        if (surface->phase == PHASE_FLYING && !surface_is_inside(run, surface))
            surface->flight.has_left = true;
        else
            is_due |=
                upheaval.has_reinit || flight_has_sunk(surface) || surface->phase == PHASE_LEAVING;
    }
    return is_due;
}

/* An impact may leave the state whose guard made it, for one that waits on the same surface. */
static bool notice_successors(Run *run, const Watch *gone)
{
    bool is_due = false;
    VEC_EACH (crossing, run->live->crossings)
        if (isnan(watch_of(run, *crossing)->gap) && is_free(run, *crossing) &&
            flight_begins_at(gone, gap_of(run, *crossing))) {
            watch_of(run, *crossing)->magnitude = gone->magnitude;
            flight_from_surface(run, *crossing);
            run->zeno->by_crossing[*crossing]->is_successor = true;
            is_due = true;
        }
    return is_due;
}

static bool notice_impacts(Run *run)
{
    uint32_t count = 0;
    bool is_due = false;
    VEC_EACH (crossing, run->live->crossings)
        count += watch_of(run, *crossing)->is_due;
    VEC_EACH (crossing, run->live->crossings)
        if (watch_of(run, *crossing)->is_due && is_free(run, *crossing))
            is_due |= isnan(gap_of(run, *crossing))
                          ? notice_successors(run, watch_of(run, *crossing))
                          : flight_after_impact(run, *crossing, count == 1);
    return is_due;
}

static bool notice_chatter(Run *run)
{
    bool slides = false;
    VEC_EACH (crossing, run->live->crossings)
        if (watch_of(run, *crossing)->is_due && is_free(run, *crossing) &&
            (flight_rebound(run, *crossing) > 0 || piles_suspect(run, *crossing)))
            slides |= relay_try_sliding(run, *crossing);
    return slides;
}

/* A body that begins on its floor has had no impact. One that comes back was left on it. */
static void notice_placed(Run *run)
{
    VEC_EACH (crossing, run->live->crossings) {
        const Surface *known = run->zeno->by_crossing[*crossing];
        if (fabs(gap_of(run, *crossing)) <= greater(PLACED, known ? known->resolution : 0) &&
            is_free(run, *crossing) && !(known && known->phase))
            flight_from_surface(run, *crossing);
    }
}

/* The review */

static bool survey(Run *run)
{
    Gauge *gauge = gauge_of(run);
    sides_forget(run);
    if (!holds_balance(run) || !gauge_bends(run, gauge->slopes, gauge->bends) ||
        !gauge_gaps(run, 1, gauge->slopes, gauge->rates))
        return false;
    VEC_EACH (surface, run->zeno->surfaces)
        if (flight_is_close(*surface)) {
            (*surface)->g = surface_g(run, *surface);
            (*surface)->rate = surface_share(run, *surface, gauge->rates);
            (*surface)->bend = surface_share(run, *surface, gauge->bends);
        }
    return true;
}

static Outcome review_motions(Run *run, bool has_reinit)
{
    Outcome outcome = OUTCOME_SAME;
    for (uint32_t i = 0; i < run->zeno->surfaces.count && !outcome; i++) {
        Surface *surface = run->zeno->surfaces.items[i];
        if (surface_holds(surface) || flight_is_close(surface))
            outcome = surface->is_relay ? relay_review_motion(run, surface)
                                        : contact_review_motion(run, surface, has_reinit);
    }
    return outcome;
}

static bool is_needless(const Run *run, const Surface *hold)
{
    return hold_is_lost(hold) ||
           (!hold->is_relay && !hold->is_announced && hold->force < surface_least_bend(run, hold));
}

static Outcome review_holds(Run *run)
{
    double distance = 0;
    if (run->is_held && !holds_project(run, &distance)) {
        fail_with_trouble(run);
        return OUTCOME_ENDED;
    }
    if (distance > UNMOVED)
        return OUTCOME_CHANGED;
    VEC_EACH (hold, run->zeno->holds)
        if (is_needless(run, *hold)) {
            ((*hold)->is_relay ? relay_release : contact_release)(run, *hold);
            return OUTCOME_CHANGED;
        }
    return OUTCOME_SAME;
}

static Outcome review_flights(Run *run)
{
    Outcome outcome = OUTCOME_SAME;
    for (uint32_t i = 0; i < run->zeno->surfaces.count && !outcome; i++) {
        Surface *surface = run->zeno->surfaces.items[i];
        if (flight_is_close(surface) && !surface->is_relay)
            outcome = contact_review_flight(run, surface);
    }
    return outcome;
}

static Outcome review_once(Run *run, bool has_reinit)
{
    end_departed(run);
    if (!survey(run)) {
        fail_with_trouble(run);
        return OUTCOME_ENDED;
    }
    Outcome outcome = review_motions(run, has_reinit);
    if (!outcome)
        outcome = review_holds(run);
    return outcome ? outcome : review_flights(run);
}

static bool check_independence(Run *run)
{
    const Surface *coupled;
    if (!sides_find_coupling(run, &coupled))
        return fail_with_trouble(run);
    return !coupled || stop_at_coupling(run, coupled->crossing);
}

static bool review(Run *run, bool has_reinit, bool *has_changed)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Outcome outcome = review_once(run, has_reinit);
        if (outcome == OUTCOME_SAME)
            return check_independence(run);
        if (outcome == OUTCOME_ENDED || !event_iterate(run))
            return false;
        *has_changed = true;
    }
    return stop_at_bounces(run, VEC_LAST(run->zeno->surfaces)->crossing, JUMP_NONE);
}

static bool conclude(Run *run, bool is_reviewed)
{
    VEC_EACH (surface, run->zeno->surfaces)
        if (!report_change(run, *surface))
            return false;
    surfaces_sweep(run);
    return zeno_evaluate(run, is_reviewed ? run->stage->plan->outputs : 0) ||
           fail_with_trouble(run);
}

bool zeno_settle(Run *run, Upheaval upheaval, bool *needs_restart)
{
    run->zeno->veil.count = 0; /* the event has computed everything afresh */
    *needs_restart |= run->is_held;
    end_departed(run);
    bool is_due = notice_flights(run, upheaval) || run->is_held;
    if (upheaval.has_reinit && !run->is_terminated)
        is_due |= notice_impacts(run);
    if (upheaval.has_swerved && !upheaval.has_reinit && notice_chatter(run)) {
        is_due = *needs_restart = true;
        if (!event_iterate(run))
            return false;
    }
    if (is_due && !review(run, upheaval.has_reinit, needs_restart))
        return false;
    if ((upheaval.is_start || run->has_switched) && run->stage->plan->has_reinits) {
        if (is_due && !run_evaluate(run, MODE_TRIAL, run->stage->plan->crossings))
            return fail_with_trouble(run);
        notice_placed(run);
    }
    return conclude(run, is_due);
}
