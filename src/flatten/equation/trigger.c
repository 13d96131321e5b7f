/* The conditions of when-equations and when-statements, as ir/model.h describes them. */
#include "flatten/equation/equation.h"
#include "ir/print.h"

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

static const Value *lower_when_condition(const Context *context, const AstExpr *condition)
{
    Flattener *fl = context->fl;
    Context trigger = *context;
    trigger.is_trigger = true;
    const Value *value = lower(&trigger, condition);
    if (!value)
        return NULL;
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
        .flags = VAR_HELPER | VAR_TRIGGER,
        .start = EXPR_FALSE,
        .fixed = EXPR_TRUE};
    return expr_variable(fl->ir, ir_add_variable(fl->ir, &helper));
}

static Statement log_firing(Flattener *fl, const AstBranch *branch, const char *owner)
{
    Ir *ir = fl->ir;
    ExprId number = expr_integer(ir, fl->model->whens.count);
    VEC_PUSH(ir->arena, fl->model->whens,
             (When){branch->span, owner, span_excerpt(ir->arena, branch->condition->span)});
    return statement_special(ir, branch->span, SPECIAL_FIRED, &number, 1);
}

bool lower_trigger(const Context *context, const AstBranch *branch, const char *owner,
                   Trigger *trigger)
{
    Flattener *fl = context->fl;
    Ir *ir = fl->ir;
    const Value *value = lower_when_condition(context, branch->condition);
    if (!value)
        return false;
    *trigger = (Trigger){.at_start = names_initial(branch->condition)};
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
    trigger->log = log_firing(fl, branch, owner);
    return true;
}
