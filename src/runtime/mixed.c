/* Loops through discrete variables. Three ways are tried, each slower and surer than the last:
 * taking over all that the equations propose; taking over only the first of it, which ends for any
 * passive circuit (Murty's rule for complementarity problems); and trying combinations. */
#include "runtime/loops.h"

enum {
    MOST_SINGLE_FLIPS = 1000,
    MOST_COMBINATIONS = 4096,
    MOST_SWITCHES = 62 /* one bit each, and room for next_combination to carry into */
};

typedef enum {
    VERDICT_HOLDS,
    VERDICT_DIFFERS, /* the values hold what the equations propose instead */
    VERDICT_FAILS
} Verdict;

typedef struct {
    Run *run;
    const MixedLoop *loop;
    double *first, *tried; /* guesses */
    bool was_evaluated;
} Search;

static void read_guesses(const Search *search, double *guesses)
{
    for (uint32_t i = 0; i < search->loop->discrete_unknowns.count; i++)
        guesses[i] = search->run->values[search->loop->discrete_unknowns.items[i]];
}

static void write_guesses(const Search *search, const double *guesses, uint32_t from)
{
    for (uint32_t i = from; i < search->loop->discrete_unknowns.count; i++)
        search->run->values[search->loop->discrete_unknowns.items[i]] = guesses[i];
}

static uint32_t first_difference(const Search *search)
{
    for (uint32_t i = 0; i < search->loop->discrete_unknowns.count; i++)
        if (search->tried[i] != search->run->values[search->loop->discrete_unknowns.items[i]])
            return i;
    return NO_INDEX;
}

static Verdict judge(Search *search)
{
    read_guesses(search, search->tried);
    if (!run_nested(search->run, search->loop->evaluate) ||
        !run_nested(search->run, search->loop->update))
        return VERDICT_FAILS;
    search->was_evaluated = true;
    return first_difference(search) == NO_INDEX ? VERDICT_HOLDS : VERDICT_DIFFERS;
}

static bool follow_proposals(Search *search, uint32_t turns, bool singly)
{
    write_guesses(search, search->first, 0);
    for (uint32_t turn = 0; turn < turns; turn++) {
        Verdict verdict = judge(search);
        if (verdict != VERDICT_DIFFERS)
            return verdict == VERDICT_HOLDS;
        if (singly)
            write_guesses(search, search->tried, first_difference(search) + 1);
    }
    return false;
}

/* The next number with as many ones (Gosper). */
static uint64_t next_combination(uint64_t bits)
{
    uint64_t lowest = bits & -bits, carried = bits + lowest;
    return carried | ((carried ^ bits) / lowest >> 2);
}

/* The other guesses get a turn to follow. */
static bool try_flipping(Search *search, SlotList switches, uint64_t flipped)
{
    double *values = search->run->values;
    write_guesses(search, search->first, 0);
    for (uint32_t i = 0; i < switches.count; i++)
        if (flipped >> i & 1)
            values[switches.items[i]] = values[switches.items[i]] == 0;
    Verdict verdict = judge(search);
    return (verdict == VERDICT_DIFFERS ? judge(search) : verdict) == VERDICT_HOLDS;
}

/* Those that flip the fewest Booleans come first. */
static bool try_combinations(Search *search, Arena *scratch)
{
    SlotList switches = {0};
    VEC_EACH (slot, search->loop->discrete_unknowns)
        if (switches.count < MOST_SWITCHES &&
            run_variable(search->run, *slot)->type == TYPE_BOOLEAN)
            VEC_PUSH(scratch, switches, *slot);
    uint32_t tries = 0;
    for (uint32_t flips = 1; flips <= switches.count; flips++)
        for (uint64_t bits = (1ULL << flips) - 1;
             bits >> switches.count == 0 && tries++ < MOST_COMBINATIONS;
             bits = next_combination(bits))
            if (try_flipping(search, switches, bits))
                return true;
    return false;
}

bool mixed_loop_settle(Run *run, uint32_t number)
{
    const MixedLoop *loop = &run->stage->plan->mixed_loops.items[number];
    uint32_t count = loop->discrete_unknowns.count;
    Arena *scratch = arena_new(run->arena);
    Search search = {run, loop, ARENA_ARRAY(scratch, double, count),
                     ARENA_ARRAY(scratch, double, count), false};
    read_guesses(&search, search.first);
    bool is_settled = follow_proposals(&search, 10 + 2 * count, false) ||
                      follow_proposals(&search, MOST_SINGLE_FLIPS, true) ||
                      try_combinations(&search, scratch);
    arena_free(scratch);
    return is_settled || (search.was_evaluated && run_trouble(run, TROUBLE_MIXED_LOOP, number));
}
