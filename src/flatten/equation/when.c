/* Lowers when-equations to ordinary equations (specification, 8.3.5). `when c then x = e; end when`
 * becomes
 *
 *     b = c
 *     x = if b and not pre(b) and not initial() then e else pre(x)
 *
 * where b is a helper variable. A vector of conditions has one helper variable for each element,
 * and fires when any of them rises. An elsewhen takes the place of pre(x), so the first branch has
 * priority. Calls of reinit, assert and terminate become statements under the same condition.
 * When-statements share the lowering of the condition. */
#include "flatten/equation/equation.h"
#include "ir/print.h"

/* Conditions */

ExprId previous_value(Flattener *fl, ExprId access)
{
    Ir *ir = fl->ir;
    Expr node = ir_expr(ir, access);
    if (node.rank == 0)
        return expr_special(ir, SPECIAL_PRE, node.type, &access, 1);
    ExprId iterator = new_iterator(fl);
    return expr_tabulate(ir, iterator, expr_size(ir, access, 0),
                         previous_value(fl, expr_element(ir, access, iterator)));
}

/* Only these two forms make a when-clause active during initialisation (specification, 8.6). */
static bool names_initial(const AstExpr *condition)
{
    if (condition->kind == AST_ARRAY)
        VEC_EACH (item, condition->items)
            if (ast_calls(*item, "initial"))
                return true;
    return ast_calls(condition, "initial");
}

static const Value *lower_discrete_condition(const LowerContext *context, const AstExpr *condition)
{
    Flattener *fl = context->fl;
    LowerContext trigger = *context;
    trigger.is_event_condition = true;
    const Value *value = lower(&trigger, condition);
    if (!value)
        return NULL;
    if (value->type.kind == KIND_CLOCK) {
        diag_error(
            fl->diags, condition->span,
            "a when-clause on a Clock must be an equation, and cannot be part of an elsewhen");
        return NULL;
    }
    if (value->type.kind != KIND_BOOLEAN || value->rank > 1) {
        diag_error(fl->diags, condition->span,
                   "the condition of a when-clause must be a Boolean or a vector of them, but '%s' "
                   "is of type %s",
                   span_excerpt(fl->scratch, condition->span), value_type_name(fl, value));
        return NULL;
    }
    if (value->variability == VARIABILITY_CONTINUOUS) {
        diag_error(fl->diags, condition->span,
                   "the condition of a when-clause must change only at events");
        diag_hint(fl->diags, "a relation under noEvent, or inside a function, causes no event");
        return NULL;
    }
    return value;
}

static ExprId new_helper(Flattener *fl, ExprId condition, Span span)
{
    Variable helper = {
        .name = text_format(fl->ir->arena, "(%s)", expr_excerpt(fl->scratch, fl->ir, condition)),
        .span = span,
        .type = TYPE_BOOLEAN,
        .variability = VARIABILITY_DISCRETE,
        .flags = VAR_HELPER | VAR_WHEN_CONDITION,
        .start = EXPR_FALSE,
        .fixed = EXPR_TRUE};
    return expr_variable(fl->ir, ir_add_variable(fl->ir, &helper));
}

static Statement log_firing(Flattener *fl, const AstBranch *branch, const char *owner,
                            const WhenCondition *trigger)
{
    Ir *ir = fl->ir;
    bool is_scalar = trigger->helpers.count == 1 && !trigger->at_start;
    ExprId number = expr_integer(ir, fl->model->whens.count);
    VEC_PUSH(ir->arena, fl->model->whens,
             (When){branch->span, owner, span_excerpt(ir->arena, branch->condition->span),
                    is_scalar ? ir_expr_slot(ir, trigger->helpers.items[0]) : NO_INDEX, false});
    return statement_special(ir, branch->span, SPECIAL_FIRED, &number, 1);
}

bool lower_when_condition(const LowerContext *context, const AstBranch *branch, const char *owner,
                          WhenCondition *trigger)
{
    Flattener *fl = context->fl;
    Ir *ir = fl->ir;
    const Value *value = lower_discrete_condition(context, branch->condition);
    if (!value)
        return false;
    *trigger = (WhenCondition){.at_start = names_initial(branch->condition)};
    ExprId initial = expr_special(ir, SPECIAL_INITIAL, TYPE_BOOLEAN, NULL, 0);
    ExprList conditions = {0};
    ExprList edges = {0};
    add_scalars(fl, value->expr, &conditions);
    VEC_EACH (condition, conditions) {
        if (*condition == initial || ir_expr(ir, *condition).kind == EXPR_LITERAL)
            continue;
        ExprId helper = new_helper(fl, *condition, branch->condition->span);
        VEC_PUSH(fl->scratch, trigger->helpers, helper);
        VEC_PUSH(fl->scratch, trigger->conditions, *condition);
        ExprId was_false = expr_unary(ir, BUILTIN_NOT, previous_value(fl, helper));
        VEC_PUSH(fl->scratch, edges, expr_binary(ir, BUILTIN_AND, helper, was_false));
    }
    ExprId rises = edges.count ? expr_join(ir, BUILTIN_OR, edges.items, edges.count) : EXPR_FALSE;
    trigger->fires = trigger->at_start ? expr_binary(ir, BUILTIN_OR, initial, rises)
                                       : expr_binary(ir, BUILTIN_AND, rises,
                                                     expr_unary(ir, BUILTIN_NOT, initial));
    trigger->log = log_firing(fl, branch, owner, trigger);
    return true;
}

