/* Specialises a function of a plan for the values that stay the same between events (partial
 * evaluation; Jones, Gomard and Sestoft, "Partial Evaluation and Automatic Program Generation").
 *
 * The plan's code must serve for any parameters and any discrete state. With their values as
 * literals, the constructors of the ir drop gains of 1, terms that are zero and branches that are
 * not taken. Components that do the same then have the same expressions, as do the ten walls of a
 * building that each find the position of the sun. A variable whose expression has been assigned
 * before becomes a copy of that earlier one, and its readers read the original, so that their
 * expressions coincide in turn.
 *
 * Invariant: the copy assigns all that the original does. The values are the same, but for the sign
 * of a zero and the rounding of a power whose exponent has become a literal. */
#include "dae/access.h"
#include "dae/dae.h"
#include "ir/rewrite.h"

#include <math.h>

/* A sum of up to so many terms may be nested to keep the order of its additions. */
enum {
    LONGEST_NESTED_SUM = 16
};

static void list_targets(Arena *arena, StatementList statements, ExprList *targets)
{
    VEC_EACH (statement, statements) {
        if (statement->kind == STATEMENT_ASSIGN) {
            VEC_PUSH(arena, *targets, statement->assign.target);
        } else if (statement->kind == STATEMENT_CALL) {
            VEC_EACH (target, statement->call.targets)
                VEC_PUSH(arena, *targets, *target);
        } else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WHILE) {
            list_targets(arena, statement->branch.body, targets);
            list_targets(arena, statement->branch.otherwise, targets);
        } else if (statement->kind == STATEMENT_FOR) {
            list_targets(arena, statement->loop.body, targets);
        }
    }
}

/* The steady slots */

/* The run itself may set continuous inputs, helpers and companions, as it does the seeds. */
static bool may_be_steady(const Variable *variable)
{
    bool is_number = variable->type == TYPE_REAL || variable->type == TYPE_INTEGER ||
                     variable->type == TYPE_BOOLEAN;
    bool is_declared = !variable->origin && !(variable->flags & (VAR_HELPER | VAR_INPUT));
    return is_number && (is_declared || !variable_is_continuous(variable));
}

static void exclude_targets(Arena *scratch, const Ir *ir, FunctionId function, bool *is_steady)
{
    ExprList targets = {0};
    list_targets(scratch, ir_function(ir, function)->body, &targets);
    Map excluded = {0};
    VEC_EACH (target, targets) {
        Slot slot = ir_expr_slot(ir, *target);
        VarId var = expr_accessed(ir, *target);
        if (slot != NO_INDEX) {
            is_steady[slot] = false;
        } else if (var && map_get(&excluded, var) == NO_INDEX) {
            map_put(scratch, &excluded, var, true);
            for (uint32_t i = 0; i < ir_variable(ir, var)->size; i++)
                is_steady[ir_variable(ir, var)->slot + i] = false;
        }
    }
}

SteadyValues dae_steady_values(Arena *arena, const Ir *ir, const Plan *plan)
{
    bool *is_steady = ARENA_ARRAY(arena, bool, ir->slot_count);
    for (Slot slot = SLOT_TIME + 1; slot < ir->slot_count; slot++)
        is_steady[slot] = may_be_steady(ir_variable_at(ir, slot));
    VEC_EACH (state, plan->states)
        is_steady[state->value] = false;
    Arena *scratch = arena_new(arena);
    exclude_targets(scratch, ir, plan->outputs, is_steady);
    for (uint32_t i = 0; i < plan->continuous_loop_count; i++) {
        VEC_EACH (unknown, plan->loops.items[i].unknowns)
            is_steady[unknown->value] = false;
        exclude_targets(scratch, ir, plan->loops.items[i].residual, is_steady);
    }
    arena_free(scratch);
    return (SteadyValues){.arena = arena,
                          .slot_count = ir->slot_count,
                          .is_steady = is_steady,
                          .is_assumed = ARENA_ARRAY(arena, bool, ir->slot_count)};
}

/* Expressions */

typedef struct {
    Rewriter rewriter; /* `done` has the copies, and tells what has been read */
    SteadyValues *steady;
    const double *values;
    Map last_writes;   /* by access, or by whole variable: the position of the last statement */
    Map holders;       /* by value: a variable that has it */
    uint32_t position; /* of the statement in progress */
} Specializer;

static bool is_written_later(const Specializer *specializer, ExprId access)
{
    const ExprId keys[] = {access, expr_root(specializer->rewriter.ir, access)};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        uint32_t position = map_get(&specializer->last_writes, keys[i]);
        if (position != NO_INDEX && position > specializer->position)
            return true;
    }
    return false;
}

static ExprId specialize_access(Specializer *specializer, ExprId access, Slot slot)
{
    SteadyValues *steady = specializer->steady;
    if (slot >= steady->slot_count || !steady->is_steady[slot] ||
        !isfinite(specializer->values[slot]))
        return access;
    if (!steady->is_assumed[slot])
        VEC_PUSH(steady->arena, steady->assumed, (SlotValue){slot, specializer->values[slot]});
    steady->is_assumed[slot] = true;
    Ir *ir = specializer->rewriter.ir;
    return expr_literal(ir, ir_expr(ir, access).type, specializer->values[slot]);
}

