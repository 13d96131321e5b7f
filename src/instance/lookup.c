/* Name lookup (specification, 5.3).
 *
 * The first part of a name is looked for in the scope where it is written: among the declared and
 * inherited elements, and then among the imports. If it is not there, the search continues in each
 * enclosing class, where only classes and constants may be used. It ends at the top level, or at an
 * encapsulated class, beyond which only the predefined classes are visible.
 *
 * Each further part must be a public member of what the previous part gave. The iterators of loops
 * and the built-in functions are not handled here, but in flatten/. */
#include "instance/node.h"

static bool is_package(const Instance *expanded)
{
    AstRestriction restriction = expanded->state->contents.restriction;
    return expanded->kind == INSTANCE_CLASS &&
           (restriction == AST_IS_PACKAGE || restriction == AST_IS_OPERATOR);
}

static bool is_constant(const Instance *member)
{
    return is_package(member->parent) || /* Its members are checked when they are expanded. */
           (member->state->prefixes | member->parent->state->contents.prefixes) &
               AST_PREFIX_CONSTANT;
}

/* Replaces an outer by its inner. The name of an `inner outer` element means the outer (5.5), so
 * only other outers can refer to its inner. */
static Instance *resolve_outer(InstanceTree *tree, Instance *found)
{
    return found && found->state->prefixes & AST_PREFIX_OUTER ? outer_find_inner(tree, found)
                                                              : found;
}

/* Dotted names */

static Instance *public_member(InstanceTree *tree, Instance *instance, const AstPart *part)
{
    DiagMark mark = diag_mark(tree->diags);
    Instance *member = instance_member(tree, instance, part->name);
    if (diag_failed_since(tree->diags, mark))
        return NULL;
    if (!member) {
        report_unknown_member(tree, instance, part);
    } else if (member->is_protected) {
        bool is_accepted = diag_tolerate(
            tree->diags, part->span, "'%s' is protected in '%s', and cannot be reached with a dot",
            part->name->text, member->scope->definition->name->text);
        diag_note(tree->diags, member->span, "it is declared here");
        return is_accepted ? member : NULL;
    }
    return member;
}

/* Returns whether a class contains only classes and constants. Names may then be looked up in it as
 * in a package (5.3.2). */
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

void tree_allow_partial(InstanceTree *tree)
{
    tree->allows_partial = true;
}

/* Checks that a member may be reached through the name of this class, and reports an error if
 * not. A partial class is tolerated unless it is replaceable, since a redeclaration has then been
 * forgotten. */
static bool check_access_through_class(InstanceTree *tree, Instance *class, const Instance *member,
                                       Span span)
{
    const InstanceContents *contents = &class->state->contents;
    if (contents->class_prefixes & AST_PREFIX_PARTIAL && !tree->comparing &&
        !tree->allows_partial) {
        if (diag_tolerate_if(tree->diags, !is_replaceable(class) && !class->state->replaced, span,
                             "cannot look for '%s' in '%s', which is partial", member->name->text,
                             instance_path(tree, class)))
            return true;
        if (is_replaceable(class))
            diag_hint(tree->diags, "choose a complete one with 'redeclare %s %s = ...'",
                      ast_restriction_spelling(contents->restriction), class->name->text);
        return false;
    }
    const AstClass *definition = member->state->definition;
    if (is_package(class) || (definition && definition->prefixes & AST_PREFIX_ENCAPSULATED) ||
        is_like_package(class->state->scope))
        return true;
    bool is_accepted = diag_tolerate_if(
        tree->diags, definition || member->state->prefixes & AST_PREFIX_CONSTANT, span,
        "cannot look for '%s' in '%s', which is a %s and not a package", member->name->text,
        instance_path(tree, class), ast_restriction_spelling(contents->restriction));
    if (definition)
        diag_hint(tree->diags, "move '%s' to a package, or make it encapsulated",
                  member->name->text);
    else
        diag_hint(tree->diags, "declare a component of class '%s', and use its name instead",
                  class->name->text);
    return is_accepted;
}

/* Checks that a member may be reached through the name of this component, and reports an error if
 * not. */
static bool check_access_through_component(InstanceTree *tree, Instance *component,
                                           const Instance *member, Span span, bool as_function)
{
    const AstClass *definition = member->state->definition;
    if (!definition)
        return true;
    bool is_operator =
        definition->restriction == AST_IS_OPERATOR || definition->prefixes & AST_PREFIX_OPERATOR;
    bool is_array = component->state->contents.underlying == UNDERLYING_COMPOSITE &&
                    component->state->contents.dimensions.count;
    if (as_function && !is_operator && !is_array)
        return true;
    return diag_tolerate_if(tree->diags, definition->restriction == AST_IS_PACKAGE && !is_array,
                            span, "cannot reach the %s '%s' through '%s', which is %s",
                            is_operator ? "operator" : "class", member->name->text,
                            instance_path(tree, component), is_array ? "an array" : "a component");
}

