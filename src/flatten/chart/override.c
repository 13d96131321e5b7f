/* The bindings and attributes of a part's variables that some `new` overrides. */
#include "flatten/chart/chart.h"

typedef struct Override {
    Attribute attribute; /* or BINDING */
    ExprId value;        /* a helper; for `fixed`, a literal */
    IndexList givers;    /* the numbers of the part's creations, from 1 */
    bool is_disputed;    /* another literal has been given too */
    Span span;
    struct Override *next;
} Override;

static Override *find_override(const Component *component, Attribute attribute)
{
    Override *override = component->overrides;
    while (override && override->attribute != attribute)
        override = override->next;
    return override;
}

static bool is_given_by(const Override *override, uint32_t creation)
{
    for (uint32_t i = override ? override->givers.count : 0; i-- > 0;)
        if (override->givers.items[i] <= creation)
            return override->givers.items[i] == creation;
    return false;
}

static PartSource *source_of(Flattener *fl, const Component *component)
{
    return &fl->charting->parts.items[ir_variable(fl->ir, component->var)->part];
}

static ExprId add_helper(Flattener *fl, Variable helper, const char *name, const char *attribute)
{
    helper.name =
        text_format(fl->ir->arena, "(new %s%s%s)", name, *attribute ? "." : "", attribute);
    helper.variability = VARIABILITY_PARAMETER;
    helper.flags = VAR_HELPER;
    return expr_variable(fl->ir, ir_add_variable(fl->ir, &helper));
}

void count_creation(const Body *body, PartId part, Span span)
{
    Flattener *fl = body->context.fl;
    PartSource *source = &fl->charting->parts.items[part];
    if (!source->latest)
        source->latest =
            add_helper(fl, (Variable){.span = span, .type = TYPE_INTEGER, .part = part},
                       fl->model->charts.parts.items[part].name, "");
    VEC_PUSH(fl->scratch, source->creations, span);
    body_add(body,
             statement_assign(span, source->latest, expr_integer(fl->ir, source->creations.count)));
}

/* Giving */

/* What translation has read may be repeated, but not changed. */
static bool repeats_value(Flattener *fl, const Variable *parameter, const Value *value, Span span)
{
    DiagMark mark = diag_mark(fl->diags);
    ExprId known = evaluate_expr(fl, value->expr, span, "the value");
    diag_rewind(fl->diags, mark);
    double number = 0;
    if (known == parameter->binding || (known && expr_is_literal(fl->ir, known, &number) &&
                                        expr_is(fl->ir, parameter->binding, number)))
        return true;
    diag_error(fl->diags, span,
               "'new' cannot change '%s', on which an array size, a conditional component or the "
               "like depends",
               parameter->name);
    diag_hint(fl->diags, "give it its value in the declaration of the dynamic component");
    return false;
}

static Override *add_override(Flattener *fl, Component *component, Attribute attribute,
                              ExprId literal, Span span)
{
    const Variable *variable = ir_variable(fl->ir, component->var);
    Variable helper = {.span = variable->span,
                       .type = variable->type,
                       .rank = variable->rank,
                       .sizes = variable->sizes,
                       .part = variable->part};
    Override *override = ARENA_NEW(fl->scratch, Override);
    *override = (Override){
        .attribute = attribute, .value = literal, .span = span, .next = component->overrides};
    if (!literal)
        override->value = add_helper(fl, helper, variable->name,
                                     attribute == BINDING ? "" : attribute_spelling(attribute));
    return component->overrides = override;
}

/* `literal` is for what must be known during translation, and so cannot be stored. */
static const Override *claim(Flattener *fl, Component *component, Attribute attribute,
                             ExprId literal, Span span)
{
    uint32_t creation = source_of(fl, component)->creations.count;
    Override *override = find_override(component, attribute);
    if (is_given_by(override, creation)) {
        diag_error(fl->diags, span, "this 'new' modifies '%s' twice",
                   component->instance->name->text);
        return NULL;
    }
    if (!override)
        override = add_override(fl, component, attribute, literal, span);
    if (!literal || literal == override->value)
        VEC_PUSH(fl->scratch, override->givers, creation);
    else
        override->is_disputed = true;
    return override;
}

static bool may_override(Flattener *fl, const Component *component, Attribute attribute, Span span)
{
    const Variable *variable = ir_variable(fl->ir, component->var);
    if (attribute != BINDING && attribute != ATTRIBUTE_START && attribute != ATTRIBUTE_FIXED &&
        attribute != ATTRIBUTE_NOMINAL)
        diag_unsupported(fl->diags, span, "the attribute '%s' in 'new'",
                         attribute_spelling(attribute));
    else if (variable->type == TYPE_OBJECT)
        diag_unsupported(fl->diags, span, "external objects as values in 'new'");
    else if (attribute == BINDING && variable->variability == VARIABILITY_PARAMETER &&
             is_left_to_initialisation(fl, component->var))
        diag_unsupported(fl->diags, span, "values in 'new' for parameters with fixed = false");
    else
        return true;
    return false;
}

