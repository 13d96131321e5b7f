/* Chooses among the versions of a library, and decides which conversion scripts a class needs
 * (specification, 18.8).
 *
 * A top-level class names the versions it was written for in its `uses` annotation. If the library
 * that is found has another version, its `conversion` annotation may list a chain of scripts that
 * leads from the old version to its own. Those scripts form the ConversionPlan of the top-level
 * class, which is applied to each of its files as that is loaded.
 *
 * Many old models have no `uses` annotation. They are first translated as written, and are
 * converted only if that fails; see library_assume_old_versions. */
#include "library/conversion/conversion.h"
#include "library/store.h"

#include <string.h>

/* Returns the value of `key` in `name(key = value)`, or NULL. */
static const AstExpr *value_in(const AstArgument *argument, const char *key)
{
    return ast_argument_value(ast_argument_member(argument, key));
}

static const char *string_of(const AstExpr *expr)
{
    return expr && expr->kind == AST_STRING ? expr->string : NULL;
}

static const AstArgument *annotation(const Parser *parser, const AstElement *class, const char *key)
{
    return parse_annotation_entry(parser, class->definition->description.annotation, key);
}

const char *declared_version(const Parser *parser, const AstElement *class)
{
    return string_of(ast_argument_value(annotation(parser, class, "version")));
}

UsedLibraryList apply_uses_annotation(Library *library, const AstElement *class)
{
    const Parser *parser = &library->parser;
    UsedLibraryList uses = {0};
    AstArgumentList items = ast_argument_members(annotation(parser, class, "uses"));
    VEC_EACH (item, items) {
        UsedLibrary use = {ast_argument_key(*item), string_of(value_in(*item, "version")),
                           (*item)->span};
        if (!use.library || !use.version)
            continue;
        folder_prefer_version(parser, &library->top, use.library, use.version);
        VEC_PUSH(parser->arena, uses, use);
    }
    return uses;
}

/* Scripts */

/* Returns the versions in `from(version = ...)`, which is one string or an array of strings. */
static AstExprList versions_of(Arena *arena, const AstArgument *from)
{
    const AstExpr *versions = value_in(from, "version");
    AstExprList list = {0};
    if (versions && versions->kind == AST_ARRAY)
        return versions->items;
    if (versions)
        VEC_PUSH(arena, list, versions);
    return list;
}

/* If this item of a `conversion` annotation has a script for `version`, returns that version, and
 * otherwise NULL. A NULL `version` stands for the latest version that needs a script. */
static const char *step_applies(Arena *arena, const AstArgument *step, const char *version)
{
    AstExprList versions = versions_of(arena, step);
    if (!versions.count || !string_of(value_in(step, "script")))
        return NULL;
    if (!version)
        return value_in(step, "to") ? NULL : string_of(VEC_LAST(versions));
    VEC_EACH (item, versions)
        if (string_of(*item) && !strcmp((*item)->string, version))
            return version;
    return NULL;
}

/* Adds the chain of scripts that starts at `version`. Returns the version at which it starts, or
 * NULL if there are no scripts. */
static const char *add_scripts(Library *library, const AstElement *used, const char *version,
                               PathList *scripts)
{
    Arena *arena = library->parser.arena;
    AstArgumentList steps = ast_argument_members(annotation(&library->parser, used, "conversion"));
    const char *start = NULL;
    for (uint32_t taken = 0; taken < steps.count && (version || !start); taken++) {
        uint32_t i = 0;
        while (i < steps.count && !step_applies(arena, steps.items[i], version))
            i++;
        if (i == steps.count)
            break;
        start = start ? start : step_applies(arena, steps.items[i], version);
        VEC_PUSH(arena, *scripts, string_of(value_in(steps.items[i], "script")));
        version = string_of(value_in(steps.items[i], "to"));
    }
    return start;
}

