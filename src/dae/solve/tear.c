#include "dae/solve/tear.h"

#include <math.h>

/* Beyond these the greedy search costs more than a sparse solver loses. */
enum {
    LARGEST_TORN = 4000,
    MOST_GUESSES = 64
};

/* A chain of steps is elimination without pivoting: it may magnify a guess's error only so far. */
static const double MOST_GROWTH = 1e5;

typedef struct {
    uint32_t unknown;
    uint32_t row; /* NO_INDEX for a guess */
} Found;

typedef struct {
    Arena *arena;
    const Coupling *coupling;
    Groups users;      /* by unknown: its rows */
    uint32_t *missing; /* by row: how many of its unknowns are not found yet */
    double *growth;    /* by unknown; 0 until it is found */
    VEC(Found) found;
} Tearer;

static void find(Tearer *tearer, Found found, double growth)
{
    tearer->growth[found.unknown] = growth;
    VEC_PUSH(tearer->arena, tearer->found, found);
    VEC_EACH (row, groups_at(&tearer->users, found.unknown))
        tearer->missing[*row]--;
}

static void take_back(Tearer *tearer, uint32_t count)
{
    while (tearer->found.count > count) {
        uint32_t unknown = VEC_POP(tearer->found).unknown;
        tearer->growth[unknown] = 0;
        VEC_EACH (row, groups_at(&tearer->users, unknown))
            tearer->missing[*row]++;
    }
}

static void solve_last_unknown(Tearer *tearer, uint32_t row)
{
    const Coupling *coupling = tearer->coupling;
    uint32_t last = NO_INDEX;
    double pivot = 0;
    double largest = 0;
    VEC_EACH (unknown, groups_at(&coupling->uses, row)) {
        double factor = fabs(coupling->factors.items[unknown - coupling->uses.members.items]);
        if (tearer->growth[*unknown] == 0) {
            last = *unknown;
            pivot = factor;
        }
        largest = fmax(largest, (factor == 0 ? 1 : factor) * tearer->growth[*unknown]);
    }
    if (pivot > 0 && largest <= MOST_GROWTH * pivot)
        find(tearer, (Found){last, row}, fmax(largest / pivot, 1 / MOST_GROWTH));
}

/* Returns how many unknowns are found with it. */
static uint32_t guess(Tearer *tearer, uint32_t unknown)
{
    uint32_t before = tearer->found.count;
    find(tearer, (Found){unknown, NO_INDEX}, 1);
    for (uint32_t i = before; i < tearer->found.count; i++)
        VEC_EACH (row, groups_at(&tearer->users, tearer->found.items[i].unknown))
            if (tearer->missing[*row] == 1)
                solve_last_unknown(tearer, *row);
    return tearer->found.count - before;
}

static bool can_follow(const Tearer *tearer, uint32_t unknown)
{
    const Coupling *coupling = tearer->coupling;
    VEC_EACH (row, groups_at(&tearer->users, unknown))
        VEC_EACH (use, groups_at(&coupling->uses, *row))
            if (*use == unknown && coupling->factors.items[use - coupling->uses.members.items] != 0)
                return true;
    return false;
}

/* How many unknowns follow from it. Newton's method does best on those that the nonlinear terms
 * hold, and better still on those with a start value; the number of its rows only breaks ties. */
static double merit(Tearer *tearer, uint32_t unknown, GuessWish wish)
{
    uint32_t before = tearer->found.count;
    double gain = guess(tearer, unknown);
    take_back(tearer, before);
    if (tearer->coupling->is_nonlinear[unknown])
        gain *= 1.25;
    if (wish == GUESS_GLADLY && !tearer->coupling->is_linear)
        gain *= 2;
    return gain + 0.2 * (1 - 1.0 / groups_at(&tearer->users, unknown).count);
}

static uint32_t best_guess(Tearer *tearer, const GuessWish *wishes)
{
    uint32_t best = NO_INDEX;
    double best_merit = 0;
    for (uint32_t unknown = 0; unknown < tearer->coupling->unknowns.count; unknown++) {
        double own = tearer->growth[unknown] == 0 ? merit(tearer, unknown, wishes[unknown]) : 0;
        if (own > best_merit) {
            best = unknown;
            best_merit = own;
        }
    }
    return best;
}

static bool make_guesses(Tearer *tearer, const GuessWish *wishes)
{
    uint32_t count = tearer->coupling->unknowns.count;
    uint32_t guesses = 0;
    for (uint32_t unknown = 0; unknown < count; unknown++)
        if (wishes[unknown] == GUESS_ALWAYS)
            find(tearer, (Found){unknown, NO_INDEX}, 1);
    for (uint32_t unknown = 0; unknown < count && guesses <= MOST_GUESSES; unknown++) {
        if (tearer->growth[unknown] == 0 && !can_follow(tearer, unknown)) {
            guess(tearer, unknown);
            guesses++;
        }
    }
    for (; tearer->found.count < count && guesses <= MOST_GUESSES; guesses++)
        guess(tearer, best_guess(tearer, wishes));
    return guesses <= MOST_GUESSES;
}

Tearing tear(Arena *arena, const Coupling *coupling, const GuessWish *wishes)
{
    Tearing whole = {.guesses = coupling->unknowns, .residual_rows = coupling->rows};
    if (coupling->unknowns.count == 1 || coupling->unknowns.count > LARGEST_TORN)
        return whole;
    Tearer tearer = {.arena = arena,
                     .coupling = coupling,
                     .users = groups_transpose(arena, &coupling->uses, coupling->unknowns.count),
                     .missing = ARENA_ARRAY(arena, uint32_t, coupling->rows.count),
                     .growth = ARENA_ARRAY(arena, double, coupling->unknowns.count)};
    for (uint32_t row = 0; row < coupling->rows.count; row++)
        tearer.missing[row] = groups_at(&coupling->uses, row).count;
    if (!make_guesses(&tearer, wishes))
        return whole;

    Tearing tearing = {0};
    bool *is_step = ARENA_ARRAY(arena, bool, coupling->rows.count);
    VEC_EACH (found, tearer.found) {
        Slot slot = coupling->unknowns.items[found->unknown];
        if (found->row == NO_INDEX) {
            VEC_PUSH(arena, tearing.guesses, slot);
        } else {
            VEC_PUSH(arena, tearing.steps, (Step){coupling->rows.items[found->row], slot});
            is_step[found->row] = true;
        }
    }
    for (uint32_t row = 0; row < coupling->rows.count; row++)
        if (!is_step[row])
            VEC_PUSH(arena, tearing.residual_rows, coupling->rows.items[row]);
    return tearing;
}
