/* Constraints that merely define a variable, found by peeling off those that have one to
 * themselves. */
#include "dae/index/dummies.h"

#include <stdlib.h>

typedef struct {
    uint32_t constraint, candidate;
} Definition;
typedef VEC(Definition) Definitions;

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
static Definitions find_definitions(Arena *scratch, const Choice *choice)
{
    Tally *tallies = ARENA_ARRAY(scratch, Tally, choice->candidates.count);
    IndexList due = {0};
    Definitions definitions = {0};
    for (uint32_t i = 0; i < choice->constraints.count; i++)
        tally(tallies, choice, i, 1);
    for (uint32_t i = 0; i < choice->candidates.count; i++)
        VEC_PUSH(scratch, due, i);
    if (due.count > 0)
        qsort_r(due.items, due.count, sizeof *due.items, by_weight, choice->candidates.items);
    while (due.count > 0) {
        uint32_t candidate = VEC_POP(due);
        Tally lone = tallies[candidate];
        if (lone.count != 1 || lone.varying)
            continue;
        VEC_PUSH(scratch, definitions, (Definition){lone.constraint, candidate});
        tally(tallies, choice, lone.constraint, UINT32_MAX);
        VEC_EACH (factor, choice->constraints.items[lone.constraint].factors)
            VEC_PUSH(scratch, due, factor->candidate);
    }
    return definitions;
}

static bool must_wait(const Constraint *constraint, const bool *is_defined)
{
    VEC_EACH (factor, constraint->factors)
        if (factor->kind == FACTOR_VARYING || is_defined[factor->candidate])
            return true;
    return false;
}

void dummies_defer_definitions(Arena *arena, Choice *choice)
{
    Arena *scratch = arena_new(arena);
    Definitions definitions = find_definitions(scratch, choice);
    bool *is_defined = ARENA_ARRAY(scratch, bool, choice->candidates.count);
    VEC(Constraint) deferred = {0};
    VEC_EACH (constraint, choice->constraints)
        constraint->defines = NO_INDEX; /* one that was added since may have the candidate too */
    while (definitions.count > 0) {
        Definition definition = VEC_POP(definitions);
        Constraint *constraint = &choice->constraints.items[definition.constraint];
        if (must_wait(constraint, is_defined)) {
            constraint->defines = definition.candidate;
            is_defined[definition.candidate] = true;
            VEC_PUSH(scratch, deferred, *constraint);
        }
    }
    uint32_t count = 0;
    VEC_EACH (constraint, choice->constraints)
        if (constraint->defines == NO_INDEX)
            choice->constraints.items[count++] = *constraint;
    VEC_EACH (constraint, deferred)
        choice->constraints.items[count++] = *constraint;
    arena_free(scratch);
}
