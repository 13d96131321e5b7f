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

static AstArgumentList conversion_items(const Parser *parser, const AstElement *class)
{
    return ast_argument_members(annotation(parser, class, "conversion"));
}

/* Returns the items of a value that is one string or an array of strings. */
static AstExprList versions_in(Arena *arena, const AstExpr *versions)
{
    AstExprList list = {0};
    if (versions && versions->kind == AST_ARRAY)
        return versions->items;
    if (versions)
        VEC_PUSH(arena, list, versions);
    return list;
}

static bool has_version(AstExprList versions, const char *version)
{
    VEC_EACH (item, versions)
        if (string_of(*item) && version_compare((*item)->string, version) == 0)
            return true;
    return false;
}

/* If this item of a `conversion` annotation has rules for `version`, returns that version, and
 * otherwise NULL. A NULL `version` stands for the latest version that needs rules. */
static const char *step_applies(Arena *arena, const AstArgument *step, const char *version)
{
    AstExprList versions = versions_in(arena, value_in(step, "version"));
    if (!versions.count || !(string_of(value_in(step, "script")) || value_in(step, "change")))
        return NULL;
    if (!version)
        return value_in(step, "to") ? NULL : string_of(VEC_LAST(versions));
    return has_version(versions, version) ? version : NULL;
}

/* Choosing a version */

/* How well a library serves a model that was written for some version of it, from worst to best. */
typedef enum {
    FIT_UNKNOWN,
    FIT_CONVERTED,   /* it has conversion rules for that version */
    FIT_PRE_RELEASE, /* it has the same numbers, but one of the two is a pre-release */
    FIT_COMPATIBLE,  /* it names that version in noneFromVersion */
    FIT_EXACT
} VersionFit;

static VersionFit fit_of_class(const Parser *parser, const AstElement *class, const char *version)
{
    const char *declared = declared_version(parser, class);
    if (declared && version_compare(declared, version) == 0)
        return FIT_EXACT;
    VersionFit fit = FIT_UNKNOWN;
    AstArgumentList items = conversion_items(parser, class);
    VEC_EACH (item, items) {
        Name key = ast_argument_key(*item);
        if (key && name_is(key, "noneFromVersion") &&
            has_version(versions_in(parser->arena, ast_argument_value(*item)), version))
            return FIT_COMPATIBLE;
        fit = step_applies(parser->arena, *item, version) ? FIT_CONVERTED : fit;
    }
    return declared && versions_have_same_numbers(declared, version) ? FIT_PRE_RELEASE : fit;
}

static VersionFit fit_of_file(const Parser *parser, const char *path, const char *version)
{
    Arena *arena = arena_new(parser->arena);
    Diags ignored = {.arena = arena};
    Parser trial = {arena, parser->names, &ignored};
    const Source *source = source_read(arena, path);
    const AstFile *file = source ? parse_file(&trial, source) : NULL;
    VersionFit fit = file && file->classes.count
                         ? fit_of_class(&trial, file->classes.items[0], version)
                         : FIT_UNKNOWN;
    arena_free(arena);
    return fit;
}

/* A copy that has the version in its name is taken without reading any of them. */
static const FolderEntry *best_fit(const Parser *parser, FolderEntryList copies,
                                   const char *version)
{
    VEC_EACH (copy, copies)
        if (copy->version && version_compare(copy->version, version) == 0)
            return copy;
    const FolderEntry *best = NULL;
    VersionFit best_so_far = FIT_UNKNOWN;
    for (uint32_t i = 0; copies.count > 1 && i < copies.count && best_so_far != FIT_EXACT; i++) {
        VersionFit fit = fit_of_file(parser, copies.items[i].file, version);
        if (fit > best_so_far) {
            best = &copies.items[i];
            best_so_far = fit;
        }
    }
    return best;
}

