/* Reduces a plan's `outputs` and `check` to what one purpose needs, as a backward slice (M. Weiser,
 * "Program slicing", 1984).
 *
 * The checks are chosen first. One that reads nothing which varies between events is left out,
 * since each event makes it.
 *
 * The statements of `outputs` are then visited from the last to the first. One is kept if it writes
 * something that is needed, and all that it reads is then needed too. A loop is kept whole, unless
 * it is a short one of calls. An element with a computed subscript stands for its whole array, so a
 * slice may keep too much, but never too little. */
#include "dae/dae.h"
#include "dae/states/constraint_jacobian.h"
#include "ir/rewrite.h"
#include "ir/search.h"

#include <math.h>

enum {
    LONGEST_SLICED_LOOP = 64
};

/* A set of slots, which answers for a whole variable in constant time. */
typedef struct {
    bool *has;        /* by slot */
    uint32_t *counts; /* by VarId: how many of its slots the set has */
} SlotSet;

typedef struct {
    Visitor visitor; /* adds to `needed`; its `seen` has the locals that are needed */
    Ir *ir;
    const Plan *plan;
    Arena *scratch;
    Arena *statement_scratch;
    SlotSet varying, needed;
} OutputSlicer;

/* Sets of slots. An access stands for its slot, or for all of its variable if it has none. */

static SlotSet slot_set_new(Arena *arena, const Ir *ir)
{
    return (SlotSet){ARENA_ARRAY(arena, bool, ir->slot_count),
                     ARENA_ARRAY(arena, uint32_t, ir->variables.count)};
}

static void add_slot(const Ir *ir, SlotSet *set, Slot slot)
{
    set->counts[ir_slot_variable(ir, slot)] += !set->has[slot];
    set->has[slot] = true;
}

static void add_access(const Ir *ir, SlotSet *set, ExprId access)
{
    Slot slot = ir_expr_slot(ir, access);
    VarId var = expr_accessed(ir, access);
    const Variable *variable = ir_variable(ir, var);
    if (slot != NO_INDEX)
        add_slot(ir, set, slot);
    else
        for (uint32_t i = 0; set->counts[var] < variable->size; i++)
            add_slot(ir, set, variable->slot + i);
}

static bool has_any_of(const Ir *ir, const SlotSet *set, ExprId access)
{
    Slot slot = ir_expr_slot(ir, access);
    return slot != NO_INDEX ? set->has[slot] : set->counts[expr_accessed(ir, access)] > 0;
}

static bool has_all_of(const Ir *ir, const SlotSet *set, ExprId access)
{
    Slot slot = ir_expr_slot(ir, access);
    VarId var = expr_accessed(ir, access);
    return slot != NO_INDEX ? set->has[slot] : set->counts[var] == ir_variable(ir, var)->size;
}

/* Whether a visitor should take the node as an access, and not look into it. */
static bool is_plain_access(const Ir *ir, ExprId id)
{
    return ir_expr(ir, id).kind == EXPR_VARIABLE || ir_expr_slot(ir, id) != NO_INDEX;
}

/* What a statement reads */

typedef struct {
    Visitor visitor;
    const OutputSlicer *slicer;
    bool varies;
    bool needs_more; /* it reads something that varies, and that is not needed so far */
} ReadSummary;

static bool summarise_read(Visitor *visitor, ExprId id)
{
    ReadSummary *summary = (ReadSummary *)visitor;
    const Ir *ir = visitor->ir;
    summary->varies |= (ir_expr(ir, id).traits & HAS_EFFECT) != 0;
    if (!is_plain_access(ir, id))
        return true;
    if (has_any_of(ir, &summary->slicer->varying, id)) {
        summary->varies = true;
        summary->needs_more |= !has_all_of(ir, &summary->slicer->needed, id);
    }
    return false;
}

