/* Builds the Jacobian of the constraints, symbolically, for dummy_derivatives.c.
 *
 * Each column gets a weight from the variable's priority as a state. Each row later takes its
 * best pivot in turn, so the order of the rows matters too:
 *
 *   1. The equations that were differentiated most often come first, since the others build on
 *      them.
 *   2. Among those, the rows with constant entries come first.
 *   3. A row that merely defines a variable through an entry that varies, as z = sin(y) does,
 *      waits until the end. Else it might take y as its pivot, and leave z as a state that does
 *      not determine y. */
#include "dae/states/constraint_jacobian.h"

#include "dae/system/linear.h"
#include "ir/differentiate.h"
#include "ir/search.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const PassContext *context;
    const DynamicSystem *dynamic;
    ConstraintJacobian *jacobian;
    Map candidate_of;        /* from the slot of a derivative to its column */
    StaticEvaluator *starts; /* or NULL */
} JacobianBuilder;

/* Columns */

/* A variable loses its place as a state to one of less priority only where the other's pivot is
 * smaller by the ratio of their weights. The gaps around `never` and `always` are so wide that
 * this happens only close to a singularity. */
static const double PRIORITY_WEIGHTS[] = {
    [PRIORITY_NEVER] = 1e10,    [PRIORITY_DERIVATIVE] = 1e7, [PRIORITY_AVOID] = 1e4,
    [PRIORITY_ALGEBRAIC] = 1e2, [PRIORITY_DEFAULT] = 1,      [PRIORITY_PREFER] = 1e-3,
    [PRIORITY_ALWAYS] = 1e-9,
};

/* Rates from 0 to about 30 how much the modeller cares about a variable. Its own priority counts
 * most, then fixed = true, and then how far out its start value is given. */
static double modeller_interest(const Aliases *aliases, Slot slot)
{
    return 4.0 * (int)aliases_state_priority(aliases, slot) +
           2.0 * aliases_is_fixed(aliases, slot) + 1 / (1.0 + aliases_start_depth(aliases, slot));
}

/* Among equal priorities, the modeller's interest decides. It changes a weight by less than 15
 * %, so it never outweighs a priority. */
static double dummy_weight(const PassContext *context, const SimplifiedModel *model, Slot slot)
{
    double interest = modeller_interest(model->aliases, slot_underived(context->ir, slot));
    return PRIORITY_WEIGHTS[aliases_state_priority(model->aliases, slot)] * (1 - 0.005 * interest);
}

static uint32_t candidate_for(JacobianBuilder *builder, Slot slot)
{
    const PassContext *context = builder->context;
    const DynamicSystem *dynamic = builder->dynamic;
    Slot derivative = derivative_slot(dynamic, slot);
    if (map_get(&builder->candidate_of, derivative) == NO_INDEX) {
        StatePriority priority = aliases_state_priority(dynamic->model.aliases, slot);
        Slot underived = slot_underived(context->ir, slot);
        bool is_algebraic =
            aliases_state_priority(dynamic->model.aliases, underived) == PRIORITY_ALGEBRAIC;
        map_put(context->scratch, &builder->candidate_of, derivative,
                builder->jacobian->candidates.count);
        VEC_PUSH(
            context->arena, builder->jacobian->candidates,
            (DummyCandidate){.derivative = derivative,
                             .value = is_algebraic ? underived : NO_INDEX,
                             .nominal = aliases_nominal_slot(dynamic->model.aliases, underived),
                             .weight = dummy_weight(context, &dynamic->model, slot),
                             .is_derivative = priority == PRIORITY_DERIVATIVE,
                             .must_be_state = priority == PRIORITY_ALWAYS});
    }
    return map_get(&builder->candidate_of, derivative);
}

/* Entries */

typedef struct {
    Differentiator differentiator;
    Slot slot;
} PartialDifferentiator;

/* The derivative of an access by one slot: 1 for that element, and 0 for all others. */
static ExprId unit_direction(Differentiator *differentiator, ExprId access)
{
    Ir *ir = differentiator->ir;
    Slot slot = ((PartialDifferentiator *)differentiator)->slot;
    if (expr_accessed(ir, access) != ir_slot_variable(ir, slot))
        return EXPR_ZERO;
    if (ir_expr(ir, access).rank == 0) {
        ExprId is_it =
            expr_binary(ir, BUILTIN_EQUAL, access_address(ir, access), expr_integer(ir, slot));
        return expr_if(ir, is_it, expr_real(ir, 1), EXPR_ZERO);
    }
    ExprId i = ir_new_local(ir, "i", TYPE_INTEGER, 0);
    ExprId item = expr_element(ir, access, i);
    ExprId direction = unit_direction(differentiator, item);
    return expr_tabulate(ir, i, expr_size(ir, access, 0), direction);
}

/* If external code hides the derivative, all that is known is that it is not always zero, and 1
 * stands for it. */
