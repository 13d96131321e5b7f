/* Loads a class when its name is first looked up.
 *
 * A class goes through three steps, and the result of each is kept in its FolderEntry: folder.c
 * finds its file by name, this file reads and parses it, and versions.c converts it if it was
 * written for an older library. A model uses a few dozen of the standard library's 2,500 files, so
 * the others are never read. Of a file on the library path, only the outline is parsed at first. */
#include "library/store.h"

#include <string.h>

Library *library_new(const Parser *parser)
{
    Library *library = ARENA_NEW(parser->arena, Library);
    *library = (Library){.parser = *parser, .top.package = ""};
    return library;
}

const Parser *library_parser(const Library *library)
{
    return &library->parser;
}

void library_set_bundle(Library *library, Bundle *bundle)
{
    library->bundle = bundle;
}

Bundle *library_bundle(const Library *library)
{
    return library->bundle;
}

void library_set_unsaved(Library *library, SourceList texts)
{
    library->unsaved = texts;
}

static const Source *unsaved_text(const Library *library, const char *path)
{
    VEC_EACH (text, library->unsaved)
        if (paths_name_same_file((*text)->path, path))
            return *text;
    return NULL;
}

const Source *library_read(const Library *library, Arena *arena, const char *path)
{
    const Source *unsaved = unsaved_text(library, path);
    return unsaved ? unsaved : source_read(arena, path);
}

const Source *library_read_needed(Library *library, const char *path)
{
    const Source *unsaved = unsaved_text(library, path);
    return unsaved ? unsaved : parser_read_source(&library->parser, path);
}

void library_add_class(Library *library, Name name, const Source *source)
{
    folder_put(library->parser.arena, &library->top,
               (FolderEntry){.name = name, .file = source->path, .source = source});
}

SourceList library_sources(const Library *library)
{
    return library->sources;
}

NameList library_list(Library *library, PackageFolder *folder)
{
    return folder_names(&library->parser, folder ? folder : &library->top);
}

bool library_is_unread(Library *library, Name name)
{
    const FolderEntry *entry = folder_entry(&library->parser, &library->top, name);
    return entry && !entry->source && !entry->stored.element;
}

HomeList library_homes(Arena *arena, Library *library)
{
    HomeList homes = {0};
    NameList names = library_list(library, NULL);
    VEC_EACH (name, names) {
        const FolderEntry *entry = folder_entry(&library->parser, &library->top, *name);
        const char *file = entry->file ? entry->file : entry->stored.element->span.source->path;
        VEC_PUSH(arena, homes,
                 (LibraryHome){text_copy(arena, (*name)->text), path_parent(arena, file)});
    }
    return homes;
}

static const char *within_name(Arena *arena, const AstFile *file)
{
    Text text = {.arena = arena};
    for (uint32_t i = 0; file->within && i < file->within->parts.count; i++)
        text_addf(&text, "%s%s", i ? "." : "", file->within->parts.items[i].name->text);
    return text_string(&text);
}

/* Checks that the file defines exactly the class that it is named after, and returns that class. */
static const AstElement *stored_element(const Parser *parser, const PackageFolder *folder,
                                        const AstFile *file, Name name)
{
    const AstElement *first = file->classes.count ? file->classes.items[0] : NULL;
    if (!first || first->name != name) {
        diag_error(parser->diags, first ? first->name_span : (Span){file->source, 0, 0},
                   "by its name, this file must define the class '%s'", name->text);
        diag_hint(parser->diags, "in a library, each file or folder is named after its class");
        return NULL;
    }
    if (file->classes.count > 1) {
        diag_error(parser->diags, file->classes.items[1]->name_span,
                   "a file in a library may define only one class, here '%s'", name->text);
        diag_hint(parser->diags, "move '%s' to a file of its own",
                  file->classes.items[1]->name->text);
        return NULL;
    }
    if (strcmp(within_name(parser->arena, file), folder->package) != 0) {
        diag_warning(parser->diags, file->within ? file->within->span : first->name_span,
                     "the within clause of '%s' does not match where it is stored", name->text);
        diag_hint(parser->diags, "begin the file with 'within %s;'", folder->package);
    }
    return first;
}

static const Source *read_entry(Library *library, const FolderEntry *entry)
{
    const Source *read = library_read_needed(library, entry->file);
    Source *source = read ? ARENA_COPY(library->parser.arena, Source, read, 1) : NULL;
    VEC_EACH (directory, library->top.directories)
        if (source && strncmp(source->path, *directory, strlen(*directory)) == 0)
            source->is_library = true;
    return source;
}

