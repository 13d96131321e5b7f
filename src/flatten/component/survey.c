/* A look at the targets of when-clauses, before any equation that reads them is translated. */
#include "ast/walk.h"
#include "flatten/component/component.h"
#include "flatten/equation/equation.h"

void make_discrete(Flattener *fl, Component *component)
{
    Value *value = value_copy(fl, component->value);
    value->variability = ir_variable(fl->ir, component->var)->variability = VARIABILITY_DISCRETE;
    component->value = value;
}

static void mark_slot(Flattener *fl, Component *component, Slot slot)
{
    Map *marked = &fl->components->slots_set_by_whens;
    if (map_get(marked, slot) != NO_INDEX)
        return;
    map_put(fl->scratch, marked, slot, component->var);
    if (++component->set_by_whens >= ir_variable(fl->ir, component->var)->size)
        make_discrete(fl, component);
}

/* An algorithm that assigns one element has the whole array for its output. */
static void mark_target(const Context *context, ExprId target)
{
    Flattener *fl = context->fl;
    ExprList scalars = {0};
    add_scalars(fl, target, &scalars);
    VEC_EACH (scalar, scalars) {
        Component *component = variable_component(fl, expr_accessed(fl->ir, *scalar));
        if (!component || component->contents->basis != BASIS_REAL ||
            declared_variability(component->contents) <= VARIABILITY_PARAMETER)
            continue;
        const Variable *variable = ir_variable(fl->ir, component->var);
        if (context->in_algorithm)
            for (uint32_t i = 0; component->set_by_whens < variable->size; i++)
                mark_slot(fl, component, variable->slot + i);
        else if (ir_expr_slot(fl->ir, *scalar) != NO_INDEX)
            mark_slot(fl, component, ir_expr_slot(fl->ir, *scalar));
    }
}

static void survey_target(const Context *context, const AstExpr *target)
{
    if (target && target->kind == AST_TUPLE)
        VEC_EACH (item, target->items)
            survey_target(context, *item);
    if (!target || target->kind != AST_REFERENCE)
        return;
    const Value *value = lower(context, target);
    ExprList leaves = {0};
    if (value)
        value_exprs(context->fl, value, &leaves);
    VEC_EACH (leaf, leaves)
        mark_target(context, *leaf);
}

static void survey(const Context *context, AstClauseList clauses);

static void survey_loop(const Context *context, const AstClause *loop, uint32_t level)
{
    if (level == loop->loop.iterators.count) {
        survey(context, loop->loop.body);
        return;
    }
    const AstIterator *iterator = &loop->loop.iterators.items[level];
    const Value *range = lower_range(context, iterator, loop->loop.body, NULL);
    Iteration iteration = {.name = iterator->name, .outer = context->iterations};
    Context inner = *context;
    inner.iterations = &iteration;
    if (!range || !(range = range_to_write_out(&inner, iterator, range))) {
        /* Only an algorithm may have such a range, and there any one element stands for all. */
        iteration.value = value_integer(context->fl, 1);
        survey_loop(&inner, loop, level + 1);
        return;
    }
    for (uint32_t i = 1; i <= value_length(context->fl, range); i++) {
        iteration.value = value_item(context->fl, range, expr_integer(context->fl->ir, i));
        survey_loop(&inner, loop, level + 1);
    }
}

static void survey_branches(const Context *context, const AstClause *clause)
{
    Context inner = *context;
    inner.in_when |= clause->kind == AST_CLAUSE_WHEN;
    VEC_EACH (branch, clause->branches) {
        ExprId condition = EXPR_NONE;
        if (clause->kind == AST_CLAUSE_IF && branch->condition)
            condition = lower_branch_condition(context, branch->condition, "the condition");
        if (condition != EXPR_FALSE)
            survey(&inner, branch->body);
        if (condition == EXPR_TRUE)
            break;
    }
}

static void survey(const Context *context, AstClauseList clauses)
{
    VEC_EACH (item, clauses) {
        const AstClause *clause = *item;
        if (!context->in_when && !ast_clause_holds(clause, AST_CLAUSE_WHEN))
            continue;
        if (clause->kind == AST_CLAUSE_EQUALS || clause->kind == AST_CLAUSE_ASSIGN)
            survey_target(context, clause->pair.left);
        else if (clause->kind == AST_CLAUSE_FOR)
            survey_loop(context, clause, 0);
        else if (clause->kind == AST_CLAUSE_IF || clause->kind == AST_CLAUSE_WHEN ||
                 clause->kind == AST_CLAUSE_WHILE)
            survey_branches(context, clause);
    }
}

void survey_whens(Flattener *fl, Instance *instance)
{
    DiagMark mark = diag_mark(fl->diags);
    VEC_EACH (section, instance_contents(fl->tree, instance)->sections) {
        Context context = {
            .fl = fl, .scope = section->scope, .in_algorithm = section->section->is_algorithm};
        survey(&context, section->section->clauses);
    }
    diag_rewind(fl->diags, mark);
}
