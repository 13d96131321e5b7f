/* What each kind of class may inherit and hold (4.6, 4.7, 7.1), and what a modifier may name. */
#include "instance/node.h"

static const char *kind_of(const AstClass *definition)
{
    return kind_spelling(definition->restriction, definition->prefixes);
}

static bool is_operator_record(const AstClass *definition)
{
    return definition->restriction == AST_IS_RECORD && definition->prefixes & AST_PREFIX_OPERATOR;
}

/* Base classes */

/* The table of 7.1.3, except that a plain `class` may extend anything, as in many textbooks. */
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

static void check_base(Tree *tree, const Scope *base)
{
    const AstClass *derived = base->derived->definition, *definition = base->definition;
    const char *name = definition->name->text;
    if (!kind_may_extend(derived->restriction, definition->restriction))
        diag_error(tree->diags, base->span, "the %s '%s' cannot extend the %s '%s'",
                   kind_of(derived), derived->name->text, kind_of(definition), name);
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
        diag_error(tree->diags, base->span, "'%s' is replaceable, and so cannot be a base class",
                   name);
}

static bool has_components(const AstClass *definition)
{
    VEC_EACH (element, definition->elements)
        if ((*element)->kind == AST_ELEMENT_COMPONENT)
            return true;
    return false;
}

