/* The attributes of the predefined types (4.9), which modifiers reach as they do members. */
#include "instance/node.h"

#define BIT(position) (1U << (position))

#define ATTRIBUTE_AS_SPELLING(name, spelling) spelling,
const char *attribute_spelling(Attribute attribute)
{
    static const char *const spellings[] = {ATTRIBUTE_TABLE(ATTRIBUTE_AS_SPELLING)};
    return spellings[attribute];
}

static bool has_attribute(Basis basis, Attribute attribute)
{
    enum {
        OF_ALL = BIT(ATTRIBUTE_QUANTITY) | BIT(ATTRIBUTE_START) | BIT(ATTRIBUTE_FIXED),
        OF_ORDERED = OF_ALL | BIT(ATTRIBUTE_MIN) | BIT(ATTRIBUTE_MAX)
    };
    static const unsigned sets[] = {[BASIS_REAL] = BIT(ATTRIBUTE_COUNT) - 1,
                                    [BASIS_INTEGER] = OF_ORDERED,
                                    [BASIS_BOOLEAN] = OF_ALL,
                                    [BASIS_STRING] = OF_ALL,
                                    [BASIS_ENUMERATION] = OF_ORDERED,
                                    [BASIS_EXTERNAL_OBJECT] = 0};
    return sets[basis] & BIT(attribute);
}

static Attribute find_attribute(Tree *tree, Basis basis, const Layer *layer, const Change *change)
{
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
        if (tree->attribute_names[attribute] == change->name && has_attribute(basis, attribute))
            return attribute;

    static const char *const types[] = {[BASIS_REAL] = "a Real",
                                        [BASIS_INTEGER] = "an Integer",
                                        [BASIS_BOOLEAN] = "a Boolean",
                                        [BASIS_STRING] = "a String",
                                        [BASIS_ENUMERATION] = "an enumeration",
                                        [BASIS_EXTERNAL_OBJECT] = "an external object"};
    diag_report(tree->diags, layer_fault(layer), change->name_span, "%s has no attribute '%s'",
                types[basis], change->name->text);
    Nearest nearest = {.wanted = change->name->text};
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
        if (has_attribute(basis, attribute))
            nearest_offer(&nearest, attribute_spelling(attribute));
    diag_suggest(tree->diags, &nearest);
    return ATTRIBUTE_COUNT;
}

static bool may_set(Tree *tree, const Layer *layer, const Change *change, const Binding *final)
{
    const char *name = change->name->text;
    if (change->redeclaration || change->members.count) {
        diag_report(tree->diags, layer_fault(layer), change->span,
                    "the attribute '%s' can only be given a value, as in '%s = ...'", name, name);
        return false;
    }
    if (final) {
        diag_report(tree->diags, layer_fault(layer), change->name_span,
                    "the attribute '%s' is final, and cannot be modified", name);
        diag_note(tree->diags, final->span, "it is made final here");
    }
    return !final;
}

static void apply(Tree *tree, State *state, Binding *attributes, const Layer *layer,
                  uint32_t outer_rank)
{
    if (!layer)
        return;
    apply(tree, state, attributes, layer->inner, outer_rank);
    VEC_EACH (member, layer->change->members) {
        const Change *change = *member;
        Attribute attribute = layer->is_field
                                  ? ATTRIBUTE_COUNT
                                  : find_attribute(tree, state->contents.basis, layer, change);
        if (attribute == ATTRIBUTE_COUNT)
            continue;
        Binding *binding = &attributes[attribute];
        if (!may_set(tree, layer, change,
                     state->final_attributes & BIT(attribute) ? binding : NULL))
            continue;
        if (change->value || change->breaks_value)
            *binding =
                (Binding){.value = {change->value, layer->scope},
                          .selectors = change->is_each ? (SelectorList){0} : layer->selectors,
                          .spread = change->is_each ? state->contents.dimensions.count : outer_rank,
                          .span = change->span};
        if (change->is_final)
            state->final_attributes |= (uint16_t)BIT(attribute);
    }
}

static void settle_class(Tree *tree, State *state)
{
    Binding *attributes = ARENA_ARRAY(tree->arena, Binding, ATTRIBUTE_COUNT);
    const Scope *scope = state->scope;
    while (scope->first_base)
        scope = scope->first_base;
    state->final_attributes = 0;
    for (; scope; scope = scope->derived)
        apply(tree, state, attributes, scope->layers, scope->outer_rank);
    state->contents.attributes = attributes;
}

static bool sets_attributes(const Layer *layer)
{
    for (; layer; layer = layer->inner)
        if (layer->change->members.count && !layer->is_field)
            return true;
    return false;
}

/* Most variables have just the attributes of their type, and share its table. */
static void settle_component(Tree *tree, State *state)
{
    const State *type = state->contents.type->state;
    uint32_t own_rank = state->contents.dimensions.count - type->contents.dimensions.count;
    state->contents.attributes = type->contents.attributes;
    state->final_attributes = type->final_attributes;
    if (!own_rank && !sets_attributes(state->layers))
        return;
    Binding *attributes =
        ARENA_COPY(tree->arena, Binding, type->contents.attributes, ATTRIBUTE_COUNT);
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
        attributes[attribute].spread += own_rank;
    apply(tree, state, attributes, state->layers, 0);
    state->contents.attributes = attributes;
}

void attributes_settle(Tree *tree, Instance *instance)
{
    if (instance->kind == INSTANCE_CLASS)
        settle_class(tree, instance->state);
    else
        settle_component(tree, instance->state);
}
