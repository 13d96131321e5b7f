/* Checks what each kind of class may inherit and contain (specification, 4.6, 4.7 and 7.1). These
 * checks run when a class is expanded. The rules that depend on the type of a component are in
 * component_rules.c. */
#include "ast/print.h"
#include "instance/node.h"

#include <string.h>

/* Duplicate elements */

static bool same_modifier(const Modifier *first, const Modifier *second)
{
    if (first == second)
        return true;
    if (!first || !second || first->members.count != second->members.count ||
        !first->value != !second->value || !first->redeclaration != !second->redeclaration)
        return false;
    if (first->value && !spans_have_same_text(first->value->span, second->value->span))
        return false;
    if (first->redeclaration && !spans_have_same_text(first->span, second->span))
        return false;
    VEC_EACH (member, first->members)
        if (!same_modifier(*member, modifier_member(second, (*member)->name)))
            return false;
    return true;
}

static const Modifier *outermost_modifier(const Instance *instance, Name member)
{
    for (const ModifierLayer *layer = instance->state->layers; layer; layer = layer->inner)
        if (modifier_member(layer->modifier, member))
            return modifier_member(layer->modifier, member);
    return NULL;
}

/* Returns whether every modifier of a member of `first` has an equal one in `second`. */
static bool members_agree(const Instance *first, const Instance *second)
{
    for (const ModifierLayer *layer = first->state->layers; layer; layer = layer->inner)
        VEC_EACH (modifier, layer->modifier->members)
            if (!same_modifier(outermost_modifier(first, (*modifier)->name),
                               outermost_modifier(second, (*modifier)->name)))
                return false;
    return true;
}

static bool same_value(const Instance *first, const Instance *second)
{
    const ModifierLayer *one = binding_layer(first), *other = binding_layer(second);
    return one && other
               ? spans_have_same_text(one->modifier->value->span, other->modifier->value->span)
               : one == other;
}

static bool same_dimensions(AstExprList first, AstExprList second)
{
    bool same = first.count == second.count;
    for (uint32_t i = 0; same && i < first.count; i++)
        same = spans_have_same_text(first.items[i]->span, second.items[i]->span);
    return same;
}

/* Returns the name of the type in a declaration, or NULL for a long class definition. */
static const AstPath *named_type(const Instance *instance)
{
    const AstClass *definition = instance->state->definition;
    if (!definition)
        return &instance->declaration->component.type;
    return class_is_short(definition) ? &definition->base.type : NULL;
}

static const char *class_text(InstanceTree *tree, const Instance *class)
{
    Text text = {.arena = tree->arena};
    ast_print_class(&text,
                    parse_deferred_wholly(library_parser(tree->library), class->state->definition));
    return text_string(&text);
}

static bool same_type(InstanceTree *tree, const Instance *first, const Instance *second)
{
    const AstPath *one = named_type(first), *other = named_type(second);
    if (!one || !other)
        return first->declaration == second->declaration ||
               strcmp(class_text(tree, first), class_text(tree, second)) == 0;
    return spans_have_same_text(one->span, other->span) ||
           scope_lookup_class(tree, first->scope, one) ==
               scope_lookup_class(tree, second->scope, other);
}

static bool same_form_and_value(const Instance *first, const Instance *second)
{
    return first->kind == second->kind &&
           !((first->state->prefixes ^ second->state->prefixes) &
             (TYPE_PREFIXES | INNER_OUTER_PREFIXES)) &&
           same_dimensions(declared_dimensions(first), declared_dimensions(second)) &&
           same_value(first, second);
}

/* Returns the predefined type that a component or a short class is derived from. */
static UnderlyingType underlying_type(InstanceTree *tree, const Instance *instance)
{
    const AstPath *name = named_type(instance);
    Instance *type = name ? scope_lookup_class(tree, instance->scope, name) : NULL;
    return type && instance_expand(tree, type) ? type->state->contents.underlying
                                               : UNDERLYING_COMPOSITE;
}

static bool same_attribute(InstanceTree *tree, const Instance *first, const Instance *second,
                           Attribute attribute)
{
    Name name = tree->attribute_names[attribute];
    return same_modifier(outermost_modifier(first, name), outermost_modifier(second, name));
}

/* Two types or variables that differ only in attributes such as their units compute the same. The
 * start value of a type is a guess, but that of a variable may be its initial value. */
static bool are_interchangeable(InstanceTree *tree, const Instance *first, const Instance *second)
{
    UnderlyingType type = underlying_type(tree, first);
    return type != UNDERLYING_COMPOSITE && type <= UNDERLYING_STRING &&
           type == underlying_type(tree, second) &&
           same_attribute(tree, first, second, ATTRIBUTE_FIXED) &&
           (first->kind == INSTANCE_CLASS || same_attribute(tree, first, second, ATTRIBUTE_START));
}

