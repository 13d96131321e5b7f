/* If-expressions (specification, 3.6.5). */
#include "flatten/expression/lowering.h"

static bool same_shape(Flattener *fl, const Value *a, const Value *b)
{
    if (a->rank != b->rank)
        return false;
    for (uint32_t i = 0; i < a->fields.count; i++)
        if (!same_shape(fl, a->fields.items[i].value, b->fields.items[i].value))
            return false;
    return !shapes_differ(fl, a, b);
}

typedef struct {
    const Value *condition; /* NULL for the branch that is taken when no other is */
    const Value *value;
} Alternative;
typedef VEC(Alternative) AlternativeList;

static const Value *join_alternatives(const Context *context, AlternativeList alternatives,
                                      Span span)
{
    Flattener *fl = context->fl;
    const Value *result = VEC_POP(alternatives).value;
    while (alternatives.count > 0) {
        Alternative branch = VEC_POP(alternatives);
        const Value *then = branch.value;
        if (!value_common_type(fl, &then, &result) || then->rank != result->rank ||
            !(context_is_procedural(context) || same_shape(fl, then, result))) {
            diag_error(fl->diags, span, "the branches of an if-expression do not agree: %s and %s",
                       value_type_name(fl, then), value_type_name(fl, result));
            return NULL;
        }
        result = value_if(fl, branch.condition->expr, then, result);
    }
    return result;
}

/* A run of alternatives is one, which is taken if any of them is. */
static Alternative group_alternatives(const Context *context, AlternativeList run, Span span)
{
    Flattener *fl = context->fl;
    Value *any = value_copy(fl, run.items->condition);
    for (uint32_t i = 1; i < run.count; i++)
        any->expr = expr_binary(fl->ir, BUILTIN_OR, any->expr, run.items[i].condition->expr);
    return (Alternative){any, join_alternatives(context, run, span)};
}

/* Later phases recurse into each else. A condition with an effect cannot be asked twice. */
static const Value *join_in_groups(const Context *context, AlternativeList alternatives, Span span)
{
    Flattener *fl = context->fl;
    if (alternatives.count <= LONGEST_RUN)
        return join_alternatives(context, alternatives, span);
    AlternativeList groups = {0};
    for (uint32_t i = 0, tested = alternatives.count - 1; i < tested; i += LONGEST_RUN) {
        uint32_t count = tested - i < LONGEST_RUN ? tested - i : LONGEST_RUN;
        Alternative group = group_alternatives(
            context, (AlternativeList){alternatives.items + i, count, count}, span);
        if (!group.value)
            return NULL;
        if (ir_expr(fl->ir, group.condition->expr).traits & HAS_EFFECT)
            return join_alternatives(context, alternatives, span);
        VEC_PUSH(fl->scratch, groups, group);
    }
    VEC_PUSH(fl->scratch, groups, VEC_LAST(alternatives));
    return join_in_groups(context, groups, span);
}

/* `decide` has parameter conditions evaluated; `could_decide` tells whether there were any. */
static const Value *lower_choice(const Context *context, const AstExpr *expr, bool decide,
                                 bool *could_decide)
{
    Flattener *fl = context->fl;
    Context inner = *context;
    AlternativeList alternatives = {0};
    Variability variability = VARIABILITY_CONSTANT;
    const AstExpr *last = expr->choice.otherwise;
    VEC_EACH (branch, expr->choice.branches) {
        const Value *condition =
            lower_condition(&inner, branch->condition, "the condition of an if-expression");
        if (!condition)
            return NULL;
        variability = variability_max(variability, condition->variability);
        bool is_parameter = condition->variability <= VARIABILITY_PARAMETER && !context->frame;
        ExprId test = decide && is_parameter ? settle(context, condition->expr) : condition->expr;
        if (expr_is(fl->ir, test, 0))
            continue;
        if (expr_is(fl->ir, test, 1)) {
            last = branch->value;
            break;
        }
        *could_decide |= is_parameter;
        /* A crossing function may not come and go between events (specification, 3.8.4). */
        inner.no_events |= condition->variability == VARIABILITY_CONTINUOUS;
        VEC_PUSH(fl->scratch, alternatives, (Alternative){condition, lower(&inner, branch->value)});
        if (!VEC_LAST(alternatives).value)
            return NULL;
    }
    VEC_PUSH(fl->scratch, alternatives, (Alternative){NULL, lower(&inner, last)});
    if (!VEC_LAST(alternatives).value)
        return NULL;
    const Value *result = join_in_groups(context, alternatives, expr->span);
    return result ? value_raise(fl, result, variability) : NULL;
}

/* Parameters stay data where they can, and are evaluated only if not all branches make sense. */
const Value *lower_if_expression(const Context *context, const AstExpr *expr)
{
    DiagMark mark = diag_mark(context->fl->diags);
    bool could_decide = false;
    const Value *value = lower_choice(context, expr, context->decides, &could_decide);
    if (value || !could_decide || context->decides)
        return value;
    diag_rewind(context->fl->diags, mark);
    Context deciding = *context;
    deciding.decides = true;
    return lower_choice(&deciding, expr, true, &could_decide);
}
