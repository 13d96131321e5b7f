/* Finds the period of a sampled system whose counters make its ticks differ.
 *
 * The counters themselves need not repeat: one that grows for ever may be read as mod(n, 3). So the
 * derivatives are compared instead. In each base period, the same direction of no special kind is
 * carried through all stages, and what becomes of it is hashed into a *signature*. Twice as many
 * base periods are played as the longest cycle may have, unless the counters repeat before that.
 * The cycle is the least shift that maps the sequence of signatures onto itself.
 *
 * Integers and Booleans are always counters. To find the Reals that are, the same ticks are first
 * played with all discrete Reals going on. A Real counts if it keeps changing, and either has only
 * whole values or comes back exactly to an earlier one. The integral of a constant error can look
 * like that too, so the Reals are held after all if no cycle is found with them. */
#include "runtime/sampled/player.h"

typedef struct {
    PeriodPlayer *player;
    Arena *arena;
    double begin;
    uint32_t longest; /* cycle, in base periods */
    Slot changing;    /* one of the modeller's counters that has changed; or NO_INDEX */
    bool has_repeated;
} CycleSearch;

static uint32_t longest_cycle(const PeriodPlayer *player)
{
    double most_ticks = 1;
    VEC_EACH (tick, player->ticks)
        most_ticks = greater(most_ticks, round(player->base_period / tick->period));
    return (uint32_t)(MOST_TICKS / most_ticks);
}

/* Plays up to the beginning of this base period. */
static bool play_to(const CycleSearch *search, uint32_t period)
{
    return player_play_until(search->player, search->begin + period * search->player->base_period);
}

/* The counters */

static bool is_discrete_real(const Equations *eq, Slot slot)
{
    const Variable *variable = equations_variable(eq, slot);
    return variable->type == TYPE_REAL &&
           (variable->variability == VARIABILITY_DISCRETE || variable->system);
}

static void choose_counters(PeriodPlayer *player, bool with_reals)
{
    const Equations *eq = player->eq;
    for (Slot slot = 0; slot < equations_common_slots(eq); slot++)
        player->is_counter[slot] = equations_variable(eq, slot)->type != TYPE_REAL ||
                                   (with_reals && is_discrete_real(eq, slot));
}

static uint64_t hash_of_counters(const PeriodPlayer *player)
{
    uint64_t hash = 0;
    for (Slot slot = 0; slot < equations_common_slots(player->eq); slot++)
        if (player->is_counter[slot])
            hash = hash_mix(hash, hash_bytes((char *)&player->eq->values[slot], sizeof(double)));
    return hash;
}

typedef struct {
    Slot slot;
    double first;
    bool has_left, has_returned, has_fraction;
} RealHistory;

/* Returns whether there are any. The first half of the ticks lets a start-up pass. */
static bool add_real_counters(const CycleSearch *search)
{
    PeriodPlayer *player = search->player;
    const Equations *eq = player->eq;
    choose_counters(player, true);
    player_rewind(player);
    bool is_moving = play_to(search, 0);
    for (uint32_t period = 1; is_moving && period <= search->longest; period++) {
        uint64_t before = hash_of_counters(player);
        is_moving = play_to(search, period) && hash_of_counters(player) != before;
    }
    VEC(RealHistory) reals = {0};
    for (Slot slot = 0; is_moving && slot < equations_common_slots(eq); slot++)
        if (is_discrete_real(eq, slot))
            VEC_PUSH(search->arena, reals, (RealHistory){slot, .first = eq->values[slot]});
    for (uint32_t period = 1; reals.count > 0 && period <= search->longest; period++) {
        play_to(search, search->longest + period);
        VEC_EACH (real, reals) {
            double value = eq->values[real->slot];
            real->has_returned |= real->has_left && value == real->first;
            real->has_left |= value != real->first;
            real->has_fraction |= value != floor(value);
        }
    }
    choose_counters(player, false);
    bool has_any = false;
    VEC_EACH (real, reals)
        if (real->has_returned || (real->has_left && !real->has_fraction))
            has_any = player->is_counter[real->slot] = true;
    return has_any;
}

