/* Finds the conditions under which the equations read a relation at all.
 *
 * In `a and x > 0`, the relation cannot matter while `a` is false, and neither can one in a branch
 * that is not taken. If the condition changes only at events, and each event computes all relations
 * anew, then the zero crossing need not be located meanwhile. A relation counts as read if a
 * short-circuit evaluation reads it. Of two operands, one without a relation is evaluated first.
 *
 * The conditions are handed down from the statements to the relations, to each node of an
 * expression from all the nodes above it. Whatever is not understood counts as read. */
#include "dae/access.h"
#include "dae/dae.h"
#include "ir/rewrite.h"

typedef struct {
    Visitor visitor; /* is shown the whole expressions of the statements */
    Ir *ir;
    Arena *scratch;
    bool *is_relation;           /* by VarId: it holds the value of a relation */
    bool *is_overwritten;        /* by VarId: an algorithm may read another value than its last */
    Map assigned;                /* the slots that the present function has assigned */
    Map has_relation, is_steady; /* by expression */
    ExprList nodes;              /* that have a relation, each after its operands */
    Map conditions;              /* by node */
    Map slot_conditions;
} RelevanceFinder;

/* Expressions */

static bool has_relation(RelevanceFinder *finder, ExprId id)
{
    Expr node = ir_expr(finder->ir, id);
    if (!(node.traits & HAS_VARIABLE))
        return false;
    if (map_get(&finder->has_relation, id) != NO_INDEX)
        return map_get(&finder->has_relation, id);
    bool has = node.kind == EXPR_VARIABLE && finder->is_relation[node.index];
    for (uint32_t i = 0; i < node.count; i++)
        has |= has_relation(finder, node.operands[i]);
    map_put(finder->scratch, &finder->has_relation, id, has);
    if (has)
        VEC_PUSH(finder->scratch, finder->nodes, id);
    return has;
}

/* Whether it can be computed after an event, and then keeps its value until the next. */
static bool is_steady(RelevanceFinder *finder, ExprId id)
{
    Expr node = ir_expr(finder->ir, id);
    if (node.traits & (HAS_LOCAL | HAS_CALL | HAS_EFFECT | MAY_FAIL))
        return false;
    if (node.kind == EXPR_VARIABLE) {
        const Variable *variable = ir_variable(finder->ir, node.index);
        VarId origin =
            variable_is_companion(variable, COMPANION_PRE) ? variable->origin : node.index;
        return !variable_is_continuous(ir_variable(finder->ir, origin)) &&
               !finder->is_overwritten[node.index];
    }
    if (map_get(&finder->is_steady, id) == NO_INDEX) {
        bool is = true;
        for (uint32_t i = 0; is && i < node.count; i++)
            is = is_steady(finder, node.operands[i]);
        map_put(finder->scratch, &finder->is_steady, id, is);
    }
    return map_get(&finder->is_steady, id);
}

static void widen(RelevanceFinder *finder, Map *conditions, uint32_t key, ExprId condition)
{
    ExprId known = map_get(conditions, key);
    if (known != NO_INDEX && known != condition)
        condition = expr_binary(finder->ir, BUILTIN_OR, known, condition);
    map_put(finder->scratch, conditions, key, condition);
}

static void note_read(RelevanceFinder *finder, ExprId id, ExprId condition)
{
    if (has_relation(finder, id))
        widen(finder, &finder->conditions, id, condition);
}

/* Returns the condition under which `outer` holds and the test has this outcome. */
static ExprId narrowed(RelevanceFinder *finder, ExprId outer, ExprId test, bool outcome)
{
    Ir *ir = finder->ir;
    if (!is_steady(finder, test))
        return outer;
    return expr_binary(ir, BUILTIN_AND, outer, outcome ? test : expr_unary(ir, BUILTIN_NOT, test));
}

static void hand_down(RelevanceFinder *finder, ExprId id)
{
    Ir *ir = finder->ir;
    Expr node = ir_expr(ir, id);
    ExprId condition = map_get(&finder->conditions, id);
    if (condition == NO_INDEX)
        return;
    bool is_and = expr_is_builtin(ir, id, BUILTIN_AND);
    if (ir_expr_slot(ir, id) != NO_INDEX) {
        widen(finder, &finder->slot_conditions, ir_expr_slot(ir, id), condition);
    } else if (node.kind == EXPR_VARIABLE) {
        finder->is_relation[node.index] = false;
    } else if (node.kind == EXPR_IF) {
        note_read(finder, node.operands[0], condition);
        for (uint32_t i = 1; i <= 2; i++)
            note_read(finder, node.operands[i],
                      narrowed(finder, condition, node.operands[0], i == 1));
    } else if (is_and || expr_is_builtin(ir, id, BUILTIN_OR)) {
        uint32_t first = !has_relation(finder, node.operands[1]);
        note_read(finder, node.operands[first], condition);
        note_read(finder, node.operands[!first],
                  narrowed(finder, condition, node.operands[first], is_and));
    } else {
        for (uint32_t i = 0; i < node.count; i++)
            note_read(finder, node.operands[i], condition);
    }
}