bool override_with(const Body *body, Component *component, Attribute attribute, const Value *value,
                   Span span)
{
    Flattener *fl = body->context.fl;
    const Variable *variable = ir_variable(fl->ir, component->var);
    Value like = *component->value;
    like.type = attribute == ATTRIBUTE_FIXED ? type_plain(KIND_BOOLEAN) : like.type;
    const char *what =
        text_format(fl->scratch, "the value for '%s'", component->instance->name->text);
    if (!may_override(fl, component, attribute, span) ||
        !(value = value_convert(fl, value, &like, span, what)))
        return false;
    if (variable->flags & VAR_EVALUATED)
        return repeats_value(fl, variable, value, span);
    if (attribute == ATTRIBUTE_FIXED) {
        ExprId literal = evaluate_expr(fl, value->expr, span, "the attribute 'fixed'");
        return literal && claim(fl, component, attribute, literal, span);
    }
    const Override *override = claim(fl, component, attribute, EXPR_NONE, span);
    if (override)
        body_add(body, statement_assign(span, override->value, value->expr));
    return override != NULL;
}

/* Reading */

ExprId unless_given(Flattener *fl, const Component *component, Attribute attribute, ExprId declared)
{
    Ir *ir = fl->ir;
    const Override *override = find_override(component, attribute);
    if (!override)
        return declared;
    if (attribute == ATTRIBUTE_FIXED || (attribute == BINDING && !declared))
        return override->value;
    if (!declared)
        declared = attribute == ATTRIBUTE_NOMINAL ? expr_real(ir, 1) : default_start(fl, component);
    ExprId is_given = EXPR_FALSE;
    VEC_EACH (giver, override->givers)
        is_given = expr_binary(ir, BUILTIN_OR, is_given,
                               expr_binary(ir, BUILTIN_EQUAL, source_of(fl, component)->latest,
                                           expr_integer(ir, *giver)));
    return expr_if(ir, is_given, override->value, spread_over(fl, component->var, declared));
}

Span value_given_at(const Component *component)
{
    const Override *override = find_override(component, BINDING);
    if (!override)
        override = find_override(component, ATTRIBUTE_START);
    return override ? override->span : (Span){0};
}

/* What each `new` must give */

/* The first `new` of the variable's part that does not give this; no place where all do. */
static Span first_silent(Flattener *fl, const Component *component, const Override *override)
{
    const PartSource *source = source_of(fl, component);
    for (uint32_t i = 0; i < source->creations.count; i++)
        if (!is_given_by(override, i + 1))
            return source->creations.items[i];
    return (Span){0};
}

static void check_value(Flattener *fl, const Component *component)
{
    const Variable *variable = ir_variable(fl->ir, component->var);
    const Override *override = find_override(component, BINDING);
    bool is_parameter = variable->variability == VARIABILITY_PARAMETER;
    if (component->contents->binding.value.expr || !variable->size ||
        variable->flags & VAR_EVALUATED || (is_parameter ? !variable->binding : !override))
        return;
    Span silent = first_silent(fl, component, override);
    const char *name = component->instance->name->text;
    if (!silent.source)
        return;
    if (is_parameter && !(variable->flags & VAR_AWAITED)) {
        diag_warning(fl->diags, silent, "'%s' gets no value here, so it takes its start value",
                     name);
    } else {
        diag_error(fl->diags, silent, "this 'new' must give '%s' a value, since it has no other",
                   name);
        diag_note(fl->diags, variable->span, "it is declared here");
    }
}

/* A state starts from its start value unless something else decides, so silence agrees with true.
 */
static void check_fixed(Flattener *fl, const Component *component)
{
    const Override *override = find_override(component, ATTRIBUTE_FIXED);
    Span silent = override ? first_silent(fl, component, override) : (Span){0};
    ExprId declared = EXPR_NONE;
    if (!silent.source || !lower_declared_attribute(fl, component, ATTRIBUTE_FIXED, &declared))
        return;
    if (override->is_disputed ||
        spread_over(fl, component->var, declared ? declared : EXPR_TRUE) != override->value) {
        diag_unsupported(fl->diags, silent, "a 'fixed' that differs from one 'new' to another");
        diag_note(fl->diags, override->span, "the other is here");
    }
}

void check_creations(Flattener *fl)
{
    VEC_EACH (component, fl->components->by_variable)
        if (*component && ir_variable(fl->ir, (*component)->var)->part) {
            check_value(fl, *component);
            check_fixed(fl, *component);
        }
}
