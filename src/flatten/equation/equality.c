/* Equalities: of values, of lists of results, and as definitions in a when-equation. */
#include "flatten/equation/equation.h"

bool check_discrete(Flattener *fl, const Value *target, const Value *value, Span span)
{
    TypeKind kind = target->type.kind;
    if (kind == KIND_REAL || kind == KIND_RECORD || value->variability < VARIABILITY_CONTINUOUS)
        return true;
    diag_error(fl->diags, span,
               "a value of type %s can change only at events, but this one may change between them",
               value_type_name(fl, target));
    diag_hint(fl->diags, "compute it in a when-clause, or from relations outside noEvent and "
                         "functions");
    return false;
}

static void equate(const Place *place, const Value *left, const Value *right, Span span)
{
    Flattener *fl = place->context.fl;
    ValueList lefts = {0};
    ValueList rights = {0};
    value_leaves(fl, left, &lefts);
    value_leaves(fl, right, &rights);
    Variability known = place->context.in_initial ? VARIABILITY_CONSTANT : VARIABILITY_PARAMETER;
    for (uint32_t i = 0; i < lefts.count; i++) {
        /* The constants and parameters of a record have their values already. */
        if (left->type.kind == KIND_RECORD && lefts.items[i]->variability <= known &&
            rights.items[i]->variability <= known)
            continue;
        block_equate(fl, place->block, lefts.items[i]->expr, rights.items[i]->expr, span,
                     place->is_varying);
    }
}

static bool check_when_target(Flattener *fl, const Equation *equation, const AstExpr *target)
{
    VarId var = expr_accessed(fl->ir, equation->left);
    const char *text = span_excerpt(fl->scratch, target->span);
    if (!var || var == VAR_TIME || ir_variable(fl->ir, var)->variability <= VARIABILITY_PARAMETER)
        diag_error(fl->diags, target->span,
                   "a when-equation cannot change '%s', which is no unknown", text);
    else if (ir_expr_slot(fl->ir, equation->left) == NO_INDEX)
        diag_error(fl->diags, target->span,
                   "in a when-equation, the subscripts of '%s' must be parameter expressions",
                   text);
    else
        return true;
    return false;
}

bool check_when_owner(const Context *context, const AstExpr *target)
{
    Flattener *fl = context->fl;
    Instance *head = target->path.parts.count > 1
                         ? instance_member(fl->tree, scope_instance(context->scope),
                                           target->path.parts.items[0].name)
                         : NULL;
    const Contents *contents =
        head && !instance_is_reference(head) ? instance_contents(fl->tree, head) : NULL;
    if (!contents ||
        (contents->restriction != AST_IS_MODEL && contents->restriction != AST_IS_BLOCK))
        return true;
    diag_error(fl->diags, target->span,
               "a when-clause cannot assign '%s', which belongs to a %s within this one",
               span_excerpt(fl->scratch, target->span),
               ast_restriction_spelling(contents->restriction));
    diag_hint(fl->diags, "assign a variable of this class, and make the two equal by an equation");
    return false;
}

/* In a when-equation an equality is more like an assignment (specification, 8.3.5.3). */
static bool define_target(const Place *place, const AstExpr *target, const Value *value, Span span)
{
    Flattener *fl = place->context.fl;
    if (target->kind != AST_REFERENCE) {
        diag_error(fl->diags, target->span,
                   "in a when-equation, the left side must be the variable that gets a new value");
        diag_hint(fl->diags, "write it as 'x = ...', or use reinit(x, ...) for a state");
        return false;
    }
    const Value *left = lower(&place->context, target);
    if (!left || !check_when_owner(&place->context, target) ||
        !(value = value_convert(fl, value, left, span, "the right side")))
        return false;
    EquationList *equations = &place->block->equations;
    uint32_t first = equations->count;
    equate(place, left, value, span);
    for (uint32_t i = first; i < equations->count; i++) {
        equations->items[i].kind = EQUATION_DEFINE;
        if (!check_when_target(fl, &equations->items[i], target))
            return false;
    }
    return true;
}

static bool lower_side(const Place *place, const AstExpr *side, const Value *right, Span span,
                       bool is_alone)
{
    const Context *context = &place->context;
    Flattener *fl = context->fl;
    if (context->in_when)
        return define_target(place, side, right, span);
    const Value *left = lower(context, side);
    if (!left || !value_unify(fl, &left, &right, span, "the two sides of the equation"))
        return false;
    if (is_alone && !context->in_initial &&
        !(check_discrete(fl, left, right, span) && check_discrete(fl, right, left, span)))
        return false;
    equate(place, left, right, span);
    return true;
}

bool lower_tuple_call(const Context *context, const AstExpr *tuple, const AstExpr *call,
                      ValueList *outputs)
{
    Flattener *fl = context->fl;
    if (call->kind != AST_CALL) {
        diag_error(fl->diags, call->span, "only a call of a function can give a list of results");
        return false;
    }
    LoweredCall lowered = {0};
    if (!lower_call(context, call, &lowered))
        return false;
    *outputs = lowered.outputs;
    if (tuple->items.count > outputs->count) {
        diag_error(fl->diags, tuple->span, "the list has %u places, but '%s' has %u output%s",
                   tuple->items.count, span_excerpt(fl->scratch, call->call->function.span),
                   outputs->count, plural(outputs->count));
        return false;
    }
    VEC_EACH (item, tuple->items)
        if (*item && (*item)->kind != AST_REFERENCE) {
            diag_error(fl->diags, (*item)->span, "only a variable can receive a result in a list");
            return false;
        }
    return true;
}

bool lower_equality(const Place *place, const AstClause *clause)
{
    const AstExpr *left = clause->pair.left;
    if (left->kind != AST_TUPLE) {
        const Value *right = lower(&place->context, clause->pair.right);
        return right && impure_call_once(place, (ValueList){&right, 1, 1}, clause->span) &&
               lower_side(place, left, right, clause->span, true);
    }
    ValueList outputs = {0};
    bool ok = lower_tuple_call(&place->context, left, clause->pair.right, &outputs) &&
              impure_call_once(place, outputs, clause->span);
    for (uint32_t i = 0; ok && i < left->items.count; i++)
        if (left->items.items[i])
            ok = lower_side(place, left->items.items[i], outputs.items[i], clause->span, false);
    return ok;
}