static void load(Library *library, PackageFolder *folder, FolderEntry *entry)
{
    const Parser *parser = &library->parser;
    if (!entry->source && (entry->source = read_entry(library, entry)))
        VEC_PUSH(parser->arena, library->sources, entry->source);
    const Source *source = entry->source;
    bool defers = source && source->is_library && !parser->diags->is_strict;
    const AstFile *file = source ? (defers ? parse_outline : parse_file)(parser, source) : NULL;
    entry->stored.element = file ? stored_element(parser, folder, file, entry->name) : NULL;
    if (entry->stored.element && entry->directory)
        entry->stored.folder = folder_new(parser->arena, folder, entry->name, entry->directory);
    if (entry->stored.element && folder == &library->top)
        entry->uses = apply_uses_annotation(library, entry->stored.element);
}

Diagnostic first_error_since(const Diags *diags, DiagMark mark)
{
    for (uint32_t i = mark.count; i < diags->list.count; i++)
        if (diags->list.items[i].kind > DIAG_WARNING)
            return diags->list.items[i];
    return (Diagnostic){0};
}

/* Before version 4.1, the standard library had round numbers for the limits of the machine. Models
 * of that time count on them, as on an `eps` that exceeds a few rounding errors. */
static const char *services_text(const Library *library)
{
    const char *version = library->standard_version, *setting = "isRounded = false";
    if (!version || version_compare(version, "4.0.0") > 0)
        return library_services;
    const char *at = strstr(library_services, setting);
    return text_format(library->parser.arena, "%.*sisRounded = true%s",
                       (int)(at - library_services), library_services, at + strlen(setting));
}

/* Finds a top-level entry. The standard library has a placeholder for ModelicaServices that each
 * tool must replace, so minimo's own version is used instead of one on the path. */
static FolderEntry *top_entry(Library *library, Name name)
{
    const Parser *parser = &library->parser;
    FolderEntry *entry = folder_entry(parser, &library->top, name);
    if (!name_is(name, "ModelicaServices") || (entry && (entry->source || entry->stored.element)))
        return entry;
    const Source *source =
        source_from_text(parser->arena, "ModelicaServices", services_text(library));
    return folder_put(parser->arena, &library->top,
                      (FolderEntry){.name = name, .file = source->path, .source = source});
}

/* Returns the entry with its file parsed, but not converted. Returns NULL if there is no such entry
 * or the file has errors. */
static FolderEntry *library_entry(Library *library, PackageFolder *folder, Name name)
{
    Diags *diags = library->parser.diags;
    FolderEntry *entry = folder == &library->top ? top_entry(library, name)
                                                 : folder_entry(&library->parser, folder, name);
    if (!entry)
        return NULL;
    if (entry->first_error.text) {
        /* The error is reported again, because the caller detects failure by a new error, and the
         * first report may have been withdrawn with diag_rewind. */
        diag_report(diags, entry->first_error.kind, entry->first_error.span, "%s",
                    entry->first_error.text);
    } else if (!entry->stored.element) {
        DiagMark mark = diag_mark(diags);
        load(library, folder, entry);
        entry->first_error = first_error_since(diags, mark);
    }
    return entry->stored.element ? entry : NULL;
}

FolderEntry *library_entry_quietly(Library *library, PackageFolder *folder, Name name)
{
    Diags *diags = library->parser.diags;
    DiagMark mark = diag_mark(diags);
    FolderEntry *entry = library_entry(library, folder, name);
    if (diag_failed_since(diags, mark))
        diag_rewind(diags, mark);
    return entry;
}

/* The model's own top-level class is looked up first, and the others in its file only if it uses
 * them. */
static void note_standard_version(Library *library, UsedLibraryList uses)
{
    VEC_EACH (use, uses)
        if (!library->standard_version &&
            (name_is(use->library, "Modelica") || name_is(use->library, "ModelicaServices")))
            library->standard_version = use->version;
}

StoredClass library_find(Library *library, PackageFolder *folder, Name name)
{
    folder = folder ? folder : &library->top;
    FolderEntry *entry = library_entry(library, folder, name);
    if (!entry)
        return (StoredClass){0};
    if (!entry->converted) {
        note_standard_version(library, entry->uses);
        entry->converted = converted_class(library, folder, entry);
        VEC_PUSH(library->parser.arena, library->found, (FoundClass){folder, entry});
    }
    return (StoredClass){entry->converted, entry->stored.folder};
}
