#include "runtime/events/crossings.h"

/* Of a gap's magnitude: well below the tolerance, but well above rounding. */
static const double TOLERANCE_SHARE = 1e-3;
static const double LEAST_RELATIVE_BAND = 1e-14;
static const double MOST_RELATIVE_BAND = 1e-11;

/* Margins are divided by the band, so it is never zero. */
static const double NARROWEST_BAND = 1e-290;

/* Within an event the band is this much narrower, so that what made the event does turn, and with
 * it any relation that says the same in other words. */
static const double EVENT_NARROWING = 16;

/* A gap's magnitude is the largest that it has had, but no more than this times what it is now:
 * an exponential that was once huge must still cross where it should. */
static const double LONGEST_MEMORY = 1e3;

/* Of the magnitude: changes of a gap below this are not worth following closely. */
static const double RIPPLE = 1e-7;

/* Where looks have mostly been this close to the least stride for so long, a gap that still strays
 * from its line, and by very little, is rounding errors, as in a mechanism at rest. It would keep
 * them there however short the run. */
static const double HASTY_STRIDES = 16;
static const uint32_t MOST_HASTE = 64;
static const double QUIETEST_NOISE = 1e-13, LOUDEST_NOISE = 1e-9;
static const double NOISE_MARGIN = 100;

/* About a dozen looks at each period of a sine. */
static const double FAIR_SURPRISE = 0.15;

/* Of the stride. After a restart the slopes are unknown, and a look that can surprise nobody must
 * not be taken as a reason to lengthen the stride. */
static const double FIRST_LOOK = 0.125;

Crossings *crossings_new(Run *run)
{
    Crossings *crossings = ARENA_NEW(run->arena, Crossings);
    crossings->watches = ARENA_ARRAY(run->arena, Watch, run->triggers->crossings.count);
    crossings->relative_band =
        clamp(TOLERANCE_SHARE * run->settings.tolerance, LEAST_RELATIVE_BAND, MOST_RELATIVE_BAND);
    crossings->next_look = INFINITY;
    return crossings;
}

void crossing_forget(Run *run, uint32_t number)
{
    run->crossings->watches[number] = (Watch){.gap = NAN};
}

static bool is_true(const ZeroCrossing *crossing, double gap)
{
    return crossing->is_strict ? gap < 0 : gap <= 0;
}

/* A gap of exactly zero is no rounding error: something was set to the bound. */
bool crossing_decide(const Run *run, uint32_t number, double gap)
{
    if (!run_is_at_event(run))
        return relation_holds(run, number);
    const Watch *watch = watch_of(run, number);
    if (watch->forced)
        return watch->forced == FORCED_TRUE;
    bool is_in_band = gap != 0 && fabs(gap) < watch->band / EVENT_NARROWING;
    return run->mode == MODE_EVENT && is_in_band ? relation_holds(run, number)
                                                 : is_true(crossing_of(run, number), gap);
}

static void set_magnitude(const Crossings *crossings, Watch *watch, double magnitude)
{
    watch->magnitude = magnitude;
    watch->band = greater(NARROWEST_BAND, crossings->relative_band * magnitude);
}

void crossings_rescale(Run *run)
{
    VEC_EACH (i, run->live->crossings) {
        Watch *watch = watch_of(run, *i);
        if (watch->magnitude < 1 && fabs(gap_of(run, *i)) > watch->magnitude)
            set_magnitude(run->crossings, watch, lesser(1, fabs(gap_of(run, *i))));
    }
}

static double margin_of(const Run *run, uint32_t number, double gap)
{
    const Watch *watch = watch_of(run, number);
    if (gap == 0 && is_true(crossing_of(run, number), 0) != watch->holds)
        return -0.5; /* used up, and close enough */
    return 1 + watch_clearance(watch, gap) / watch->band;
}

void crossings_margins(const Run *run, double *margins)
{
    VEC_EACH (i, run->live->crossings)
        *margins++ = margin_of(run, *i, gap_of(run, *i));
}

void crossings_accepted_margins(const Run *run, double *margins)
{
    VEC_EACH (i, run->live->crossings)
        *margins++ = margin_of(run, *i, watch_of(run, *i)->gap);
}

/* A gap that stays on the wrong side, however slightly, is no rounding error: the band closes in
 * on it. But a hold keeps gaps at rounding errors, such as that of a speed. */
