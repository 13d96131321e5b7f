/* Finds what the name in a call refers to: a built-in, a function, a record constructor, an
 * overloaded constructor, or the conversion of an Integer to an enumeration.
 *
 * A function can also be passed as an argument, with some of its inputs bound (specification,
 * 12.4.2). Such a value holds the class and has the bound inputs as its fields. The class is always
 * known during translation, so the ir needs no function pointers. */
#include "flatten/expression/lowering.h"
#include "flatten/intrinsic/intrinsic.h"

#include <string.h>

/* Functions as values */

const Value *value_function(Flattener *fl, Instance *class)
{
    return value_scalar(fl, (Type){KIND_FUNCTION, class}, VARIABILITY_CONSTANT, EXPR_NONE);
}

InstanceList function_formals(Flattener *fl, Instance *class, AstPrefix causality)
{
    InstanceList formals = {0};
    const InstanceContents *contents = instance_contents(fl->tree, class);
    if (!contents || contents->restriction != AST_IS_FUNCTION)
        return formals;
    VEC_EACH (component, contents->components) {
        const InstanceContents *own = instance_contents(fl->tree, *component);
        if (own && own->prefixes & causality)
            VEC_PUSH(fl->scratch, formals, *component);
    }
    return formals;
}

/* Returns the inputs of a function value that no partial application has bound. */
static InstanceList unbound_inputs(Flattener *fl, const Value *function)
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
    const InstanceContents *a = instance_contents(fl->tree, given);
    const InstanceContents *b = instance_contents(fl->tree, wanted);
    return a->underlying == b->underlying && a->dimensions.count == b->dimensions.count;
}

/* Returns the first of `wanted` that has no match at the same position in `given`, or NULL. */
static Instance *first_mismatch(Flattener *fl, InstanceList given, InstanceList wanted)
{
    for (uint32_t i = 0; i < wanted.count; i++)
        if (i >= given.count || !formal_fits(fl, given.items[i], wanted.items[i]))
            return wanted.items[i];
    return NULL;
}

bool function_fits(Flattener *fl, const Value *function, Instance *wanted, Span span)
{
    Instance *class = function->type.class;
    Instance *input = first_mismatch(fl, unbound_inputs(fl, function),
                                     function_formals(fl, wanted, AST_PREFIX_INPUT));
    Instance *output = first_mismatch(fl, function_formals(fl, class, AST_PREFIX_OUTPUT),
                                      function_formals(fl, wanted, AST_PREFIX_OUTPUT));
    if (input || output)
        diag_error(fl->diags, span,
                   "'%s' cannot stand for '%s': it has no %s like '%s' in its place",
                   class->name->text, wanted->name->text, input ? "input" : "output",
                   (input ? input : output)->name->text);
    return !input && !output;
}

/* Returns the arguments together with the inputs that a partial application has bound. */
static CallArgumentList with_bound_inputs(Flattener *fl, const Value *function,
                                          CallArgumentList arguments, Span span)
{
    if (function->fields.count == 0)
        return arguments;
    InstanceList unbound = unbound_inputs(fl, function);
    for (uint32_t i = 0; i < arguments.count && i < unbound.count; i++)
        if (!arguments.items[i].name)
            arguments.items[i].name = unbound.items[i]->name;
    VEC_EACH (field, function->fields)
        VEC_PUSH(fl->scratch, arguments, (CallArgument){field->name, span, field->value});
    return arguments;
}

static bool bind_input(Flattener *fl, Value *function, const CallArgument *argument)
{
    InstanceList unbound = unbound_inputs(fl, function);
    VEC_EACH (input, unbound) {
        if ((*input)->name == argument->name) {
            VEC_PUSH(fl->scratch, function->fields, (ValueField){argument->name, argument->value});
            function->variability =
                variability_max(function->variability, argument->value->variability);
            return true;
        }
    }
    diag_error(fl->diags, argument->span, "'%s' has no input of this name that is left to bind",
               function->type.class->name->text);
    return false;
}

