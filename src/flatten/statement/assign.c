/* Assignments as they are written, and the rules on their targets (specification, 11.2.1). */
#include "flatten/component/component.h"
#include "flatten/equation/equation.h"
#include "flatten/expression/lowering.h"
#include "flatten/function/function.h"
#include "flatten/statement/statement.h"

/* Why the variables in `target` cannot be assigned; or NULL, and then they are outputs. */
static const char *claim(const Body *body, ExprId target)
{
    Flattener *fl = body->context.fl;
    Expr root = ir_expr(fl->ir, expr_root(fl->ir, target));
    const char *fault = NULL;
    switch ((ExprKind)root.kind) {
    case EXPR_ARRAY:
        for (uint32_t i = 0; i < root.count && !fault; i++)
            fault = claim(body, root.operands[i]);
        return fault;
    case EXPR_TABULATE:
        return expr_is(fl->ir, root.operands[1], 0) ? NULL : claim(body, root.operands[2]);
    case EXPR_LOCAL:
        return body->algorithm ? "is the iterator of a loop"
                               : frame_refusal(body->context.frame, expr_root(fl->ir, target));
    case EXPR_VARIABLE:
        if (root.index == VAR_TIME || !body->algorithm)
            break;
        if (ir_variable(fl->ir, root.index)->flags & VAR_DRIVEN)
            return "is set by transitions alone";
        if (ir_variable(fl->ir, root.index)->variability <= VARIABILITY_PARAMETER &&
            !(body->context.in_initial && is_left_to_initialisation(fl, root.index)))
            return "is a parameter";
        algorithm_add_output(fl, body->algorithm, root.index);
        return NULL;
    default:
        break;
    }
    return "is a constant, a parameter or an iterator";
}

static const char *claim_leaves(const Body *body, const Value *target)
{
    Flattener *fl = body->context.fl;
    if (target->type.kind == KIND_RECORD) {
        AstRestriction restriction = instance_contents(fl->tree, target->type.class)->restriction;
        if (restriction != AST_IS_RECORD && restriction != AST_IS_CONNECTOR)
            return text_format(fl->scratch, "is a %s", ast_restriction_spelling(restriction));
    }
    ValueList leaves = {0};
    value_leaves(fl, target, &leaves);
    const char *fault = NULL;
    VEC_EACH (leaf, leaves)
        if (!fault && ((*leaf)->variability > VARIABILITY_CONSTANT ||
                       target->variability == VARIABILITY_CONSTANT))
            fault = claim(body, (*leaf)->expr);
    return fault;
}

static bool add_pair(const Body *body, const AstExpr *left, const Value *value, ValueList *targets,
                     ValueList *values)
{
    const Context *context = &body->context;
    Flattener *fl = context->fl;
    const char *name = span_excerpt(fl->scratch, left->span);
    const Value *target = lower(context, left);
    if (!target)
        return false;
    const char *fault = left->kind == AST_REFERENCE ? claim_leaves(body, target) : "is no variable";
    if (fault) {
        diag_error(fl->diags, left->span, "'%s' %s, so it cannot be assigned", name, fault);
        const Instance *declared =
            left->kind == AST_REFERENCE ? reference_declared(context, &left->path) : NULL;
        if (declared)
            diag_note(fl->diags, declared->span, "it is declared here");
        return false;
    }
    if (context->in_when && !context->in_action && !check_when_owner(context, left))
        return false;
    if (!value || !(value = value_for_target(fl, value, target, left->span,
                                             text_format(fl->scratch, "the value for '%s'", name))))
        return false;
    VEC_PUSH(fl->scratch, *targets, target);
    VEC_PUSH(fl->scratch, *values, value);
    return true;
}

bool lower_assignment(const Body *body, const AstClause *clause)
{
    const Context *context = &body->context;
    const AstExpr *left = clause->pair.left;
    ValueList targets = {0};
    ValueList values = {0};
    if (left->kind == AST_TUPLE) {
        ValueList outputs = {0};
        if (!lower_tuple_call(context, left, clause->pair.right, &outputs))
            return false;
        for (uint32_t i = 0; i < left->items.count; i++)
            if (left->items.items[i] &&
                !add_pair(body, left->items.items[i], outputs.items[i], &targets, &values))
                return false;
    } else {
        if (!add_pair(body, left, lower(context, clause->pair.right), &targets, &values))
            return false;
        if (!context->no_events && !context->in_when && !context->in_initial &&
            !check_discrete(context->fl, targets.items[0], values.items[0], clause->span))
            return false;
    }
    assign_values(body, targets, values, clause->span);
    return true;
}
