/* The derivatives of expressions. */
#include "ir/derive.h"
#include "ir/rewrite.h"
#include "ir/store.h"

ExprId derivative_in_shape(Ir *ir, ExprId id, ExprId derivative)
{
    return derivative == EXPR_ZERO ? expr_fill_like(ir, id, expr_real(ir, 0)) : derivative;
}

static ExprId blocked_by(Differentiator *d, Expr node)
{
    d->obstacle = node.kind == EXPR_SPECIAL
                      ? text_format(d->ir->arena, "%s()", special_spelling(node.index))
                      : "delay() or spatialDistribution()";
    d->lacks_rule = true;
    return EXPR_NONE;
}

/* Differentiates each of `ids`. Returns EXPR_ONE if any varies, else EXPR_ZERO or EXPR_NONE. */
static ExprId derive_each(Differentiator *d, const ExprId *ids, uint32_t count, ExprId *derivatives)
{
    ExprId outcome = EXPR_ZERO;
    for (uint32_t i = 0; i < count; i++) {
        derivatives[i] = differentiate(d, ids[i]);
        if (!derivatives[i])
            return EXPR_NONE;
        if (derivatives[i] != EXPR_ZERO)
            outcome = EXPR_ONE;
    }
    return outcome;
}

static ExprId with_iterator(Ir *ir, ExprId id, ExprId iterator, ExprId value)
{
    return substitute(ir, id, &iterator, &value, 1);
}

static ExprId derive_reduction(Ir *ir, ExprId id, ExprId derivative)
{
    Expr node = ir_expr(ir, id);
    ExprId i = node.operands[0], count = node.operands[1];
    if (node.index == REDUCE_SUM)
        return expr_reduce(ir, REDUCE_SUM, i, count, derivative);

    ExprId j = ir_new_local(ir, "j", TYPE_INTEGER, 0);
    ExprId term = with_iterator(ir, node.operands[2], i, j);
    if (node.index == REDUCE_PRODUCT) {
        ExprId factor = expr_if(ir, expr_binary(ir, BUILTIN_EQUAL, i, j), derivative, term);
        return expr_reduce(ir, REDUCE_SUM, i, count,
                           expr_reduce(ir, REDUCE_PRODUCT, j, count, factor));
    }
    ExprId candidate = expr_if(ir, expr_binary(ir, BUILTIN_EQUAL, term, id), j, count);
    ExprId winner = expr_reduce(ir, REDUCE_MIN, j, count, candidate);
    return expr_if(ir, expr_binary(ir, BUILTIN_GREATER, count, EXPR_ZERO),
                   with_iterator(ir, derivative, i, winner), EXPR_ZERO);
}

/* The derivative of `id` from those of its operands, of which one at least varies. */
static ExprId chain(Differentiator *d, ExprId id, ExprId *derivatives)
{
    Ir *ir = d->ir;
    Expr node = ir_expr(ir, id);
    const ExprId *operands = node.operands;
    switch (node.kind) {
    case EXPR_BUILTIN:
        return derive_builtin(ir, id, derivatives);
    case EXPR_IF:
        return expr_if(ir, operands[0], derivative_in_shape(ir, operands[1], derivatives[1]),
                       derivative_in_shape(ir, operands[2], derivatives[2]));
    case EXPR_ARRAY:
        for (uint32_t i = 0; i < node.count; i++)
            derivatives[i] = derivative_in_shape(ir, operands[i], derivatives[i]);
        return expr_array(ir, derivatives, node.count);
    case EXPR_TABULATE:
        return expr_tabulate(ir, operands[0], operands[1], derivatives[2]);
    case EXPR_REDUCE:
        return derive_reduction(ir, id, derivatives[2]);
    case EXPR_ELEMENT:
        return expr_element(ir, derivatives[0], operands[1]);
    case EXPR_SUM:
        return expr_sum(ir, derivatives, node.count);
    default:
        return expr_is_special(ir, id, SPECIAL_HOMOTOPY) ? expr_rebuild(ir, id, derivatives)
                                                         : blocked_by(d, node);
    }
}

static ExprId derive_operands(Differentiator *d, ExprId id)
{
    Expr node = ir_expr(d->ir, id);
    Operands room;
    ExprId *derivatives = operands_open(d->ir, &room, node.count);
    ExprId outcome = derive_each(d, node.operands, node.count, derivatives);
    return operands_close(&room, outcome == EXPR_ONE ? chain(d, id, derivatives) : outcome);
}

