/* Finds the Reals that are discrete-time without being declared so. A relation on such a variable
 * needs no zero crossing, and pre() may be applied to it, so this must be known before any equation
 * is lowered. Both searches therefore work on the syntax tree, and report no errors.
 *
 * A Real is discrete if when-clauses assign all of its elements (specification, 4.5). One that a
 * statechart's action assigns is a state if der() names it, and is otherwise discrete. That second
 * search ignores subscripts, which at worst leaves a variable continuous until dae/ finds that it
 * is no state. */
#include "ast/walk.h"
#include "flatten/chart/chart.h"
#include "flatten/component/component.h"
#include "flatten/equation/equation.h"

/* Targets of when-clauses */

/* Makes a Real discrete-time for every expression that is lowered from now on. */
static void make_discrete(Flattener *fl, Component *component)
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

/* An algorithm that assigns one element has the whole array as its output (specification,
 * 11.1.2). */
static void mark_target(const LowerContext *context, ExprId target)
{
    Flattener *fl = context->fl;
    ExprList scalars = {0};
    add_scalars(fl, target, &scalars);
    VEC_EACH (scalar, scalars) {
        Component *component = variable_component(fl, expr_accessed(fl->ir, *scalar));
        if (!component || component->contents->underlying != UNDERLYING_REAL ||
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

static void scan_target(const LowerContext *context, const AstExpr *target)
{
    if (target && target->kind == AST_TUPLE)
        VEC_EACH (item, target->items)
            scan_target(context, *item);
    if (!target || target->kind != AST_REFERENCE)
        return;
    const Value *value = lower(context, target);
    ExprList leaves = {0};
    if (value)
        value_exprs(context->fl, value, &leaves);
    VEC_EACH (leaf, leaves)
        mark_target(context, *leaf);
}

static void scan_clauses(const LowerContext *context, AstClauseList clauses);

static void scan_loop(const LowerContext *context, const AstClause *loop, uint32_t level)
{
    if (level == loop->loop.iterators.count) {
        scan_clauses(context, loop->loop.body);
        return;
    }
    const AstIterator *iterator = &loop->loop.iterators.items[level];
    const Value *range = lower_range(context, iterator, loop->loop.body, NULL);
    IteratorBinding bound = {.name = iterator->name, .outer = context->iterators};
    LowerContext inner = *context;
    inner.iterators = &bound;
    if (!range || !(range = evaluate_unrolled_range(&inner, iterator, range))) {
        /* Only an algorithm may have a range that cannot be evaluated, and there one element stands
         * for the whole array. */
        bound.value = value_integer(context->fl, 1);
        scan_loop(&inner, loop, level + 1);
        return;
    }
    for (uint32_t i = 1; i <= value_length(context->fl, range); i++) {
        bound.value = value_item(context->fl, range, expr_integer(context->fl->ir, i));
        scan_loop(&inner, loop, level + 1);
    }
}

static void scan_branches(const LowerContext *context, const AstClause *clause)
{
    if (clause->kind == AST_CLAUSE_WHEN &&
        is_clock_expression(context, clause->branches.items[0].condition))
        return;
    LowerContext inner = *context;
    inner.in_when |= clause->kind == AST_CLAUSE_WHEN;
    VEC_EACH (branch, clause->branches) {
        ExprId condition = EXPR_NONE;
        if (clause->kind == AST_CLAUSE_IF && branch->condition)
            condition = lower_branch_condition(context, branch->condition, "the condition");
        if (condition != EXPR_FALSE)
            scan_clauses(&inner, branch->body);
        if (condition == EXPR_TRUE)
            break;
    }
}

static void scan_clauses(const LowerContext *context, AstClauseList clauses)
{
    VEC_EACH (item, clauses) {
        const AstClause *clause = *item;
        if (!context->in_when && !ast_clause_contains(clause, AST_CLAUSE_WHEN))
            continue;
        if (clause->kind == AST_CLAUSE_EQUALS || clause->kind == AST_CLAUSE_ASSIGN)
            scan_target(context, clause->pair.left);
        else if (clause->kind == AST_CLAUSE_FOR)
            scan_loop(context, clause, 0);
        else if (clause->kind == AST_CLAUSE_IF || clause->kind == AST_CLAUSE_WHEN ||
                 clause->kind == AST_CLAUSE_WHILE)
            scan_branches(context, clause);
    }
}

void find_discrete_when_targets(Flattener *fl, Instance *instance)
{
    DiagMark mark = diag_mark(fl->diags);
    VEC_EACH (section, instance_contents(fl->tree, instance)->sections) {
        LowerContext context = {
            .fl = fl, .scope = section->scope, .in_algorithm = section->section->is_algorithm};
        scan_clauses(&context, section->section->clauses);
    }
    diag_rewind(fl->diags, mark);
}

/* Targets of actions */

typedef struct {
    AstWalker walker;
    LowerContext context;
    bool is_under_der;
    Map named; /* the declarations that der() names, by address */
} DerivativeSearch;

static bool search_derivatives(AstWalker *walker, const AstExpr *expr)
{
    DerivativeSearch *search = (DerivativeSearch *)walker;
    if (!search->is_under_der && ast_calls(expr, "der")) {
        search->is_under_der = true;
        ast_walk(walker, expr);
        search->is_under_der = false;
        return false;
    }
    const Instance *named = search->is_under_der && expr->kind == AST_REFERENCE
                                ? reference_declared(&search->context, &expr->path)
                                : NULL;
    if (named)
        map_put(search->context.fl->scratch, &search->named, (uintptr_t)named->declaration, 0);
    return true;
}

static void search_instance(DerivativeSearch *search, const Component *component)
{
    search->context.scope = component->contents->binding.value.scope;
    ast_walk(&search->walker, component->contents->binding.value.expr);
    VEC_EACH (section, component->contents->sections) {
        search->context.scope = section->scope;
        ast_walk_clauses(&search->walker, section->section->clauses);
    }
    VEC_EACH (chart, component->charts)
        VEC_EACH (resolved, (*chart)->transitions) {
            search->context.scope = resolved->scope;
            ast_walk(&search->walker, resolved->text->guard);
        }
}

/* Returns whether der() names the instance, or a record or component that contains it. */
static bool is_differentiated(const DerivativeSearch *search, const Instance *instance)
{
    while (instance && map_get(&search->named, (uintptr_t)instance->declaration) == NO_INDEX)
        instance = instance->parent;
    return instance != NULL;
}

void find_discrete_action_targets(Flattener *fl, InstanceList present)
{
    if (!fl->model->charts.actions.count)
        return;
    DerivativeSearch search = {.walker.enter = search_derivatives, .context.fl = fl};
    DiagMark mark = diag_mark(fl->diags);
    VEC_EACH (instance, present)
        search_instance(&search, component_of(fl, *instance));
    diag_rewind(fl->diags, mark);
    VEC_EACH (instance, present) {
        Component *component = component_of(fl, *instance);
        if (component->var && ir_variable(fl->ir, component->var)->assigned_at.source &&
            !is_differentiated(&search, *instance))
            make_discrete(fl, component);
    }
}
