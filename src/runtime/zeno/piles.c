/* The last resort, for events that pile up or chatter where no rule applies. */
#include "runtime/failure.h"
#include "runtime/zeno/surface.h"

enum {
    JITTER_TURNS = 8,
    BURST_TURNS = 100,
    PILE_EVENTS = 1000,
    QUICKENINGS = 6
};

/* Chattering is a burst of turns within this share of the run, none of which leaves zero by more
 * than so many bands. A pile is any events at all within the smaller share. */
static const double BURST_SHARE = 1e-4;
static const double BURST_BANDS = 1e3;
static const double PILE_SHARE = 1e-9;

/* Turns converge when a cycle has shrunk by this much, and the gap stays within so many bands. */
static const double QUICKENED = 1e-3;
static const double LAST_BANDS = 300;

/* A gap that has never been larger is taken for rounding errors once it chatters. */
static const double NOISE = 1e-13;

typedef struct {
    double start;
    uint32_t count;
    bool has_reinit;
} Burst;

/* The turns of one relation. A cycle is two of them. */
typedef struct {
    Burst burst;
    uint32_t small_turns; /* in a row, however long they take */
    double times[2];      /* of the latest two, the latest first */
    double cycles[2];     /* that ended then */
    double excursion;     /* before the latest */
    uint32_t quickenings; /* turns in a row that ended a shorter cycle than the one before */
    double slow_cycle;    /* before the first of these */
} Turns;

typedef struct Piles {
    Turns *turns; /* by crossing */
    Burst pile;
} Piles;

Piles *piles_new(Run *run)
{
    Piles *piles = ARENA_NEW(run->arena, Piles);
    piles->turns = ARENA_ARRAY(run->arena, Turns, run->triggers->crossings.count);
    return piles;
}

bool piles_suspect(const Run *run, uint32_t crossing)
{
    uint32_t turns = run->zeno->piles->turns[crossing].small_turns;
    return turns >= 2 && (turns & (turns - 1)) == 0;
}

bool piles_has_company(const Run *run, const Surface *surface)
{
    const Turns *turns = run->zeno->piles->turns, *own = &turns[surface->crossing];
    VEC_EACH (other, run->live->crossings)
        if (!surface_has_twin(surface, *other) && turns[*other].quickenings >= QUICKENINGS &&
            turns[*other].times[0] > own->times[1])
            return true;
    return false;
}

/* One step may lead from a turn to the next, with no look at the gap in between. */
static double excursion_of(const Run *run, uint32_t crossing)
{
    const Watch *watch = watch_of(run, crossing);
    double lapse = run->time - run->zeno->piles->turns[crossing].times[0];
    return greater(watch->excursion, fabs(watch->slope) * lapse);
}

/* The events of two tanks that share a hose come ever faster, until one is missed and a tank
 * drains for ever. That takes too few of them to make a burst. */
static bool converges(Run *run, uint32_t crossing)
{
    Turns *turns = &run->zeno->piles->turns[crossing];
    const Watch *watch = watch_of(run, crossing);
    double excursion = excursion_of(run, crossing);
    double cycle = run->time - turns->times[1], height = greater(excursion, turns->excursion);
    if (!(cycle < turns->cycles[1])) {
        turns->quickenings = 0;
        turns->slow_cycle = cycle;
    }
    turns->quickenings++;
    turns->times[1] = turns->times[0];
    turns->times[0] = run->time;
    turns->cycles[1] = turns->cycles[0];
    turns->cycles[0] = cycle;
    turns->excursion = excursion;
    return turns->quickenings >= QUICKENINGS && cycle < QUICKENED * turns->slow_cycle &&
           watch->magnitude >= NOISE &&
           height < LAST_BANDS * run->crossings->relative_band * watch->magnitude;
}

static uint32_t extend_burst(Burst *burst, double time, double longest, bool has_reinit)
{
    if (burst->count == 0 || time - burst->start > longest)
        *burst = (Burst){time, 0, false};
    burst->has_reinit |= has_reinit;
    return ++burst->count;
}

static bool chatters(Run *run, uint32_t crossing, bool has_reinit)
{
    Turns *turns = &run->zeno->piles->turns[crossing];
    Watch *watch = watch_of(run, crossing);
    Burst *burst = &turns->burst;
    bool is_noise = watch->magnitude < NOISE;
    /* A gap that has come back without a jump did not keep its slope. */
    double excursion = has_reinit ? excursion_of(run, crossing) : watch->excursion;
    if (!is_noise && excursion > BURST_BANDS * run->crossings->relative_band * watch->magnitude)
        burst->count = 0;
    if (burst->count == 0 && watch->excursion > run->settings.tolerance * watch->magnitude)
        turns->small_turns = 0;
    turns->small_turns++;
    if (extend_burst(burst, run->time, BURST_SHARE * run_span(run), has_reinit) < BURST_TURNS)
        return false;
    if (!is_noise)
        return true;
    watch->magnitude = NOISE / run->crossings->relative_band;
    burst->count = 0;
    return false;
}

static bool stop_at_pile(Run *run, uint32_t crossing, const Burst *burst)
{
    if (crossing == NO_INDEX) {
        run_fail(run, run->executable->model->span,
                 "time events pile up at time %.9g, a Zeno point: the run cannot get past it",
                 run->time);
        diag_hint(run->diags, "keep the time from one event to the next above some least value");
        return false;
    }
    const Surface *surface = run->zeno->by_crossing[crossing];
    if (!burst->has_reinit)
        return stop_at_chatter(run, crossing);
    return stop_at_bounces(run, crossing,
                           surface && surface->jump != JUMP_DAMPED ? surface->jump : JUMP_NONE);
}

void zeno_forget_pile(Run *run)
{
    run->zeno->piles->pile.count = 0;
}

bool zeno_count_event(Run *run, bool has_reinit)
{
    Piles *piles = run->zeno->piles;
    uint32_t cause = NO_INDEX;
    run->stage->ode.is_chattering = false;
    VEC_EACH (crossing, run->live->crossings) {
        if (!watch_of(run, *crossing)->is_due)
            continue;
        cause = *crossing;
        if (watch_of(run, cause)->forced)
            continue;
        if (chatters(run, cause, has_reinit))
            return stop_at_pile(run, cause, &piles->turns[cause].burst);
        run->stage->ode.is_chattering |=
            !has_reinit && piles->turns[cause].burst.count >= JITTER_TURNS;
        const Surface *surface = run->zeno->by_crossing[cause];
        if (converges(run, cause) && !(surface && surface->phase))
            return stop_at_bounces(run, cause, JUMP_NONE);
    }
    double longest = PILE_SHARE * run_span(run) + PILE_EVENTS * rounding_of(run->time);
    return extend_burst(&piles->pile, run->time, longest, has_reinit) <
               PILE_EVENTS + 10 * run->triggers->crossings.count ||
           stop_at_pile(run, cause, &piles->pile);
}