static ExprId partial_derivative(const PassContext *context, ExprId residual, Slot slot)
{
    Ir *ir = context->ir;
    LinearForm form = linear_split(ir, context->scratch, residual, ir_slot_expr(ir, slot), false);
    if (form.coefficient)
        return form.coefficient;
    PartialDifferentiator partial = {
        {.ir = ir, .scratch = arena_new(context->scratch), .of_access = unit_direction}, slot};
    ExprId derivative = differentiate(&partial.differentiator, residual);
    arena_free(partial.differentiator.scratch);
    return derivative ? derivative : EXPR_ONE;
}

static bool is_varying(const Ir *ir, Expr node)
{
    return node.kind == EXPR_VARIABLE &&
           ir_variable(ir, node.index)->variability >= VARIABILITY_DISCRETE;
}

static ConstraintEntry entry_of(const PassContext *context, uint32_t candidate, ExprId expr)
{
    ConstraintEntry entry = {.candidate = candidate, .kind = ENTRY_LITERAL};
    if (expr_is_literal(context->ir, expr, &entry.number))
        return entry;
    bool is_negated = expr_is_builtin(context->ir, expr, BUILTIN_NEGATE);
    entry.number = is_negated ? -1 : 1;
    entry.expr = is_negated ? expr_negate(context->ir, expr) : expr;
    bool varies = expr_any(context->scratch, context->ir, expr, HAS_VARIABLE, is_varying);
    entry.kind = varies ? ENTRY_VARYING : ENTRY_PARAMETRIC;
    return entry;
}

/* Start values that are written with sines or roots satisfy a constraint only up to rounding
 * error. */
static const double START_TOLERANCE = 1e-9;

static bool is_zero_at_start(StaticEvaluator *starts, ExprId expr)
{
    return fabs(static_value(starts, expr)) <= START_TOLERANCE;
}

/* Marks the entries that the start values make zero. Start values that violate the equation as
 * it was written are only guesses, and mark nothing. */
static void mark_zeros_at_start(const DynamicSystem *dynamic, StaticEvaluator *starts,
                                StateConstraint *constraint, uint32_t row)
{
    while (row >= dynamic->first_derived_row)
        row = dynamic->differentiated_rows.items[row - dynamic->first_derived_row];
    ExprId written = row_residual(dynamic->system, row);
    VEC_EACH (entry, constraint->entries)
        entry->is_zero_at_start = entry->kind == ENTRY_VARYING &&
                                  is_zero_at_start(starts, entry->expr) &&
                                  is_zero_at_start(starts, written);
}

/* A derived row constrains only the variables that the row before it did not read: the
 * velocities, say, and not the positions again. */
static void add_constraint(JacobianBuilder *builder, uint32_t row)
{
    const PassContext *context = builder->context;
    const DynamicSystem *dynamic = builder->dynamic;
    StateConstraint constraint = {.span = row_equation(dynamic->system, row)->span,
                                  .defines = NO_INDEX};
    ExprId residual = row_residual(dynamic->system, row);
    uint32_t origin = row < dynamic->first_derived_row
                          ? NO_INDEX
                          : dynamic->differentiated_rows.items[row - dynamic->first_derived_row];
    VEC_EACH (edge, row_candidates(dynamic->system, row)) {
        if (derivative_slot(dynamic, edge->slot) == NO_INDEX ||
            (origin != NO_INDEX && row_may_solve(dynamic->system, origin, edge->slot)))
            continue;
        ExprId entry = partial_derivative(context, residual, edge->slot);
        VEC_PUSH(context->arena, constraint.entries,
                 entry_of(context, candidate_for(builder, edge->slot), entry));
    }
    if (builder->starts)
        mark_zeros_at_start(dynamic, builder->starts, &constraint, row);
    VEC_PUSH(context->arena, builder->jacobian->constraints, constraint);
}

/* The order of the rows */

typedef struct {
    uint32_t constraint, candidate;
} DefiningConstraint;
typedef VEC(DefiningConstraint) DefiningConstraints;

/* Counts a column's entries in the rows that are left. `constraint` is the sum of those rows'
 * indices, so it names the row when only one is left. */
typedef struct {
    uint32_t count, varying, constraint;
} ColumnCount;

/* Adds a row to the counts if `sign` is 1, and takes it out if `sign` is -1 as an unsigned
 * number. */
static void count_entries(ColumnCount *counts, const ConstraintJacobian *jacobian,
                          uint32_t constraint, uint32_t sign)
{
    VEC_EACH (entry, jacobian->constraints.items[constraint].entries) {
        counts[entry->candidate].count += sign;
        counts[entry->candidate].varying += sign * (entry->kind == ENTRY_VARYING);
        counts[entry->candidate].constraint += sign * constraint;
    }
}

static int compare_weights(const void *a, const void *b, void *context)
{
    const DummyCandidate *candidates = context;
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    double excess = candidates[first].weight - candidates[second].weight;
    return excess != 0 ? (excess > 0) - (excess < 0) : (first > second) - (first < second);
}

/* A row defines a candidate if no other row has that candidate, and its entry is constant. Such
 * rows are removed one by one, which may uncover more. The candidates of greatest weight are
 * tried first. */