/* A simple type, an array or a class with `input` or `output` must be all there is (4.6.2). */
static void check_sole_base(Tree *tree, const Scope *base)
{
    const AstClass *definition = base->definition;
    bool is_simple = !base->class->declaration || definition->form == AST_CLASS_ENUMERATION;
    if (!is_simple && !definition->dimensions.count && !(definition->prefixes & CAUSALITY_PREFIXES))
        return;
    for (const Scope *scope = base; scope->derived; scope = scope->derived) {
        const Scope *derived = scope->derived;
        bool has_more = derived->first_base->next_base &&
                        base->class->state->contents.basis != BASIS_EXTERNAL_OBJECT;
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

static bool read_alike(const AstElement *first, const AstElement *second)
{
    if (first->kind != second->kind || (first->prefixes ^ second->prefixes) & TYPE_PREFIXES)
        return false;
    if (first->kind == AST_ELEMENT_CLASS)
        return spans_read_alike(first->definition->span, second->definition->span);
    return first->component.dimensions.count == second->component.dimensions.count;
}

static bool same_change(const Change *first, const Change *second)
{
    if (first == second)
        return true;
    if (!first->value != !second->value || first->members.count != second->members.count ||
        !first->redeclaration != !second->redeclaration ||
        (first->value && !spans_read_alike(first->value->span, second->value->span)))
        return false;
    VEC_EACH (member, first->members) {
        const Change *other = change_member(second, (*member)->name);
        if (!other || !same_change(*member, other))
            return false;
    }
    return true;
}

static bool same_layers(const Layer *first, const Layer *second)
{
    for (; first && second; first = first->inner, second = second->inner)
        if (!same_change(first->change, second->change))
            return false;
    return !first && !second;
}

static bool same_type(Tree *tree, const Instance *first, const Instance *second)
{
    const AstPath *one = &first->declaration->component.type;
    const AstPath *other = &second->declaration->component.type;
    return spans_read_alike(one->span, other->span) ||
           scope_lookup_class(tree, first->scope, one) ==
               scope_lookup_class(tree, second->scope, other);
}

/* An element may be inherited twice, or declared again, only if both are the same (7.1). */
static void check_duplicate(Tree *tree, Declared kept, Declared other)
{
    const Instance *first = member_make(tree, kept), *second = member_make(tree, other);
    bool same = read_alike(first->declaration, second->declaration) &&
                same_layers(first->state->layers, second->state->layers) &&
                (first->kind == INSTANCE_CLASS || same_type(tree, first, second));
    if (same)
        return;
    bool is_own = !kept.scope->derived;
    diag_error(tree->diags, is_own ? first->span : kept.scope->span,
               is_own ? "'%s' is already inherited, and this declaration differs"
                      : "'%s' is inherited twice, and the two differ",
               first->name->text);
    if (is_own)
        diag_hint(tree->diags, "choose another name, or modify it in the extends clause");
    diag_note(tree->diags, other.element == kept.element ? other.scope->span : second->span,
              "the other comes from here");
}

static void check_element(Tree *tree, Scope *scope, const AstElement *element)
{
    Scope *own = scope->instance->state->scope;
    if (element_redeclares(element)) {
        if (scope_declares(tree, scope, element->name).element == element)
            diag_error(tree->diags, element->name_span,
                       "'%s' inherits nothing named '%s' that this could replace",
                       scope->definition->name->text, element->name->text);
    } else if (scope != own && !scope_hides(scope, element->name)) {
        Declared kept = scope_declares(tree, own, element->name);
        if (kept.scope != scope)
            check_duplicate(tree, kept, (Declared){element, scope, NULL});
    }
}

/* Specialized classes. What depends on a component's type waits until that is opened. */

static void check_held_element(Tree *tree, const AstClass *holder, const AstElement *element)
{
    AstRestriction kind = holder->restriction;
    const char *name = element->name->text;
    bool is_class = element->kind == AST_ELEMENT_CLASS;
    if (kind == AST_IS_OPERATOR &&
        !(is_class && element->definition->restriction == AST_IS_FUNCTION))
        diag_error(tree->diags, element->name_span,
                   "an operator can hold only functions, and '%s' is not one", name);
    if ((kind == AST_IS_RECORD || kind == AST_IS_CONNECTOR) &&
        element->prefixes & AST_PREFIX_PROTECTED)
        diag_error(tree->diags, element->name_span, "'%s' cannot be protected, as it is in a %s",
                   name, ast_restriction_spelling(kind));
}

static void check_held(Tree *tree, const AstClass *holder, Scope *scope)
{
    VEC_EACH (element, scope->definition->elements) {
        if (!(*element)->name || (*element)->kind == AST_ELEMENT_IMPORT)
            continue;
        check_element(tree, scope, *element);
        check_held_element(tree, holder, *element);
    }
    AstRestriction kind = holder->restriction;
    bool has_behaviour = kind == AST_IS_CLASS || kind == AST_IS_MODEL || kind == AST_IS_BLOCK ||
                         kind == AST_IS_FUNCTION;
    if (!has_behaviour && scope->definition->sections.count) {
        const AstSection *section = &scope->definition->sections.items[0];
        diag_error(tree->diags, section->span, "the %s '%s' cannot have %s", kind_of(holder),
                   holder->name->text, section->is_algorithm ? "an algorithm" : "equations");
    }
}

static void check_external_object(Tree *tree, Instance *class)
{
    static const char *const needed[] = {"constructor", "destructor"};
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        const Instance *member = instance_member(tree, class, name_of(tree->names, needed[i]));
        if (!member || member->kind != INSTANCE_CLASS ||
            member->state->definition->restriction != AST_IS_FUNCTION)
            diag_error(tree->diags, class->span, "the external object '%s' needs a function '%s'",
                       class->name->text, needed[i]);
    }
}

/* `break` (7.4) */

static bool has_connection(AstClauseList clauses, const AstClause *wanted)
{
    VEC_EACH (item, clauses) {
        const AstClause *clause = *item;
        if (clause->kind == AST_CLAUSE_CONNECT && connections_read_alike(clause, wanted))
            return true;
        if (clause->kind == AST_CLAUSE_FOR && has_connection(clause->loop.body, wanted))
            return true;
        if (clause->kind == AST_CLAUSE_IF)
            VEC_EACH (branch, clause->branches)
                if (has_connection(branch->body, wanted))
                    return true;
    }
    return false;
}

static void check_break(Tree *tree, Scope *base, const AstArgument *argument)
{
    const char *class = base->definition->name->text;
    if (argument->kind == AST_ARGUMENT_BREAK) {
        Name name = argument->name.parts.items[0].name;
        const AstElement *element = scope_declares(tree, base, name).element;
        if (!element || element->kind != AST_ELEMENT_COMPONENT)
            diag_error(tree->diags, argument->span, "'%s' has no component '%s' to remove", class,
                       name->text);
        return;
    }
    for (const Scope *scope = base; scope; scope = scope_next(scope, base))
        VEC_EACH (section, scope->definition->sections)
            if (has_connection(section->clauses, argument->connection))
                return;
    diag_error(tree->diags, argument->span, "'%s' has no such connection to remove", class);
}

void check_class(Tree *tree, Instance *class)
{
    Scope *own = class->state->scope;
    DiagMark mark = diag_mark(tree->diags);
    for (Scope *scope = own->first_base; scope; scope = scope_next(scope, own)) {
        check_base(tree, scope);
        check_sole_base(tree, scope);
        if (scope->clause)
            VEC_EACH (argument, scope->clause->breaks)
                check_break(tree, scope, *argument);
    }
    if (diag_failed_since(tree->diags, mark))
        return;
    for (Scope *scope = own; scope; scope = scope_next(scope, own))
        check_held(tree, own->definition, scope);
    if (class->declaration && class->state->contents.basis == BASIS_EXTERNAL_OBJECT)
        check_external_object(tree, class);
}

/* Modifiers */

static void check_names(Tree *tree, Scope *scope, const Layer *layer)
{
    for (; layer; layer = layer->inner) {
        if (layer->is_field)
            continue;
        VEC_EACH (member, layer->change->members) {
            const Change *change = *member;
            if (scope_declares(tree, scope, change->name).element)
                continue;
            diag_report(tree->diags, layer_fault(layer), change->name_span,
                        "'%s' has no '%s' to %s", scope->definition->name->text, change->name->text,
                        change->redeclaration ? "redeclare"
                        : layer->is_request   ? "set"
                                              : "modify");
            Nearest nearest = {.wanted = change->name->text};
            scope_offer_members(tree, scope, &nearest);
            hint_nearest(tree, &nearest);
        }
    }
}

/* The modifiers within a component's class have been checked with that class. */
void check_modifiers(Tree *tree, Instance *instance)
{
    Scope *own = instance->state->scope;
    if (instance->kind != INSTANCE_CLASS) {
        check_names(tree, own, instance->state->layers);
        return;
    }
    for (Scope *scope = own; scope; scope = scope_next(scope, own))
        check_names(tree, scope, scope->layers);
    for (const Layer *layer = own->layers; layer; layer = layer->inner)
        if (layer->change->value)
            diag_report(tree->diags, layer_fault(layer), layer->change->span,
                        "'%s' is a class, and cannot be given a value", instance->name->text);
}
