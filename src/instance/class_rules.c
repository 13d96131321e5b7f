/* What each kind of class may inherit and hold (4.6, 4.7, 7.1). */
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
    bool has_behaviour =
        ast_is_model_like(holder->restriction) || holder->restriction == AST_IS_FUNCTION;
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
        const Instance *member = instance_member_called(tree, class, needed[i]);
        if (!member || member->kind != INSTANCE_CLASS ||
            member->state->definition->restriction != AST_IS_FUNCTION)
            diag_error(tree->diags, class->span, "the external object '%s' needs a function '%s'",
                       class->name->text, needed[i]);
    }
}

void check_class(Tree *tree, Instance *class)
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
        check_held(tree, own->definition, scope);
    if (class->declaration && class->state->contents.basis == BASIS_EXTERNAL_OBJECT)
        check_external_object(tree, class);
}
