#include "dae/index/outset.h"

#include <math.h>

/* Start values that are written with sines or roots are exact only to this. */
static const double ROUNDING = 1e-9;

static bool starts_at_zero(Valuer *starts, ExprId expr)
{
    return fabs(valuer_number(starts, expr)) <= ROUNDING;
}

/* Start values that break the equation as it was written are mere guesses, and say nothing. */
void outset_mark(const Planner *planner, Valuer *starts, Constraint *constraint, uint32_t row)
{
    while (row >= planner->first_derived_row)
        row = planner->origins.items[row - planner->first_derived_row];
    ExprId written = row_residual(planner->system, row);
    VEC_EACH (factor, constraint->factors)
        factor->starts_at_zero = factor->kind == FACTOR_VARYING &&
                                 starts_at_zero(starts, factor->expr) &&
                                 starts_at_zero(starts, written);
}

/* The sum of the dummies' claims, in powers of ten, which leaves out the modeller's attention. */
static long welcome(const Choice *choice, const Selection *selection)
{
    long sum = 0;
    for (uint32_t i = 0; i < choice->candidates.count; i++)
        sum += selection->is_dummy[i] ? lround(log10(choice->candidates.items[i].weight)) : 0;
    return sum;
}

static bool is_singular_at_start(Arena *arena, const Choice *choice, const Selection *selection)
{
    Choice made = *choice;
    made.candidates.items =
        ARENA_COPY(arena, Candidate, choice->candidates.items, choice->candidates.count);
    for (uint32_t i = 0; i < made.candidates.count; i++)
        made.candidates.items[i].is_dummy = selection->is_dummy[i];
    return dummies_select(arena, &made, &(Trial){.is_at_start = true, .keeps_dummies = true})
        .redundant;
}

Selection outset_select(Arena *arena, const Choice *choice, Selection anywhere)
{
    if (!is_singular_at_start(arena, choice, &anywhere))
        return anywhere;
    Selection at_start = dummies_select(arena, choice, &(Trial){.is_at_start = true});
    bool is_as_good =
        !at_start.redundant && welcome(choice, &at_start) >= welcome(choice, &anywhere);
    return is_as_good ? at_start : anywhere;
}

static Slot candidate_slot(const Planner *planner, const Candidate *candidate)
{
    return slot_origin(planner->ir, candidate->derivative);
}

/* By candidate: itself or, for der(x) in `der(x) = v`, that of v. */
static const Candidate **named_candidates(const Planner *planner, const Choice *choice)
{
    const Candidate **named =
        ARENA_ARRAY(planner->scratch, const Candidate *, choice->candidates.count);
    for (uint32_t i = 0; i < choice->candidates.count; i++)
        named[i] = &choice->candidates.items[i];
    VEC_EACH (constraint, choice->constraints) {
        const Factor *pair = constraint->factors.items;
        if (constraint->factors.count != 2 || pair[0].kind != FACTOR_LITERAL ||
            pair[1].kind != FACTOR_LITERAL)
            continue;
        for (uint32_t i = 0; i < 2; i++)
            if (aliases_claim(planner->aliases,
                              candidate_slot(planner, named[pair[i].candidate])) ==
                CLAIM_DERIVATIVE)
                named[pair[i].candidate] = named[pair[1 - i].candidate];
    }
    return named;
}

/* A constraint with a constant factor can always pass a value on through that. */
static bool has_only_varying_factors(const Constraint *constraint)
{
    VEC_EACH (factor, constraint->factors)
        if (factor->kind != FACTOR_VARYING)
            return false;
    return true;
}

SlotList outset_unreached(const Planner *planner, const Choice *choice)
{
    SlotList states = {0};
    const Candidate **named = named_candidates(planner, choice);
    VEC_EACH (constraint, choice->constraints) {
        if (!has_only_varying_factors(constraint))
            continue;
        bool is_fixed = false;
        VEC_EACH (factor, constraint->factors)
            is_fixed |=
                named[factor->candidate]->is_dummy &&
                aliases_fixed(planner->aliases, candidate_slot(planner, named[factor->candidate]));
        VEC_EACH (factor, constraint->factors)
            if (is_fixed && factor->starts_at_zero && !named[factor->candidate]->is_dummy)
                VEC_PUSH(planner->scratch, states,
                         candidate_slot(planner, named[factor->candidate]));
    }
    return states;
}
