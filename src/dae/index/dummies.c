#include "dae/index/dummies.h"

#include "base/indices.h"
#include "dae/dae.h"
#include "dae/index/echelon.h"

#include <math.h>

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

/* Pivots are compared in these units, so that a tiny state or a huge algebraic variable does not
 * lose its role. The value of a likely state must not count: on a circle, it is small just where
 * its pivot is large. */
static double candidate_scale(const Candidate *candidate, const double *values)
{
    double nominal = candidate->nominal == NO_INDEX ? 0 : fabs(values[candidate->nominal]);
    double value = candidate->value == NO_INDEX ? 0 : fabs(values[candidate->value]);
    return fmax(value, nominal > 0 ? fmin(nominal, 1) : 1);
}

static double candidate_weight(const Candidate *candidate, const Trial *trial)
{
    if (trial->keeps_dummies)
        return candidate->is_dummy;
    return candidate->weight * (candidate->is_dummy ? LOYALTY : 1);
}

/* What a constraint defines changes as much as its largest other term does. Otherwise, for the sake
 * of der(p), p = 1e7*sin(x) would make p the state, and x would turn back at the crest. */
static void scale_defined(const Constraint *constraint, const Trial *trial, double *scales)
{
    double own = 0, largest = 0;
    VEC_EACH (factor, constraint->factors)
        if (factor->candidate == constraint->defines)
            own = fabs(factor_value(factor, trial));
        else
            largest = fmax(largest, fabs(factor_value(factor, trial)) * scales[factor->candidate]);
    if (own > 0 && largest > own * scales[constraint->defines])
        scales[constraint->defines] = largest / own;
}

static double *weights_of(Arena *scratch, const Choice *choice, const Trial *trial)
{
    uint32_t count = choice->candidates.count;
    double *weights = ARENA_ARRAY(scratch, double, count);
    for (uint32_t i = 0; i < count; i++)
        weights[i] =
            trial->values ? candidate_scale(&choice->candidates.items[i], trial->values) : 1;
    VEC_EACH (constraint, choice->constraints)
        if (trial->values && constraint->defines != NO_INDEX)
            scale_defined(constraint, trial, weights);
    for (uint32_t i = 0; i < count; i++)
        weights[i] *= candidate_weight(&choice->candidates.items[i], trial);
    return weights;
}

Selection dummies_select(Arena *arena, const Choice *choice, const Trial *trial)
{
    uint32_t count = choice->candidates.count;
    Selection selection = {.is_dummy = ARENA_ARRAY(arena, bool, count)};
    Arena *scratch = arena_new(arena);
    double *weights = weights_of(scratch, choice, trial);
    Echelon *echelon = echelon_new(scratch, count, weights, trial->values || trial->keeps_dummies);

    VEC(Cell) cells = {0};
    VEC_EACH (constraint, choice->constraints) {
        cells.count = 0;
        VEC_EACH (factor, constraint->factors)
            VEC_PUSH(scratch, cells,
                     (Cell){factor->candidate, factor_value(factor, trial),
                            factor->kind != FACTOR_VARYING});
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
