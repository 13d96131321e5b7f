/* Solves mixed loops: algebraic loops through discrete variables, as ideal diodes make.
 *
 * For a guess d of the discrete unknowns, the plan's `evaluate` solves for the continuous ones, and
 * its `update` computes from these the values D(d) that the discrete ones should have. A solution
 * is a fixed point, D(d) = d. Three methods are tried, each slower and surer than the one before:
 *
 *   1. Fixed-point iteration, d := D(d).
 *   2. Changing only the first unknown that differs. This is Murty's least-index rule for linear
 *      complementarity problems, and ends for any passive circuit.
 *   3. Enumerating the values of the Booleans, those nearest to the first guess first. */
#include "runtime/equations/loops.h"

enum {
    MOST_SINGLE_FLIPS = 1000,
    MOST_COMBINATIONS = 4096,
    MOST_SWITCHES = 62 /* one bit each, and room for next_combination to carry into */
};

typedef enum {
    GUESS_AGREES,
    GUESS_DIFFERS, /* the values now hold D(d) */
    GUESS_FAILS
} GuessResult;

typedef struct {
    Equations *eq;
    const MixedLoop *loop;
    double *first, *tried; /* the first guess and the latest */
    double *earlier;       /* a guess that a cycle would come back to */
    bool was_evaluated;
    const double *start_values; /* by slot, during initialisation; else NULL */
} MixedSearch;

static void read_guesses(const MixedSearch *search, double *guesses)
{
    for (uint32_t i = 0; i < search->loop->discrete_unknowns.count; i++)
        guesses[i] = search->eq->values[search->loop->discrete_unknowns.items[i]];
}

static void write_guesses(const MixedSearch *search, const double *guesses, uint32_t from)
{
    for (uint32_t i = from; i < search->loop->discrete_unknowns.count; i++)
        search->eq->values[search->loop->discrete_unknowns.items[i]] = guesses[i];
}

static uint32_t first_difference(const MixedSearch *search)
{
    for (uint32_t i = 0; i < search->loop->discrete_unknowns.count; i++)
        if (search->tried[i] != search->eq->values[search->loop->discrete_unknowns.items[i]])
            return i;
    return NO_INDEX;
}

static GuessResult try_guess(MixedSearch *search)
{
    read_guesses(search, search->tried);
    if (!equations_evaluate_nested(search->eq, search->loop->evaluate) ||
        !equations_evaluate_nested(search->eq, search->loop->update))
        return GUESS_FAILS;
    search->was_evaluated = true;
    return first_difference(search) == NO_INDEX ? GUESS_AGREES : GUESS_DIFFERS;
}

/* Brent's cycle detection: each guess is compared with the one at the latest power of two. */
static bool has_cycled(MixedSearch *search, uint32_t iteration)
{
    size_t size = search->loop->discrete_unknowns.count * sizeof(double);
    read_guesses(search, search->tried);
    if (iteration > 0 && memcmp(search->tried, search->earlier, size) == 0)
        return true;
    if ((iteration & (iteration - 1)) == 0)
        memcpy(search->earlier, search->tried, size);
    return false;
}

static bool iterate(MixedSearch *search, uint32_t iterations, bool one_at_a_time)
{
    write_guesses(search, search->first, 0);
    for (uint32_t iteration = 0; iteration < iterations && !has_cycled(search, iteration);
         iteration++) {
        GuessResult result = try_guess(search);
        if (result != GUESS_DIFFERS)
            return result == GUESS_AGREES;
        if (one_at_a_time)
            write_guesses(search, search->tried, first_difference(search) + 1);
    }
    return false;
}

/* Returns the next larger number with as many bits set, by Gosper's method. */
static uint64_t next_combination(uint64_t bits)
{
    uint64_t lowest = bits & -bits, carried = bits + lowest;
    return carried | ((carried ^ bits) / lowest >> 2);
}

/* The discrete unknowns that are no Booleans get one iteration to follow. At the start, each
 * choice begins from the start values, and not from where a wrong choice has led. */
static bool try_flipping(MixedSearch *search, SlotList switches, uint64_t flipped)
{
    double *values = search->eq->values;
    if (search->start_values)
        copy_doubles(values, search->start_values, search->eq->slot_count);
    write_guesses(search, search->first, 0);
    for (uint32_t i = 0; i < switches.count; i++)
        if (flipped >> i & 1)
            values[switches.items[i]] = values[switches.items[i]] == 0;
    GuessResult result = try_guess(search);
    return (result == GUESS_DIFFERS ? try_guess(search) : result) == GUESS_AGREES;
}

static bool try_combinations(MixedSearch *search, Arena *scratch)
{
    SlotList switches = {0};
    VEC_EACH (slot, search->loop->discrete_unknowns)
        if (switches.count < MOST_SWITCHES &&
            equations_variable(search->eq, *slot)->type == TYPE_BOOLEAN)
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

/* A loop within has put off its own search, and would fail for most other choices too. */
static bool is_search_put_off(const MixedSearch *search)
{
    const Equations *eq = search->eq;
    return eq->stays_near_states && !search->was_evaluated && eq->failure.loop &&
           loop_finds_states(eq, eq->failure.loop);
}

bool mixed_loop_solve(Equations *eq, uint32_t number)
{
    const MixedLoop *loop = &eq->mode->plan->mixed_loops.items[number];
    uint32_t count = loop->discrete_unknowns.count;
    Arena *scratch = arena_new(eq->arena);
    MixedSearch search = {.eq = eq,
                          .loop = loop,
                          .first = ARENA_ARRAY(scratch, double, count),
                          .tried = ARENA_ARRAY(scratch, double, count),
                          .earlier = ARENA_ARRAY(scratch, double, count)};
    if (eq->is_initializing)
        search.start_values = ARENA_COPY(scratch, double, eq->values, eq->slot_count);
    read_guesses(&search, search.first);
    bool is_solved = iterate(&search, 10 + 2 * count, false) ||
                     iterate(&search, MOST_SINGLE_FLIPS, true) ||
                     (!is_search_put_off(&search) && try_combinations(&search, scratch));
    if (!is_solved && search.was_evaluated)
        write_guesses(&search, search.first, 0);
    arena_free(scratch);
    return is_solved || (search.was_evaluated && equations_fail(eq, FAILURE_MIXED_LOOP, number));
}
