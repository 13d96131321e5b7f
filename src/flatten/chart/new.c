/* Lowers `c := new T(modifiers)`. Start at lower_creation.
 *
 * A dynamic component is translated only once, so the modifiers must become data. Each `new` stores
 * its values in helper parameters, and its own number in one more, `latest`. A binding or a start
 * value that the statements k and m override then becomes
 *
 *     if latest == k or latest == m then helper else declared
 *
 * What translation has already used cannot be changed in this way: a class, an evaluated parameter,
 * or a `fixed` that differs between two statements. */
#include "base/verify.h"
#include "flatten/chart/chart.h"

/* Overrides */

typedef struct Override {
    Attribute attribute; /* or BINDING */
    ExprId value;        /* a helper variable; for `fixed`, a literal */
    IndexList given_by;  /* the numbers of the `new` statements that give it, ascending from 1 */
    bool has_conflict;   /* Some `new` gives a different literal. */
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
    for (uint32_t i = override ? override->given_by.count : 0; i-- > 0;)
        if (override->given_by.items[i] <= creation)
            return override->given_by.items[i] == creation;
    return false;
}

static PartSource *source_of(Flattener *fl, const Component *component)
{
    return &fl->chart_tables->parts.items[ir_variable(fl->ir, component->var)->part];
}

static ExprId add_helper(Flattener *fl, Variable helper, const char *name, const char *attribute)
{
    helper.name =
        text_format(fl->ir->arena, "(new %s%s%s)", name, *attribute ? "." : "", attribute);
    helper.variability = VARIABILITY_PARAMETER;
    helper.flags = VAR_HELPER;
    return expr_variable(fl->ir, ir_add_variable(fl->ir, &helper));
}

/* Begins one more `new` of the dynamic component. The overrides that follow belong to it. */
static void count_creation(const BodyContext *body, PartId part, Span span)
{
    Flattener *fl = body->context.fl;
    PartSource *source = &fl->chart_tables->parts.items[part];
    if (!source->latest)
        source->latest =
            add_helper(fl, (Variable){.span = span, .type = TYPE_INTEGER, .part = part},
                       fl->model->charts.parts.items[part].name, "");
    VEC_PUSH(fl->scratch, source->creations, span);
    body_add(body,
             statement_assign(span, source->latest, expr_integer(fl->ir, source->creations.count)));
}

/* Recording overrides */

/* Checks the value for a parameter that the translation has evaluated. `new` may repeat that value,
 * but cannot change it. */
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

/* Records that the current `new` gives this attribute. `literal` is the value if that must be known
 * during translation, and else EXPR_NONE. */
static const Override *record_override(Flattener *fl, Component *component, Attribute attribute,
                                       ExprId literal, Span span)
{
    uint32_t creation = source_of(fl, component)->creations.count;
    assert(creation > 0);
    Override *override = find_override(component, attribute);
    if (is_given_by(override, creation)) {
        diag_error(fl->diags, span, "this 'new' modifies '%s' twice",
                   component->instance->name->text);
        return NULL;
    }
    if (!override)
        override = add_override(fl, component, attribute, literal, span);
    if (!literal || literal == override->value)
        VEC_PUSH(fl->scratch, override->given_by, creation);
    else
        override->has_conflict = true;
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

/* Lets the current `new` give a value to the component's binding or to one of its attributes. */
static bool override_with(const BodyContext *body, Component *component, Attribute attribute,
                          const Value *value, Span span)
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
        return literal && record_override(fl, component, attribute, literal, span);
    }
    const Override *override = record_override(fl, component, attribute, EXPR_NONE, span);
    if (override)
        body_add(body, statement_assign(span, override->value, value->expr));
    return override != NULL;
}

/* Reading overrides */

ExprId apply_new_override(Flattener *fl, const Component *component, Attribute attribute,
                          ExprId declared)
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
    VEC_EACH (creation, override->given_by)
        is_given = expr_binary(ir, BUILTIN_OR, is_given,
                               expr_binary(ir, BUILTIN_EQUAL, source_of(fl, component)->latest,
                                           expr_integer(ir, *creation)));
    return expr_if(ir, is_given, override->value, fill_like_variable(fl, component->var, declared));
}

