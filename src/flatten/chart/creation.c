/* `c := new T(modifiers)`. A part is translated once, so the modifiers become data: `new` stores
 * each value in a helper parameter, and its own number in one more, by which the part's bindings
 * and start values tell whether to read those helpers or what is declared. */
#include "flatten/chart/chart.h"

/* A modifier with its name in full: `body(x(start = 1))` as body, x, start. */
typedef struct {
    const AstPart *name;
    bool is_each;
} Step;

typedef struct {
    VEC(Step) steps;
    const Value *value;
    Span span;
} Setting;
typedef VEC(Setting) SettingList;

/* Reading the modifiers */

static const Value *lower_once(const Body *body, const AstExpr *expr)
{
    const Value *value = lower(&body->context, expr);
    return value ? hold_value(body, value, expr->span) : NULL;
}

static Setting setting_within(Flattener *fl, const Setting *outer, const AstArgument *argument)
{
    Setting inner = {.span = argument->span};
    VEC_EACH (step, outer->steps)
        VEC_PUSH(fl->scratch, inner.steps, *step);
    VEC_EACH (part, argument->name.parts)
        VEC_PUSH(fl->scratch, inner.steps,
                 (Step){part, argument->is_each && part == argument->name.parts.items});
    return inner;
}

static bool read_settings(const Body *body, const AstModification *modification, Setting setting,
                          SettingList *settings)
{
    Flattener *fl = body->context.fl;
    if (!modification)
        return true;
    bool ok = !modification->value || (setting.value = lower_once(body, modification->value));
    if (setting.value)
        VEC_PUSH(fl->scratch, *settings, setting);
    VEC_EACH (argument, modification->arguments) {
        if ((*argument)->kind != AST_ARGUMENT_MODIFY) {
            diag_error(fl->diags, (*argument)->span, "'new' gives values, and cannot redeclare");
            diag_hint(fl->diags, "move this to the declaration of the dynamic component");
            return false;
        }
        ok &= read_settings(body, (*argument)->modification,
                            setting_within(fl, &setting, *argument), settings);
    }
    return ok;
}

/* Finding the variables that they name */

typedef struct {
    const Body *body;
    const Setting *setting;
} Giving;

static bool give_to(const Giving *giving, Instance *instance, uint32_t at, const Value *value);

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

static bool give_to_variable(const Giving *giving, Component *component, uint32_t at,
                             const Value *value)
{
    Flattener *fl = giving->body->context.fl;
    const Setting *setting = giving->setting;
    if (at == setting->steps.count)
        return override_with(giving->body, component, BINDING, value, setting->span);
    Step step = setting->steps.items[at];
    Attribute attribute = find_attribute(fl, component, step.name);
    if (attribute == ATTRIBUTE_COUNT)
        return false;
    if (at + 1 < setting->steps.count) {
        diag_error(fl->diags, setting->span, "the attribute '%s' can only be given a value",
                   step.name->name->text);
        return false;
    }
    if (step.is_each)
        value =
            value_repeat(fl, value, component->dimensions, component->contents->dimensions.count);
    return override_with(giving->body, component, attribute, value, setting->span);
}