const Value *lower_partial_call(const LowerContext *context, const AstExpr *expr)
{
    CallArgumentList arguments = {0};
    const Value *callee = lower_callee(context, &expr->call->function);
    if (!callee || !lower_arguments(context, expr->call, &arguments))
        return NULL;
    Value *function = value_copy(context->fl, callee);
    VEC_EACH (argument, arguments)
        if (!bind_input(context->fl, function, argument))
            return NULL;
    return function;
}

/* Resolving a call */

static bool is_callable(const InstanceContents *contents)
{
    return contents->restriction == AST_IS_FUNCTION || contents->restriction == AST_IS_RECORD ||
           contents->underlying == UNDERLYING_EXTERNAL_OBJECT ||
           contents->underlying == UNDERLYING_ENUMERATION;
}

/* Textbooks write h(0) for an initial value, and h(t) for a variable. */
static void hint_for_called_variable(Flattener *fl, const AstPath *path, const char *name)
{
    const char *after = path->span.source->text + path->span.end;
    after += strspn(after, " ");
    if (!strncmp(after, "(0)", 3))
        diag_hint(fl->diags,
                  "an initial value is given in the declaration: '%s(start = ..., fixed = true)'",
                  name);
    else if (!strncmp(after, "(t)", 3) || !strncmp(after, "(time)", 6))
        diag_hint(fl->diags, "every variable depends on the time, so write just '%s'", name);
    else
        diag_hint(fl->diags,
                  "a subscript stands in brackets, as %s[1], and a product needs its '*'", name);
}

const Value *lower_callee(const LowerContext *context, const AstPath *path)
{
    Flattener *fl = context->fl;
    Instance *head = require_head(context, path, true);
    Instance *instance = head ? reference_instance(context, head, path, true) : NULL;
    const InstanceContents *contents = instance ? instance_contents(fl->tree, instance) : NULL;
    if (!contents)
        return NULL;
    if (instance->kind == INSTANCE_CLASS && is_callable(contents))
        return value_function(fl, instance);
    if (contents->restriction == AST_IS_FUNCTION && context->frame)
        return lower_reference(context, path);

    const char *name = span_excerpt(fl->scratch, path->span);
    if (instance->kind == INSTANCE_CLASS) {
        diag_error(fl->diags, path->span, "'%s' is a %s, not a function", name,
                   ast_restriction_spelling(contents->restriction));
    } else {
        diag_error(fl->diags, path->span, "'%s' is a variable, not a function", name);
        hint_for_called_variable(fl, path, name);
    }
    return NULL;
}

/* A user's class hides the built-in of the same name, but a variable called `delay` does not. */
static const Intrinsic *visible_intrinsic(const LowerContext *context, const AstPath *path)
{
    const Intrinsic *intrinsic = intrinsic_find(context->fl, path);
    Instance *head = intrinsic ? reference_head(context, path) : NULL;
    if (!head || !head->declaration)
        return intrinsic;
    const InstanceContents *contents = instance_contents(context->fl->tree, head);
    bool is_variable =
        head->kind != INSTANCE_CLASS && contents && contents->restriction != AST_IS_FUNCTION;
    return is_variable ? intrinsic : NULL;
}