static DefiningConstraints find_definitions(Arena *scratch, const ConstraintJacobian *jacobian)
{
    ColumnCount *counts = ARENA_ARRAY(scratch, ColumnCount, jacobian->candidates.count);
    IndexList pending = {0};
    DefiningConstraints definitions = {0};
    for (uint32_t i = 0; i < jacobian->constraints.count; i++)
        count_entries(counts, jacobian, i, 1);
    for (uint32_t i = 0; i < jacobian->candidates.count; i++)
        VEC_PUSH(scratch, pending, i);
    if (pending.count > 0)
        qsort_r(pending.items, pending.count, sizeof *pending.items, compare_weights,
                jacobian->candidates.items);
    while (pending.count > 0) {
        uint32_t candidate = VEC_POP(pending);
        ColumnCount column = counts[candidate];
        if (column.count != 1 || column.varying)
            continue;
        VEC_PUSH(scratch, definitions, (DefiningConstraint){column.constraint, candidate});
        count_entries(counts, jacobian, column.constraint, UINT32_MAX);
        VEC_EACH (entry, jacobian->constraints.items[column.constraint].entries)
            VEC_PUSH(scratch, pending, entry->candidate);
    }
    return definitions;
}

static bool must_wait(const StateConstraint *constraint, const bool *is_defined)
{
    VEC_EACH (entry, constraint->entries)
        if (entry->kind == ENTRY_VARYING || is_defined[entry->candidate])
            return true;
    return false;
}

/* Moves the definitions that have a varying entry, and those that build on them, to the end. */
static void defer_definitions(Arena *arena, ConstraintJacobian *jacobian)
{
    Arena *scratch = arena_new(arena);
    DefiningConstraints definitions = find_definitions(scratch, jacobian);
    bool *is_defined = ARENA_ARRAY(scratch, bool, jacobian->candidates.count);
    VEC(StateConstraint) deferred = {0};
    VEC_EACH (constraint, jacobian->constraints)
        constraint->defines = NO_INDEX; /* a row that was added since may have that candidate too */
    while (definitions.count > 0) {
        DefiningConstraint definition = VEC_POP(definitions);
        StateConstraint *constraint = &jacobian->constraints.items[definition.constraint];
        if (must_wait(constraint, is_defined)) {
            constraint->defines = definition.candidate;
            is_defined[definition.candidate] = true;
            VEC_PUSH(scratch, deferred, *constraint);
        }
    }
    uint32_t count = 0;
    VEC_EACH (constraint, jacobian->constraints)
        if (constraint->defines == NO_INDEX)
            jacobian->constraints.items[count++] = *constraint;
    VEC_EACH (constraint, deferred)
        jacobian->constraints.items[count++] = *constraint;
    arena_free(scratch);
}

static bool has_varying_entry(const StateConstraint *constraint)
{
    VEC_EACH (entry, constraint->entries)
        if (entry->kind == ENTRY_VARYING)
            return true;
    return false;
}

/* Without this, `psi = cos(angle)` might take the angle as its pivot, and `angle = 2*phi` would
 * then take phi. Taking psi and the angle is never singular. Definitions that wait keep their
 * order. */
static void put_constant_first(JacobianBuilder *builder, uint32_t first)
{
    StateConstraint *constraints = builder->jacobian->constraints.items;
    VEC(StateConstraint) varying = {0};
    for (uint32_t i = first; i < builder->jacobian->constraints.count; i++) {
        if (has_varying_entry(&constraints[i]) || constraints[i].defines != NO_INDEX)
            VEC_PUSH(builder->context->scratch, varying, constraints[i]);
        else
            constraints[first++] = constraints[i];
    }
    VEC_EACH (constraint, varying)
        constraints[first++] = *constraint;
}

/* Adds the rows, those that were differentiated most often first. */
static void add_constraints(JacobianBuilder *builder)
{
    const PassContext *context = builder->context;
    const DynamicSystem *dynamic = builder->dynamic;
    IndexList differentiated_rows = dynamic->differentiated_rows;
    uint32_t *times = ARENA_ARRAY(context->scratch, uint32_t, dynamic->system->rows.count);
    uint32_t most = 0;
    for (uint32_t i = differentiated_rows.count; i-- > 0;) {
        times[differentiated_rows.items[i]] = times[dynamic->first_derived_row + i] + 1;
        most =
            times[differentiated_rows.items[i]] > most ? times[differentiated_rows.items[i]] : most;
    }
    for (; most > 0; most--) {
        uint32_t first = builder->jacobian->constraints.count;
        VEC_EACH (row, differentiated_rows)
            if (times[*row] == most)
                add_constraint(builder, *row);
        defer_definitions(context->scratch, builder->jacobian);
        put_constant_first(builder, first);
    }
}

ConstraintJacobian *constraint_jacobian_build(const PassContext *context,
                                              const DynamicSystem *dynamic, StaticEvaluator *starts)
{
    JacobianBuilder builder = {.context = context,
                               .dynamic = dynamic,
                               .jacobian = ARENA_NEW(context->arena, ConstraintJacobian),
                               .starts = starts};
    add_constraints(&builder);
    return builder.jacobian;
}