/* Makes a library's name refer to the copy that fits best, unless one has been chosen or loaded. */
static void choose_version(Library *library, UsedLibrary use)
{
    const Parser *parser = &library->parser;
    const FolderEntry *present = folder_entry(parser, &library->top, use.library);
    if (!present || present->is_chosen || present->source || present->stored.element)
        return;
    const FolderEntry *best =
        best_fit(parser, folder_versions(parser, &library->top, use.library), use.version);
    if (best)
        folder_put(parser->arena, &library->top, *best)->is_chosen = true;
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
        choose_version(library, use);
        VEC_PUSH(parser->arena, uses, use);
    }
    return uses;
}

/* Scripts */

/* A relative path starts from the folder of the library. */
static ConversionScript script_of(Library *library, const AstElement *used, const AstArgument *from)
{
    Arena *arena = library->parser.arena;
    const char *uri = string_of(value_in(from, "script"));
    const AstExpr *calls = value_in(from, "change");
    if (!uri)
        return (ConversionScript){NULL, calls->kind == AST_ARRAY ? calls->items : (AstExprList){0},
                                  from};
    const char *beside =
        text_format(arena, "%s/%s", path_parent(arena, used->span.source->path), uri);
    if (*uri != '/' && !strstr(uri, "://") && (path_exists(beside) || !path_exists(uri)))
        uri = beside;
    return (ConversionScript){.uri = uri, .from = from};
}

/* Adds the chain of scripts that starts at `version`. Returns the version at which it starts, or
 * NULL if there are no scripts. */
static const char *add_scripts(Library *library, const AstElement *used, const char *version,
                               ConversionScriptList *scripts)
{
    Arena *arena = library->parser.arena;
    AstArgumentList steps = conversion_items(&library->parser, used);
    const char *start = NULL;
    for (uint32_t taken = 0; taken < steps.count && (version || !start); taken++) {
        uint32_t i = 0;
        while (i < steps.count && !step_applies(arena, steps.items[i], version))
            i++;
        if (i == steps.count)
            break;
        start = start ? start : step_applies(arena, steps.items[i], version);
        VEC_PUSH(arena, *scripts, script_of(library, used, steps.items[i]));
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
    if (!found || (use.version && fit_of_class(parser, used, use.version) >= FIT_COMPATIBLE))
        return;
    const char *from = add_scripts(library, used, use.version, &plan->scripts);
    if (from && !plan->note)
        plan->note = text_format(parser->arena,
                                 "this is written for %s %s, and is read as the conversion script "
                                 "of version %s says; the files stay as they are",
                                 use.library->text, from, found);
    if (!from && use.version && version_compare(found, use.version) < 0) {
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

/* Two libraries may give their scripts one relative path, so the key has its place too. */
static void read_script(Library *library, ConversionRule *rules, const ConversionScript *script)
{
    Arena *arena = library->parser.arena;
    const char *path = uri_to_path(arena, library_homes(arena, library), script->uri);
    const char *key =
        text_format(arena, "%s, at byte %u", string_of(value_in(script->from, "script")),
                    script->from->span.begin);
    rules_read(&library->parser, rules,
               bundle_file(library->bundle, BUNDLED_DATA, key, path ? path : script->uri));
}

/* Returns the rules of these scripts. Classes that need the same scripts share one set of rules. */
static const ConversionRule *rules_for(Library *library, ConversionScriptList scripts)
{
    const Parser *parser = &library->parser;
    uint64_t key = 0;
    VEC_EACH (script, scripts)
        key = hash_mix(hash_mix(key, script->from->span.begin),
                       hash_string(script->from->span.source->path));
    if (map_get(&library->rules_by_scripts, key) == NO_INDEX) {
        ConversionRule *rules = rules_new(parser->arena);
        VEC_EACH (script, scripts)
            if (script->uri)
                read_script(library, rules, script);
            else
                rules_add(parser, rules, script->calls);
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
    ConversionScriptList scripts = {0};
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