static ReadSummary reads_of(const OutputSlicer *slicer, StatementList statements)
{
    arena_reset(slicer->statement_scratch);
    ReadSummary summary = {.visitor = {slicer->ir,
                                       slicer->statement_scratch,
                                       HAS_VARIABLE | HAS_EFFECT,
                                       summarise_read,
                                       {0}},
                           .slicer = slicer};
    visit_statements(&summary.visitor, statements);
    return summary;
}

static StatementList alone(Statement *statement)
{
    return (StatementList){statement, 1, 1};
}

static bool mark_needed(Visitor *visitor, ExprId id)
{
    OutputSlicer *slicer = (OutputSlicer *)visitor;
    if (!is_plain_access(slicer->ir, id))
        return true;
    add_access(slicer->ir, &slicer->needed, id);
    return false;
}

/* What a statement writes */

typedef struct {
    ExprList targets;
    bool has_effect; /* so it is part of every slice */
} WriteSummary;

static const AlgebraicLoop *loop_solved_by(const OutputSlicer *slicer, const Statement *statement)
{
    if (statement->kind != STATEMENT_EFFECT)
        return NULL;
    Expr service = ir_expr(slicer->ir, statement->effect);
    if (service.index != SERVICE_SOLVE_LOOP)
        return NULL;
    return &slicer->plan->loops.items[(uint32_t)ir_expr(slicer->ir, service.operands[0]).number];
}

/* The run follows the branch of a nonlinear loop from one solution to the next. The integrator's
 * own evaluations do that for a loop that the derivatives need, unless it has to count turns. */
static bool must_be_followed(const Plan *plan, const AlgebraicLoop *loop)
{
    return !loop->is_linear &&
           (loop->is_periodic || loop - plan->loops.items >= plan->derivative_loop_count);
}

static bool calls_impure(const Ir *ir, ExprId id)
{
    unsigned traits = ir_expr(ir, id).traits;
    return traits & HAS_EFFECT && traits & HAS_CALL;
}

static void add_loop_writes(OutputSlicer *slicer, const AlgebraicLoop *loop, WriteSummary *writes)
{
    Arena *arena = slicer->statement_scratch;
    VEC_EACH (unknown, loop->unknowns)
        VEC_PUSH(arena, writes->targets, ir_slot_expr(slicer->ir, unknown->value));
    VEC_EACH (slot, loop->inner_variables)
        VEC_PUSH(arena, writes->targets, ir_slot_expr(slicer->ir, *slot));
    writes->has_effect |= must_be_followed(slicer->plan, loop);
}

static void add_writes(OutputSlicer *slicer, StatementList statements, WriteSummary *writes)
{
    Arena *arena = slicer->statement_scratch;
    VEC_EACH (statement, statements) {
        const AlgebraicLoop *loop = loop_solved_by(slicer, statement);
        if (loop) {
            add_loop_writes(slicer, loop, writes);
        } else if (statement->kind == STATEMENT_ASSIGN) {
            VEC_PUSH(arena, writes->targets, statement->assign.target);
            writes->has_effect |= calls_impure(slicer->ir, statement->assign.value);
        } else if (statement->kind == STATEMENT_CALL) {
            VEC_EACH (target, statement->call.targets)
                if (*target)
                    VEC_PUSH(arena, writes->targets, *target);
            writes->has_effect = true;
        } else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WHILE) {
            add_writes(slicer, statement->branch.body, writes);
            add_writes(slicer, statement->branch.otherwise, writes);
        } else if (statement->kind == STATEMENT_FOR) {
            add_writes(slicer, statement->loop.body, writes);
        } else {
            writes->has_effect = true;
        }
    }
}

static WriteSummary writes_of_statements(OutputSlicer *slicer, StatementList statements)
{
    WriteSummary writes = {0};
    arena_reset(slicer->statement_scratch);
    add_writes(slicer, statements, &writes);
    return writes;
}

/* The slice of `outputs` */

static StatementList body_of(const OutputSlicer *slicer, FunctionId function)
{
    return ir_function(slicer->ir, function)->body;
}