/* expr_sum would add up the literals first, and so lose the `eps` of `x - p + eps`. */
static ExprId specialize_sum(Rewriter *rewriter, ExprId id)
{
    Ir *ir = rewriter->ir;
    Expr sum = ir_expr(ir, id);
    ExprList terms = {0};
    for (uint32_t i = 0; i < sum.count; i++) {
        ExprId term = rewrite(rewriter, sum.operands[i]);
        if (!expr_is(ir, term, 0))
            VEC_PUSH(rewriter->scratch, terms, term);
    }
    if (terms.count == 0)
        return expr_literal(ir, sum.type, 0);
    ExprId total = expr_sum(ir, terms.items, terms.count);
    if (ir_expr(ir, total).kind == EXPR_SUM && ir_expr(ir, total).count == terms.count)
        return total;
    if (terms.count > LONGEST_NESTED_SUM)
        return id;
    total = terms.items[0];
    for (uint32_t i = 1; i < terms.count; i++)
        total = expr_add(ir, total, terms.items[i]);
    return total;
}

/* Solving `i + j - k = 0` for i gives -(j - k), which is k - j. */
static ExprId without_negation(Ir *ir, ExprId id)
{
    if (!expr_is_builtin(ir, id, BUILTIN_NEGATE))
        return id;
    Expr sum = ir_expr(ir, ir_expr(ir, id).operands[0]);
    if (sum.kind != EXPR_SUM || sum.count != 2 ||
        !(expr_is_builtin(ir, sum.operands[0], BUILTIN_NEGATE) ||
          expr_is_builtin(ir, sum.operands[1], BUILTIN_NEGATE)))
        return id;
    return expr_subtract(ir, expr_negate(ir, sum.operands[0]), sum.operands[1]);
}

static ExprId specialize_node(Rewriter *rewriter, ExprId id)
{
    Slot slot = ir_expr_slot(rewriter->ir, id);
    if (slot != NO_INDEX)
        return specialize_access((Specializer *)rewriter, id, slot);
    return ir_expr(rewriter->ir, id).kind == EXPR_SUM ? specialize_sum(rewriter, id) : EXPR_NONE;
}

/* Statements */

static bool has_been_read(const Rewriter *rewriter, ExprId access)
{
    return map_get(&rewriter->done, access) != NO_INDEX ||
           map_get(&rewriter->done, expr_root(rewriter->ir, access)) != NO_INDEX;
}

/* Whether the value may be read in place of the variable that has just been assigned it. */
static bool can_stand_in(const Specializer *specializer, ExprId value, ExprId target)
{
    const Ir *ir = specializer->rewriter.ir;
    return ir_expr(ir, value).type == ir_expr(ir, target).type &&
           (expr_is_literal(ir, value, NULL) ||
            (ir_expr_slot(ir, value) != NO_INDEX && !is_written_later(specializer, value)));
}

/* Returns the value to assign. An algorithm may change what earlier values have read, and these
 * are then forgotten. */
static ExprId specialize_assignment(Specializer *specializer, ExprId target, ExprId original)
{
    Rewriter *rewriter = &specializer->rewriter;
    ExprId value = without_negation(rewriter->ir, rewrite(rewriter, original));
    if (has_been_read(rewriter, target) || is_written_later(specializer, target)) {
        specializer->holders = (Map){0};
        return value;
    }
    ExprId holder = map_get(&specializer->holders, value);
    value = holder == NO_INDEX ? value : holder;
    if (can_stand_in(specializer, value, target))
        map_put(rewriter->scratch, &rewriter->done, target, value);
    else if (!(ir_expr(rewriter->ir, value).traits & (HAS_LOCAL | HAS_EFFECT)))
        map_put(rewriter->scratch, &specializer->holders, value, target);
    return value;
}

static void find_last_writes(Specializer *specializer, StatementList body)
{
    const Rewriter *rewriter = &specializer->rewriter;
    ExprList targets = {0};
    for (uint32_t i = 0; i < body.count; i++, targets.count = 0) {
        list_targets(rewriter->scratch, (StatementList){&body.items[i], 1, 1}, &targets);
        VEC_EACH (target, targets) {
            bool has_slot = ir_expr_slot(rewriter->ir, *target) != NO_INDEX;
            map_put(rewriter->scratch, &specializer->last_writes,
                    has_slot ? *target : expr_root(rewriter->ir, *target), i);
        }
    }
}

static StatementList specialize_body(Specializer *specializer, StatementList body)
{
    Ir *ir = specializer->rewriter.ir;
    StatementList copy = {0};
    find_last_writes(specializer, body);
    for (; specializer->position < body.count; specializer->position++) {
        Statement each = body.items[specializer->position];
        if (each.kind == STATEMENT_ASSIGN && ir_expr_slot(ir, each.assign.target) != NO_INDEX) {
            each.assign.value =
                specialize_assignment(specializer, each.assign.target, each.assign.value);
            VEC_PUSH(ir->arena, copy, each);
            continue;
        }
        specializer->holders = (Map){0};
        statements_append(ir, &copy,
                          rewrite_statements(&specializer->rewriter, (StatementList){&each, 1, 1}));
    }
    return copy;
}

FunctionId dae_specialize(Ir *ir, FunctionId function, SteadyValues *steady, const double *values)
{
    Arena *scratch = arena_new(ir->arena);
    Specializer specializer = {.rewriter = {ir, scratch, HAS_VARIABLE, specialize_node, {0}},
                               .steady = steady,
                               .values = values};
    Function copy = *ir_function(ir, function);
    copy.body = specialize_body(&specializer, copy.body);
    arena_free(scratch);
    FunctionId id = ir_new_function(ir, copy.name, copy.span);
    *ir_function(ir, id) = copy;
    return id;
}
