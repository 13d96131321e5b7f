/* The recursive walk over an expression. It lowers the operands first, and then hands them to the
 * file that checks the types of that kind of expression. Type, shape and variability
 * (specification, 3.8) are thus computed bottom-up, together with the ir expression. */
#include "flatten/expression/lower.h"

#include "base/limit.h"
#include "flatten/expression/lowering.h"

bool lower_all(const LowerContext *context, AstExprList exprs, ValueList *values)
{
    bool ok = true;
    VEC_EACH (expr, exprs) {
        const Value *value = lower(context, *expr);
        ok = ok && value;
        VEC_PUSH(context->fl->scratch, *values, value);
    }
    return ok;
}

const Value *value_with_event(const LowerContext *context, Type type, Variability variability,
                              ExprId operation)
{
    Flattener *fl = context->fl;
    if (variability < VARIABILITY_CONTINUOUS)
        return value_scalar(fl, type, variability, operation);
    if (context->frame || context->in_when || context->in_initial)
        return value_scalar(fl, type, VARIABILITY_DISCRETE, operation);
    if (context->no_events)
        return value_scalar(fl, type, variability, operation);
    return value_scalar(fl, type, VARIABILITY_DISCRETE,
                        expr_special(fl->ir, SPECIAL_EVENT, type_scalar(type), &operation, 1));
}

const Value *lower_as(const LowerContext *context, const AstExpr *expr, Type type, const char *what)
{
    const Value *value = lower(context, expr);
    return value ? value_convert(context->fl, value, &(Value){.type = type}, expr->span, what)
                 : NULL;
}

const Value *lower_condition(const LowerContext *context, const AstExpr *expr, const char *what)
{
    Flattener *fl = context->fl;
    const Value *value = lower(context, expr);
    if (!value)
        return NULL;
    if (value->type.kind != KIND_BOOLEAN || value->rank > 0) {
        const char *text = span_excerpt(fl->scratch, expr->span);
        diag_error(fl->diags, expr->span, "%s must be Boolean, but '%s' is %s", what, text,
                   value_type_name(fl, value));
        if (value->rank == 0 && type_is_numeric(value->type))
            diag_hint(fl->diags, "a number is not a condition: compare it, as in '%s > 0'", text);
        return NULL;
    }
    /* A condition on an iterator decides the structure of a loop's equations, so the parameters in
     * it are evaluated. */
    if (value->variability <= VARIABILITY_PARAMETER && !context_is_procedural(context) &&
        expr_has_free_local(fl, value->expr))
        return value_scalar(fl, value->type, value->variability,
                            try_evaluate(context, value->expr));
    return value;
}

static const Value *constant(Flattener *fl, TypeKind kind, double number)
{
    return value_literal(fl, type_plain(kind), VARIABILITY_CONSTANT, number);
}

static const Value *lower_first_output(const LowerContext *context, const AstExpr *expr)
{
    LoweredCall call;
    if (!lower_call(context, expr, &call))
        return NULL;
    if (call.outputs.count > 0)
        return call.outputs.items[0];
    diag_error(context->fl->diags, expr->span, "'%s' has no output, so its call has no value",
               span_excerpt(context->fl->scratch, expr->call->function.span));
    return NULL;
}

static const Value *lower_operation(const LowerContext *context, const AstExpr *expr)
{
    if (expr->kind == AST_UNARY) {
        const Value *operand = lower(context, expr->unary.operand);
        return operand ? apply_unary(context, expr->unary.op, operand, expr->span) : NULL;
    }
    const Value *left = lower(context, expr->binary.left);
    const Value *right = lower(context, expr->binary.right);
    return left && right ? apply_binary(context, expr->binary.op, left, right, expr->span) : NULL;
}

static const Value *lower_subscripted(const LowerContext *context, const AstExpr *expr)
{
    const AstExpr *array = expr->subscripted.value;
    const Value *value = lower(context, array);
    return value ? lower_slice(context, value, 0, expr->subscripted.subscripts,
                               span_excerpt(context->fl->scratch, array->span))
                 : NULL;
}

static const Value *misplaced(const LowerContext *context, const AstExpr *expr, const char *rule)
{
    diag_error(context->fl->diags, expr->span, "%s", rule);
    return NULL;
}