Instance *instance_select(InstanceTree *tree, Instance *instance, const AstPart *part,
                          bool as_function)
{
    Instance *member = public_member(tree, instance, part);
    if (!member)
        return NULL;
    bool is_accessible =
        instance->kind == INSTANCE_CLASS
            ? check_access_through_class(tree, instance, member, part->span)
            : check_access_through_component(tree, instance, member, part->span, as_function);
    return is_accessible ? resolve_outer(tree, member) : NULL;
}

/* Imports (13.2) */

static bool may_import_from(InstanceTree *tree, Instance *package, Span span)
{
    return instance_expand(tree, package) &&
           (is_package(package) ||
            diag_tolerate_if(tree->diags, package->kind == INSTANCE_CLASS, span,
                             "cannot import from '%s', which is not a package",
                             instance_path(tree, package)));
}

/* If the class is an enumeration with this literal, this returns a constant that stands for it, as
 * if `constant .P.E a = .P.E.a` had been declared. Otherwise it returns NULL. */
static Instance *literal_as_constant(InstanceTree *tree, Instance *class, const AstImport *import,
                                     const AstPart *part)
{
    bool is_literal = false;
    VEC_EACH (literal, class->state->contents.literals)
        is_literal |= literal->name == part->name;
    if (!is_literal)
        return NULL;
    AstPath type = {.global = true, .span = import->path.span};
    for (uint32_t i = 0; i < import->path.parts.count - !import->is_wildcard; i++)
        VEC_PUSH(tree->arena, type.parts, import->path.parts.items[i]);
    AstExpr *value = ARENA_NEW(tree->arena, AstExpr);
    *value = (AstExpr){.kind = AST_REFERENCE, .depth = 1, .span = part->span, .path = type};
    VEC_PUSH(tree->arena, value->path.parts, *part);
    AstModification *modification = ARENA_NEW(tree->arena, AstModification);
    *modification = (AstModification){.value = value, .span = part->span};
    AstElement *element = ARENA_NEW(tree->arena, AstElement);
    *element = (AstElement){.kind = AST_ELEMENT_COMPONENT,
                            .prefixes = AST_PREFIX_CONSTANT,
                            .name = part->name,
                            .name_span = part->span,
                            .span = part->span,
                            .component = {.type = type, .modification = modification}};
    return member_create(tree, (ScopedElement){element, class->state->scope, NULL});
}

/* Of a class that is no package, only the classes and constants can be imported. */
static Instance *check_imported(InstanceTree *tree, Instance *member, Span span)
{
    if (!member || member->kind == INSTANCE_CLASS || is_constant(member))
        return member;
    diag_error(tree->diags, span, "cannot import '%s', which is not a constant",
               member->name->text);
    return NULL;
}

Instance *follow_import(InstanceTree *tree, const AstImport *import)
{
    const AstPart *parts = import->path.parts.items;
    uint32_t count = import->path.parts.count, last = count - 1;
    DiagMark mark = diag_mark(tree->diags);
    Instance *found = global_class(tree, parts[0].name);
    if (!found && !diag_failed_since(tree->diags, mark))
        report_unknown_class(tree, NULL, &import->path);
    for (uint32_t i = 1; found && i < (import->is_wildcard ? count : last); i++)
        found = public_member(tree, found, &parts[i]);
    if (!found || (count == 1 && !import->is_wildcard))
        return found;
    if (!may_import_from(tree, found, import->path.span))
        return NULL;
    if (import->is_wildcard)
        return found;
    Instance *literal = literal_as_constant(tree, found, import, &parts[last]);
    return literal
               ? literal
               : check_imported(tree, public_member(tree, found, &parts[last]), parts[last].span);
}

static Instance *find_by_wildcard(InstanceTree *tree, const Scope *scope, const AstPart *part)
{
    Instance *found = NULL;
    VEC_EACH (clause, scope->table->wildcards) {
        Instance *package = follow_import(tree, &(*clause)->import);
        if (!package)
            continue;
        Instance *member = literal_as_constant(tree, package, &(*clause)->import, part);
        member = member ? member : instance_member(tree, package, part->name);
        if (!member || member->is_protected || !check_imported(tree, member, part->span))
            continue;
        if (found && found != member) {
            diag_error(tree->diags, part->span, "'%s' is ambiguous: it may be '%s' or '%s'",
                       part->name->text, instance_path(tree, found), instance_path(tree, member));
            diag_hint(tree->diags, "write the full name, or import the one you mean by name");
        }
        found = member;
    }
    return found;
}

/* Looks for a name among the imports of a class. An import by name takes precedence over the
 * wildcards. Returns NULL if there is no match. */
