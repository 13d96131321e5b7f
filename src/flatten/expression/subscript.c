/* Lowers and checks subscripts (specification, 10.5). A subscript may be an Integer, a Boolean or
 * an enumeration value, but in the ir it is always a position that counts from 1. */
#include "flatten/expression/lowering.h"

ExprId index_position(Flattener *fl, const Value *index)
{
    if (index->type.kind != KIND_BOOLEAN)
        return index->expr;
    return expr_if(fl->ir, index->expr, expr_integer(fl->ir, 2), EXPR_ONE);
}

const Value *index_at(Flattener *fl, Type type, Variability variability, ExprId position)
{
    if (type.kind == KIND_BOOLEAN)
        position = expr_binary(fl->ir, BUILTIN_GREATER, position, EXPR_ONE);
    return value_scalar(fl, type, variability, position);
}

static const Value *as_positions(Flattener *fl, const Value *index)
{
    if (index->type.kind != KIND_BOOLEAN)
        return index;
    Elementwise each = elementwise_begin(fl, index->dimensions, index->rank);
    ExprId position = index_position(fl, elementwise_item(&each, index));
    return elementwise_end(
        &each, value_scalar(fl, type_plain(KIND_INTEGER), index->variability, position));
}

/* Evaluates the parameters in a subscript. dae/ must see which elements an equation reads, from
 * literals or from arithmetic on iterators. */
static const Value *evaluate_positions(const LowerContext *context, const Value *positions,
                                       Span span)
{
    Flattener *fl = context->fl;
    if (context->frame || ir_expr(fl->ir, positions->expr).kind == EXPR_LITERAL)
        return positions;
    const Value *evaluated = value_with_expr(fl, positions, try_evaluate(context, positions->expr));
    unsigned traits = ir_expr(fl->ir, evaluated->expr).traits;
    if (context->in_algorithm || traits & HAS_VARIABLE || !(traits & HAS_CALL))
        return evaluated;
    return evaluate(context, evaluated, span, "this subscript");
}

bool position_fits(Flattener *fl, ExprId position, uint32_t size, const char *name, Span span)
{
    double number;
    if (expr_is_literal(fl->ir, position, &number) && (number < 1 || number > size)) {
        diag_error(fl->diags, span, "the subscript %.15g is out of range: '%s' has %u element%s",
                   number, name, size, plural(size));
        if (number == 0)
            diag_hint(fl->diags, "subscripts count from 1");
        return false;
    }
    if (size == 0)
        diag_error(fl->diags, span, "'%s' has no elements to pick from", name);
    return size > 0;
}

/* Checks the positions that are known now. Those in functions, and computed ones, are checked at
 * run time. */
static bool positions_fit(const LowerContext *context, const Value *positions, Dimension dimension,
                          const char *name, Span span)
{
    Flattener *fl = context->fl;
    uint32_t size, count;
    if (context->frame || !dimension_count(fl, dimension, &size))
        return true;
    if (positions->rank == 0)
        return (context->in_algorithm && ir_expr(fl->ir, positions->expr).kind != EXPR_LITERAL) ||
               position_fits(fl, positions->expr, size, name, span);
    if (!dimension_count(fl, positions->dimensions[0], &count))
        return true;

    /* A range has its extremes at its ends, so only those are checked. */
    bool is_list = ir_expr(fl->ir, positions->expr).kind == EXPR_ARRAY;
    uint32_t stride = is_list || count < 2 ? 1 : count - 1;
    for (uint32_t i = 1; i <= count; i += stride) {
        ExprId position = expr_element(fl->ir, positions->expr, expr_integer(fl->ir, i));
        if (!position_fits(fl, position, size, name, span))
            return false;
    }
    return true;
}

static const Value *lower_subscript(const LowerContext *context, const AstExpr *syntax,
                                    const Dimension *dimension, const char *name)
{
    Flattener *fl = context->fl;
    LowerContext inner = *context;
    inner.end = dimension;
    const Value *index = lower(&inner, syntax);
    if (!index)
        return NULL;
    if (index->rank > 1 || !type_matches(fl, index->type, dimension->index)) {
        diag_error(fl->diags, syntax->span, "this subscript of '%s' must be %s, but is %s", name,
                   type_name(fl, dimension->index), value_type_name(fl, index));
        if (index->type.kind == KIND_REAL && dimension->index.kind == KIND_INTEGER)
            diag_hint(fl->diags, "integer(x) rounds a Real down, and div(a, b) divides Integers");
        return NULL;
    }
    const Value *positions = evaluate_positions(context, as_positions(fl, index), syntax->span);
    return positions && positions_fit(context, positions, *dimension, name, syntax->span)
               ? positions
               : NULL;
}

bool lower_subscripts(const LowerContext *context, AstExprList syntax, const Dimension *dimensions,
                      uint32_t rank, const char *name, ValueList *subscripts)
{
    Flattener *fl = context->fl;
    if (syntax.count > rank) {
        Span span = syntax.items[rank]->span;
        if (rank == 0)
            diag_error(fl->diags, span, "'%s' is not an array, so it takes no subscript", name);
        else
            diag_error(fl->diags, span, "'%s' has %u dimension%s, but %u subscripts", name, rank,
                       plural(rank), syntax.count);
        return false;
    }
    for (uint32_t i = 0; i < syntax.count; i++) {
        bool is_all = syntax.items[i]->kind == AST_COLON;
        const Value *subscript =
            is_all ? NULL : lower_subscript(context, syntax.items[i], &dimensions[i], name);
        if (!is_all && !subscript)
            return false;
        VEC_PUSH(fl->scratch, *subscripts, subscript);
    }
    return true;
}

bool is_chosen_at_run_time(const LowerContext *context, const Value *subscript)
{
    unsigned traits = ir_expr(context->fl->ir, subscript->expr).traits;
    return traits & HAS_VARIABLE || (context_is_procedural(context) && traits & HAS_LOCAL);
}

const Value *lower_slice(const LowerContext *context, const Value *array, uint32_t first,
                         AstExprList syntax, const char *name)
{
    ValueList subscripts = {0};
    if (syntax.count == 0)
        return array;
    const Dimension *own = first > 0 ? array->dimensions + first : array->dimensions;
    if (!lower_subscripts(context, syntax, own, array->rank - first, name, &subscripts))
        return NULL;
    VEC_EACH (subscript, subscripts)
        if (first == 0 && *subscript && context_is_procedural(context) &&
            is_chosen_at_run_time(context, *subscript))
            array = value_materialise(context->fl, array, syntax.items[0]->span);
    return value_slice(context->fl, array, first, subscripts);
}
