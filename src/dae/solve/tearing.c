/* Tearing of algebraic loops (Cellier and Kofman, "Continuous System Simulation", chapter 7).
 *
 * A few unknowns of the loop, the tearing variables, are assumed to be known. Then some row has
 * only one unknown left and can be solved for it, which leaves another such row, and so on. The
 * rows that are left over are the residuals, one for each tearing variable. Newton's method then
 * iterates on the tearing variables alone.
 *
 * Finding the fewest tearing variables is NP-hard, so a greedy heuristic is used:
 *
 *   1. The outputs of algorithms are torn, and so is each unknown that no row can be solved for.
 *   2. While unknowns remain, each of them is tried, and the one from which the most others
 *      follow is torn.
 *
 * A row is solved only for an unknown whose coefficient is a literal, so tearing never
 * introduces a division by zero. A chain of such steps is still Gaussian elimination without
 * pivoting, and can magnify errors. So each unknown has a growth, an estimate of how much it
 * changes when a tearing variable changes by 1, and a step that would make this too large is not
 * taken.
 *
 * In a chain of like elements, such as the cells of a reactor, one value would give all others
 * through ever more deeply nested nonlinear terms. That is the shooting method, which ignores their
 * start values and magnifies errors without bound. So an unknown that stands in a nonlinear term is
 * never computed nonlinearly from one with the same declaration that is torn, or is nonlinear by
 * itself. Products of different unknowns may still be chained, as a mechanism's rotations are,
 * because their degree only adds up.
 *
 * A loop that is very large, or that needs many tearing variables, is left whole for a sparse
 * solver. */
#include "dae/solve/tearing.h"

#include <math.h>

/* Beyond these sizes, the greedy search costs more than a sparse solver loses on the whole loop. */
enum {
    MAX_LOOP_SIZE = 4000,
    MAX_TEARING_VARIABLES = 64
};

/* A chain of steps may lose about five of the sixteen digits of a double. */
static const double MAX_GROWTH = 1e5;

typedef struct {
    uint32_t unknown;
    uint32_t row; /* the row that is solved for it; NO_INDEX for a tearing variable */
} DeterminedUnknown;

/* The declarations of the unknowns that one is computed from, as far as they can form a chain. */
typedef struct {
    uint64_t all;
    uint64_t nonlinear; /* those that reach it through a nonlinear term */
} TearingSources;

typedef struct {
    Arena *arena;
    const LoopIncidence *incidence;
    Groups users;                 /* by unknown: the rows that read it */
    uint32_t *missing;            /* by row: how many of its unknowns are not known yet */
    double *growth;               /* by unknown; it is 0 until the unknown is known */
    TearingSources *sources;      /* by unknown, once it is known */
    const uint64_t *declarations; /* by unknown: the bit of its declaration, or 0 */
    VEC(DeterminedUnknown) known;
} TearingSearch;

static void mark_known(TearingSearch *search, DeterminedUnknown known, double growth)
{
    search->growth[known.unknown] = growth;
    VEC_PUSH(search->arena, search->known, known);
    VEC_EACH (row, groups_at(&search->users, known.unknown))
        search->missing[*row]--;
}

/* Forgets all but the first `count` of the known unknowns. */
static void undo_to(TearingSearch *search, uint32_t count)
{
    while (search->known.count > count) {
        uint32_t unknown = VEC_POP(search->known).unknown;
        search->growth[unknown] = 0;
        VEC_EACH (row, groups_at(&search->users, unknown))
            search->missing[*row]++;
    }
}

/* Solves a row for its one remaining unknown, if its coefficient and the growth allow that. */
static void solve_last_unknown(TearingSearch *search, uint32_t row)
{
    const LoopIncidence *incidence = search->incidence;
    uint32_t last = NO_INDEX;
    double pivot = 0;
    double largest = 0;
    TearingSources sources = {0};
    VEC_EACH (unknown, groups_at(&incidence->uses, row)) {
        double coefficient =
            fabs(incidence->coefficients.items[unknown - incidence->uses.members.items]);
        if (search->growth[*unknown] == 0) {
            last = *unknown;
            pivot = coefficient;
            continue;
        }
        TearingSources own = search->sources[*unknown];
        sources.all |= own.all;
        sources.nonlinear |=
            coefficient == 0 && incidence->is_nonlinear[*unknown] ? own.all : own.nonlinear;
        largest = fmax(largest, (coefficient == 0 ? 1 : coefficient) * search->growth[*unknown]);
    }
    if (pivot == 0 || largest > MAX_GROWTH * pivot ||
        sources.nonlinear & search->declarations[last])
        return;
    if (incidence->is_nonlinear_alone[last])
        sources.all |= search->declarations[last];
    search->sources[last] = sources;
    mark_known(search, (DeterminedUnknown){last, row}, fmax(largest / pivot, 1 / MAX_GROWTH));
}

static void mark_torn(TearingSearch *search, uint32_t unknown)
{
    search->sources[unknown] = (TearingSources){.all = search->declarations[unknown]};
    mark_known(search, (DeterminedUnknown){unknown, NO_INDEX}, 1);
}

/* Makes an unknown a tearing variable, and solves for all that follow from it. Returns how many
 * unknowns have become known, itself included. */
static uint32_t tear_variable(TearingSearch *search, uint32_t unknown)
{
    uint32_t before = search->known.count;
    mark_torn(search, unknown);
    for (uint32_t i = before; i < search->known.count; i++)
        VEC_EACH (row, groups_at(&search->users, search->known.items[i].unknown))
            if (search->missing[*row] == 1)
                solve_last_unknown(search, *row);
    return search->known.count - before;
}

