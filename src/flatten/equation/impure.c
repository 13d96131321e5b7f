/* An impure call whose results go to several scalar equations must still be made only once. So an
 * algorithm makes it, and the equations read helpers. */
#include "flatten/equation/equation.h"
#include "flatten/statement/statement.h"
#include "ir/print.h"

/* A helper of an initial equation is a parameter, so that the simulation has no part in it. */
static ExprId new_result(const Place *place, const Value *like, Span span)
{
    Flattener *fl = place->context.fl;

    bool is_initial = place->context.in_initial;
    Variable helper = {
        .name = text_format(fl->ir->arena, "(%s)", expr_excerpt(fl->scratch, fl->ir, like->expr)),
        .span = span,
        .type = type_scalar(like->type),
        .variability = is_initial ? VARIABILITY_PARAMETER : VARIABILITY_DISCRETE,
        .flags = VAR_HELPER,
        .rank = like->rank,
        .sizes = dimension_sizes(fl, like->dimensions, like->rank),
        .fixed = is_initial ? EXPR_FALSE : EXPR_TRUE};
    return expr_variable(fl->ir, ir_add_variable(fl->ir, &helper));
}

static bool would_repeat_effect(Flattener *fl, ValueList values)
{
    ExprList leaves = {0};
    unsigned traits = 0;
    VEC_EACH (value, values)
        value_exprs(fl, *value, &leaves);
    VEC_EACH (leaf, leaves)
        traits |= ir_expr(fl->ir, *leaf).traits;
    return traits & HAS_EFFECT && (leaves.count > 1 || ir_expr(fl->ir, leaves.items[0]).rank);
}

static const Value *new_results(const Place *place, const Value *like, Equation *algorithm)
{
    Flattener *fl = place->context.fl;
    Ir *ir = fl->ir;
    ValueList leaves = {0};
    uint32_t first = algorithm->outputs.count;
    value_leaves(fl, like, &leaves);
    VEC_EACH (leaf, leaves) {
        ExprId helper = new_result(place, *leaf, algorithm->span);
        ExprId zero = expr_literal(ir, type_scalar((*leaf)->type), 0);
        VEC_PUSH(ir->arena, algorithm->outputs, helper);
        VEC_PUSH(ir->arena, algorithm->body,
                 statement_assign(algorithm->span, helper, expr_fill_like(ir, helper, zero)));
    }
    return value_raise(fl, value_with_leaves(fl, like, algorithm->outputs.items + first),
                       VARIABILITY_DISCRETE);
}

bool impure_call_once(const Place *place, ValueList values, Span span)
{
    const Context *context = &place->context;
    Flattener *fl = context->fl;
    if (!(context->in_when || context->in_initial) || !would_repeat_effect(fl, values))
        return true;
    if (place->is_trial)
        return false;

    Equation algorithm = {.kind = EQUATION_ALGORITHM, .span = span, .owner = place->owner};
    ValueList results = {0};
    VEC_EACH (value, values)
        VEC_PUSH(fl->scratch, results, new_results(place, *value, &algorithm));
    StatementList call = {0};
    assign_values(&(Body){.context = *context, .statements = &call}, results, values, span);
    statements_add_if(fl->ir, &algorithm.body, span, place->guard, call, (StatementList){0});
    block_commit(fl, &(Block){.equations = {&algorithm, 1, 1}}, place->owner, context->in_initial);
    for (uint32_t i = 0; i < results.count; i++)
        values.items[i] = results.items[i];
    return true;
}
