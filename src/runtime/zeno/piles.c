/* The last resort, for events that pile up or chatter where no rule applies. */
#include "runtime/failure.h"
#include "runtime/zeno/surface.h"

enum {
    BURST_TURNS = 100,
    PILE_EVENTS = 1000
};

/* Chattering is a burst of turns within this share of the run, none of which leaves zero by more
 * than so many bands. A pile is any events at all within the smaller share. */
static const double BURST_SHARE = 1e-4;
static const double BURST_BANDS = 1e3;
static const double PILE_SHARE = 1e-9;

/* A gap that has never been larger is taken for rounding errors once it chatters. */
static const double NOISE = 1e-13;

typedef struct {
    double start;
    uint32_t count;
    bool has_reinit;
} Burst;

typedef struct Piles {
    Burst *bursts;         /* by crossing */
    uint32_t *small_turns; /* likewise: in a row, however long they take */
    Burst pile;
} Piles;

Piles *piles_new(Run *run)
{
    Piles *piles = ARENA_NEW(run->arena, Piles);
    piles->bursts = ARENA_ARRAY(run->arena, Burst, run->triggers->crossings.count);
    piles->small_turns = ARENA_ARRAY(run->arena, uint32_t, run->triggers->crossings.count);
    return piles;
}

bool piles_suspect(const Run *run, uint32_t crossing)
{
    uint32_t turns = run->zeno->piles->small_turns[crossing];
    return turns >= 2 && (turns & (turns - 1)) == 0;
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
    Piles *piles = run->zeno->piles;
    Watch *watch = watch_of(run, crossing);
    Burst *burst = &piles->bursts[crossing];
    bool is_noise = watch->magnitude < NOISE;
    if (!is_noise &&
        watch->excursion > BURST_BANDS * run->crossings->relative_band * watch->magnitude)
        burst->count = 0;
    if (!is_noise && watch->excursion > run->settings.tolerance * watch->magnitude &&
        burst->count == 0)
        piles->small_turns[crossing] = 0;
    piles->small_turns[crossing]++;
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
    VEC_EACH (crossing, run->live->crossings) {
        if (!watch_of(run, *crossing)->is_due)
            continue;
        cause = *crossing;
        if (!watch_of(run, cause)->forced && chatters(run, cause, has_reinit))
            return stop_at_pile(run, cause, &piles->bursts[cause]);
    }
    double longest = PILE_SHARE * run_span(run) + PILE_EVENTS * rounding_of(run->time);
    return extend_burst(&piles->pile, run->time, longest, has_reinit) <
               PILE_EVENTS + 10 * run->triggers->crossings.count ||
           stop_at_pile(run, cause, &piles->pile);
}
