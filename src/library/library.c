/* Loading a class when its name is first wanted. */
#include "library/store.h"

#include <errno.h>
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

void library_add_path(Library *library, const char *folder)
{
    Arena *arena = library->parser.arena;
    VEC_PUSH(arena, library->top.directories, text_format(arena, "%s", folder));
}

SourceList library_sources(const Library *library)
{
    return library->sources;
}

NameList library_list(Library *library, Folder *folder)
{
    return folder_names(&library->parser, folder ? folder : &library->top);
}

const char *library_home(Arena *arena, Library *library, Name name)
{
    const Entry *entry = folder_entry(&library->parser, &library->top, name);
    const char *file = entry->file ? entry->file : entry->stored.element->name_span.source->path;
    return path_absolute(arena, path_parent(arena, file));
}

const Source *read_source(const Parser *parser, const char *path)
{
    const Source *source = source_read(parser->arena, path);
    if (!source)
        diag_report(parser->diags, DIAG_WRONG_REQUEST, (Span){0}, "cannot read '%s': %s", path,
                    strerror(errno));
    return source;
}

static const char *within_name(Arena *arena, const AstFile *file)
{
    Text text = {.arena = arena};
    for (uint32_t i = 0; file->within && i < file->within->parts.count; i++)
        text_addf(&text, "%s%s", i ? "." : "", file->within->parts.items[i].name->text);
    return text_string(&text);
}

/* The class that the file's name promises. */
static const AstElement *stored_element(const Parser *parser, const Folder *folder,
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

/* The value of `key` in `name(key = value)`, or NULL. */
static const AstExpr *argument_value(const AstArgument *argument, const char *key)
{
    if (argument->modification)
        VEC_EACH (item, argument->modification->arguments)
            if ((*item)->modification && name_is((*item)->name.parts.items[0].name, key))
                return (*item)->modification->value;
    return NULL;
}

/* `uses(Modelica(version = "4.0.0"))` picks among the versions on the path (18.8). */
void heed_uses(Library *library, const AstElement *class)
{
    const Parser *parser = &library->parser;
    const AstArgument *uses =
        parse_annotation_entry(parser, class->definition->description.annotation, "uses");
    if (!uses || !uses->modification)
        return;
    VEC_EACH (used, uses->modification->arguments) {
        const AstExpr *version = argument_value(*used, "version");
        if (version && version->kind == AST_STRING)
            folder_prefer_version(parser, &library->top, (*used)->name.parts.items[0].name,
                                  version->string);
    }
}

static void load(Library *library, const Folder *folder, Entry *entry)
{
    const Parser *parser = &library->parser;
    if (!entry->source && (entry->source = read_source(parser, entry->file)))
        VEC_PUSH(parser->arena, library->sources, entry->source);
    const AstFile *file = entry->source ? parse_file(parser, entry->source) : NULL;
    entry->stored.element = file ? stored_element(parser, folder, file, entry->name) : NULL;
    if (entry->stored.element && entry->directory)
        entry->stored.folder = folder_new(parser->arena, folder, entry->name, entry->directory);
    if (entry->stored.element && folder == &library->top)
        heed_uses(library, entry->stored.element);
}

static Diagnostic first_error_since(const Diags *diags, DiagMark mark)
{
    for (uint32_t i = mark.count; i < diags->list.count; i++)
        if (diags->list.items[i].kind > DIAG_WARNING)
            return diags->list.items[i];
    return (Diagnostic){0};
}

/* The standard library ships a placeholder for ModelicaServices, which each tool is to replace. */
static Entry *top_entry(Library *library, Name name)
{
    const Parser *parser = &library->parser;
    Entry *entry = folder_entry(parser, &library->top, name);
    if (!name_is(name, "ModelicaServices") || (entry && (entry->source || entry->stored.element)))
        return entry;
    const Source *source = source_from_text(parser->arena, "ModelicaServices", library_services);
    return folder_put(parser->arena, &library->top,
                      (Entry){.name = name, .file = source->path, .source = source});
}

StoredClass library_find(Library *library, Folder *folder, Name name)
{
    Diags *diags = library->parser.diags;
    folder = folder ? folder : &library->top;
    Entry *entry = folder == &library->top ? top_entry(library, name)
                                           : folder_entry(&library->parser, folder, name);
    if (!entry)
        return (StoredClass){0};
    if (entry->fault.text) {
        /* Every failure counts as an error, and the first report may have been taken back. */
        diag_report(diags, entry->fault.kind, entry->fault.span, "%s", entry->fault.text);
    } else if (!entry->stored.element) {
        DiagMark mark = diag_mark(diags);
        load(library, folder, entry);
        entry->fault = first_error_since(diags, mark);
    }
    return entry->stored;
}
