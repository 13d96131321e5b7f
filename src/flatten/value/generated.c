/* Generates small ir functions for what no ir expression can do: to fail when two sizes differ, to
 * hold an array in memory, and to raise a matrix to a power that is known only at run time. */
#include "base/indices.h"
#include "flatten/value/shape.h"

static ExprId add_formal(Ir *ir, ExprList *formals, const char *name, ExprId like)
{
    Expr node = ir_expr(ir, like);
    VEC_PUSH(ir->arena, *formals, ir_new_local(ir, name, node.type, node.rank));
    return VEC_LAST(*formals);
}

/* Returns the only output of a call, which has the shape of `like`. */
static ExprId output_like(Flattener *fl, FunctionId function, const ExprId *arguments, ExprId like)
{
    uint32_t rank = ir_expr(fl->ir, like).rank;
    ExprId *sizes = ARENA_ARRAY(fl->scratch, ExprId, rank);
    for (uint32_t i = 0; i < rank; i++)
        sizes[i] = expr_size(fl->ir, like, i);
    return expr_output(fl->ir, expr_call(fl->ir, function, arguments), 0, sizes);
}

static ExprId append_number(Ir *ir, ExprId message, const char *words, ExprId integer)
{
    ExprId number = expr_binary(ir, BUILTIN_FORMAT, integer, expr_string(ir, "d"));
    message = expr_binary(ir, BUILTIN_CONCATENATE, message, expr_string(ir, words));
    return expr_binary(ir, BUILTIN_CONCATENATE, message, number);
}

static void add_check(Ir *ir, Function *function, ExprId condition, ExprId message)
{
    VEC_PUSH(ir->arena, function->body, statement_assert(function->span, condition, message));
}

/* The check is `if a == b then value else fail(a, b)`, where the function `fail` always asserts. */
ExprId with_size_check(Flattener *fl, ExprId a, ExprId b, ExprId then, Span span)
{
    if (a == b)
        return then;
    Ir *ir = fl->ir;
    FunctionId id = ir_new_function(ir, "size check", span);
    Function *function = ir_function(ir, id);
    ExprId expected = add_formal(ir, &function->inputs, "expected", EXPR_ONE);
    ExprId found = add_formal(ir, &function->inputs, "found", EXPR_ONE);
    add_formal(ir, &function->outputs, "nothing", then);
    ExprId message = append_number(ir, expr_string(ir, "array sizes do not agree"), ": ", expected);
    add_check(ir, function, expr_binary(ir, BUILTIN_EQUAL, expected, found),
              append_number(ir, message, " and ", found));
    return expr_if(ir, expr_binary(ir, BUILTIN_EQUAL, a, b), then,
                   output_like(fl, id, (ExprId[]){a, b}, then));
}

const Value *value_with_size_check(Flattener *fl, ExprId a, ExprId b, const Value *value, Span span)
{
    if (a == b)
        return value;
    ExprList leaves = {0};
    value_exprs(fl, value, &leaves);
    VEC_EACH (leaf, leaves)
        *leaf = with_size_check(fl, a, b, *leaf, span);
    return value_with_leaves(fl, value, leaves.items);
}

static ExprId materialise(Flattener *fl, ExprId array, Span span)
{
    Ir *ir = fl->ir;
    FunctionId id = ir_new_function(ir, "array", span);
    Function *function = ir_function(ir, id);
    ExprId rule = add_formal(ir, &function->inputs, "rule", array);
    ExprId items = add_formal(ir, &function->outputs, "items", array);
    VEC_PUSH(ir->arena, function->body, statement_assign(span, items, rule));
    return output_like(fl, id, &array, array);
}

const Value *value_materialise(Flattener *fl, const Value *array, Span span)
{
    ExprList leaves = {0};
    value_exprs(fl, array, &leaves);
    VEC_EACH (leaf, leaves)
        if (ir_expr(fl->ir, *leaf).kind == EXPR_TABULATE)
            *leaf = materialise(fl, *leaf, span);
    return value_with_leaves(fl, array, leaves.items);
}

static ExprId matrix_item(Ir *ir, ExprId matrix, ExprId row, ExprId column)
{
    return expr_element(ir, expr_element(ir, matrix, row), column);
}

/* Adds `power := identity; for n in 1:exponent loop power := power*matrix; end for`. */
static void add_power_loop(Flattener *fl, Function *function, ExprId matrix, ExprId exponent)
{
    Ir *ir = fl->ir;
    ExprId power = function->outputs.items[0];
    ExprId size = expr_size(ir, matrix, 0);
    ExprId i = new_iterator(fl), j = new_iterator(fl), k = new_iterator(fl);
    ExprId term = expr_multiply(ir, matrix_item(ir, power, i, k), matrix_item(ir, matrix, k, j));
    ExprId row = expr_tabulate(ir, j, size, expr_reduce(ir, REDUCE_SUM, k, size, term));

    Statement loop = statement_for(function->span, new_iterator(fl), exponent, (StatementList){0});
    VEC_PUSH(ir->arena, loop.loop.body,
             statement_assign(function->span, power, expr_tabulate(ir, i, size, row)));
    VEC_PUSH(ir->arena, function->body,
             statement_assign(function->span, power, identity_matrix(fl, size)->expr));
    VEC_PUSH(ir->arena, function->body, loop);
}

ExprId power_by_loop(Flattener *fl, ExprId matrix, ExprId exponent, Span span)
{
    Ir *ir = fl->ir;
    FunctionId id = ir_new_function(ir, "matrix power", span);
    Function *function = ir_function(ir, id);
    ExprId base = add_formal(ir, &function->inputs, "matrix", matrix);
    ExprId count = add_formal(ir, &function->inputs, "exponent", EXPR_ONE);
    add_formal(ir, &function->outputs, "power", matrix);
    add_check(ir, function, expr_binary(ir, BUILTIN_GREATER_EQUAL, count, EXPR_ZERO),
              expr_string(ir, "the exponent of a matrix cannot be negative"));
    add_power_loop(fl, function, base, count);
    return output_like(fl, id, (ExprId[]){matrix, exponent}, matrix);
}

const Value *value_of_function(Flattener *fl, const char *name, const Value *input,
                               const Value *output, StatementList body, const Value *argument,
                               Span span)
{
    Ir *ir = fl->ir;
    ExprList inputs = {0}, outputs = {0}, arguments = {0};
    value_exprs(fl, input, &inputs);
    value_exprs(fl, output, &outputs);
    value_exprs(fl, argument, &arguments);
    FunctionId id = ir_new_function(ir, name, span);
    Function *function = ir_function(ir, id);
    function->inputs = indices_copy(ir->arena, inputs);
    function->outputs = indices_copy(ir->arena, outputs);
    function->body = body;
    ExprId call = expr_call(ir, id, arguments.items);
    for (uint32_t i = 0; i < outputs.count; i++)
        outputs.items[i] = expr_output(ir, call, i, NULL);
    return value_raise_variability(
        fl, value_substitute(fl, output, function->outputs, outputs.items), argument->variability);
}