/* An element may be inherited twice, or be inherited and declared again, only if the two are
 * identical (7.1). Expressions are compared by their text. */
static void check_duplicate(InstanceTree *tree, ScopedElement kept, ScopedElement other)
{
    const Instance *first = member_create(tree, kept), *second = member_create(tree, other);
    bool are_alike = same_form_and_value(first, second);
    if (are_alike && members_agree(first, second) && members_agree(second, first) &&
        same_type(tree, first, second))
        return;
    bool lacks_redeclare = first->kind == INSTANCE_CLASS && second->kind == INSTANCE_CLASS &&
                           is_replaceable(second) && scope_is_base_of(other.scope, kept.scope);
    bool is_clear = lacks_redeclare || (are_alike && are_interchangeable(tree, first, second));
    const char *name = first->name->text;
    if (kept.scope->derived) {
        diag_tolerate_if(tree->diags, is_clear, kept.scope->span,
                         "'%s' is inherited twice, and the two differ", name);
        diag_note(tree->diags, other.scope->span, "the other comes from this class");
    } else {
        diag_tolerate_if(tree->diags, is_clear, first->span,
                         "'%s' is already inherited, and this declaration differs", name);
        diag_hint(tree->diags, "choose another name, or modify it in the extends clause");
        diag_note(tree->diags, second->span, "the inherited one is here");
    }
}

/* Kinds of class */

static const char *kind_of(const AstClass *definition)
{
    return kind_spelling(definition->restriction, definition->prefixes);
}

static bool is_operator_record(const AstClass *definition)
{
    return definition->restriction == AST_IS_RECORD && definition->prefixes & AST_PREFIX_OPERATOR;
}

/* Base classes */

/* This is the table in 7.1.3, except that a plain `class` may extend anything, as it does in many
 * textbooks. */
static bool kind_may_extend(AstRestriction derived, AstRestriction base)
{
    if (derived == base || derived == AST_IS_CLASS || base == AST_IS_CLASS)
        return true;
    if (derived == AST_IS_CONNECTOR)
        return base == AST_IS_TYPE || base == AST_IS_RECORD;
    if (derived == AST_IS_MODEL)
        return base == AST_IS_BLOCK || base == AST_IS_RECORD;
    return derived == AST_IS_BLOCK && base == AST_IS_RECORD;
}

static const AstElement *operator_record_in(const AstClass *definition)
{
    VEC_EACH (element, definition->elements)
        if ((*element)->kind == AST_ELEMENT_CLASS && is_operator_record((*element)->definition) &&
            !class_is_short((*element)->definition))
            return *element;
    return NULL;
}

static bool has_components(const AstClass *definition)
{
    VEC_EACH (element, definition->elements)
        if ((*element)->kind == AST_ELEMENT_COMPONENT)
            return true;
    return false;
}

/* Returns whether a base adds no variable and no equation, like a class that only draws an icon. */
static bool is_empty(const Scope *base)
{
    for (const Scope *scope = base; scope; scope = scope_next(scope, base))
        if (!scope->class->declaration || scope->definition->form != AST_CLASS_LONG ||
            scope->definition->sections.count || has_components(scope->definition))
            return false;
    return true;
}

static void check_base(InstanceTree *tree, const Scope *base)
{
    const AstClass *derived = base->derived->definition, *definition = base->definition;
    const char *name = definition->name->text;
    if (!kind_may_extend(derived->restriction, definition->restriction))
        diag_tolerate_if(tree->diags,
                         is_empty(base) || (ast_is_model_like(derived->restriction) &&
                                            ast_is_model_like(definition->restriction)),
                         base->span, "the %s '%s' cannot extend the %s '%s'", kind_of(derived),
                         derived->name->text, kind_of(definition), name);
    if (class_is_short(derived) || base->class == base->derived->class->state->replaced)
        return;

    const AstElement *enclosed = operator_record_in(definition);
    if (is_operator_record(definition))
        diag_error(tree->diags, base->span,
                   "the operator record '%s' can only be extended by a short class definition",
                   name);
    else if (enclosed)
        diag_error(tree->diags, base->span,
                   "'%s' cannot be extended, since it holds the operator record '%s'", name,
                   enclosed->name->text);
    else if (base->class->state->prefixes & AST_PREFIX_REPLACEABLE)
        diag_tolerate(tree->diags, base->span, "'%s' is replaceable, and so cannot be a base class",
                      name);
}

