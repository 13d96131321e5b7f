/* Copies the event function so that a run can choose what the when-clauses read.
 *
 * By now a when-clause is a conditional, a statement or an expression, whose condition reads the
 * clause's condition variable. In its first branch, each continuous variable x, and pre(x) alike,
 * becomes
 *
 *     if substitute(x) < HUGE_MAGNITUDE then substitute(x) else x.
 *
 * A variable that stands under der() is left alone, since it is the same on both sides of a switch.
 */
#include "dae/access.h"
#include "dae/dae.h"
#include "ir/rewrite.h"
#include "numerics/doubles.h"

typedef struct {
    Rewriter rewriter; /* of what a when-clause reads */
    Map substitutes;   /* by VarId */
    SamplingEvent event;
} ReadReplacer;

typedef struct {
    Rewriter rewriter; /* of everything else */
    ReadReplacer reads;
} WhenFinder;

/* Within a when-clause */

static bool can_switch(const Ir *ir, VarId var)
{
    const Variable *variable = ir_variable(ir, var);
    return var != VAR_TIME && variable_is_continuous(variable) && variable->type == TYPE_REAL &&
           !(variable->flags & (VAR_UNDER_DER | VAR_HELPER));
}

static VarId substitute_of(ReadReplacer *reads, VarId var)
{
    Ir *ir = reads->rewriter.ir;
    VarId known = map_get(&reads->substitutes, var);
    if (known != NO_INDEX)
        return known;
    const Variable *original = ir_variable(ir, var);
    VarId added = ir_add_variable(
        ir, &(Variable){.name = text_format(ir->arena, "substitute(%s)", original->name),
                        .span = original->span,
                        .type = TYPE_REAL,
                        .variability = VARIABILITY_DISCRETE,
                        .flags = VAR_HELPER,
                        .rank = original->rank,
                        .sizes = original->sizes});
    map_put(reads->rewriter.scratch, &reads->substitutes, var, added);
    for (uint32_t i = 0; i < original->size; i++) {
        Slot slot = ir_variable(ir, added)->slot + i;
        map_put(ir->arena, &reads->event.by_original, original->slot + i, slot);
        VEC_PUSH(ir->arena, reads->event.slots, slot);
    }
    return added;
}

static ExprId choose(Ir *ir, ExprId substitute, ExprId own)
{
    if (ir_expr(ir, own).rank == 0)
        return expr_if(ir, expr_binary(ir, BUILTIN_LESS, substitute, expr_real(ir, HUGE_MAGNITUDE)),
                       substitute, own);
    ExprId i = ir_new_local(ir, "i", TYPE_INTEGER, 0);
    return expr_tabulate(ir, i, expr_size(ir, own, 0),
                         choose(ir, expr_element(ir, substitute, i), expr_element(ir, own, i)));
}

static ExprId replace_read(Rewriter *rewriter, ExprId id)
{
    Ir *ir = rewriter->ir;
    VarId var = expr_accessed(ir, id);
    if (var && variable_is_companion(ir_variable(ir, var), COMPANION_PRE))
        var = ir_variable(ir, var)->origin;
    if (!var || !can_switch(ir, var))
        return EXPR_NONE;
    return choose(ir, expr_redirect(ir, id, substitute_of((ReadReplacer *)rewriter, var)), id);
}

/* Finding the when-clauses */

/* The condition of a when-clause is `c and not pre(c)`, or a disjunction of such terms. */
static bool is_when_condition(const Ir *ir, ExprId id)
{
    Expr node = ir_expr(ir, id);
    VarId var = expr_accessed(ir, id);
    if (var)
        return ir_variable(ir, var)->flags & VAR_WHEN_CONDITION;
    bool is_logical = expr_is_builtin(ir, id, BUILTIN_AND) || expr_is_builtin(ir, id, BUILTIN_OR);
    for (uint32_t i = 0; is_logical && i < node.count; i++)
        if (is_when_condition(ir, node.operands[i]))
            return true;
    return false;
}

static ExprId replace_when(Rewriter *rewriter, ExprId id)
{
    Expr node = ir_expr(rewriter->ir, id);
    if (node.kind != EXPR_IF || !is_when_condition(rewriter->ir, node.operands[0]))
        return EXPR_NONE;
    ExprId then = rewrite(&((WhenFinder *)rewriter)->reads.rewriter, node.operands[1]);
    return expr_if(rewriter->ir, node.operands[0], then, rewrite(rewriter, node.operands[2]));
}

/* Returns a copy in which the when-clauses that are statements have been rewritten. */
static StatementList replace_when_statements(WhenFinder *finder, StatementList statements)
{
    Ir *ir = finder->rewriter.ir;
    StatementList copies = {0};
    VEC_EACH (statement, statements) {
        Statement copy = *statement;
        if (copy.kind == STATEMENT_FOR)
            copy.loop.body = replace_when_statements(finder, copy.loop.body);
        if (copy.kind == STATEMENT_IF) {
            copy.branch.body = is_when_condition(ir, copy.branch.condition)
                                   ? rewrite_statements(&finder->reads.rewriter, copy.branch.body)
                                   : replace_when_statements(finder, copy.branch.body);
            copy.branch.otherwise = replace_when_statements(finder, copy.branch.otherwise);
        }
        VEC_PUSH(finder->rewriter.scratch, copies, copy);
    }
    return copies;
}

SamplingEvent dae_sampling_event(Ir *ir, const Plan *plan)
{
    if (!plan->event)
        return (SamplingEvent){0};
    Arena *scratch = arena_new(ir->arena);
    WhenFinder finder = {{ir, scratch, HAS_VARIABLE, replace_when, {0}},
                         {.rewriter = {ir, scratch, HAS_VARIABLE, replace_read, {0}}}};
    const Function *original = ir_function(ir, plan->event);
    StatementList body =
        rewrite_statements(&finder.rewriter, replace_when_statements(&finder, original->body));
    SamplingEvent event = finder.reads.event;
    if (event.slots.count > 0) {
        event.function = ir_new_function(ir, "sampling", original->span);
        ir_function(ir, event.function)->body = body;
    }
    arena_free(scratch);
    return event;
}
