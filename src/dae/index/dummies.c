#include "dae/index/dummies.h"

#include "base/indices.h"
#include "dae/dae.h"
#include "dae/index/echelon.h"

#include <stdlib.h>

/* A dummy gives way only to a pivot so much larger, or the choice would flutter at a tie. */
static const double LOYALTY = 3;

/* Near 1, so that it is the weights and the literals that decide. */
static double made_up_value(uint64_t seed, ExprId expr)
{
    uint64_t hash = hash_mix(hash_mix(seed, expr), expr);
    return 0.7 + 0.6 * (double)(hash >> 11) * 0x1p-53;
}

static double factor_value(const Factor *factor, const Trial *trial)
{
    if (factor->kind == FACTOR_LITERAL)
        return factor->number;
    if (trial->values)
        return factor->number * trial->values[factor->slot];
    if (trial->is_at_start && factor->starts_at_zero)
        return 0;
    return factor->number * made_up_value(trial->seeds[factor->kind], factor->expr);
}

static double candidate_weight(const Candidate *candidate, const Trial *trial)
{
    if (trial->keeps_dummies)
        return candidate->is_dummy;
    return candidate->weight * (candidate->is_dummy ? LOYALTY : 1);
}

/* In a run, exactness is a reason to keep a pivot, and none to change. Otherwise, for the sake of
 * der(p), p = 1e7*sin(x) would make p the state, and x would turn back at the crest. */
static FactorKind first_inexact(const Choice *choice, const Constraint *constraint,
                                const Trial *trial)
{
    if (!trial->values)
        return FACTOR_VARYING;
    VEC_EACH (factor, constraint->factors)
        if (factor->kind == FACTOR_LITERAL && choice->candidates.items[factor->candidate].is_dummy)
            return FACTOR_PARAMETRIC;
    return FACTOR_LITERAL;
}

Selection dummies_select(Arena *arena, const Choice *choice, const Trial *trial)
{
    uint32_t count = choice->candidates.count;
    Selection selection = {.is_dummy = ARENA_ARRAY(arena, bool, count)};
    Arena *scratch = arena_new(arena);
    double *weights = ARENA_ARRAY(scratch, double, count);
    for (uint32_t i = 0; i < count; i++)
        weights[i] = candidate_weight(&choice->candidates.items[i], trial);
    Echelon *echelon = echelon_new(scratch, count, weights, trial->values || trial->keeps_dummies);

    VEC(Cell) cells = {0};
    VEC_EACH (constraint, choice->constraints) {
        FactorKind inexact = first_inexact(choice, constraint, trial);
        cells.count = 0;
        VEC_EACH (factor, constraint->factors)
            VEC_PUSH(
                scratch, cells,
                (Cell){factor->candidate, factor_value(factor, trial), factor->kind < inexact});
        uint32_t chosen = echelon_add(echelon, cells.items, cells.count);
        if (chosen == NO_INDEX) {
            selection.redundant = constraint;
            break;
        }
        selection.is_dummy[chosen] = true;
    }
    selection.log_determinant = echelon_log_determinant(echelon);
    arena_free(scratch);
    return selection;
}

/* A candidate's factors in the constraints that are left. Where there is one, the sums name it. */
typedef struct {
    uint32_t count, varying, constraint;
} Tally;

static void tally(Tally *tallies, const Choice *choice, uint32_t constraint, uint32_t sign)
{
    VEC_EACH (factor, choice->constraints.items[constraint].factors) {
        tallies[factor->candidate].count += sign;
        tallies[factor->candidate].varying += sign * (factor->kind == FACTOR_VARYING);
        tallies[factor->candidate].constraint += sign * constraint;
    }
}

static int by_weight(const void *a, const void *b, void *context)
{
    const Candidate *candidates = context;
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    double excess = candidates[first].weight - candidates[second].weight;
    return excess != 0 ? (excess > 0) - (excess < 0) : (first > second) - (first < second);
}

/* The constraints that merely define a candidate, which no other has but those listed before. Those
 * of the most welcome dummies come first. */
static IndexList find_definitions(Arena *scratch, const Choice *choice)
{
    Tally *tallies = ARENA_ARRAY(scratch, Tally, choice->candidates.count);
    IndexList due = {0}, definitions = {0};
    for (uint32_t i = 0; i < choice->constraints.count; i++)
        tally(tallies, choice, i, 1);
    for (uint32_t i = 0; i < choice->candidates.count; i++)
        VEC_PUSH(scratch, due, i);
    if (due.count > 0)
        qsort_r(due.items, due.count, sizeof *due.items, by_weight, choice->candidates.items);
    while (due.count > 0) {
        Tally lone = tallies[VEC_POP(due)];
        if (lone.count != 1 || lone.varying)
            continue;
        VEC_PUSH(scratch, definitions, lone.constraint);
        tally(tallies, choice, lone.constraint, UINT32_MAX);
        VEC_EACH (factor, choice->constraints.items[lone.constraint].factors)
            VEC_PUSH(scratch, due, factor->candidate);
    }
    return definitions;
}

static bool is_nonlinear(const Constraint *constraint)
{
    VEC_EACH (factor, constraint->factors)
        if (factor->kind == FACTOR_VARYING)
            return true;
    return false;
}

void dummies_defer_definitions(Arena *arena, Choice *choice)
{
    Arena *scratch = arena_new(arena);
    IndexList definitions = find_definitions(scratch, choice);
    bool *is_deferred = ARENA_ARRAY(scratch, bool, choice->constraints.count);
    VEC(Constraint) deferred = {0};
    VEC_EACH (i, definitions) {
        is_deferred[*i] = is_nonlinear(&choice->constraints.items[*i]);
        if (is_deferred[*i])
            VEC_PUSH(scratch, deferred, choice->constraints.items[*i]);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < choice->constraints.count; i++)
        if (!is_deferred[i])
            choice->constraints.items[count++] = choice->constraints.items[i];
    while (deferred.count > 0)
        choice->constraints.items[count++] = VEC_POP(deferred);
    arena_free(scratch);
}

SlotList dummies_list(Arena *arena, const Choice *choice, const bool *is_dummy)
{
    SlotList dummies = {0};
    for (uint32_t i = 0; i < choice->candidates.count; i++)
        if (is_dummy[i])
            VEC_PUSH(arena, dummies, choice->candidates.items[i].derivative);
    indices_sort(dummies);
    return dummies;
}

bool dae_review_states(Arena *arena, const Plan *plan, const double *values, Structure *better)
{
    Arena *scratch = arena_new(arena);
    const Choice *choice = plan->choice;
    Selection selection = dummies_select(scratch, choice, &(Trial){.values = values});
    bool differs = false;
    for (uint32_t i = 0; !selection.redundant && i < choice->candidates.count; i++)
        differs |= selection.is_dummy[i] != choice->candidates.items[i].is_dummy;
    if (differs) {
        *better = plan->structure;
        better->has_choice = true;
        better->dummies = dummies_list(arena, choice, selection.is_dummy);
    }
    arena_free(scratch);
    return differs;
}
