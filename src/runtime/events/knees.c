/* A continuous piecewise law, such as a diode's, has a solution everywhere. But at the knee where
 * two pieces meet, rounding errors can put the solution of each piece on the side of the other. The
 * mixed loop then finds no choice that agrees.
 *
 * A relay that has no consistent position fails in the same way, but its zero-crossing function z
 * jumps when the relation changes. At a knee, z is nearly zero for both values of the relation.
 * Each value is then allowed to stand for twice as far beyond zero as it was seen to be. The two
 * widths are kept apart, because the same error in z means far more on a steep piece than on a flat
 * one.
 *
 * A piece that holds z at zero, as in `if y > 1 then y = 1 else y = u`, cannot stand in that way,
 * because nothing would ever end it. It is left to limits.c. */
#include "runtime/events/knees.h"

#include "runtime/equations/loops.h"
#include "runtime/events/limits.h"

/* At a knee, |z| is below this share of its magnitude. The flat piece magnifies the rounding error
 * of the steep one by the ratio of their slopes, which is 1e10 or more for an ideal diode. */
static const double KNEE_SHARE = 1e-4;

/* This is the bound for a function that has never been far from zero. */
static const double LEAST_KNEE = 1e-12;

/* Libraries switch at Constants.eps where they mean zero. That leaves a gap between the pieces,
 * which the flat one magnifies in the same way. */
static const double LEAST_KNEE_IN_LIBRARY = 1e-8;

typedef struct {
    uint32_t crossing;
    bool value;           /* of the relation in the latest guess */
    double violations[2]; /* by that value: the largest |z| that has contradicted it, or -1 */
} KneeCandidate;
typedef VEC(KneeCandidate) KneeCandidates;

static KneeCandidates list_relations(Arena *arena, const Equations *eq, const MixedLoop *loop)
{
    Map unknowns = {0};
    VEC_EACH (slot, loop->discrete_unknowns)
        map_put(arena, &unknowns, *slot, true);
    KneeCandidates candidates = {0};
    VEC_EACH (i, eq->active->crossings)
        if (crossing_of(eq, *i)->relation != NO_INDEX &&
            map_get(&unknowns, crossing_of(eq, *i)->relation) != NO_INDEX)
            VEC_PUSH(arena, candidates, (KneeCandidate){*i, false, {-1, -1}});
    return candidates;
}

/* Does one step of the fixed-point iteration, and notes the relations that it changes. */
static bool observe_step(Equations *eq, const MixedLoop *loop, KneeCandidates candidates)
{
    VEC_EACH (candidate, candidates)
        candidate->value = relation_value(eq, candidate->crossing);
    if (!equations_evaluate_nested(eq, loop->evaluate) ||
        !equations_evaluate_nested(eq, loop->update))
        return false;
    VEC_EACH (candidate, candidates) {
        double *violation = &candidate->violations[candidate->value];
        if (relation_value(eq, candidate->crossing) != candidate->value)
            *violation = greater(*violation, fabs(crossing_value(eq, candidate->crossing)));
    }
    return true;
}

static void perturb(double *value)
{
    *value += 1e-2 * fabs(*value) + 1e-6;
}

/* Whether z leaves the knee on this piece, when time and the states change a little. */
static bool can_leave_knee(Equations *eq, const MixedLoop *loop, uint32_t crossing, bool value)
{
    Arena *scratch = arena_new(eq->arena);
    const double *values = ARENA_COPY(scratch, double, eq->values, eq->slot_count);
    EvaluationKind kind = eq->kind;
    eq->values[crossing_of(eq, crossing)->relation] = value;
    bool is_valid = equations_evaluate_nested(eq, loop->evaluate) &&
                    equations_evaluate(eq, AT_TRIAL, eq->mode->plan->crossings);
    double z = crossing_value(eq, crossing);
    perturb(&eq->values[SLOT_TIME]);
    for (uint32_t i = 0; i < eq->mode->state_count; i++)
        perturb(state_value(eq, i));
    bool moves = is_valid && equations_evaluate(eq, AT_TRIAL, eq->mode->plan->crossings) &&
                 crossing_value(eq, crossing) != z;
    eq->kind = kind;
    copy_doubles(eq->values, values, eq->slot_count);
    arena_free(scratch);
    return moves;
}

static bool widen_if_at_knee(ZeroCrossings *crossings, const MixedLoop *loop,
                             const KneeCandidate *candidate)
{
    CrossingState *state = &crossings->states[candidate->crossing];
    const double *violations = candidate->violations;
    Span span = crossing_of(crossings->eq, candidate->crossing)->span;
    double least = span_is_in_library(span) ? LEAST_KNEE_IN_LIBRARY : LEAST_KNEE;
    if (lesser(violations[0], violations[1]) < 0 ||
        greater(violations[0], violations[1]) > KNEE_SHARE * state->magnitude + least)
        return false;
    if (!can_leave_knee(crossings->eq, loop, candidate->crossing, false) ||
        !can_leave_knee(crossings->eq, loop, candidate->crossing, true))
        return false;
    for (int value = 0; value < 2; value++)
        state->knee_widths[value] =
            greater(state->knee_widths[value], 2 * violations[value] + DBL_MIN);
    return true;
}

/* In `if v >= 1 then v = 1 else ...`, the first piece agrees but for the rounding of v. */
static bool widen_if_rounded(ZeroCrossings *crossings, const KneeCandidate *candidate)
{
    CrossingState *state = &crossings->states[candidate->crossing];
    bool value = !crossing_of(crossings->eq, candidate->crossing)->is_strict;
    double violation = candidate->violations[value];
    if (!(violation > 0) || violation > crossings->relative_hysteresis * state->magnitude)
        return false;
    state->knee_widths[value] = greater(state->knee_widths[value], 2 * violation);
    return true;
}

static bool engage_if_limit(ZeroCrossings *crossings, const MixedLoop *loop,
                            const KneeCandidate *candidate)
{
    const double *violations = candidate->violations;
    bool value = violations[true] == 0;
    if (violations[value] != 0 || !(violations[!value] > 0) ||
        can_leave_knee(crossings->eq, loop, candidate->crossing, value))
        return false;
    limit_engage(crossings, candidate->crossing, value);
    return true;
}

/* The first half of the steps only leads into the cycle that the iteration ends in. */
static bool find_knees(ZeroCrossings *crossings, const MixedLoop *loop)
{
    Equations *eq = crossings->eq;
    Arena *scratch = arena_new(eq->arena);
    KneeCandidates candidates = list_relations(scratch, eq, loop);
    uint32_t steps = 2 + 2 * candidates.count;
    bool is_valid = true, has_knee = false;
    for (uint32_t step = 0; is_valid && step < 2 * steps; step++)
        is_valid = observe_step(eq, loop, step < steps ? (KneeCandidates){0} : candidates);
    VEC_EACH (candidate, candidates)
        has_knee |= widen_if_at_knee(crossings, loop, candidate) ||
                    widen_if_rounded(crossings, candidate) ||
                    engage_if_limit(crossings, loop, candidate);
    arena_free(scratch);
    return has_knee;
}

bool mixed_loop_settle(ZeroCrossings *crossings, uint32_t number)
{
    Equations *eq = crossings->eq;
    const MixedLoop *loop = &eq->mode->plan->mixed_loops.items[number];
    limits_release(crossings, loop);
    if (mixed_loop_solve(eq, number))
        return true;
    if (eq->failure.kind != FAILURE_MIXED_LOOP)
        return false;
    return find_knees(crossings, loop) ? mixed_loop_solve(eq, number)
                                       : equations_fail(eq, FAILURE_MIXED_LOOP, number);
}