static bool give_to_elements(const Giving *giving, const Component *array, uint32_t at,
                             const Value *value)
{
    Flattener *fl = giving->body->context.fl;
    const Setting *setting = giving->setting;
    uint32_t rank = array->contents->dimensions.count;
    uint32_t split = at < setting->steps.count && setting->steps.items[at].is_each ? 0 : rank;
    for (uint32_t i = 0; i < split; i++)
        if (i == value->rank ||
            sizes_differ(fl, value->dimensions[i].size, array->dimensions[i].size)) {
            diag_error(fl->diags, setting->span,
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
        if (!give_to(giving, component_element_at(fl, array->instance, offset), at, item))
            return false;
    }
    return true;
}

static bool give_to_fields(const Giving *giving, const Component *record, const Value *value)
{
    Flattener *fl = giving->body->context.fl;
    const Setting *setting = giving->setting;
    const Value *like = component_value(fl, record->instance, setting->span);
    const char *what = text_format(fl->scratch, "the value of '%s'", record->instance->name->text);
    if (!like || !(value = value_convert(fl, value, like, setting->span, what)))
        return false;
    VEC_EACH (field, value->fields) {
        Instance *member = instance_member(fl->tree, record->instance, field->name);
        bool keeps_own =
            member->is_final || component_of(fl, member)->contents->prefixes & AST_PREFIX_CONSTANT;
        if (!keeps_own && !give_to(giving, member, setting->steps.count, field->value))
            return false;
    }
    return true;
}

static const char *why_closed(Flattener *fl, Instance *instance, Instance *member)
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

static bool give_to_member(const Giving *giving, Instance *instance, uint32_t at,
                           const Value *value)
{
    Flattener *fl = giving->body->context.fl;
    const AstPart *name = giving->setting->steps.items[at].name;
    Instance *member = instance_select(fl->tree, instance, name, false);
    bool present = false;
    if (!member || !component_presence(fl, member, &present))
        return false;
    const char *fault = why_closed(fl, instance, member);
    if (fault) {
        diag_error(fl->diags, name->span, "'%s' %s, so this 'new' cannot modify it",
                   name->name->text, fault);
        diag_note(fl->diags, member->span, "it is declared here");
        return false;
    }
    return !present || give_to(giving, member, at + 1, value);
}

/* Follows the setting's name from the step `at` on. */
static bool give_to(const Giving *giving, Instance *instance, uint32_t at, const Value *value)
{
    Component *component = component_of(giving->body->context.fl, instance);
    if (component->contents->basis != BASIS_COMPOSITE)
        return give_to_variable(giving, component, at, value);
    if (component->contents->dimensions.count)
        return give_to_elements(giving, component, at, value);
    return at == giving->setting->steps.count ? give_to_fields(giving, component, value)
                                              : give_to_member(giving, instance, at, value);
}

/* The statement */

static bool check_class(const Context *context, const AstExpr *creation, Instance *instance)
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

static bool create(const Body *body, const AstExpr *creation, SettingList settings, PartId part)
{
    Flattener *fl = body->context.fl;
    Instance *instance = fl->charting->parts.items[part].instance;
    if (!check_class(&body->context, creation, instance))
        return false;
    count_creation(body, part, creation->span);
    bool ok = true;
    VEC_EACH (setting, settings)
        ok &= give_to(&(Giving){body, setting}, instance, 0, setting->value);
    ExprId number = expr_integer(fl->ir, part);
    body_add(body, statement_special(fl->ir, creation->span, SPECIAL_NEW, &number, 1));
    return ok;
}

bool lower_creation(const Body *body, const AstClause *clause)
{
    Flattener *fl = body->context.fl;
    const AstExpr *target = clause->pair.left;
    const AstExpr *creation = clause->pair.right;
    PartChoice choice;
    SettingList settings = {0};
    if (!choose_part(&body->context, target, ASK_CANDIDATE, &choice) ||
        !read_settings(body, creation->creation.modification, (Setting){0}, &settings))
        return false;
    if (choice.value->rank) {
        diag_error(fl->diags, target->span, "'new' makes one component, but '%s' is an array",
                   span_excerpt(fl->scratch, target->span));
        diag_hint(fl->diags, "make its elements in a for-loop");
        return false;
    }
    StatementList *cases = ARENA_ARRAY(fl->scratch, StatementList, choice.candidates.count);
    for (uint32_t i = 0; i < choice.candidates.count; i++) {
        Body inner = *body;
        inner.statements = &cases[i];
        if (!create(&inner, creation, settings, choice.candidates.items[i]))
            return false;
    }
    add_cases(body, choice.value->expr, cases, choice.candidates.count, target->span);
    return true;
}