/* Statements */

static bool note_whole_expression(Visitor *visitor, ExprId id)
{
    note_read((RelevanceFinder *)visitor, id, EXPR_TRUE);
    return false;
}

static void note_target(RelevanceFinder *finder, ExprId target)
{
    VarId var = expr_accessed(finder->ir, target);
    Slot slot = ir_expr_slot(finder->ir, target);
    if (slot == NO_INDEX)
        visit(&finder->visitor, target);
    if (var && (slot == NO_INDEX || map_get(&finder->assigned, slot) != NO_INDEX))
        finder->is_overwritten[var] = true;
    if (slot != NO_INDEX)
        map_put(finder->scratch, &finder->assigned, slot, 0);
}

static void note_statements(RelevanceFinder *finder, StatementList statements)
{
    VEC_EACH (statement, statements) {
        if (statement->kind == STATEMENT_ASSIGN) {
            visit(&finder->visitor, statement->assign.value);
            note_target(finder, statement->assign.target);
        } else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WHILE) {
            visit(&finder->visitor, statement->branch.condition);
            note_statements(finder, statement->branch.body);
            note_statements(finder, statement->branch.otherwise);
        } else if (statement->kind == STATEMENT_FOR) {
            visit(&finder->visitor, statement->loop.first);
            visit(&finder->visitor, statement->loop.step);
            visit(&finder->visitor, statement->loop.last);
            note_statements(finder, statement->loop.body);
        } else {
            visit_statements(&finder->visitor, (StatementList){statement, 1, 1});
            for (uint32_t i = 0;
                 statement->kind == STATEMENT_CALL && i < statement->call.targets.count; i++)
                if (statement->call.targets.items[i])
                    note_target(finder, statement->call.targets.items[i]);
        }
    }
}

static void note_function(RelevanceFinder *finder, FunctionId function)
{
    finder->assigned = (Map){0};
    if (function)
        note_statements(finder, ir_function(finder->ir, function)->body);
}

static void note_plan(RelevanceFinder *finder, const Plan *plan)
{
    note_function(finder, plan->event);
    note_function(finder, plan->outputs);
    note_function(finder, plan->check);
    note_function(finder, plan->sources->clocks.tick);
    VEC_EACH (loop, plan->loops)
        note_function(finder, loop->residual);
    VEC_EACH (loop, plan->mixed_loops) {
        note_function(finder, loop->evaluate);
        note_function(finder, loop->update);
    }
    for (uint32_t i = finder->nodes.count; i-- > 0;)
        hand_down(finder, finder->nodes.items[i]);
}

/* The result */

/* The run itself reads a relation that has a pre value, or that no equation reads. */
static void mark_relations(RelevanceFinder *finder, const Plan *plan)
{
    VEC_EACH (i, plan->active.crossings) {
        Slot slot = plan->sources->crossings.items[*i].relation;
        if (slot != NO_INDEX)
            finder->is_relation[ir_slot_variable(finder->ir, slot)] =
                !ir_variable_at(finder->ir, slot)->companions[COMPANION_PRE];
    }
}

static ExprId condition_of(const RelevanceFinder *finder, Slot relation)
{
    if (relation == NO_INDEX || !finder->is_relation[ir_slot_variable(finder->ir, relation)])
        return EXPR_TRUE;
    ExprId condition = map_get(&finder->slot_conditions, relation);
    return condition == NO_INDEX ? EXPR_TRUE : condition;
}

RelevanceCode dae_relevance_code(Ir *ir, const Plan *plan)
{
    Arena *scratch = arena_new(ir->arena);
    RelevanceFinder finder = {{ir, scratch, HAS_VARIABLE, note_whole_expression, {0}},
                              ir,
                              scratch,
                              ARENA_ARRAY(scratch, bool, ir->variables.count),
                              .is_overwritten = ARENA_ARRAY(scratch, bool, ir->variables.count)};
    mark_relations(&finder, plan);
    note_plan(&finder, plan);
    RelevanceCode code = {0};
    StatementList body = {0};
    VEC_EACH (i, plan->active.crossings) {
        const ZeroCrossing *crossing = &plan->sources->crossings.items[*i];
        ExprId condition = condition_of(&finder, crossing->relation);
        if (condition == EXPR_TRUE)
            continue;
        VarId var = helper_variable(ir, "isRead", TYPE_BOOLEAN, VARIABILITY_DISCRETE, (Domain){0},
                                    crossing->span);
        VEC_PUSH(ir->arena, body,
                 statement_assign(crossing->span, expr_variable(ir, var), condition));
        VEC_PUSH(ir->arena, code.crossings, *i);
        VEC_PUSH(ir->arena, code.results, ir_variable(ir, var)->slot);
    }
    if (body.count > 0) {
        code.function = ir_new_function(ir, "relevance", body.items[0].span);
        ir_function(ir, code.function)->body = body;
    }
    arena_free(scratch);
    return code;
}