static Instance *find_imported(InstanceTree *tree, const Scope *scope, const AstPart *part)
{
    uint32_t index = map_get(&scope->table->imports, part->name->id);
    if (index == NO_INDEX)
        return find_by_wildcard(tree, scope, part);
    return follow_import(tree, &scope->definition->elements.items[index]->import);
}

/* Simple names */

/* A `class extends` without `redeclare` replaces the inherited class everywhere except in the text
 * of the base classes. This returns the version that `scope` sees. */
static Instance *as_seen_from(Instance *member, const Scope *scope)
{
    while (member->state->replaced && member->kind == INSTANCE_CLASS &&
           member->state->definition->form == AST_CLASS_EXTENDING &&
           !(member->state->prefixes & AST_PREFIX_REDECLARE) &&
           scope_is_base_of(scope, member->scope))
        member = member->state->replaced;
    return member;
}

static Instance *find_member(InstanceTree *tree, Scope *scope, const AstPart *part)
{
    /* The text of a base class does not see the members that a derived class adds. */
    if (scope->derived && !scope_find_declaration(tree, scope, part->name).element)
        return NULL;
    DiagMark mark = diag_mark(tree->diags);
    Instance *member = instance_member(tree, scope->instance, part->name);
    if (!member && scope->derived && !diag_failed_since(tree->diags, mark))
        diag_error(tree->diags, part->span, "'%s' is used here, but 'break' has removed it",
                   part->name->text);
    return member ? as_seen_from(member, scope) : NULL;
}

static bool check_enclosed_use(InstanceTree *tree, const Instance *member, const Scope *scope,
                               Span span)
{
    if (member->kind == INSTANCE_CLASS || is_constant(member))
        return true;
    diag_error(tree->diags, span,
               "'%s' belongs to the enclosing class '%s', of which only constants can be used",
               member->name->text, scope->definition->name->text);
    diag_hint(tree->diags, "pass it in as a parameter or an input, or make it a constant");
    return false;
}

/* Looks up a simple name from the scope `first` outwards. For the name of a base class, the
 * elements that `first` inherits are skipped (5.6.1.4). */
static Instance *find_visible(InstanceTree *tree, Scope *first, const AstPart *part, bool is_base)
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

static Instance *look_up(InstanceTree *tree, Scope *scope, const AstPart *part, bool global,
                         bool is_base)
{
    return resolve_outer(tree, global ? global_class(tree, part->name)
                                      : find_visible(tree, scope, part, is_base));
}

Instance *scope_lookup(InstanceTree *tree, Scope *scope, const AstPart *part, bool global)
{
    return look_up(tree, scope, part, global, false);
}

Instance *scope_lookup_head(InstanceTree *tree, Scope *scope, const AstPath *path)
{
    const AstPart *head = path->parts.items;
    Instance *found =
        path->global ? global_class(tree, head->name) : find_visible(tree, scope, head, false);
    Instance *resolved = resolve_outer(tree, found);
    if (!resolved || resolved == found || path->parts.count == 1 || found->kind == INSTANCE_CLASS ||
        !instance_member(tree, resolved, head[1].name) ||
        instance_member(tree, found, head[1].name))
        return resolved;
    diag_error(tree->diags, head[1].span,
               "the outer '%s' is of class '%s', which has no member '%s'", head->name->text,
               found->state->contents.type->name->text, head[1].name->text);
    diag_hint(tree->diags, "its inner has one: declare the outer with the class of the inner");
    return NULL;
}

/* Classes */

static Instance *find_first_part(InstanceTree *tree, Scope *scope, const AstPath *path,
                                 bool is_base)
{
    const AstPart *part = &path->parts.items[0];
    DiagMark mark = diag_mark(tree->diags);
    Instance *found = look_up(tree, scope, part, path->global, is_base);
    if (diag_failed_since(tree->diags, mark))
        return NULL;
    if (found)
        return found;
    if (is_base && scope_find_declaration(tree, scope, part->name).element)
        diag_error(tree->diags, part->span,
                   "'%s' is itself inherited, and so cannot be used to name a base class",
                   part->name->text);
    else
        report_unknown_class(tree, scope, path);
    return NULL;
}

static bool is_class(InstanceTree *tree, const Instance *found, const AstPart *part)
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

static Instance *find_class(InstanceTree *tree, Scope *scope, const AstPath *path, bool is_base)
{
    Instance *found = find_first_part(tree, scope, path, is_base);
    for (uint32_t i = 0; found && is_class(tree, found, &path->parts.items[i]);) {
        if (++i == path->parts.count)
            return found;
        found = instance_select(tree, found, &path->parts.items[i], false);
    }
    return NULL;
}

Instance *scope_lookup_class(InstanceTree *tree, Scope *scope, const AstPath *path)
{
    return find_class(tree, scope, path, false);
}

Instance *lookup_base(InstanceTree *tree, Scope *scope, const AstPath *path)
{
    return find_class(tree, scope, path, true);
}
