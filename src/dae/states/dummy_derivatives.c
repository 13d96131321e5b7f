/* State selection by the method of dummy derivatives (S. E. Mattsson and G. Söderlind, "Index
 * reduction in differential-algebraic equations using dummy derivatives", 1993).
 *
 * Index reduction keeps each constraint g(x) = 0 beside its derivatives, so the system has one
 * equation too many for each differentiation. For each of these, one variable stops being a
 * state. The constraints determine it, and its derivative becomes a dummy derivative: an
 * ordinary algebraic unknown, which the integrator never sees. The constraints then hold exactly
 * and cannot drift.
 *
 * The variables that are chosen must be those of a regular square submatrix of the Jacobian
 * dg/dx. Gaussian elimination with weighted pivots finds one, and the weights favour the states
 * that the modeller prefers. The paper makes one nested choice for each order of
 * differentiation. One choice over all orders is used here, because it also holds when a
 * `noDerivative` annotation makes a derivative differ from that of the function's body.
 *
 * During translation, the entries that are not literals get generic values: pseudo-random
 * numbers near 1, with which a determinant vanishes only if it is always zero. If the
 * determinant of the choice depends on these values, it may vanish somewhere, as for a pendulum
 * in x and y. The run then repeats the elimination with the true values (dae_review_states), and
 * switches to another plan when other states are clearly better. This is dynamic state
 * selection. */
#include "base/indices.h"
#include "base/verify.h"
#include "dae/index/echelon.h"
#include "dae/states/constraint_jacobian.h"
#include "dae/states/states.h"

#include <math.h>

/* The values that one elimination works with. */
typedef struct {
    const double *values; /* those of a run, by slot; NULL to use generic values */

    /* By kind of entry. Equal expressions get equal generic values, and another seed gives
     * others. */
    uint64_t seeds[ENTRY_VARYING + 1];

    bool is_at_start;          /* entries that are zero at the start get 0, not a generic value */
    bool only_current_dummies; /* pivots are taken only from the current choice */
} EliminationInputs;

typedef struct {
    bool *is_dummy; /* by candidate */
    double log_determinant;
    const StateConstraint *redundant; /* the first constraint that found no pivot, or NULL */
} DummySelection;

/* One elimination */

/* A dummy derivative is replaced only by one whose pivot is this many times larger. Without that
 * margin, the choice would switch back and forth where two pivots are equal. */
static const double HYSTERESIS = 3;

/* Returns a number from 0.7 to 1.3. It is near 1, so that the weights and the literals decide
 * the choice. */
static double generic_value(uint64_t seed, ExprId expr)
{
    uint64_t hash = hash_mix(hash_mix(seed, expr), expr);
    return 0.7 + 0.6 * (double)(hash >> 11) * 0x1p-53;
}

static double entry_value(const ConstraintEntry *entry, const EliminationInputs *inputs)
{
    if (entry->kind == ENTRY_LITERAL)
        return entry->number;
    if (inputs->values)
        return entry->number * inputs->values[entry->slot];
    if (inputs->is_at_start && entry->is_zero_at_start)
        return 0;
    return entry->number * generic_value(inputs->seeds[entry->kind], entry->expr);
}

/* Pivots are compared in these units, so that a tiny state or a huge algebraic variable does not
 * lose its role. The value of a likely state must not count, because on a circle it is small
 * exactly where its pivot is large. A derivative has the scale of its variable. */
static double candidate_scale(const DummyCandidate *candidate, const double *values)
{
    double nominal = candidate->nominal == NO_INDEX ? 0 : fabs(values[candidate->nominal]);
    double value = candidate->value == NO_INDEX ? 0 : fabs(values[candidate->value]);
    return fmax(value, nominal > 0 ? fmin(nominal, 1) : 1);
}

/* In `v = der(x)`, a nominal value of v says more than the scale that der(x) has from x. */
static bool names_derivative(const ConstraintJacobian *jacobian, const StateConstraint *constraint,
                             const double *values)
{
    const DummyCandidate *candidates = jacobian->candidates.items;
    Slot nominal = candidates[constraint->defines].nominal;
    VEC_EACH (entry, constraint->entries)
        if (entry->candidate != constraint->defines && !candidates[entry->candidate].is_derivative)
            return false;
    return nominal != NO_INDEX && values[nominal] != 0;
}

static double candidate_weight(const DummyCandidate *candidate, const EliminationInputs *inputs)
{
    if (inputs->only_current_dummies)
        return candidate->is_dummy;
    return candidate->weight * (candidate->is_dummy ? HYSTERESIS : 1);
}

