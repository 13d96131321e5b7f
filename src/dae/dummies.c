#include "dae/dummies.h"

#include "dae/dae.h"
#include "dae/echelon.h"

#include <stdlib.h>
#include <string.h>

/* A dummy gives way only to a pivot so much larger, or the choice would flutter at a tie. */
static const double LOYALTY = 3;

static double factor_value(const Factor *factor, const Trial *trial)
{
    if (factor->kind == FACTOR_LITERAL)
        return factor->number;
    if (trial->values)
        return factor->number * trial->values[factor->slot];
    uint64_t hash = hash_mix(hash_mix(trial->seeds[factor->kind], factor->expr), factor->expr);
    return factor->number * (0.7 + 0.6 * (double)(hash >> 11) * 0x1p-53);
}

static double candidate_weight(const Candidate *candidate, const Trial *trial)
{
    if (trial->keeps_dummies)
        return candidate->is_dummy;
    return candidate->weight * (candidate->is_dummy ? LOYALTY : 1);
}

/* `standing` has, for each column, its candidate at this level, and gets that of the next. */
static bool select_level(Arena *arena, const Choice *choice, const Trial *trial, uint32_t level,
                         uint32_t *standing, Selection *selection)
{
    uint32_t columns = choice->candidates.count;
    double *weights = ARENA_ARRAY(arena, double, columns);
    for (uint32_t i = 0; i < columns; i++)
        weights[i] = standing[i] == NO_INDEX
                         ? 0
                         : candidate_weight(&choice->candidates.items[standing[i]], trial);
    Echelon *echelon = echelon_new(arena, columns, weights, trial->values || trial->keeps_dummies);

    VEC(Cell) cells = {0};
    bool has_more = false;
    VEC_EACH (constraint, choice->constraints) {
        if (constraint->order < level)
            continue;
        has_more |= constraint->order > level;
        cells.count = 0;
        VEC_EACH (factor, constraint->factors)
            VEC_PUSH(arena, cells, (Cell){factor->column, factor_value(factor, trial)});
        uint32_t column = echelon_add(echelon, cells.items, cells.count);
        if (column == NO_INDEX) {
            selection->redundant = constraint;
            return false;
        }
        selection->is_dummy[standing[column]] = true;
    }
    selection->log_determinant += echelon_log_determinant(echelon);
    for (uint32_t i = 0; i < columns; i++)
        if (standing[i] != NO_INDEX)
            standing[i] = selection->is_dummy[standing[i]]
                              ? choice->candidates.items[standing[i]].lower
                              : NO_INDEX;
    return has_more;
}

Selection dummies_select(Arena *arena, const Choice *choice, const Trial *trial)
{
    Selection selection = {.is_dummy = ARENA_ARRAY(arena, bool, choice->candidates.count)};
    Arena *scratch = arena_new(arena);
    uint32_t *standing = ARENA_ARRAY(scratch, uint32_t, choice->candidates.count);
    memset(standing, 0xFF, choice->candidates.count * sizeof *standing);
    VEC_EACH (constraint, choice->constraints)
        VEC_EACH (factor, constraint->factors)
            standing[factor->column] = factor->column;
    uint32_t level = 1;
    while (select_level(scratch, choice, trial, level, standing, &selection))
        level++;
    arena_free(scratch);
    return selection;
}

static int compare_slots(const void *a, const void *b)
{
    Slot left = *(const Slot *)a;
    Slot right = *(const Slot *)b;
    return (left > right) - (left < right);
}

SlotList dummies_list(Arena *arena, const Choice *choice, const bool *is_dummy)
{
    SlotList dummies = {0};
    for (uint32_t i = 0; i < choice->candidates.count; i++)
        if (is_dummy[i])
            VEC_PUSH(arena, dummies, choice->candidates.items[i].derivative);
    if (dummies.count > 1)
        qsort(dummies.items, dummies.count, sizeof(Slot), compare_slots);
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