static const Value *lower_end(const LowerContext *context, const AstExpr *expr)
{
    uint32_t count;
    if (!context->end || context->end->size == EXPR_NONE)
        return misplaced(context, expr, "'end' has a value only inside a subscript");
    bool is_known = dimension_count(context->fl, *context->end, &count);
    return index_at(context->fl, context->end->index,
                    is_known ? VARIABILITY_CONSTANT : VARIABILITY_PARAMETER, context->end->size);
}

static const Value *lower_by_kind(const LowerContext *context, const AstExpr *expr)
{
    Flattener *fl = context->fl;
    ExtraScope *extra_scope = context->extra_scope;
    const Value *given = NULL;
    if (extra_scope && extra_scope->lower(extra_scope, context, expr, &given))
        return given;
    switch (expr->kind) {
    case AST_INTEGER:
        return constant(fl, KIND_INTEGER, expr->number);
    case AST_REAL:
        return constant(fl, KIND_REAL, expr->number);
    case AST_BOOLEAN:
        return constant(fl, KIND_BOOLEAN, expr->number);
    case AST_STRING:
        return value_scalar(fl, type_plain(KIND_STRING), VARIABILITY_CONSTANT,
                            expr_string(fl->ir, expr->string));
    case AST_REFERENCE:
        return lower_reference(context, &expr->path);
    case AST_CALL:
        return lower_first_output(context, expr);
    case AST_PARTIAL_CALL:
        return lower_partial_call(context, expr);
    case AST_UNARY:
    case AST_BINARY:
        return lower_operation(context, expr);
    case AST_CHAIN:
        return lower_chain(context, expr);
    case AST_IF:
        return lower_if_expression(context, expr);
    case AST_RANGE:
        return lower_range_constructor(context, expr);
    case AST_ARRAY:
        return lower_array(context, expr);
    case AST_COMPREHENSION:
        return lower_comprehension(context, expr->comprehension.value,
                                   expr->comprehension.iterators);
    case AST_MATRIX:
    case AST_MATRIX_ROW:
        return lower_matrix(context, expr);
    case AST_SUBSCRIPTED:
        return lower_subscripted(context, expr);
    case AST_END:
        return lower_end(context, expr);
    case AST_COLON:
        return misplaced(context, expr, "':' alone can only be a subscript or a dimension");
    case AST_TUPLE:
        return misplaced(context, expr,
                         "a list in parentheses can only receive the outputs of a call; "
                         "an array is written in braces, as {1, 2}");
    case AST_NEW:
        break;
    }
    return misplaced(context, expr, "'new' can be used only in an action of a statechart");
}

static bool is_within_limits(Flattener *fl, const Value *value, Span span)
{
    double items = 1;
    for (uint32_t i = 0, count; i < value->rank; i++)
        items *= dimension_count(fl, value->dimensions[i], &count) ? count : 1;
    if (value->rank > LIMIT_RANK)
        diag_error(fl->diags, span, "this array has %u dimensions, and the limit is %d",
                   value->rank, LIMIT_RANK);
    else if (items > LIMIT_ITEMS)
        diag_error(fl->diags, span, "this array has %.15g elements, and the limit is %d", items,
                   LIMIT_ITEMS);
    else if (expr_depth(fl->ir, value->expr) > LIMIT_EXPRESSION_DEPTH)
        diag_error(fl->diags, span, "with its chains written out, this is nested more than %d deep",
                   LIMIT_EXPRESSION_DEPTH);
    else
        return true;
    return false;
}

const Value *lower(const LowerContext *context, const AstExpr *expr)
{
    const Value *value = lower_by_kind(context, expr);
    return value && is_within_limits(context->fl, value, expr->span) ? value : NULL;
}

bool lower_dimension(const LowerContext *context, const AstExpr *expr, Dimension *dimension)
{
    *dimension = dimension_of(EXPR_NONE);
    if (expr->kind == AST_COLON || names_index_type(context, expr, dimension))
        return true;

    const Value *size = lower_as(context, expr, type_plain(KIND_INTEGER), "the size of an array");
    if (size)
        dimension->size = evaluate_size(context, size->expr, expr->span, "the size of an array");
    return dimension->size != EXPR_NONE;
}