/* A variable that a constraint defines gets the scale of the constraint's largest other term.
 * Without this, p = 1e7*sin(x) under der() would make p the state, and x would turn back where
 * the sine has its maximum. */
static void scale_defined(const StateConstraint *constraint, const EliminationInputs *inputs,
                          double *scales)
{
    double own = 0, largest = 0;
    VEC_EACH (entry, constraint->entries)
        if (entry->candidate == constraint->defines)
            own = fabs(entry_value(entry, inputs));
        else
            largest = fmax(largest, fabs(entry_value(entry, inputs)) * scales[entry->candidate]);
    if (own > 0 && largest > own * scales[constraint->defines])
        scales[constraint->defines] = largest / own;
}

static double *weights_of(Arena *scratch, const ConstraintJacobian *jacobian,
                          const EliminationInputs *inputs)
{
    uint32_t count = jacobian->candidates.count;
    double *weights = ARENA_ARRAY(scratch, double, count);
    for (uint32_t i = 0; i < count; i++)
        weights[i] =
            inputs->values ? candidate_scale(&jacobian->candidates.items[i], inputs->values) : 1;
    VEC_EACH (constraint, jacobian->constraints)
        if (inputs->values && constraint->defines != NO_INDEX &&
            !names_derivative(jacobian, constraint, inputs->values))
            scale_defined(constraint, inputs, weights);
    for (uint32_t i = 0; i < count; i++)
        weights[i] *= candidate_weight(&jacobian->candidates.items[i], inputs);
    return weights;
}