/* When-equations */

/* A reinit during initialisation is an initial equation (specification, 8.6). */
static void add_initial_reinits(const EquationSite *site, StatementList effects)
{
    Flattener *fl = site->context.fl;
    EquationBuffer buffer = {0};
    VEC_EACH (effect, effects) {
        if (effect->kind != STATEMENT_EFFECT ||
            !expr_is_special(fl->ir, effect->effect, SPECIAL_REINIT))
            continue;
        const ExprId *operands = ir_expr(fl->ir, effect->effect).operands;
        buffer_equate(fl, &buffer, operands[0], operands[1], effect->span, true);
    }
    buffer_commit(fl, &buffer, site->owner, true);
}

static bool check_single_assignment(Flattener *fl, EquationList definitions)
{
    Map defined = {0};
    VEC_EACH (definition, definitions) {
        Slot slot = ir_expr_slot(fl->ir, definition->left);
        if (map_get(&defined, slot) != NO_INDEX) {
            diag_error(fl->diags, definition->span, "this when-equation gives '%s' a second value",
                       ir_slot_name(fl->scratch, fl->ir, slot));
            diag_hint(fl->diags, "equations have no order; statements in an algorithm section do");
            return false;
        }
        map_put(fl->scratch, &defined, slot, 0);
    }
    return true;
}

/* Returns `x = pre(x)` for each definition, which holds while no branch is active. */
static EquationList keep_values(Flattener *fl, EquationList definitions)
{
    EquationList kept = {0};
    VEC_EACH (definition, definitions) {
        VEC_PUSH(fl->scratch, kept, *definition);
        VEC_LAST(kept).right = previous_value(fl, definition->left);
    }
    return kept;
}

static void define_helpers(const EquationSite *site, const WhenCondition *trigger, Span span)
{
    for (uint32_t i = 0; i < trigger->helpers.count; i++) {
        buffer_equate(site->context.fl, site->buffer, trigger->helpers.items[i],
                      trigger->conditions.items[i], span, true);
        VEC_LAST(site->buffer->equations).kind = EQUATION_DEFINE;
    }
}

static bool lower_when_body(const EquationSite *site, AstClauseList clauses,
                            const WhenCondition *trigger, EquationBuffer *body)
{
    Flattener *fl = site->context.fl;
    EquationSite inner = *site;
    inner.context.in_when = inner.is_varying = true;
    inner.buffer = body;
    inner.guard = expr_binary(fl->ir, BUILTIN_AND, site->guard, trigger->fires);
    VEC_PUSH(fl->ir->arena, body->effects, trigger->log);
    if (!lower_equations(&inner, clauses) || !check_single_assignment(fl, body->equations))
        return false;
    if (trigger->at_start)
        add_initial_reinits(site, body->effects);
    return true;
}

/* Lowers the branches from `first` on into `joined`. The equations of the helper variables go to
 * the site's own buffer. */
static bool lower_when_branches(const EquationSite *site, const AstClause *clause, uint32_t first,
                                EquationBuffer *joined)
{
    Flattener *fl = site->context.fl;
    const AstBranch *branch = &clause->branches.items[first];
    WhenCondition trigger;
    if (!lower_when_condition(&site->context, branch, site->owner, &trigger))
        return false;
    define_helpers(site, &trigger, branch->span);

    EquationBuffer then = {0};
    EquationBuffer otherwise = {0};
    EquationSite rest = *site;
    rest.guard = expr_binary(fl->ir, BUILTIN_AND, site->guard,
                             expr_unary(fl->ir, BUILTIN_NOT, trigger.fires));
    if (!lower_when_body(site, branch->body, &trigger, &then))
        return false;
    if (first + 1 == clause->branches.count)
        otherwise.equations = keep_values(fl, then.equations);
    else if (!lower_when_branches(&rest, clause, first + 1, &otherwise))
        return false;

    statements_add_if(fl->ir, &joined->effects, branch->span, trigger.fires, then.effects,
                      otherwise.effects);
    return merge_branches(fl, joined, trigger.fires, then.equations, otherwise.equations, true,
                          branch->span);
}

bool lower_when_equation(const EquationSite *site, const AstClause *clause)
{
    Flattener *fl = site->context.fl;
    const char *where = site->context.in_when      ? "another when-equation"
                        : site->context.in_initial ? "an initial equation section"
                        : site->is_varying
                            ? "an if-equation whose condition is no parameter expression"
                            : NULL;
    if (where) {
        diag_error(fl->diags, clause->branches.items[0].span, "a when-equation cannot stand in %s",
                   where);
        return false;
    }
    if (is_clock_expression(&site->context, clause->branches.items[0].condition))
        return lower_clocked_when(site, clause);
    EquationBuffer joined = {0};
    if (!lower_when_branches(site, clause, 0, &joined))
        return false;
    buffer_append(fl, site->buffer, &joined);
    return true;
}
