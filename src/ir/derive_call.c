/* The derivative of a call: by the first `derivative` annotation that holds (specification,
 * 12.7.1), or else from the function's body. */
#include "ir/derive.h"

/* An annotation of a higher order takes the derivatives of the highest derivatives alone. */
static bool passes(const Function *function, const DerivativeRule *rule, uint32_t input)
{
    return rule->inputs[input].is_passed && (rule->order <= 1 || input >= function->first_highest);
}

static bool rule_holds(const Differentiator *d, const Function *function,
                       const DerivativeRule *rule, const DerivativeInput *varying)
{
    if (rule->order > 1 && (!d->in_time || rule->order != function->order + 1))
        return false;
    uint32_t input_count = function->inputs.count;
    for (uint32_t i = 0; i < function->inputs.count; i++) {
        if (passes(function, rule, i))
            input_count++;
        else if (rule->inputs[i].must_be_constant
                     ? varying[i].is_passed
                     : !d->in_time && is_real(d->ir, function->inputs.items[i]))
            return false;
    }
    const Function *derivative = ir_function(d->ir, rule->function);
    return derivative->inputs.count == input_count &&
           derivative->outputs.count == count_real_locals(d->ir, function->outputs);
}

/* An annotation of the next order holds only where the arguments are each other's derivatives. So
 * the calls that are made here, unlike the modeller's own, go to a twin that knows its order. */
static FunctionId with_order(Ir *ir, const Function *function, const DerivativeRule *rule)
{
    const Function *derivative = ir_function(ir, rule->function);
    uint32_t order = rule->order ? rule->order : 1;
    bool goes_on = false;
    VEC_EACH (next, derivative->derivatives)
        goes_on |= next->order == order + 1;
    if (!goes_on)
        return rule->function;

    uint64_t key = map_pair(rule->function, expr_integer(ir, function->inputs.count));
    FunctionId id = map_get(&ir->derived, key);
    if (id == NO_INDEX) {
        id = ir_new_function(ir, derivative->name, derivative->span);
        Function *twin = ir_function(ir, id);
        *twin = *derivative;
        twin->order = order;
        twin->first_highest = function->inputs.count;
        map_put(ir->arena, &ir->derived, key, id);
    }
    return id;
}

/* `inputs` comes marking those that vary, and leaves marking those whose derivatives to pass. */
static FunctionId choose_derivative(Differentiator *d, FunctionId id, DerivativeInput *inputs)
{
    const Function *function = ir_function(d->ir, id);
    VEC_EACH (rule, function->derivatives) {
        if (!rule_holds(d, function, rule, inputs))
            continue;
        for (uint32_t i = 0; i < function->inputs.count; i++)
            inputs[i].is_passed = passes(function, rule, i);
        return d->in_time ? with_order(d->ir, function, rule) : rule->function;
    }
    return derive_body(d, id, inputs);
}

ExprId derive_call(Differentiator *differentiator, ExprId call)
{
    Ir *ir = differentiator->ir;
    Expr node = ir_expr(ir, call);
    DerivativeInput *inputs = ARENA_ARRAY(differentiator->scratch, DerivativeInput, node.count);
    ExprId *arguments = ARENA_ARRAY(differentiator->scratch, ExprId, 2 * node.count);
    ExprId *derivatives = arguments + node.count;
    bool varies = false;
    for (uint32_t i = 0; i < node.count; i++) {
        arguments[i] = node.operands[i];
        derivatives[i] = differentiate(differentiator, arguments[i]);
        if (!derivatives[i])
            return EXPR_NONE;
        inputs[i].is_passed = derivatives[i] != EXPR_ZERO;
        varies |= inputs[i].is_passed;
    }
    if (!varies)
        return EXPR_ZERO;

    FunctionId derivative = choose_derivative(differentiator, node.index, inputs);
    if (!derivative)
        return EXPR_NONE;
    for (uint32_t i = 0, passed = 0; i < node.count; i++)
        if (inputs[i].is_passed)
            derivatives[passed++] = derivative_in_shape(ir, arguments[i], derivatives[i]);
    return expr_call(ir, derivative, arguments);
}