static ExprId derive_output(Differentiator *d, Expr node)
{
    Ir *ir = d->ir;
    ExprId call = differentiate(d, node.operands[0]);
    if (call == EXPR_NONE || call == EXPR_ZERO)
        return call;
    const Function *function = ir_function(ir, ir_expr(ir, node.operands[0]).index);
    uint32_t output = 0;
    for (uint32_t i = 0; i < node.index; i++)
        output += is_real(ir, function->outputs.items[i]);
    return expr_output(ir, call, output, node.count > 1 ? node.operands + 1 : NULL);
}

/* Until the delay has passed, its output rests at the input's first value. So the input's
 * derivative is recorded as zero at the start. */
static ExprId derive_delay(Differentiator *d, Expr delay)
{
    Ir *ir = d->ir;
    ExprId slope = differentiate(d, delay.operands[0]);
    if (slope == EXPR_NONE || slope == EXPR_ZERO || expr_is(ir, delay.operands[1], 0))
        return slope;
    ExprId growth = differentiate(d, delay.operands[1]);
    if (!growth)
        return EXPR_NONE;
    ExprId is_initial = expr_special(ir, SPECIAL_INITIAL, TYPE_BOOLEAN, NULL, 0);
    ExprId operands[] = {expr_if(ir, is_initial, expr_real(ir, 0), slope), delay.operands[1],
                         delay.operands[2]};
    return expr_multiply(ir, expr_special(ir, SPECIAL_DELAY, TYPE_REAL, operands, 3),
                         expr_subtract(ir, EXPR_ONE, growth));
}

static ExprId derive_node(Differentiator *d, ExprId id, Expr node)
{
    if (expr_accessed(d->ir, id))
        return d->of_access(d, id);
    switch (node.kind) {
    case EXPR_CALL:
        return derive_call(d, id);
    case EXPR_OUTPUT:
        return derive_output(d, node);
    case EXPR_SPECIAL:
        if (node.index == SPECIAL_PRE || node.index == SPECIAL_EVENT)
            return EXPR_ZERO;
        if (node.index == SPECIAL_DER && d->in_time)
            return expr_special(d->ir, SPECIAL_DER, TYPE_REAL, &id, 1);
        if (node.index == SPECIAL_DELAY && d->in_time)
            return derive_delay(d, node);
        return derive_operands(d, id);
    case EXPR_SERVICE: /* its answer moves with time even where its operands rest */
        d->has_met_service = true;
        return d->in_time ? blocked_by(d, node) : derive_operands(d, id);
    default:
        return derive_operands(d, id);
    }
}

ExprId differentiate(Differentiator *differentiator, ExprId id)
{
    Expr node = ir_expr(differentiator->ir, id);
    if (node.type != TYPE_REAL || !(node.traits & (HAS_VARIABLE | HAS_LOCAL | HAS_EFFECT)))
        return EXPR_ZERO;
    ExprId result = map_get(&differentiator->done, id);
    if (result != NO_INDEX)
        return result;
    result = derive_node(differentiator, id, node);
    if (expr_is(differentiator->ir, result, 0))
        result = EXPR_ZERO;
    if (result)
        map_put(differentiator->scratch, &differentiator->done, id, result);
    return result;
}

FunctionId differentiate_by_input(Ir *ir, FunctionId function, uint32_t input,
                                  const char **obstacle)
{
    const Function *original = ir_function(ir, function);
    ExprId value = expr_output(ir, expr_call(ir, function, original->inputs.items), 0, NULL);
    Differentiator d = {.ir = ir, .scratch = arena_new(ir->arena)};
    map_put(d.scratch, &d.done, original->inputs.items[input], expr_real(ir, 1));
    ExprId slope = differentiate(&d, value);
    arena_free(d.scratch);
    *obstacle = d.obstacle;
    if (!slope)
        return 0;

    const char *by = ir_local(ir, original->inputs.items[input])->name;
    FunctionId id = ir_new_function(ir, text_format(ir->arena, "der(%s, %s)", original->name, by),
                                    original->span);
    Function *partial = ir_function(ir, id);
    ExprId output = ir_new_local(ir, "slope", TYPE_REAL, ir_expr(ir, value).rank);
    partial->inputs = original->inputs;
    partial->is_impure = original->is_impure;
    VEC_PUSH(ir->arena, partial->outputs, output);
    VEC_PUSH(ir->arena, partial->body,
             statement_assign(original->span, output, derivative_in_shape(ir, value, slope)));
    return id;
}