/* `E(2)` is the second literal of the enumeration E. */
static const Value *enumeration_at(const LowerContext *context, Instance *class,
                                   CallArgumentList arguments, Span span)
{
    Flattener *fl = context->fl;
    Type type = {KIND_ENUMERATION, class};
    uint32_t count = type_literals(fl, type).count;
    const Value *ordinal = arguments.count == 1 ? arguments.items[0].value : NULL;
    double number = 1;
    if (!ordinal || arguments.items[0].name || ordinal->type.kind != KIND_INTEGER) {
        diag_error(fl->diags, span, "the conversion to '%s' takes one Integer", class->name->text);
        return NULL;
    }
    expr_is_literal(fl->ir, ordinal->expr, &number);
    if (number < 1 || number > count || count == 0) {
        diag_error(fl->diags, span, "'%s' has no literal number %.15g, only %u", class->name->text,
                   number, count);
        return NULL;
    }
    /* Subscripting a list of the ordinals makes the simulation check the range of the number. */
    ExprId *ordinals = ARENA_ARRAY(fl->scratch, ExprId, count);
    for (uint32_t i = 0; i < count; i++)
        ordinals[i] = expr_integer(fl->ir, i + 1);
    Elementwise each = elementwise_begin(fl, ordinal->dimensions, ordinal->rank);
    ExprId picked = expr_element(fl->ir, expr_array(fl->ir, ordinals, count),
                                 elementwise_item(&each, ordinal)->expr);
    return elementwise_end(&each, value_scalar(fl, type, ordinal->variability, picked));
}

static bool is_record_class(Flattener *fl, Instance *class)
{
    return instance_contents(fl->tree, class)->restriction == AST_IS_RECORD;
}

/* Returns a record of those members of `whole` that `like` has too, at any depth. */
static const Value *members_like(Flattener *fl, const Value *whole, const Value *like)
{
    if (whole->type.kind != KIND_RECORD || like->type.kind != KIND_RECORD)
        return whole;
    Value *part = value_copy(fl, whole);
    part->fields.count = 0;
    VEC_EACH (field, like->fields) {
        const Value *member = value_field(whole, field->name);
        if (member)
            VEC_PUSH(fl->scratch, part->fields,
                     (ValueField){field->name, members_like(fl, member, field->value)});
    }
    return part;
}

/* `R(m)`, where m is a model, a block or a connector, takes the members of m as named arguments
 * (specification, 12.6.1). */
static CallArgumentList with_cast(Flattener *fl, const Signature *constructor,
                                  CallArgumentList arguments)
{
    if (arguments.count != 1 || arguments.items[0].name || !is_record_class(fl, constructor->class))
        return arguments;
    CallArgument whole = arguments.items[0];
    if (whole.value->type.kind != KIND_RECORD || is_record_class(fl, whole.value->type.class))
        return arguments;
    CallArgumentList members = {0};
    VEC_EACH (input, constructor->inputs) {
        Name name = input->component->name;
        const Value *member = value_field(whole.value, name);
        if (member)
            VEC_PUSH(fl->scratch, members,
                     (CallArgument){name, whole.span, members_like(fl, member, input->value)});
    }
    return members;
}

static bool give_value(Flattener *fl, const Value *value, LoweredCall *lowered)
{
    VEC_PUSH(fl->scratch, lowered->outputs, value);
    return value != NULL;
}

bool lower_call(const LowerContext *context, const AstExpr *expr, LoweredCall *lowered)
{
    Flattener *fl = context->fl;
    *lowered = (LoweredCall){0};
    const Intrinsic *intrinsic = visible_intrinsic(context, &expr->call->function);
    if (intrinsic)
        return lower_intrinsic(context, intrinsic, expr, &lowered->outputs);

    CallArgumentList arguments = {0};
    const Value *callee = lower_callee(context, &expr->call->function);
    if (!callee || !lower_arguments(context, expr->call, &arguments))
        return false;
    Instance *class = callee->type.class;
    if (instance_contents(fl->tree, class)->underlying == UNDERLYING_ENUMERATION)
        return give_value(fl, enumeration_at(context, class, arguments, expr->span), lowered);

    const Value *made = NULL;
    if (overload_call(context, (Type){KIND_RECORD, class}, "'constructor'", arguments, expr->span,
                      &made) != OVERLOAD_NONE)
        return give_value(fl, made, lowered);

    arguments = with_bound_inputs(fl, callee, arguments, expr->span);
    const Signature *signature = signature_for(context, class, arguments, expr->span);
    return signature && apply_function(context, signature, with_cast(fl, signature, arguments),
                                       expr->span, lowered);
}
