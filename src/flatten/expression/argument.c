/* Which argument goes to which input (specification, 12.4.1). */
#include "flatten/expression/lowering.h"

bool lower_arguments(const Context *context, const AstCall *call, ArgumentList *arguments)
{
    Arena *scratch = context->fl->scratch;
    if (call->iterators.count > 0) {
        diag_error(context->fl->diags, call->iterators.items[0].span,
                   "only sum, product, min, max and array take 'for' among their arguments");
        diag_hint(context->fl->diags, "put the loop in braces to pass it as an array");
        return false;
    }
    VEC_EACH (expr, call->positional)
        VEC_PUSH(scratch, *arguments, (Argument){NULL, (*expr)->span, lower(context, *expr)});
    VEC_EACH (named, call->named)
        VEC_PUSH(scratch, *arguments,
                 (Argument){named->name, named->span, lower(context, named->value)});
    VEC_EACH (argument, *arguments)
        if (!argument->value)
            return false;
    return true;
}

static const Argument *argument_for(ArgumentList arguments, uint32_t position, Name name)
{
    if (position < arguments.count && !arguments.items[position].name)
        return &arguments.items[position];
    VEC_EACH (argument, arguments)
        if (argument->name == name)
            return argument;
    return NULL;
}

/* The argument or the default of an input that is a function. */
static const Value *chosen_function(Flattener *fl, Instance *input, const Contents *contents,
                                    const Argument *argument, Span span)
{
    const Value *value = argument ? argument->value : NULL;
    if (!value && contents->binding.value.expr) {
        value = lower_binding(fl, NULL, &contents->binding);
        if (!value)
            return NULL;
    }
    if (value && value->type.kind == KIND_FUNCTION)
        return function_fits(fl, value, contents->type, argument ? argument->span : span) ? value
                                                                                          : NULL;
    diag_error(fl->diags, argument ? argument->span : span, "the input '%s' needs a function",
               input->name->text);
    return NULL;
}

const Signature *signature_for(const Context *context, Instance *class, ArgumentList arguments,
                               Span span)
{
    Flattener *fl = context->fl;
    InstanceList inputs = function_formals(fl, class, AST_PREFIX_INPUT);
    ValueList functions = {0};
    for (uint32_t i = 0; i < inputs.count; i++) {
        Instance *input = inputs.items[i];
        const Contents *contents = instance_contents(fl->tree, input);
        if (!contents)
            return NULL;
        if (contents->restriction != AST_IS_FUNCTION)
            continue;
        const Argument *argument = argument_for(arguments, i, input->name);
        VEC_PUSH(fl->scratch, functions, chosen_function(fl, input, contents, argument, span));
        if (!VEC_LAST(functions))
            return NULL;
    }
    return function_signature(fl, class, functions, span);
}

uint32_t signature_input(const Signature *signature, Name name)
{
    for (uint32_t i = 0; i < signature->inputs.count; i++)
        if (signature->inputs.items[i].component->name == name)
            return i;
    return NO_INDEX;
}

static void report_surplus(Flattener *fl, Span span, const char *function, uint32_t inputs)
{
    diag_error(fl->diags, span, "too many arguments: '%s' takes %u", function, inputs);
}

static void report_stranger(Flattener *fl, Span span, const char *function, Nearest nearest)
{
    diag_error(fl->diags, span, "'%s' has no input named '%s'", function, nearest.wanted);
    diag_suggest(fl->diags, &nearest);
}

static void report_twice(Flattener *fl, Span span, const char *function, const char *input)
{
    diag_error(fl->diags, span, "the input '%s' of '%s' is given twice", input, function);
}

static void report_missing(Flattener *fl, Span span, const char *function, const char *input)
{
    diag_error(fl->diags, span, "the call of '%s' lacks an argument for '%s'", function, input);
}

static bool place_argument(Flattener *fl, const Signature *signature, Argument argument,
                           uint32_t position, Argument *placed)
{
    const char *function = signature->class->name->text;
    uint32_t place = argument.name ? signature_input(signature, argument.name) : position;
    if (place < signature->inputs.count && !placed[place].value) {
        placed[place] = argument;
        return true;
    }
    if (!argument.name) {
        report_surplus(fl, argument.span, function, signature->inputs.count);
    } else if (place != NO_INDEX) {
        report_twice(fl, argument.span, function, argument.name->text);
    } else {
        Nearest nearest = {.wanted = argument.name->text};
        VEC_EACH (input, signature->inputs)
            nearest_offer(&nearest, input->component->name->text);
        report_stranger(fl, argument.span, function, nearest);
    }
    return false;
}

Argument *place_arguments(const Context *context, const Signature *signature,
                          ArgumentList arguments, Span span)
{
    Flattener *fl = context->fl;
    Argument *placed = ARENA_ARRAY(fl->scratch, Argument, signature->inputs.count + 1);
    for (uint32_t i = 0; i < arguments.count; i++)
        if (!place_argument(fl, signature, arguments.items[i], i, placed))
            return NULL;
    for (uint32_t i = 0; i < signature->inputs.count; i++) {
        const Formal *input = &signature->inputs.items[i];
        if (!placed[i].value && !input->fallback) {
            report_missing(fl, span, signature->class->name->text, input->component->name->text);
            return NULL;
        }
    }
    return placed;
}

static bool match_named(Flattener *fl, const char *function, const AstNamedValue *named,
                        const char *const *names, uint32_t count, const AstExpr **arguments)
{
    Nearest nearest = {.wanted = named->name->text};
    for (uint32_t i = 0; i < count; i++) {
        nearest_offer(&nearest, names[i]);
        if (!name_is(named->name, names[i]))
            continue;
        if (arguments[i]) {
            report_twice(fl, named->span, function, names[i]);
            return false;
        }
        arguments[i] = named->value;
        return true;
    }
    report_stranger(fl, named->span, function, nearest);
    return false;
}

bool match_arguments(const Context *context, const AstExpr *call, const char *const *names,
                     uint32_t count, uint32_t required, const AstExpr **arguments)
{
    Flattener *fl = context->fl;
    const char *function = VEC_LAST(call->call->function.parts).name->text;
    AstExprList positional = call->call->positional;
    if (call->call->iterators.count > 0)
        return lower_arguments(context, call->call, &(ArgumentList){0});
    if (positional.count > count) {
        report_surplus(fl, positional.items[count]->span, function, count);
        return false;
    }
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = i < positional.count ? positional.items[i] : NULL;
    VEC_EACH (named, call->call->named)
        if (!match_named(fl, function, named, names, count, arguments))
            return false;
    for (uint32_t i = 0; i < required; i++) {
        if (!arguments[i]) {
            report_missing(fl, call->span, function, names[i]);
            return false;
        }
    }
    return true;
}