/* Gives each constraint a pivot. The derivatives of the pivot columns are the dummies. */
static DummySelection select_pivots(Arena *arena, const ConstraintJacobian *jacobian,
                                    const EliminationInputs *inputs)
{
    uint32_t count = jacobian->candidates.count;
    DummySelection selection = {.is_dummy = ARENA_ARRAY(arena, bool, count)};
    Arena *scratch = arena_new(arena);
    double *weights = weights_of(scratch, jacobian, inputs);
    Echelon *echelon =
        echelon_new(scratch, count, weights, inputs->values || inputs->only_current_dummies);

    VEC(EchelonEntry) row = {0};
    VEC_EACH (constraint, jacobian->constraints) {
        row.count = 0;
        VEC_EACH (entry, constraint->entries)
            VEC_PUSH(scratch, row,
                     (EchelonEntry){entry->candidate, entry_value(entry, inputs),
                                    entry->kind != ENTRY_VARYING});
        uint32_t chosen = echelon_add_row(echelon, row.items, row.count);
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

/* Returns the slots of the dummy derivatives, in rising order. */
static SlotList list_dummies(Arena *arena, const ConstraintJacobian *jacobian, const bool *is_dummy)
{
    SlotList dummies = {0};
    for (uint32_t i = 0; i < jacobian->candidates.count; i++)
        if (is_dummy[i])
            VEC_PUSH(arena, dummies, jacobian->candidates.items[i].derivative);
    indices_sort(dummies);
    return dummies;
}

/* Pivots that vanish at the start. A pendulum that is released from the horizontal cannot have x
 * as a state at that moment, although it could almost anywhere else. */

/* Returns the sum of the dummies' weights as powers of ten. Rounding leaves the priorities in,
 * and takes the modeller's interest out. */
static long total_weight_exponent(const ConstraintJacobian *jacobian,
                                  const DummySelection *selection)
{
    long sum = 0;
    for (uint32_t i = 0; i < jacobian->candidates.count; i++)
        sum += selection->is_dummy[i] ? lround(log10(jacobian->candidates.items[i].weight)) : 0;
    return sum;
}

static bool is_singular_at_start(Arena *arena, const ConstraintJacobian *jacobian,
                                 const DummySelection *selection)
{
    ConstraintJacobian trial_jacobian = *jacobian;
    trial_jacobian.candidates.items =
        ARENA_COPY(arena, DummyCandidate, jacobian->candidates.items, jacobian->candidates.count);
    for (uint32_t i = 0; i < trial_jacobian.candidates.count; i++)
        trial_jacobian.candidates.items[i].is_dummy = selection->is_dummy[i];
    return select_pivots(arena, &trial_jacobian,
                         &(EliminationInputs){.is_at_start = true, .only_current_dummies = true})
        .redundant;
}

/* Returns the generic choice, unless that is singular at the start and another one has states of
 * the same priority. */
static DummySelection select_for_start(Arena *arena, const ConstraintJacobian *jacobian,
                                       DummySelection generic)
{
    if (!is_singular_at_start(arena, jacobian, &generic))
        return generic;
    DummySelection at_start =
        select_pivots(arena, jacobian, &(EliminationInputs){.is_at_start = true});
    bool is_as_good = !at_start.redundant && total_weight_exponent(jacobian, &at_start) >=
                                                 total_weight_exponent(jacobian, &generic);
    return is_as_good ? at_start : generic;
}

static Slot candidate_slot(const PassContext *context, const DummyCandidate *candidate)
{
    return slot_origin(context->ir, candidate->derivative);
}

/* Returns, for each candidate, the one that the modeller knows it by. That is v for der(x) if
 * there is an equation `der(x) = v`, and else the candidate itself. */
static const DummyCandidate **named_candidates(const PassContext *context,
                                               const SimplifiedModel *model,
                                               const ConstraintJacobian *jacobian)
{
    const DummyCandidate **named_by =
        ARENA_ARRAY(context->scratch, const DummyCandidate *, jacobian->candidates.count);
    for (uint32_t i = 0; i < jacobian->candidates.count; i++)
        named_by[i] = &jacobian->candidates.items[i];
    VEC_EACH (constraint, jacobian->constraints) {
        const ConstraintEntry *pair = constraint->entries.items;
        if (constraint->entries.count != 2 || pair[0].kind != ENTRY_LITERAL ||
            pair[1].kind != ENTRY_LITERAL)
            continue;
        for (uint32_t i = 0; i < 2; i++)
            if (aliases_state_priority(model->aliases,
                                       candidate_slot(context, named_by[pair[i].candidate])) ==
                PRIORITY_DERIVATIVE)
                named_by[pair[i].candidate] = named_by[pair[1 - i].candidate];
    }
    return named_by;
}

/* A constraint with a constant entry can always determine that entry's variable. */
static bool has_only_varying_entries(const StateConstraint *constraint)
{
    VEC_EACH (entry, constraint->entries)
        if (entry->kind != ENTRY_VARYING)
            return false;
    return true;
}

/* Returns the states that a fixed variable would determine, if their pivots did not vanish at
 * the start. At y = 0, for example, `x*vx + y*vy = 0` cannot determine vy from a fixed vx. */
static SlotList find_undetermined_states(const PassContext *context, const SimplifiedModel *model,
                                         const ConstraintJacobian *jacobian)
{
    SlotList states = {0};
    const DummyCandidate **named_by = named_candidates(context, model, jacobian);
    VEC_EACH (constraint, jacobian->constraints) {
        if (!has_only_varying_entries(constraint))
            continue;
        bool is_fixed = false;
        VEC_EACH (entry, constraint->entries)
            is_fixed |= named_by[entry->candidate]->is_dummy &&
                        aliases_is_fixed(model->aliases,
                                         candidate_slot(context, named_by[entry->candidate]));
        VEC_EACH (entry, constraint->entries)
            if (is_fixed && entry->is_zero_at_start && !named_by[entry->candidate]->is_dummy)
                VEC_PUSH(context->scratch, states,
                         candidate_slot(context, named_by[entry->candidate]));
    }
    return states;
}

/* The choice at translation */

/* Two determinants whose logarithms are this close differ only by rounding error. */
static const double SAME_DETERMINANT = 1e-8;

/* Whether entries of this kind change the determinant of the current choice, and so may make it
 * vanish. */
static bool can_turn_singular(Arena *scratch, const ConstraintJacobian *jacobian,
                              ConstraintEntryKind kind)
{
    EliminationInputs inputs = {.only_current_dummies = true};
    DummySelection one = select_pivots(scratch, jacobian, &inputs);
    inputs.seeds[kind]++;
    DummySelection other = select_pivots(scratch, jacobian, &inputs);
    return one.redundant || other.redundant ||
           fabs(one.log_determinant - other.log_determinant) > SAME_DETERMINANT;
}

/* Whether any state could be given up for another. */
static bool has_alternative(const ConstraintJacobian *jacobian)
{
    VEC_EACH (candidate, jacobian->candidates)
        if (!candidate->is_dummy && !candidate->must_be_state)
            return true;
    return false;
}

StateChoiceQuality predict_state_choice(const PassContext *context, const DynamicSystem *dynamic)
{
    ConstraintJacobian *jacobian = constraint_jacobian_build(context, dynamic, NULL);
    DummySelection selection = select_pivots(context->scratch, jacobian, &(EliminationInputs){0});
    if (selection.redundant)
        return STATE_CHOICE_SINGULAR;
    for (uint32_t i = 0; i < jacobian->candidates.count; i++)
        jacobian->candidates.items[i].is_dummy = selection.is_dummy[i];
    return has_alternative(jacobian) && can_turn_singular(context->scratch, jacobian, ENTRY_VARYING)
               ? STATE_CHOICE_DYNAMIC
               : STATE_CHOICE_STATIC;
}

static bool make_first_choice(const PassContext *context, const ConstraintJacobian *jacobian,
                              DummyDerivatives *dummies)
{
    DummySelection selection = select_pivots(context->scratch, jacobian, &(EliminationInputs){0});
    if (selection.redundant) {
        diag_error(context->diags, selection.redundant->span,
                   "this equation constrains the states in a way that other equations do already");
        diag_hint(context->diags, "remove a constraint, or give one of them some compliance");
        return false;
    }
    selection = select_for_start(context->scratch, jacobian, selection);
    dummies->has_dummies = true;
    dummies->slots = list_dummies(context->arena, jacobian, selection.is_dummy);
    return true;
}

/* Gives each entry that is no literal a slot, and returns the statements that compute these.
 * Equal entries share a slot. */
static StatementList write_entries(const PassContext *context, ConstraintJacobian *jacobian)
{
    Ir *ir = context->ir;
    StatementList statements = {0};
    Map slot_of = {0};
    VEC_EACH (constraint, jacobian->constraints)
        VEC_EACH (entry, constraint->entries) {
            entry->slot = map_get(&slot_of, entry->expr);
            if (entry->kind == ENTRY_LITERAL || entry->slot != NO_INDEX)
                continue;
            VarId var = helper_variable(ir, "pivot", TYPE_REAL, VARIABILITY_CONTINUOUS, (Domain){0},
                                        constraint->span);
            entry->slot = ir_variable(ir, var)->slot;
            map_put(context->scratch, &slot_of, entry->expr, entry->slot);
            VEC_PUSH(ir->arena, statements,
                     statement_assign(constraint->span, expr_variable(ir, var), entry->expr));
        }
    return statements;
}

/* A run must review the choice all the time if its determinant depends on variables, and once if
 * it depends only on parameters. */
static void prepare_reviews(const PassContext *context, ConstraintJacobian *jacobian,
                            DummyDerivatives *dummies)
{
    if (!has_alternative(jacobian))
        return;
    dummies->pivots_vary = can_turn_singular(context->scratch, jacobian, ENTRY_VARYING);
    if (!dummies->pivots_vary && !can_turn_singular(context->scratch, jacobian, ENTRY_PARAMETRIC))
        return;
    dummies->pivot_statements = write_entries(context, jacobian);
    dummies->jacobian = jacobian;
}

bool select_dummy_derivatives(const PassContext *context, const DynamicSystem *dynamic,
                              DummyDerivatives *dummies)
{
    const Configuration *config = dynamic->model.config;
    *dummies =
        (DummyDerivatives){.has_dummies = config->structure->has_dummies,
                           .slots = indices_copy(context->arena, config->structure->dummies)};
    if (dynamic->differentiated_rows.count == 0)
        return true;

    StaticEvaluator *starts =
        config->is_first ? static_evaluator_new(context, &dynamic->model, true) : NULL;
    ConstraintJacobian *jacobian = constraint_jacobian_build(context, dynamic, starts);
    if (!dummies->has_dummies && !make_first_choice(context, jacobian, dummies))
        return false;
    VEC_EACH (candidate, jacobian->candidates)
        candidate->is_dummy = indices_contain(dummies->slots, candidate->derivative);
    dummies->undetermined_states = find_undetermined_states(context, &dynamic->model, jacobian);
    prepare_reviews(context, jacobian, dummies);
    return true;
}

/* The choice during a run */

bool dae_review_states(Arena *arena, const Plan *plan, const double *values, Structure *better)
{
    Arena *scratch = arena_new(arena);
    const ConstraintJacobian *jacobian = plan->constraint_jacobian;
    assert(jacobian);
    DummySelection selection =
        select_pivots(scratch, jacobian, &(EliminationInputs){.values = values});
    bool differs = false;
    for (uint32_t i = 0; !selection.redundant && i < jacobian->candidates.count; i++)
        differs |= selection.is_dummy[i] != jacobian->candidates.items[i].is_dummy;
    if (differs) {
        *better = plan->structure;
        better->has_dummies = true;
        better->dummies = list_dummies(arena, jacobian, selection.is_dummy);
    }
    arena_free(scratch);
    return differs;
}
