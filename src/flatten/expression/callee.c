/* What the name in a call stands for: a function, a constructor or a built-in. */
#include "flatten/intrinsic/intrinsic.h"

static bool is_callable(const Contents *contents)
{
    return contents->restriction == AST_IS_FUNCTION || contents->restriction == AST_IS_RECORD ||
           contents->basis == BASIS_EXTERNAL_OBJECT || contents->basis == BASIS_ENUMERATION;
}

const Value *lower_callee(const Context *context, const AstPath *path)
{
    Flattener *fl = context->fl;
    Instance *head = require_head(context, path, true);
    Instance *instance = head ? reference_instance(context, head, path, true) : NULL;
    const Contents *contents = instance ? instance_contents(fl->tree, instance) : NULL;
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
        diag_hint(fl->diags,
                  "a subscript stands in brackets, as %s[1], and a product needs its '*'", name);
    }
    return NULL;
}

/* A class of the user's hides a built-in of its name, but a variable called `delay` does not. */
static const Intrinsic *visible_intrinsic(const Context *context, const AstPath *path)
{
    const Intrinsic *intrinsic = intrinsic_find(context->fl, path);
    Instance *head = intrinsic ? reference_head(context, path) : NULL;
    if (!head || !head->declaration)
        return intrinsic;
    const Contents *contents = instance_contents(context->fl->tree, head);
    bool is_variable =
        head->kind != INSTANCE_CLASS && contents && contents->restriction != AST_IS_FUNCTION;
    return is_variable ? intrinsic : NULL;
}

/* `E(2)` is the second literal of the enumeration E. */
static const Value *enumeration_at(const Context *context, Instance *class, ArgumentList arguments,
                                   Span span)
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
    /* Picking from the list of ordinals has the run check the number. */
    ExprId *ordinals = ARENA_ARRAY(fl->scratch, ExprId, count);
    for (uint32_t i = 0; i < count; i++)
        ordinals[i] = expr_integer(fl->ir, i + 1);
    Sweep sweep = sweep_begin(fl, ordinal->dimensions, ordinal->rank);
    ExprId picked = expr_element(fl->ir, expr_array(fl->ir, ordinals, count),
                                 sweep_item(&sweep, ordinal)->expr);
    return sweep_end(&sweep, value_scalar(fl, type, ordinal->variability, picked));
}

static bool is_record_class(Flattener *fl, Instance *class)
{
    return instance_contents(fl->tree, class)->restriction == AST_IS_RECORD;
}

/* The members of `whole` that `like` has too, at any depth. */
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
                     (Field){field->name, members_like(fl, member, field->value)});
    }
    return part;
}

/* `R(m)` of a model, block or connector takes its members by name (specification, 12.6.1). */
static ArgumentList with_cast(Flattener *fl, const Signature *constructor, ArgumentList arguments)
{
    if (arguments.count != 1 || arguments.items[0].name || !is_record_class(fl, constructor->class))
        return arguments;
    Argument whole = arguments.items[0];
    if (whole.value->type.kind != KIND_RECORD || is_record_class(fl, whole.value->type.class))
        return arguments;
    ArgumentList members = {0};
    VEC_EACH (input, constructor->inputs) {
        Name name = input->component->name;
        const Value *member = value_field(whole.value, name);
        if (member)
            VEC_PUSH(fl->scratch, members,
                     (Argument){name, whole.span, members_like(fl, member, input->value)});
    }
    return members;
}

static bool give_value(Flattener *fl, const Value *value, LoweredCall *lowered)
{
    VEC_PUSH(fl->scratch, lowered->outputs, value);
    return value != NULL;
}

bool lower_call(const Context *context, const AstExpr *expr, LoweredCall *lowered)
{
    Flattener *fl = context->fl;
    *lowered = (LoweredCall){0};
    const Intrinsic *intrinsic = visible_intrinsic(context, &expr->call->function);
    if (intrinsic)
        return lower_intrinsic(context, intrinsic, expr, &lowered->outputs);

    ArgumentList arguments = {0};
    const Value *callee = lower_callee(context, &expr->call->function);
    if (!callee || !lower_arguments(context, expr->call, &arguments))
        return false;
    Instance *class = callee->type.class;
    if (instance_contents(fl->tree, class)->basis == BASIS_ENUMERATION)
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
