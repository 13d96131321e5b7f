/* The lookup of names (5.3). */
#include "instance/node.h"

bool is_package(const Instance *opened)
{
    AstRestriction restriction = opened->state->contents.restriction;
    return opened->kind == INSTANCE_CLASS &&
           (restriction == AST_IS_PACKAGE || restriction == AST_IS_OPERATOR);
}

/* The name of an `inner outer` means the outer (5.5): only other outers lead to the inner. */
static Instance *denoted(Tree *tree, Instance *found)
{
    return found && found->state->prefixes & AST_PREFIX_OUTER ? outer_find_inner(tree, found)
                                                              : found;
}

/* Dotted names */

Instance *public_member(Tree *tree, Instance *instance, const AstPart *part)
{
    DiagMark mark = diag_mark(tree->diags);
    Instance *member = instance_member(tree, instance, part->name);
    if (diag_failed_since(tree->diags, mark))
        return NULL;
    if (!member) {
        report_unknown_member(tree, instance, part);
    } else if (member->is_protected) {
        diag_error(tree->diags, part->span,
                   "'%s' is protected in '%s', and cannot be reached with a dot", part->name->text,
                   instance_path(tree, instance));
        diag_note(tree->diags, member->span, "it is declared here");
        return NULL;
    }
    return member;
}

static bool is_like_package(const Scope *own)
{
    for (const Scope *scope = own; scope; scope = scope_next(scope, own)) {
        if (scope->definition->sections.count)
            return false;
        VEC_EACH (element, scope->definition->elements)
            if ((*element)->kind == AST_ELEMENT_COMPONENT &&
                !((*element)->prefixes & AST_PREFIX_CONSTANT))
                return false;
    }
    return true;
}

void tree_allow_partial(Tree *tree)
{
    tree->allows_partial = true;
}

static bool class_shows(Tree *tree, Instance *class, const Instance *member, Span span)
{
    const Contents *contents = &class->state->contents;
    if (contents->class_prefixes & AST_PREFIX_PARTIAL && !tree->comparing &&
        !tree->allows_partial) {
        diag_error(tree->diags, span, "cannot look for '%s' in '%s', which is partial",
                   member->name->text, instance_path(tree, class));
        if (class->state->prefixes & AST_PREFIX_REPLACEABLE)
            diag_hint(tree->diags, "choose a complete one with 'redeclare %s %s = ...'",
                      ast_restriction_spelling(contents->restriction), class->name->text);
        return false;
    }
    const AstClass *definition = member->state->definition;
    if (is_package(class) || (definition && definition->prefixes & AST_PREFIX_ENCAPSULATED) ||
        is_like_package(class->state->scope))
        return true;
    diag_error(tree->diags, span, "cannot look for '%s' in '%s', which is a %s and not a package",
               member->name->text, instance_path(tree, class),
               ast_restriction_spelling(contents->restriction));
    if (definition)
        diag_hint(tree->diags, "move '%s' to a package, or make it encapsulated",
                  member->name->text);
    else
        diag_hint(tree->diags, "declare a component of class '%s', and use its name instead",
                  class->name->text);
    return false;
}

static bool component_shows(Tree *tree, Instance *component, const Instance *member, Span span,
                            bool as_function)
{
    const AstClass *definition = member->state->definition;
    if (!definition)
        return true;
    bool is_operator =
        definition->restriction == AST_IS_OPERATOR || definition->prefixes & AST_PREFIX_OPERATOR;
    bool is_array = component->state->contents.basis == BASIS_COMPOSITE &&
                    component->state->contents.dimensions.count;
    if (as_function && !is_operator && !is_array)
        return true;
    diag_error(tree->diags, span, "cannot reach the %s '%s' through '%s', which is %s",
               is_operator ? "operator" : "class", member->name->text,
               instance_path(tree, component), is_array ? "an array" : "a component");
    return false;
}

Instance *instance_select(Tree *tree, Instance *instance, const AstPart *part, bool as_function)
{
    Instance *member = public_member(tree, instance, part);
    if (!member)
        return NULL;
    bool shown = instance->kind == INSTANCE_CLASS
                     ? class_shows(tree, instance, member, part->span)
                     : component_shows(tree, instance, member, part->span, as_function);
    return shown ? denoted(tree, member) : NULL;
}

/* Simple names */

/* Without `redeclare`, a class that extends an inherited one replaces it for all but the bases. */
static Instance *as_seen_from(Instance *member, const Scope *scope)
{
    while (member->state->replaced && member->kind == INSTANCE_CLASS &&
           member->state->definition->form == AST_CLASS_EXTENDING &&
           !(member->state->prefixes & AST_PREFIX_REDECLARE) &&
           scope_lies_below(scope, member->scope))
        member = member->state->replaced;
    return member;
}

