/* The lookup of names (5.3) and imports (13.2). */
#include "instance/node.h"

void hint_nearest(Tree *tree, const Nearest *nearest)
{
    if (nearest->best)
        diag_hint(tree->diags, "did you mean '%s'?", nearest->best);
}

static bool is_package(const Instance *class)
{
    AstRestriction restriction = class->state->contents.restriction;
    return class->kind == INSTANCE_CLASS &&
           (restriction == AST_IS_PACKAGE || restriction == AST_IS_OPERATOR);
}

/* The name of an `inner outer` means the outer (5.5): only other outers lead to the inner. */
static Instance *denoted(Tree *tree, Instance *found)
{
    return found && found->state->prefixes & AST_PREFIX_OUTER ? outer_find_inner(tree, found)
                                                              : found;
}

/* Dotted names */

static Instance *public_member(Tree *tree, Instance *instance, const AstPart *part)
{
    DiagMark mark = diag_mark(tree->diags);
    Instance *member = instance_member(tree, instance, part->name);
    if (diag_failed_since(tree->diags, mark))
        return NULL;
    if (!member) {
        diag_error(tree->diags, part->span, "'%s' has no member '%s'",
                   instance_path(tree, instance), part->name->text);
        Nearest nearest = {.wanted = part->name->text};
        scope_offer_members(tree, instance->state->scope, &nearest);
        hint_nearest(tree, &nearest);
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

static bool class_shows(Tree *tree, Instance *class, const Instance *member, Span span)
{
    const Contents *contents = &class->state->contents;
    if (contents->class_prefixes & AST_PREFIX_PARTIAL && !tree->comparing) {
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

/* Imports */

static Instance *global_class(Tree *tree, Name name)
{
    Instance *class = top_level_class(tree, name);
    return class ? class : predefined_class(tree, name);
}

static bool may_import_from(Tree *tree, Instance *package, Span span)
{
    if (!instance_open(tree, package))
        return false;
    if (!is_package(package))
        diag_error(tree->diags, span, "cannot import from '%s', which is not a package",
                   instance_path(tree, package));
    return is_package(package);
}

static void report_missing_library(Tree *tree, const AstPart *part)
{
    diag_error(tree->diags, part->span, "cannot find a package or library named '%s'",
               part->name->text);
    if (name_is(part->name, "Modelica"))
        diag_hint(tree->diags, "this is the Modelica Standard Library: install it, and give the "
                               "folder that holds it with -L or in MODELICAPATH");
    else
        diag_hint(tree->diags, "give the folder that holds the library with -L or in MODELICAPATH");
}

/* What the clause names, which for a wildcard is the package. */
static Instance *follow_import(Tree *tree, const AstImport *import)
{
    const AstPart *parts = import->path.parts.items;
    uint32_t count = import->path.parts.count;
    DiagMark mark = diag_mark(tree->diags);
    Instance *found = global_class(tree, parts[0].name);
    if (!found && !diag_failed_since(tree->diags, mark)) {
        report_missing_library(tree, &parts[0]);
        Nearest nearest = {.wanted = parts[0].name->text};
        scope_offer_names(tree, NULL, &nearest);
        hint_nearest(tree, &nearest);
    }
    for (uint32_t i = 1; found && i < count; i++) {
        if (i == count - 1 && !import->is_wildcard &&
            !may_import_from(tree, found, import->path.span))
            return NULL;
        found = public_member(tree, found, &parts[i]);
    }
    if (found && import->is_wildcard && !may_import_from(tree, found, import->path.span))
        return NULL;
    return found;
}

static Instance *find_by_wildcard(Tree *tree, const Scope *scope, const AstPart *part)
{
    Instance *found = NULL;
    VEC_EACH (clause, scope->outline->wildcards) {
        Instance *package = follow_import(tree, &(*clause)->import);
        Instance *member = package ? instance_member(tree, package, part->name) : NULL;
        if (!member || member->is_protected)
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

static Instance *find_imported(Tree *tree, const Scope *scope, const AstPart *part)
{
    uint32_t index = map_get(&scope->outline->imports, part->name->id);
    if (index == NO_INDEX)
        return find_by_wildcard(tree, scope, part);
    return follow_import(tree, &scope->definition->elements.items[index]->import);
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

static void check_enclosed_use(Tree *tree, const Instance *member, const Scope *scope, Span span)
{
    if (member->kind == INSTANCE_CLASS || is_constant(member))
        return;
    diag_error(tree->diags, span,
               "'%s' belongs to the enclosing class '%s', of which only constants can be used",
               member->name->text, scope->definition->name->text);
    diag_hint(tree->diags, "pass it in as a parameter or an input, or make it a constant");
}

/* The scope whose text encloses this one's, where lookup goes on. */
static Scope *enclosing(const Scope *scope)
{
    return scope->class->scope;
}

/* For the name of a base class, what the first scope inherits does not count (5.6.1.4). */
static Instance *find_visible(Tree *tree, Scope *first, const AstPart *part, bool is_base)
{
    DiagMark mark = diag_mark(tree->diags);
    Instance *predefined = predefined_class(tree, part->name);
    for (Scope *scope = first; scope; scope = enclosing(scope)) {
        bool skips = is_base && scope == first && !scope_own_element(scope, part->name) &&
                     !scope->class->state->folder;
        Instance *found = skips ? NULL : find_member(tree, scope, part);
        if (found && scope != first)
            check_enclosed_use(tree, found, scope, part->span);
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

void scope_offer_names(Tree *tree, Scope *scope, Nearest *nearest)
{
    for (; scope; scope = enclosing(scope)) {
        scope_offer_members(tree, scope, nearest);
        VEC_EACH (element, scope->definition->elements)
            if ((*element)->kind == AST_ELEMENT_IMPORT && (*element)->name)
                nearest_offer(nearest, (*element)->name->text);
        VEC_EACH (clause, scope->outline->wildcards) {
            Instance *package = follow_import(tree, &(*clause)->import);
            if (package)
                scope_offer_members(tree, package->state->scope, nearest);
        }
    }
    for (uint32_t id = 0; id < tree->predefined.count; id++)
        nearest_offer(nearest, tree->instances.items[id]->name->text);
    NameList top = library_list(tree->library, NULL);
    VEC_EACH (name, top)
        nearest_offer(nearest, (*name)->text);
}

/* Classes */

/* The encapsulated class that keeps the name out of sight, or NULL. */
static const Scope *barrier_to(Tree *tree, Scope *scope, Name name)
{
    const Scope *barrier = NULL;
    for (; scope; scope = enclosing(scope)) {
        if (barrier && scope_declares(tree, scope, name).element)
            return barrier;
        if (!barrier && scope->definition->prefixes & AST_PREFIX_ENCAPSULATED)
            barrier = scope;
    }
    return barrier && top_level_class(tree, name) ? barrier : NULL;
}

static void report_unknown(Tree *tree, Scope *scope, const AstPath *path, const char *what)
{
    const AstPart *part = &path->parts.items[0];
    scope = path->global ? NULL : scope;
    Nearest nearest = {.wanted = part->name->text};
    scope_offer_names(tree, scope, &nearest);
    const Scope *barrier = barrier_to(tree, scope, part->name);
    if (barrier) {
        diag_error(tree->diags, part->span, "'%s' lies outside '%s', which is encapsulated",
                   part->name->text, barrier->definition->name->text);
        diag_hint(tree->diags, "import it there by its full name");
    } else if (path->parts.count > 1 && (!nearest.best || name_is(part->name, "Modelica"))) {
        report_missing_library(tree, part);
    } else {
        diag_error(tree->diags, part->span, "unknown %s '%s'", what, part->name->text);
        hint_nearest(tree, &nearest);
    }
}

void scope_report_unknown(Tree *tree, Scope *scope, const AstPath *path)
{
    report_unknown(tree, scope, path, "name");
}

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
        report_unknown(tree, scope, path, "class");
    return NULL;
}

static bool is_class(Tree *tree, const Instance *found, const AstPart *part)
{
    if (found->kind == INSTANCE_CLASS)
        return true;
    diag_error(tree->diags, part->span, "'%s' is a component, where a class is needed",
               part->name->text);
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