Span new_override_span(const Component *component)
{
    const Override *override = find_override(component, BINDING);
    if (!override)
        override = find_override(component, ATTRIBUTE_START);
    return override ? override->span : (Span){0};
}

/* What each `new` must give */

/* Returns the first `new` of the variable's dynamic component that does not give this override, or
 * an empty span if all do. */
static Span first_new_without(Flattener *fl, const Component *component, const Override *override)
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
        variable->type == TYPE_OBJECT || variable->flags & VAR_EVALUATED ||
        (is_parameter ? !variable->binding : !override))
        return;
    Span omission = first_new_without(fl, component, override);
    const char *name = component->instance->name->text;
    if (!omission.source)
        return;
    if (is_parameter && !(variable->flags & VAR_SET_BY_NEW)) {
        diag_warning(fl->diags, omission, "'%s' gets no value here, so it takes its start value",
                     name);
    } else {
        diag_error(fl->diags, omission, "this 'new' must give '%s' a value, since it has no other",
                   name);
        diag_note(fl->diags, variable->span, "it is declared here");
    }
}

/* All `new` statements must agree on `fixed`. One that does not give it means the declared value,
 * or else true, because a state starts from its start value by default. */
static void check_fixed(Flattener *fl, const Component *component)
{
    const Override *override = find_override(component, ATTRIBUTE_FIXED);
    Span omission = override ? first_new_without(fl, component, override) : (Span){0};
    ExprId declared = EXPR_NONE;
    if (!omission.source || !lower_declared_attribute(fl, component, ATTRIBUTE_FIXED, &declared))
        return;
    if (override->has_conflict ||
        fill_like_variable(fl, component->var, declared ? declared : EXPR_TRUE) !=
            override->value) {
        diag_unsupported(fl->diags, omission, "a 'fixed' that differs from one 'new' to another");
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

/* Flat modifiers */

/* This is one identifier of a modifier's full name. `body(x(start = 1))` has three: body, x and
 * start. */
typedef struct {
    const AstPart *name;
    bool is_each;
} ModifierIdentifier;

/* A flat modifier is one value, with the full name of what it modifies. */
typedef struct {
    VEC(ModifierIdentifier) identifiers;
    const Value *value;
    Span span;
} FlatModifier;
typedef VEC(FlatModifier) FlatModifierList;

/* Reading the modifiers */

static const Value *lower_once(const BodyContext *body, const AstExpr *expr)
{
    const Value *value = lower(&body->context, expr);
    return value ? store_in_temporaries(body, value, expr->span) : NULL;
}

static FlatModifier nested_modifier(Flattener *fl, const FlatModifier *outer,
                                    const AstArgument *argument)
{
    FlatModifier inner = {.span = argument->span};
    VEC_EACH (identifier, outer->identifiers)
        VEC_PUSH(fl->scratch, inner.identifiers, *identifier);
    VEC_EACH (part, argument->name.parts)
        VEC_PUSH(
            fl->scratch, inner.identifiers,
            (ModifierIdentifier){part, argument->is_each && part == argument->name.parts.items});
    return inner;
}

static bool flatten_modifiers(const BodyContext *body, const AstModification *modification,
                              FlatModifier modifier, FlatModifierList *modifiers)
{
    Flattener *fl = body->context.fl;
    if (!modification)
        return true;
    bool ok = !modification->value || (modifier.value = lower_once(body, modification->value));
    if (modifier.value)
        VEC_PUSH(fl->scratch, *modifiers, modifier);
    VEC_EACH (argument, modification->arguments) {
        if ((*argument)->kind != AST_ARGUMENT_MODIFY) {
            diag_error(fl->diags, (*argument)->span, "'new' gives values, and cannot redeclare");
            diag_hint(fl->diags, "move this to the declaration of the dynamic component");
            return false;
        }
        ok &= flatten_modifiers(body, (*argument)->modification,
                                nested_modifier(fl, &modifier, *argument), modifiers);
    }
    return ok;
}

/* Finding the variables that the modifiers name */

typedef struct {
    const BodyContext *body;
    const FlatModifier *modifier;
} ModifierWalk;

static bool modify(const ModifierWalk *walk, Instance *instance, uint32_t at, const Value *value);

static Attribute find_attribute(Flattener *fl, const Component *component, const AstPart *name)
{
    Nearest nearest = {.wanted = name->name->text};
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        if (name_is(name->name, attribute_spelling(attribute)))
            return attribute;
        nearest_offer(&nearest, attribute_spelling(attribute));
    }
    diag_error(fl->diags, name->span, "'%s' has no attribute '%s'", component->instance->name->text,
               name->name->text);
    diag_suggest(fl->diags, &nearest);
    return ATTRIBUTE_COUNT;
}

static bool modify_variable(const ModifierWalk *walk, Component *component, uint32_t at,
                            const Value *value)
{
    Flattener *fl = walk->body->context.fl;
    const FlatModifier *modifier = walk->modifier;
    if (at == modifier->identifiers.count)
        return override_with(walk->body, component, BINDING, value, modifier->span);
    ModifierIdentifier identifier = modifier->identifiers.items[at];
    Attribute attribute = find_attribute(fl, component, identifier.name);
    if (attribute == ATTRIBUTE_COUNT)
        return false;
    if (at + 1 < modifier->identifiers.count) {
        diag_error(fl->diags, modifier->span, "the attribute '%s' can only be given a value",
                   identifier.name->name->text);
        return false;
    }
    if (identifier.is_each)
        value =
            value_repeat(fl, value, component->dimensions, component->contents->dimensions.count);
    return override_with(walk->body, component, attribute, value, modifier->span);
}

static bool modify_elements(const ModifierWalk *walk, const Component *array, uint32_t at,
                            const Value *value)
{
    Flattener *fl = walk->body->context.fl;
    const FlatModifier *modifier = walk->modifier;
    uint32_t rank = array->contents->dimensions.count;
    uint32_t split =
        at < modifier->identifiers.count && modifier->identifiers.items[at].is_each ? 0 : rank;
    for (uint32_t i = 0; i < split; i++)
        if (i == value->rank ||
            sizes_differ(fl, value->dimensions[i].size, array->dimensions[i].size)) {
            diag_error(fl->diags, modifier->span,
                       "'%s' is an array, and this modifier needs a value for each element",
                       array->instance->name->text);
            diag_hint(fl->diags, "write 'each' before the modifier to give all the same value");
            return false;
        }
    uint32_t count = (uint32_t)dimensions_product(fl->ir, array->dimensions, rank);
    for (uint32_t offset = 0; offset < count; offset++) {
        const Value *item = value;
        for (uint32_t i = 0, stride = count; i < split; i++) {
            uint32_t size = dimension_size(fl, array->dimensions[i]);
            stride /= size;
            item = value_item(fl, item, expr_integer(fl->ir, offset / stride % size + 1));
        }
        if (!modify(walk, component_element_at(fl, array->instance, offset), at, item))
            return false;
    }
    return true;
}

static bool modify_fields(const ModifierWalk *walk, const Component *record, const Value *value)
{
    Flattener *fl = walk->body->context.fl;
    const FlatModifier *modifier = walk->modifier;
    const Value *like = component_value(fl, record->instance, modifier->span);
    const char *what = text_format(fl->scratch, "the value of '%s'", record->instance->name->text);
    if (!like || !(value = value_convert(fl, value, like, modifier->span, what)))
        return false;
    VEC_EACH (field, value->fields) {
        Instance *member = instance_member(fl->tree, record->instance, field->name);
        bool keeps_own =
            member->is_final || component_of(fl, member)->contents->prefixes & AST_PREFIX_CONSTANT;
        if (!keeps_own && !modify(walk, member, modifier->identifiers.count, field->value))
            return false;
    }
    return true;
}

static const char *why_unmodifiable(Flattener *fl, Instance *instance, Instance *member)
{
    AstPrefixes prefixes = component_of(fl, member)->contents->prefixes;
    if (member->parent != instance)
        return "is outer";
    if (member->is_final)
        return "is final";
    if (prefixes & AST_PREFIX_CONSTANT)
        return "is a constant";
    return prefixes & AST_PREFIX_DYNAMIC ? "is dynamic, and has a 'new' of its own" : NULL;
}

static bool modify_member(const ModifierWalk *walk, Instance *instance, uint32_t at,
                          const Value *value)
{
    Flattener *fl = walk->body->context.fl;
    const AstPart *name = walk->modifier->identifiers.items[at].name;
    Instance *member = instance_select(fl->tree, instance, name, false);
    bool present = false;
    if (!member || !component_presence(fl, member, &present))
        return false;
    const char *fault = why_unmodifiable(fl, instance, member);
    if (fault) {
        diag_error(fl->diags, name->span, "'%s' %s, so this 'new' cannot modify it",
                   name->name->text, fault);
        diag_note(fl->diags, member->span, "it is declared here");
        return false;
    }
    return !present || modify(walk, member, at + 1, value);
}

/* Applies the value to what the modifier's name selects in `instance`, from the identifier `at`
 * on. */
static bool modify(const ModifierWalk *walk, Instance *instance, uint32_t at, const Value *value)
{
    Component *component = component_of(walk->body->context.fl, instance);
    if (component->contents->underlying != UNDERLYING_COMPOSITE)
        return modify_variable(walk, component, at, value);
    if (component->contents->dimensions.count)
        return modify_elements(walk, component, at, value);
    return at == walk->modifier->identifiers.count ? modify_fields(walk, component, value)
                                                   : modify_member(walk, instance, at, value);
}

/* The statement */

static bool check_class(const LowerContext *context, const AstExpr *creation, Instance *instance)
{
    Flattener *fl = context->fl;
    Instance *named = scope_lookup_class(fl->tree, context->scope, creation->creation.type);
    Instance *declared = component_of(fl, instance)->contents->type;
    if (!named || named->declaration == declared->declaration)
        return named != NULL;
    diag_error(fl->diags, creation->creation.type->span,
               "'%s' is declared as a '%s', so 'new' must name that class", instance->name->text,
               declared->name->text);
    diag_note(fl->diags, instance->span, "it is declared here");
    diag_hint(fl->diags, "for another class, declare another dynamic component");
    return false;
}

static bool create(const BodyContext *body, const AstExpr *creation, FlatModifierList modifiers,
                   PartId part)
{
    Flattener *fl = body->context.fl;
    Instance *instance = fl->chart_tables->parts.items[part].instance;
    if (!check_class(&body->context, creation, instance))
        return false;
    count_creation(body, part, creation->span);
    bool ok = true;
    VEC_EACH (modifier, modifiers)
        ok &= modify(&(ModifierWalk){body, modifier}, instance, 0, modifier->value);
    ExprId number = expr_integer(fl->ir, part);
    body_add(body, statement_special(fl->ir, creation->span, SPECIAL_NEW, &number, 1));
    return ok;
}

bool lower_creation(const BodyContext *body, const AstClause *clause)
{
    Flattener *fl = body->context.fl;
    const AstExpr *target = clause->pair.left;
    const AstExpr *creation = clause->pair.right;
    PartChoice choice;
    FlatModifierList modifiers = {0};
    if (!choose_part(&body->context, target, ASK_CANDIDATE, &choice) ||
        !flatten_modifiers(body, creation->creation.modification, (FlatModifier){0}, &modifiers))
        return false;
    if (choice.value->rank) {
        diag_error(fl->diags, target->span, "'new' makes one component, but '%s' is an array",
                   span_excerpt(fl->scratch, target->span));
        diag_hint(fl->diags, "make its elements in a for-loop");
        return false;
    }
    StatementList *cases = ARENA_ARRAY(fl->scratch, StatementList, choice.candidates.count);
    for (uint32_t i = 0; i < choice.candidates.count; i++) {
        BodyContext inner = *body;
        inner.statements = &cases[i];
        if (!create(&inner, creation, modifiers, choice.candidates.items[i]))
            return false;
    }
    add_cases(body, choice.value->expr, cases, choice.candidates.count, target->span);
    return true;
}