static void follow_magnitude(const Run *run, Watch *watch)
{
    double size = fabs(watch->gap), magnitude = watch->magnitude;
    if (watch_clearance(watch, watch->gap) < 0) {
        watch->band = run->is_held ? watch->band : greater(NARROWEST_BAND, watch->band / 2);
        return;
    }
    if (size > watch->band)
        magnitude = clamp(magnitude, lesser(size, DBL_MAX), LONGEST_MEMORY * greater(size, 1));
    watch->excursion = greater(watch->excursion, size);
    set_magnitude(run->crossings, watch, magnitude);
}

static double ripple_of(const Watch *watch)
{
    return RIPPLE * watch->magnitude + watch->noise;
}

static double stray_at(const Watch *watch, double gap, double elapsed)
{
    return fabs(watch->gap + watch->slope * elapsed - gap);
}

/* How far the gap is off its straight line, against how far it is from zero. */
static double surprise_at(const Watch *watch, double gap, double elapsed)
{
    return stray_at(watch, gap, elapsed) / (fabs(gap) + fabs(watch->gap) + ripple_of(watch));
}

static void discount_noise(Run *run, double elapsed)
{
    Crossings *crossings = run->crossings;
    if (crossings->next_look - run->time > HASTY_STRIDES * run_least_stride(run)) {
        crossings->haste -= crossings->haste > 0;
        return;
    }
    if (crossings->haste < MOST_HASTE) {
        crossings->haste++;
        return;
    }
    VEC_EACH (i, run->live->crossings) {
        Watch *watch = watch_of(run, *i);
        double gap = gap_of(run, *i), stray = stray_at(watch, gap, elapsed);
        if (stray < LOUDEST_NOISE && surprise_at(watch, gap, elapsed) > FAIR_SURPRISE)
            watch->noise = greater(QUIETEST_NOISE, NOISE_MARGIN * stray);
    }
}

/* The surprise grows with the square of the stride. */
static double next_stride(double stride, double elapsed, double surprise)
{
    if (4 * surprise <= FAIR_SURPRISE)
        return greater(stride, 2 * elapsed);
    return elapsed * greater(0.25, sqrt(FAIR_SURPRISE / surprise));
}

/* Twice as far as its tangent needs to reach zero is where a parabola that just touches does. */
static double time_to_graze(const Watch *watch)
{
    bool approaches = watch->gap * watch->slope < 0 && fabs(watch->gap) > ripple_of(watch);
    return approaches ? -2 * watch->gap / watch->slope : INFINITY;
}

static void plan_next_look(Run *run, double time, double wait)
{
    run->crossings->next_look =
        run->live->crossings.count ? time + greater(wait, run_least_stride(run)) : INFINITY;
}

void crossings_accept(Run *run, double time)
{
    Crossings *crossings = run->crossings;
    double elapsed = time - run->time, rate = 1 / elapsed, wait = INFINITY, surprise = 0;
    discount_noise(run, elapsed);
    VEC_EACH (i, run->live->crossings) {
        Watch *watch = &crossings->watches[*i];
        double gap = gap_of(run, *i);
        surprise = greater(surprise, surprise_at(watch, gap, elapsed));
        watch->slope = (gap - watch->gap) * rate;
        watch->gap = gap;
        follow_magnitude(run, watch);
        wait = lesser(wait, time_to_graze(watch));
    }
    crossings->stride = next_stride(crossings->stride, elapsed, surprise);
    plan_next_look(run, time, lesser(wait, crossings->stride));
}

void crossings_mark_due(Run *run)
{
    double elapsed = run->values[SLOT_TIME] - run->time;
    VEC_EACH (i, run->live->crossings) {
        Watch *watch = watch_of(run, *i);
        double gap = gap_of(run, *i);
        watch->is_due = margin_of(run, *i, gap) < 0;
        watch->turns += watch->is_due;
        if (watch->is_due && elapsed > 0)
            watch->slope = (gap - watch->gap) / elapsed;
        watch->gap = gap;
    }
}

/* A gap that has just appeared or jumped may move fast, so it is looked at soon. */
void crossings_resume(Run *run, bool has_restarted)
{
    Crossings *crossings = run->crossings;
    VEC_EACH (i, run->live->crossings) {
        Watch *watch = &crossings->watches[*i];
        double gap = gap_of(run, *i);
        bool holds = relation_holds(run, *i);
        if (isnan(watch->gap) && !isnan(gap))
            crossings->stride = 0;
        if (has_restarted || gap != watch->gap)
            watch->slope = NAN;
        if (holds != watch->holds || watch->is_due)
            watch->excursion = 0;
        watch->gap = gap;
        watch->holds = holds;
        set_magnitude(crossings, watch, greater(watch->magnitude, lesser(fabs(gap), DBL_MAX)));
    }
    plan_next_look(run, run->time, crossings->stride * (has_restarted ? FIRST_LOOK : 1));
}