static uint32_t first_alias(const OutputSlicer *slicer)
{
    return body_of(slicer, slicer->plan->outputs).count - slicer->plan->alias_count;
}

/* All that `outputs` computes varies, except for the aliases of what does not. */
static void find_varying(OutputSlicer *slicer)
{
    Ir *ir = slicer->ir;
    StatementList outputs = body_of(slicer, slicer->plan->outputs);
    add_slot(ir, &slicer->varying, SLOT_TIME);
    VEC_EACH (state, slicer->plan->states)
        add_slot(ir, &slicer->varying, state->value);
    WriteSummary writes =
        writes_of_statements(slicer, (StatementList){outputs.items, first_alias(slicer), 0});
    VEC_EACH (target, writes.targets)
        if (expr_accessed(ir, *target))
            add_access(ir, &slicer->varying, *target);
    for (uint32_t i = first_alias(slicer); i < outputs.count; i++)
        if (reads_of(slicer, alone(&outputs.items[i])).varies)
            add_access(ir, &slicer->varying, outputs.items[i].assign.target);
}

static bool is_target_needed(const OutputSlicer *slicer, ExprId target)
{
    const Ir *ir = slicer->ir;
    if (!expr_accessed(ir, target))
        return map_get(&slicer->visitor.seen, expr_root(ir, target)) != NO_INDEX;
    return has_any_of(ir, &slicer->needed, target) && has_any_of(ir, &slicer->varying, target);
}

static bool is_statement_needed(OutputSlicer *slicer, Statement *statement)
{
    WriteSummary writes = writes_of_statements(slicer, alone(statement));
    VEC_EACH (target, writes.targets)
        if (is_target_needed(slicer, *target))
            return true;
    return writes.has_effect;
}

static void keep_if_needed(OutputSlicer *slicer, Statement statement, StatementList *backwards)
{
    if (!is_statement_needed(slicer, &statement))
        return;
    const AlgebraicLoop *loop = loop_solved_by(slicer, &statement);
    visit_statements(&slicer->visitor, loop ? body_of(slicer, loop->residual) : alone(&statement));
    VEC_PUSH(slicer->scratch, *backwards, statement);
}

/* Whether it is a short for-loop that assigns the results of calls, such as the columns of a table.
 * Its iterations are worth being sliced one by one. */
static bool is_short_loop_of_calls(const Ir *ir, const Statement *statement)
{
    if (statement->kind != STATEMENT_FOR || statement->loop.step != EXPR_ONE ||
        !(expr_literal_or(ir, statement->loop.last, NAN) -
              expr_literal_or(ir, statement->loop.first, NAN) <
          LONGEST_SLICED_LOOP))
        return false;
    unsigned traits = 0;
    VEC_EACH (inner, statement->loop.body) {
        if (inner->kind != STATEMENT_ASSIGN)
            return false;
        traits |= ir_expr(ir, inner->assign.value).traits;
    }
    return traits & HAS_CALL;
}

static void keep_needed_iterations(OutputSlicer *slicer, const Statement *statement,
                                   StatementList *backwards)
{
    Ir *ir = slicer->ir;
    const ExprId *iterator = &statement->loop.iterator;
    int64_t first = (int64_t)ir_expr(ir, statement->loop.first).number;
    for (int64_t i = (int64_t)ir_expr(ir, statement->loop.last).number; i >= first; i--) {
        ExprId value = expr_integer(ir, (double)i);
        for (uint32_t k = statement->loop.body.count; k-- > 0;) {
            Statement inner = statement->loop.body.items[k];
            inner.assign.target = substitute(ir, inner.assign.target, iterator, &value, 1);
            inner.assign.value = substitute(ir, inner.assign.value, iterator, &value, 1);
            keep_if_needed(slicer, inner, backwards);
        }
    }
}