/* A class that extends a simple type, an array or a class with `input` or `output` can have no
 * other components, equations or bases (4.6.2). */
static void check_sole_base(InstanceTree *tree, const Scope *base)
{
    const AstClass *definition = base->definition;
    bool is_simple = !base->class->declaration || definition->form == AST_CLASS_ENUMERATION;
    if (!is_simple && !definition->dimensions.count && !(definition->prefixes & CAUSALITY_PREFIXES))
        return;
    for (const Scope *scope = base; scope->derived; scope = scope->derived) {
        const Scope *derived = scope->derived;
        bool has_more = derived->first_base->next_base &&
                        base->class->state->contents.underlying != UNDERLYING_EXTERNAL_OBJECT;
        if (has_more || derived->definition->sections.count || has_components(derived->definition))
            diag_error(tree->diags, scope->span,
                       "'%s' extends %s, and so can have no components, equations or other bases",
                       derived->definition->name->text,
                       is_simple                      ? "a simple type"
                       : definition->dimensions.count ? "an array"
                                                      : "a class that is an input or output");
    }
}

/* Elements */

static void check_element(InstanceTree *tree, Scope *scope, const AstElement *element)
{
    Scope *own = scope->instance->state->scope;
    if (element_redeclares(element)) {
        if (scope_find_declaration(tree, scope, element->name).element == element)
            diag_error(tree->diags, element->name_span,
                       "'%s' inherits nothing named '%s' that this could replace",
                       scope->definition->name->text, element->name->text);
    } else if (scope != own && !scope_breaks_name(scope, element->name)) {
        ScopedElement kept = scope_find_declaration(tree, own, element->name);
        if (kept.scope != scope)
            check_duplicate(tree, kept, (ScopedElement){element, scope, NULL});
    }
}

/* The contents of specialized classes */

static void check_contained_element(InstanceTree *tree, const AstClass *container,
                                    const AstElement *element)
{
    AstRestriction kind = container->restriction;
    const char *name = element->name->text;
    bool is_class = element->kind == AST_ELEMENT_CLASS;
    if (kind == AST_IS_OPERATOR &&
        !(is_class && element->definition->restriction == AST_IS_FUNCTION))
        diag_error(tree->diags, element->name_span,
                   "an operator can hold only functions, and '%s' is not one", name);
    if ((kind == AST_IS_RECORD || kind == AST_IS_CONNECTOR) &&
        element->prefixes & AST_PREFIX_PROTECTED)
        diag_tolerate_if(tree->diags, kind == AST_IS_RECORD, element->name_span,
                         "'%s' cannot be protected, as it is in a %s", name,
                         ast_restriction_spelling(kind));
}

static void check_contents(InstanceTree *tree, const AstClass *container, Scope *scope)
{
    VEC_EACH (element, scope->definition->elements) {
        if (!(*element)->name || (*element)->kind == AST_ELEMENT_IMPORT)
            continue;
        check_element(tree, scope, *element);
        check_contained_element(tree, container, *element);
    }
    bool has_behaviour =
        ast_is_model_like(container->restriction) || container->restriction == AST_IS_FUNCTION;
    if (!has_behaviour && scope->definition->sections.count) {
        const AstSection *section = &scope->definition->sections.items[0];
        diag_error(tree->diags, section->span, "the %s '%s' cannot have %s", kind_of(container),
                   container->name->text, section->is_algorithm ? "an algorithm" : "equations");
    }
}

static void check_external_object(InstanceTree *tree, Instance *class)
{
    static const char *const needed[] = {"constructor", "destructor"};
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        const Instance *member = instance_member_called(tree, class, needed[i]);
        if (!member || member->kind != INSTANCE_CLASS ||
            member->state->definition->restriction != AST_IS_FUNCTION)
            diag_error(tree->diags, class->span, "the external object '%s' needs a function '%s'",
                       class->name->text, needed[i]);
    }
}

void check_class(InstanceTree *tree, Instance *class)
{
    Scope *own = class->state->scope;
    DiagMark mark = diag_mark(tree->diags);
    for (Scope *scope = own->first_base; scope; scope = scope_next(scope, own)) {
        check_base(tree, scope);
        check_sole_base(tree, scope);
    }
    if (diag_failed_since(tree->diags, mark))
        return;
    for (Scope *scope = own; scope; scope = scope_next(scope, own))
        check_contents(tree, own->definition, scope);
    if (class->declaration && class->state->contents.underlying == UNDERLYING_EXTERNAL_OBJECT)
        check_external_object(tree, class);
}