static bool can_be_solved_for(const TearingSearch *search, uint32_t unknown)
{
    const LoopIncidence *incidence = search->incidence;
    VEC_EACH (row, groups_at(&search->users, unknown))
        VEC_EACH (use, groups_at(&incidence->uses, *row))
            if (*use == unknown &&
                incidence->coefficients.items[use - incidence->uses.members.items] != 0)
                return true;
    return false;
}

/* Rates an unknown as a tearing variable by how many unknowns follow from it. Newton's method
 * does better on an unknown that stands in the nonlinear terms, and better still on one with a
 * start value, so these get a bonus. The number of its rows only breaks ties. */
static double merit(TearingSearch *search, uint32_t unknown, TearingPreference preference)
{
    uint32_t before = search->known.count;
    double gain = tear_variable(search, unknown);
    undo_to(search, before);
    if (search->incidence->is_nonlinear[unknown])
        gain *= 1.25;
    if (preference == TEAR_PREFERRED && !search->incidence->is_linear)
        gain *= 2;
    return gain + 0.2 * (1 - 1.0 / groups_at(&search->users, unknown).count);
}

static uint32_t best_tearing_variable(TearingSearch *search, const TearingPreference *preferences)
{
    uint32_t best = NO_INDEX;
    double best_merit = 0;
    for (uint32_t unknown = 0; unknown < search->incidence->unknowns.count; unknown++) {
        double own =
            search->growth[unknown] == 0 ? merit(search, unknown, preferences[unknown]) : 0;
        if (own > best_merit) {
            best = unknown;
            best_merit = own;
        }
    }
    return best;
}

/* Returns false if the loop needs too many tearing variables. */
static bool choose_tearing_variables(TearingSearch *search, const TearingPreference *preferences)
{
    uint32_t count = search->incidence->unknowns.count;
    uint32_t torn_count = 0;
    for (uint32_t unknown = 0; unknown < count; unknown++)
        if (preferences[unknown] == TEAR_ALWAYS)
            mark_torn(search, unknown);
    for (uint32_t unknown = 0; unknown < count && torn_count <= MAX_TEARING_VARIABLES; unknown++) {
        if (search->growth[unknown] == 0 && !can_be_solved_for(search, unknown)) {
            tear_variable(search, unknown);
            torn_count++;
        }
    }
    for (; search->known.count < count && torn_count <= MAX_TEARING_VARIABLES; torn_count++)
        tear_variable(search, best_tearing_variable(search, preferences));
    return torn_count <= MAX_TEARING_VARIABLES;
}

/* Gives a bit to each of the first 64 declarations whose unknowns stand in nonlinear terms. A chain
 * that is written out with scalars shows in the form of its rows, and gets one bit too. */
static const uint64_t *declaration_bits(Arena *arena, const LoopIncidence *incidence)
{
    uint64_t *bits = ARENA_ARRAY(arena, uint64_t, incidence->unknowns.count);
    Map places = {0};
    for (uint32_t unknown = 0; unknown < incidence->unknowns.count; unknown++) {
        if (!incidence->is_nonlinear[unknown])
            continue;
        Span span = incidence->declarations[unknown];
        uint64_t key =
            incidence->has_own_row[unknown] ? 1 : hash_mix((uintptr_t)span.source, span.begin);
        if (map_get(&places, key) == NO_INDEX)
            map_put(arena, &places, key, places.count);
        uint32_t place = map_get(&places, key);
        bits[unknown] = place < 64 ? 1ULL << place : 0;
    }
    return bits;
}

Tearing tear_loop(Arena *arena, const LoopIncidence *incidence,
                  const TearingPreference *preferences)
{
    Tearing whole = {.variables = incidence->unknowns, .residual_rows = incidence->rows};
    if (incidence->unknowns.count == 1 || incidence->unknowns.count > MAX_LOOP_SIZE)
        return whole;
    TearingSearch search = {
        .arena = arena,
        .incidence = incidence,
        .users = groups_transpose(arena, &incidence->uses, incidence->unknowns.count),
        .missing = ARENA_ARRAY(arena, uint32_t, incidence->rows.count),
        .declarations = declaration_bits(arena, incidence),
        .sources = ARENA_ARRAY(arena, TearingSources, incidence->unknowns.count),
        .growth = ARENA_ARRAY(arena, double, incidence->unknowns.count)};
    for (uint32_t row = 0; row < incidence->rows.count; row++)
        search.missing[row] = groups_at(&incidence->uses, row).count;
    if (!choose_tearing_variables(&search, preferences))
        return whole;

    Tearing tearing = {0};
    bool *is_step = ARENA_ARRAY(arena, bool, incidence->rows.count);
    VEC_EACH (known, search.known) {
        Slot slot = incidence->unknowns.items[known->unknown];
        if (known->row == NO_INDEX) {
            VEC_PUSH(arena, tearing.variables, slot);
        } else {
            VEC_PUSH(arena, tearing.steps, (TearingStep){incidence->rows.items[known->row], slot});
            is_step[known->row] = true;
        }
    }
    for (uint32_t row = 0; row < incidence->rows.count; row++)
        if (!is_step[row])
            VEC_PUSH(arena, tearing.residual_rows, incidence->rows.items[row]);
    return tearing;
}