static void note_changing_counter(CycleSearch *search)
{
    const PeriodPlayer *player = search->player;
    const Equations *eq = player->eq;
    for (Slot slot = 0; slot < equations_common_slots(eq) && slot < search->changing; slot++) {
        const Variable *variable = equations_variable(eq, slot);
        if (player->is_counter[slot] && eq->values[slot] != player->point[slot] &&
            !(variable->flags & VAR_HELPER) && !variable->origin)
            search->changing = slot;
    }
}

/* The signatures */

/* Returns one for each base period, up to a failure. */
static uint32_t list_signatures(CycleSearch *search, uint64_t *signatures)
{
    PeriodPlayer *player = search->player;
    uint32_t count = 0, earlier = NO_INDEX, wanted = 2 * search->longest;
    Map periods = {0}; /* by the hash of the counters at their beginning */
    search->changing = NO_INDEX;
    player_rewind(player);
    play_to(search, 0);
    player->task = PLAY_TANGENT;
    while (count < wanted && (earlier = map_get(&periods, hash_of_counters(player))) == NO_INDEX) {
        map_put(search->arena, &periods, hash_of_counters(player), count);
        for (uint32_t j = 0; j < player->columns.count; j++)
            player->tangent[j] = 2 + sin(j + 1);
        player->signature = 0;
        if (!play_to(search, count + 1))
            return count;
        signatures[count++] = player->signature;
        note_changing_counter(search);
    }
    search->has_repeated = count < wanted;
    while (count < wanted)
        signatures[count++] = signatures[earlier++];
    return count;
}

/* Returns 0 if there is none. Too few signatures are left only where the ticks fail at once, and
 * playing them again then reports that. */
static uint32_t least_shift(CycleSearch *search)
{
    uint64_t *signatures = ARENA_ARRAY(search->arena, uint64_t, 2 * search->longest);
    uint32_t count = list_signatures(search, signatures);
    for (uint32_t shift = 1; shift <= count / 2; shift++)
        if (memcmp(signatures, signatures + shift, (count - shift) * sizeof *signatures) == 0)
            return shift;
    return count < 2;
}

static void report_no_repetition(const CycleSearch *search, uint32_t cycle)
{
    const Equations *eq = search->player->eq;
    bool is_named = search->changing != NO_INDEX;
    Span span = is_named ? equations_variable(eq, search->changing)->span
                         : search->player->ticks.items[0].span;
    const char *name =
        is_named ? text_format(search->arena, "'%s'",
                               ir_slot_name(search->arena, eq->mode->plan->ir, search->changing))
                 : "a counter";
    if (cycle == 0) {
        diag_unsupported(eq->diags, span,
                         "the linearisation of ticks that %s changes without a cycle of at most %d",
                         name, MOST_TICKS);
        diag_hint(eq->diags, "if it marks a start-up, choose a later point with --at; if it makes "
                             "noise, turn that off");
    } else if (is_named) {
        diag_report(eq->diags, DIAG_NOTE, span,
                    "%s does not repeat, so the linear model is known to hold only for %g s", name,
                    2 * search->longest * search->player->base_period);
    }
}

uint32_t player_find_cycle(PeriodPlayer *player, double begin)
{
    CycleSearch search = {player, arena_new(player->eq->arena), begin,
                          .longest = longest_cycle(player)};
    player->is_trial = true;
    uint32_t cycle = add_real_counters(&search) ? least_shift(&search) : 0;
    if (cycle <= 1) {
        choose_counters(player, false);
        cycle = least_shift(&search);
    }
    player->is_trial = false;
    if (cycle == 0 || (cycle == 1 && !search.has_repeated))
        report_no_repetition(&search, cycle);
    arena_free(search.arena);
    return cycle;
}
