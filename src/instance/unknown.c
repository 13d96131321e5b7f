/* Reports a name that was not found, with the likely cause: an encapsulated class, a missing
 * library, or a misspelling of a visible name. */
#include "instance/node.h"

enum {
    /* No more spellings are suggested after this many diagnostics, because each suggestion takes a
     * pass over all visible names. */
    MAX_SUGGESTIONS = 100
};

/* Suggests the nearest name. Some names are correct in other languages or in version 3 of the
 * standard library, and these have fixed suggestions. */
static void suggest_name(InstanceTree *tree, Name name, const Nearest *nearest)
{
    static const struct {
        const char *foreign, *modelica;
    } rows[] = {{"double", "Real"},  {"float", "Real"},      {"Float", "Real"},
                {"int", "Integer"},  {"Int", "Integer"},     {"bool", "Boolean"},
                {"Bool", "Boolean"}, {"SIunits", "Units.SI"}};
    Nearest best = *nearest;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (name_is(name, rows[i].foreign))
            best.best = rows[i].modelica;
    diag_suggest(tree->diags, &best);
}

void scope_offer_members(InstanceTree *tree, Scope *scope, Nearest *nearest)
{
    if (tree->diags->list.count > MAX_SUGGESTIONS)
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

void scope_offer_names(InstanceTree *tree, Scope *scope, Nearest *nearest)
{
    if (tree->diags->list.count > MAX_SUGGESTIONS)
        return;
    for (; scope; scope = scope->class->scope) {
        scope_offer_members(tree, scope, nearest);
        VEC_EACH (element, scope->definition->elements)
            if ((*element)->kind == AST_ELEMENT_IMPORT && (*element)->name)
                nearest_offer(nearest, (*element)->name->text);
        VEC_EACH (clause, scope->table->wildcards) {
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

/* The error is always reported at the first use of the name. Equal errors are shown once, so the
 * user sees one message however often the library is used. */
static void report_missing_library(InstanceTree *tree, const AstPart *part)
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

/* Returns the encapsulated class that hides the name from this scope, or NULL. */
static const Scope *hiding_class(InstanceTree *tree, Scope *scope, Name name)
{
    const Scope *encapsulated = NULL;
    for (; scope; scope = scope->class->scope) {
        if (encapsulated && scope_find_declaration(tree, scope, name).element)
            return encapsulated;
        if (!encapsulated && scope->definition->prefixes & AST_PREFIX_ENCAPSULATED)
            encapsulated = scope;
    }
    return encapsulated && top_level_class(tree, name) ? encapsulated : NULL;
}

static bool is_near_a_name(InstanceTree *tree, Scope *scope, Name name)
{
    Nearest nearest = {.wanted = name->text};
    scope_offer_names(tree, scope, &nearest);
    return nearest.best;
}

bool scope_explain_unknown(InstanceTree *tree, Scope *scope, const AstPath *path, bool names_class)
{
    const AstPart *part = &path->parts.items[0];
    library_note_unknown(tree->library, part->name);
    scope = path->global ? NULL : scope;
    const Scope *encapsulated = hiding_class(tree, scope, part->name);
    if (encapsulated) {
        diag_error(tree->diags, part->span, "'%s' lies outside '%s', which is encapsulated",
                   part->name->text, encapsulated->definition->name->text);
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

void report_unknown_class(InstanceTree *tree, Scope *scope, const AstPath *path)
{
    if (scope_explain_unknown(tree, scope, path, true))
        return;
    const AstPart *part = &path->parts.items[0];
    Nearest nearest = {.wanted = part->name->text};
    scope_offer_names(tree, path->global ? NULL : scope, &nearest);
    diag_error(tree->diags, part->span, "there is no class '%s'", part->name->text);
    suggest_name(tree, part->name, &nearest);
}

void report_unknown_member(InstanceTree *tree, Instance *instance, const AstPart *part)
{
    Nearest nearest = {.wanted = part->name->text};
    scope_offer_members(tree, instance->state->scope, &nearest);
    diag_error(tree->diags, part->span, "'%s' has no member '%s'", instance_path(tree, instance),
               part->name->text);
    suggest_name(tree, part->name, &nearest);
}