static Instance *find_member(Tree *tree, Scope *scope, const AstPart *part)
{
    /* The instance may have members that the text of one of its bases does not see. */
    if (scope->derived && !scope_declares(tree, scope, part->name).element)
        return NULL;
    DiagMark mark = diag_mark(tree->diags);
    Instance *member = instance_member(tree, scope->instance, part->name);
    if (!member && scope->derived && !diag_failed_since(tree->diags, mark))
        diag_error(tree->diags, part->span, "'%s' is used here, but 'break' has removed it",
                   part->name->text);
    return member ? as_seen_from(member, scope) : NULL;
}

static bool is_constant(const Instance *member)
{
    return (member->state->prefixes | member->parent->state->contents.prefixes) &
           AST_PREFIX_CONSTANT;
}

static bool check_enclosed_use(Tree *tree, const Instance *member, const Scope *scope, Span span)
{
    if (member->kind == INSTANCE_CLASS || is_constant(member))
        return true;
    diag_error(tree->diags, span,
               "'%s' belongs to the enclosing class '%s', of which only constants can be used",
               member->name->text, scope->definition->name->text);
    diag_hint(tree->diags, "pass it in as a parameter or an input, or make it a constant");
    return false;
}

/* For the name of a base class, what the first scope inherits does not count (5.6.1.4). */
static Instance *find_visible(Tree *tree, Scope *first, const AstPart *part, bool is_base)
{
    DiagMark mark = diag_mark(tree->diags);
    Instance *predefined = predefined_class(tree, part->name);
    for (Scope *scope = first; scope; scope = scope->class->scope) {
        bool skips = is_base && scope == first && !scope_own_element(scope, part->name) &&
                     !scope->class->state->folder;
        Instance *found = skips ? NULL : find_member(tree, scope, part);
        if (found && scope != first && !check_enclosed_use(tree, found, scope, part->span))
            return NULL;
        if (!found && !diag_failed_since(tree->diags, mark))
            found = find_imported(tree, scope, part);
        if (found || diag_failed_since(tree->diags, mark))
            return found;
        if (scope->definition->prefixes & AST_PREFIX_ENCAPSULATED)
            return predefined;
    }
    return global_class(tree, part->name);
}

static Instance *look_up(Tree *tree, Scope *scope, const AstPart *part, bool global, bool is_base)
{
    return denoted(tree, global ? global_class(tree, part->name)
                                : find_visible(tree, scope, part, is_base));
}

Instance *scope_lookup(Tree *tree, Scope *scope, const AstPart *part, bool global)
{
    return look_up(tree, scope, part, global, false);
}

Instance *scope_lookup_head(Tree *tree, Scope *scope, const AstPath *path)
{
    const AstPart *head = path->parts.items;
    Instance *found =
        path->global ? global_class(tree, head->name) : find_visible(tree, scope, head, false);
    Instance *meant = denoted(tree, found);
    if (!meant || meant == found || path->parts.count == 1 || found->kind == INSTANCE_CLASS ||
        !instance_member(tree, meant, head[1].name) || instance_member(tree, found, head[1].name))
        return meant;
    diag_error(tree->diags, head[1].span,
               "the outer '%s' is of class '%s', which has no member '%s'", head->name->text,
               found->state->contents.type->name->text, head[1].name->text);
    diag_hint(tree->diags, "its inner has one: declare the outer with the class of the inner");
    return NULL;
}

/* Classes */

static Instance *first_of_class(Tree *tree, Scope *scope, const AstPath *path, bool is_base)
{
    const AstPart *part = &path->parts.items[0];
    DiagMark mark = diag_mark(tree->diags);
    Instance *found = look_up(tree, scope, part, path->global, is_base);
    if (diag_failed_since(tree->diags, mark))
        return NULL;
    if (found)
        return found;
    if (name_is(part->name, "Clock"))
        diag_unsupported(tree->diags, part->span, "clocks");
    else if (is_base && scope_declares(tree, scope, part->name).element)
        diag_error(tree->diags, part->span,
                   "'%s' is itself inherited, and so cannot be used to name a base class",
                   part->name->text);
    else
        report_unknown_class(tree, scope, path);
    return NULL;
}

static bool is_class(Tree *tree, const Instance *found, const AstPart *part)
{
    if (found->kind == INSTANCE_CLASS)
        return true;
    diag_error(tree->diags, part->span, "'%s' is a component, where a class is needed",
               part->name->text);
    if (part == found->declaration->component.type.parts.items)
        diag_hint(tree->diags, "a component hides a class of the same name: rename the component");
    else
        diag_note(tree->diags, found->span, "it is declared here");
    return false;
}

static Instance *find_class(Tree *tree, Scope *scope, const AstPath *path, bool is_base)
{
    Instance *found = first_of_class(tree, scope, path, is_base);
    for (uint32_t i = 0; found && is_class(tree, found, &path->parts.items[i]);) {
        if (++i == path->parts.count)
            return found;
        found = instance_select(tree, found, &path->parts.items[i], false);
    }
    return NULL;
}

Instance *scope_lookup_class(Tree *tree, Scope *scope, const AstPath *path)
{
    return find_class(tree, scope, path, false);
}

Instance *lookup_base(Tree *tree, Scope *scope, const AstPath *path)
{
    return find_class(tree, scope, path, true);
}
