/* Explaining a name that was not found. */
#include "instance/node.h"

enum {
    MAX_HINTED = 100 /* diagnostics; each hint costs a pass over all names */
};

/* Some names are right in other languages, or in version 3 of the standard library. */
static void hint_instead(Tree *tree, Name name, const Nearest *nearest)
{
    static const struct {
        const char *habit, *here;
    } rows[] = {{"double", "Real"},  {"float", "Real"},      {"Float", "Real"},
                {"int", "Integer"},  {"Int", "Integer"},     {"bool", "Boolean"},
                {"Bool", "Boolean"}, {"SIunits", "Units.SI"}};
    Nearest best = *nearest;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (name_is(name, rows[i].habit))
            best.best = rows[i].here;
    diag_suggest(tree->diags, &best);
}

void scope_offer_members(Tree *tree, Scope *scope, Nearest *nearest)
{
    if (tree->diags->list.count > MAX_HINTED)
        return;
    for (Scope *base = scope; base; base = scope_next(base, scope)) {
        VEC_EACH (element, base->definition->elements)
            if ((*element)->name && (*element)->kind != AST_ELEMENT_IMPORT)
                nearest_offer(nearest, (*element)->name->text);
        VEC_EACH (literal, base->definition->literals)
            nearest_offer(nearest, literal->name->text);
        if (!base->class->state->folder)
            continue;
        NameList stored = library_list(tree->library, base->class->state->folder);
        VEC_EACH (name, stored)
            nearest_offer(nearest, (*name)->text);
    }
}

void scope_offer_names(Tree *tree, Scope *scope, Nearest *nearest)
{
    if (tree->diags->list.count > MAX_HINTED)
        return;
    for (; scope; scope = scope->class->scope) {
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

/* Always at the first place that named it, so that it is shown once however often it is used. */
static void report_missing_library(Tree *tree, const AstPart *part)
{
    uint32_t index = map_get(&tree->missing_by_name, part->name->id);
    if (index == NO_INDEX) {
        index = tree->missing.count;
        map_put(tree->arena, &tree->missing_by_name, part->name->id, index);
        VEC_PUSH(tree->arena, tree->missing, part->span);
    }
    diag_error(tree->diags, tree->missing.items[index],
               "cannot find a package or library named '%s'", part->name->text);
    diag_hint(tree->diags, "%s", library_missing_hint(tree->library, part->name));
}

/* The encapsulated class that keeps the name out of sight, or NULL. */
static const Scope *barrier_to(Tree *tree, Scope *scope, Name name)
{
    const Scope *barrier = NULL;
    for (; scope; scope = scope->class->scope) {
        if (barrier && scope_declares(tree, scope, name).element)
            return barrier;
        if (!barrier && scope->definition->prefixes & AST_PREFIX_ENCAPSULATED)
            barrier = scope;
    }
    return barrier && top_level_class(tree, name) ? barrier : NULL;
}

static bool is_near_a_name(Tree *tree, Scope *scope, Name name)
{
    Nearest nearest = {.wanted = name->text};
    scope_offer_names(tree, scope, &nearest);
    return nearest.best;
}

bool scope_explain_unknown(Tree *tree, Scope *scope, const AstPath *path, bool names_class)
{
    const AstPart *part = &path->parts.items[0];
    scope = path->global ? NULL : scope;
    const Scope *barrier = barrier_to(tree, scope, part->name);
    if (barrier) {
        diag_error(tree->diags, part->span, "'%s' lies outside '%s', which is encapsulated",
                   part->name->text, barrier->definition->name->text);
        diag_hint(tree->diags, "import it there by its full name");
        return true;
    }
    bool is_library =
        name_is(part->name, "Modelica") || (names_class && (path->parts.count > 1 || !scope) &&
                                            !is_near_a_name(tree, scope, part->name));
    if (is_library)
        report_missing_library(tree, part);
    return is_library;
}

void report_unknown_class(Tree *tree, Scope *scope, const AstPath *path)
{
    if (scope_explain_unknown(tree, scope, path, true))
        return;
    const AstPart *part = &path->parts.items[0];
    Nearest nearest = {.wanted = part->name->text};
    scope_offer_names(tree, path->global ? NULL : scope, &nearest);
    diag_error(tree->diags, part->span, "there is no class '%s'", part->name->text);
    hint_instead(tree, part->name, &nearest);
}

void report_unknown_member(Tree *tree, Instance *instance, const AstPart *part)
{
    Nearest nearest = {.wanted = part->name->text};
    scope_offer_members(tree, instance->state->scope, &nearest);
    diag_error(tree->diags, part->span, "'%s' has no member '%s'", instance_path(tree, instance),
               part->name->text);
    hint_instead(tree, part->name, &nearest);
}
