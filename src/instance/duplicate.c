/* An element may be inherited twice, or declared again, only if both come to the same (7.1). */
#include "instance/node.h"

#include "ast/print.h"

#include <string.h>

static bool same_change(const Change *first, const Change *second)
{
    if (first == second)
        return true;
    if (!first || !second || first->members.count != second->members.count ||
        !first->value != !second->value || !first->redeclaration != !second->redeclaration)
        return false;
    if (first->value && !spans_read_alike(first->value->span, second->value->span))
        return false;
    if (first->redeclaration && !spans_read_alike(first->span, second->span))
        return false;
    VEC_EACH (member, first->members)
        if (!same_change(*member, change_member(second, (*member)->name)))
            return false;
    return true;
}

static const Change *outermost_change(const Instance *instance, Name member)
{
    for (const Layer *layer = instance->state->layers; layer; layer = layer->inner)
        if (change_member(layer->change, member))
            return change_member(layer->change, member);
    return NULL;
}

/* Whether all that modifies a member of `first` modifies that of `second` alike. */
static bool members_agree(const Instance *first, const Instance *second)
{
    for (const Layer *layer = first->state->layers; layer; layer = layer->inner)
        VEC_EACH (change, layer->change->members)
            if (!same_change(outermost_change(first, (*change)->name),
                             outermost_change(second, (*change)->name)))
                return false;
    return true;
}

static bool same_modifiers(const Instance *first, const Instance *second)
{
    const Layer *one = binding_layer(first), *other = binding_layer(second);
    bool same_value = one && other
                          ? spans_read_alike(one->change->value->span, other->change->value->span)
                          : one == other;
    return same_value && members_agree(first, second) && members_agree(second, first);
}

static bool same_dimensions(AstExprList first, AstExprList second)
{
    bool same = first.count == second.count;
    for (uint32_t i = 0; same && i < first.count; i++)
        same = spans_read_alike(first.items[i]->span, second.items[i]->span);
    return same;
}

/* NULL for a long class. */
static const AstPath *named_type(const Instance *instance)
{
    const AstClass *definition = instance->state->definition;
    if (!definition)
        return &instance->declaration->component.type;
    return class_is_short(definition) ? &definition->base.type : NULL;
}

static const char *class_text(Tree *tree, const Instance *class)
{
    Text text = {.arena = tree->arena};
    ast_print_class(&text, class->state->definition);
    return text_string(&text);
}

static bool same_type(Tree *tree, const Instance *first, const Instance *second)
{
    const AstPath *one = named_type(first), *other = named_type(second);
    if (!one || !other)
        return first->declaration == second->declaration ||
               strcmp(class_text(tree, first), class_text(tree, second)) == 0;
    return spans_read_alike(one->span, other->span) ||
           scope_lookup_class(tree, first->scope, one) ==
               scope_lookup_class(tree, second->scope, other);
}

static bool come_to_the_same(Tree *tree, const Instance *first, const Instance *second)
{
    return first->kind == second->kind &&
           !((first->state->prefixes ^ second->state->prefixes) &
             (TYPE_PREFIXES | INNER_OUTER_PREFIXES)) &&
           same_dimensions(declared_dimensions(first), declared_dimensions(second)) &&
           same_modifiers(first, second) && same_type(tree, first, second);
}

void check_duplicate(Tree *tree, Declared kept, Declared other)
{
    const Instance *first = member_make(tree, kept), *second = member_make(tree, other);
    if (come_to_the_same(tree, first, second))
        return;
    const char *name = first->name->text;
    if (kept.scope->derived) {
        diag_error(tree->diags, kept.scope->span, "'%s' is inherited twice, and the two differ",
                   name);
        diag_note(tree->diags, other.scope->span, "the other comes from this class");
    } else {
        diag_error(tree->diags, first->span,
                   "'%s' is already inherited, and this declaration differs", name);
        diag_hint(tree->diags, "choose another name, or modify it in the extends clause");
        diag_note(tree->diags, second->span, "the inherited one is here");
    }
}