static void plan_use(Library *library, UsedLibrary use, ConversionPlan *plan)
{
    const Parser *parser = &library->parser;
    const FolderEntry *entry = library_entry_quietly(library, &library->top, use.library);
    const AstElement *used = entry ? entry->stored.element : NULL;
    const char *found = used ? declared_version(parser, used) : NULL;
    if (!found || (use.version && !strcmp(found, use.version)))
        return;
    const char *from = add_scripts(library, used, use.version, &plan->scripts);
    if (from && !plan->note)
        plan->note = text_format(parser->arena,
                                 "this is written for %s %s, and is read as the conversion script "
                                 "of version %s says; the files stay as they are",
                                 use.library->text, from, found);
    if (!from && use.version && strverscmp(found, use.version) < 0) {
        diag_warning(parser->diags, use.span, "this uses %s %s, but the version found is %s",
                     use.library->text, use.version, found);
        diag_hint(parser->diags, "add the later one with `minimo install`");
    }
}

static bool names_library(UsedLibraryList uses, Name name)
{
    VEC_EACH (use, uses)
        if (use->library == name)
            return true;
    return false;
}

static const ConversionPlan *plan_for(Library *library, FolderEntry *top)
{
    if (top->plan)
        return top->plan;
    ConversionPlan *plan = ARENA_NEW(library->parser.arena, ConversionPlan);
    VEC_EACH (use, top->uses)
        plan_use(library, *use, plan);
    VEC_EACH (name, library->assumed_old)
        if (*name != top->name && !names_library(top->uses, *name))
            plan_use(library, (UsedLibrary){.library = *name}, plan);
    return top->plan = plan;
}

/* Returns the rules of these scripts. Classes that need the same scripts share one set of rules. */
static const ConversionRule *rules_for(Library *library, PathList scripts)
{
    const Parser *parser = &library->parser;
    uint64_t key = 0;
    VEC_EACH (script, scripts)
        key = hash_mix(key, hash_bytes(*script, strlen(*script)));
    if (map_get(&library->rules_by_scripts, key) == NO_INDEX) {
        ConversionRule *rules = rules_new(parser->arena);
        HomeList homes = library_homes(parser->arena, library);
        VEC_EACH (script, scripts) {
            const char *path = uri_to_path(parser->arena, homes, *script);
            rules_read(parser, rules, path ? path : *script);
        }
        map_put(parser->arena, &library->rules_by_scripts, key, library->rules.count);
        VEC_PUSH(parser->arena, library->rules, rules);
    }
    return library->rules.items[map_get(&library->rules_by_scripts, key)];
}

const AstElement *converted_class(Library *library, PackageFolder *folder, FolderEntry *entry)
{
    FolderEntry *top = entry;
    for (const PackageFolder *outer = folder; outer->parent; outer = outer->parent)
        top = folder_entry(&library->parser, outer->parent, outer->name);
    const ConversionPlan *plan = plan_for(library, top);
    if (!plan->scripts.count)
        return entry->stored.element;

    ConversionResult converted =
        convert_entry(library, rules_for(library, plan->scripts), folder, entry);
    library->changes += converted.changes;
    bool is_better = converted.is_certain && !library->note.is_certain;
    if (converted.changes && (!library->note.text || is_better))
        library->note = (ConversionNote){plan->note, converted.first, converted.is_certain};
    return converted.element;
}

bool library_assume_old_versions(Library *library)
{
    const Parser *parser = &library->parser;
    PathList scripts = {0};
    VEC_EACH (entry, library->top.entries)
        if ((*entry)->converted && add_scripts(library, (*entry)->stored.element, NULL, &scripts))
            VEC_PUSH(parser->arena, library->assumed_old, (*entry)->name);
    if (!library->assumed_old.count)
        return false;

    uint32_t before = library->changes, count = library->found.count;
    library->changes = 0;
    VEC_EACH (entry, library->top.entries)
        (*entry)->plan = NULL;
    for (uint32_t i = 0; i < count; i++) {
        FoundClass found = library->found.items[i];
        converted_class(library, found.folder, found.entry);
        /* The next translation then converts it again, and gets its warnings. */
        found.entry->converted = NULL;
    }
    return library->changes > before;
}

void library_note_conversion(Library *library)
{
    Diags *diags = library->parser.diags;
    ConversionNote note = library->note;
    if (note.text && (note.is_certain || !diags->errors))
        diag_report(diags, DIAG_NOTE, note.span, "%s", note.text);
}
