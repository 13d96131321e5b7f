/* Functions as values, with some of their inputs bound (specification, 12.4.2). */
#include "flatten/expression/lowering.h"

const Value *value_function(Flattener *fl, Instance *class)
{
    return value_scalar(fl, (Type){KIND_FUNCTION, class}, VARIABILITY_CONSTANT, EXPR_NONE);
}

InstanceList function_formals(Flattener *fl, Instance *class, AstPrefix causality)
{
    InstanceList formals = {0};
    const Contents *contents = instance_contents(fl->tree, class);
    if (!contents || contents->restriction != AST_IS_FUNCTION)
        return formals;
    VEC_EACH (component, contents->components) {
        const Contents *own = instance_contents(fl->tree, *component);
        if (own && own->prefixes & causality)
            VEC_PUSH(fl->scratch, formals, *component);
    }
    return formals;
}

static InstanceList open_inputs(Flattener *fl, const Value *function)
{
    InstanceList inputs = function_formals(fl, function->type.class, AST_PREFIX_INPUT);
    uint32_t count = 0;
    VEC_EACH (input, inputs)
        if (!value_field(function, (*input)->name))
            inputs.items[count++] = *input;
    inputs.count = count;
    return inputs;
}

static bool formal_fits(Flattener *fl, Instance *given, Instance *wanted)
{
    const Contents *a = instance_contents(fl->tree, given);
    const Contents *b = instance_contents(fl->tree, wanted);
    return a->basis == b->basis && a->dimensions.count == b->dimensions.count;
}

/* The first of `wanted` that is not at its place among `given`, or NULL. */
static Instance *first_misfit(Flattener *fl, InstanceList given, InstanceList wanted)
{
    for (uint32_t i = 0; i < wanted.count; i++)
        if (i >= given.count || !formal_fits(fl, given.items[i], wanted.items[i]))
            return wanted.items[i];
    return NULL;
}

bool function_fits(Flattener *fl, const Value *function, Instance *wanted, Span span)
{
    Instance *class = function->type.class;
    Instance *input =
        first_misfit(fl, open_inputs(fl, function), function_formals(fl, wanted, AST_PREFIX_INPUT));
    Instance *output = first_misfit(fl, function_formals(fl, class, AST_PREFIX_OUTPUT),
                                    function_formals(fl, wanted, AST_PREFIX_OUTPUT));
    if (input || output)
        diag_error(fl->diags, span,
                   "'%s' cannot stand for '%s': it has no %s like '%s' in its place",
                   class->name->text, wanted->name->text, input ? "input" : "output",
                   (input ? input : output)->name->text);
    return !input && !output;
}

ArgumentList with_bound_inputs(Flattener *fl, const Value *function, ArgumentList arguments,
                               Span span)
{
    if (function->fields.count == 0)
        return arguments;
    InstanceList open = open_inputs(fl, function);
    for (uint32_t i = 0; i < arguments.count && i < open.count; i++)
        if (!arguments.items[i].name)
            arguments.items[i].name = open.items[i]->name;
    VEC_EACH (field, function->fields)
        VEC_PUSH(fl->scratch, arguments, (Argument){field->name, span, field->value});
    return arguments;
}

static bool bind_input(Flattener *fl, Value *function, const Argument *argument)
{
    InstanceList open = open_inputs(fl, function);
    VEC_EACH (input, open) {
        if ((*input)->name == argument->name) {
            VEC_PUSH(fl->scratch, function->fields, (Field){argument->name, argument->value});
            function->variability =
                variability_max(function->variability, argument->value->variability);
            return true;
        }
    }
    diag_error(fl->diags, argument->span, "'%s' has no input of this name that is left to bind",
               function->type.class->name->text);
    return false;
}

const Value *lower_partial_call(const Context *context, const AstExpr *expr)
{
    ArgumentList arguments = {0};
    const Value *callee = lower_callee(context, &expr->call->function);
    if (!callee || !lower_arguments(context, expr->call, &arguments))
        return NULL;
    Value *function = value_copy(context->fl, callee);
    VEC_EACH (argument, arguments)
        if (!bind_input(context->fl, function, argument))
            return NULL;
    return function;
}