static StatementList slice_outputs(OutputSlicer *slicer)
{
    StatementList outputs = body_of(slicer, slicer->plan->outputs), backwards = {0}, kept = {0};
    for (uint32_t i = outputs.count; i-- > 0;)
        if (is_short_loop_of_calls(slicer->ir, &outputs.items[i]))
            keep_needed_iterations(slicer, &outputs.items[i], &backwards);
        else
            keep_if_needed(slicer, outputs.items[i], &backwards);
    while (backwards.count > 0)
        VEC_PUSH(slicer->ir->arena, kept, VEC_POP(backwards));
    return kept;
}

/* The slice of `check` */

/* The modeller's checks may share locals, so they are kept or left out together if any has one. */
static void add_asserts(OutputSlicer *slicer, StatementList *checks)
{
    StatementList asserts = body_of(slicer, slicer->plan->check);
    asserts.count -= slicer->plan->bound_count;
    bool share_locals = writes_of_statements(slicer, asserts).targets.count > 0;
    VEC_EACH (statement, asserts)
        if (share_locals || reads_of(slicer, alone(statement)).varies)
            VEC_PUSH(slicer->ir->arena, *checks, *statement);
}

static void add_bounds(OutputSlicer *slicer, bool may_need_more, StatementList *checks)
{
    StatementList all = body_of(slicer, slicer->plan->check);
    for (uint32_t i = all.count - slicer->plan->bound_count; i < all.count; i++) {
        ReadSummary reads = reads_of(slicer, alone(&all.items[i]));
        if (reads.varies && (may_need_more || !reads.needs_more))
            VEC_PUSH(slicer->ir->arena, *checks, all.items[i]);
    }
}

static void need_review_of_states(OutputSlicer *slicer)
{
    visit_statements(&slicer->visitor, body_of(slicer, slicer->plan->pivots));
    VEC_EACH (candidate, slicer->plan->constraint_jacobian->candidates)
        if (candidate->value != NO_INDEX)
            add_slot(slicer->ir, &slicer->needed, candidate->value);
}

static bool is_operation(const Ir *ir, Expr node)
{
    (void)ir;
    return node.count > 0;
}

static FunctionId add_function(const OutputSlicer *slicer, FunctionId original, StatementList body)
{
    if (body.count == 0)
        return 0;
    const Function *whole = ir_function(slicer->ir, original);
    FunctionId id = ir_new_function(slicer->ir, whole->name, whole->span);
    ir_function(slicer->ir, id)->body = body;
    return id;
}

OutputSlice dae_slice_outputs(Ir *ir, const Plan *plan, SlotList wanted, bool checks_all_bounds)
{
    Arena *scratch = arena_new(ir->arena);
    OutputSlicer slicer = {.visitor = {ir, scratch, HAS_VARIABLE | HAS_LOCAL, mark_needed, {0}},
                           .ir = ir,
                           .plan = plan,
                           .scratch = scratch,
                           .statement_scratch = arena_new(scratch),
                           .varying = slot_set_new(scratch, ir),
                           .needed = slot_set_new(scratch, ir)};
    find_varying(&slicer);
    VEC_EACH (slot, wanted)
        add_slot(ir, &slicer.needed, *slot);
    VEC_EACH (slot, plan->watched)
        add_slot(ir, &slicer.needed, *slot);

    if (plan->pivots_vary)
        need_review_of_states(&slicer);

    StatementList checks = {0};
    add_asserts(&slicer, &checks);
    add_bounds(&slicer, checks_all_bounds, &checks);
    visit_statements(&slicer.visitor, checks);
    StatementList outputs = slice_outputs(&slicer);
    OutputSlice slice = {
        .outputs = add_function(&slicer, plan->outputs, outputs),
        .may_fail = checks.count > 0 ||
                    statements_any(scratch, ir, outputs, MAY_FAIL | HAS_EFFECT, is_operation)};
    slice.check = add_function(&slicer, plan->check, checks);
    arena_free(scratch);
    return slice;
}
