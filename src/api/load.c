/* The first phase of a translation: sets up the library path, parses the modifiers, and opens the
 * file, folder, class or text that the options name as the source. */
#include "api/model.h"
#include "api/saved_state.h"
#include "session/session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool add_library_paths(Translation *translation)
{
    Call *call = &translation->call;
    for (const char *const *path = translation->options.library_paths; path && *path; path++) {
        struct stat status;
        int error = stat(*path, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
        if (error)
            return call_refuse(call, "cannot look for libraries in '%s': %s", *path,
                               strerror(error));
        library_add_path(translation->library, text_copy(call->arena, *path));
    }
    if (bundle_is_sealed(translation->bundle))
        return true;

    const char *variable = getenv("MODELICAPATH");
    char *rest = text_copy(call->arena, variable ? variable : "");
    for (const char *path; (path = strsep(&rest, ":"));)
        if (*path)
            library_add_path(translation->library, path);
    library_add_installed(translation->library);
    library_add_shipped(translation->library);
    return true;
}

static bool parse_modifiers(Translation *translation)
{
    Call *call = &translation->call;
    translation->request.overrides = (AstArgumentList){0};
    translation->modifiers = saved_state_modifiers(call, &translation->options);
    for (const char *const *text = translation->modifiers; text && *text; text++) {
        if (!strchr(*text, '=') && !strstr(*text, "redeclare")) {
            call_refuse(call, "'%s' sets no value", *text);
            diag_hint(&call->diags, "write NAME=VALUE, with no spaces around the '='");
            continue;
        }
        const Source *source = source_from_text(call->arena, MODIFIER_LABEL, *text);
        const AstArgument *argument = parse_argument(library_parser(translation->library), source);
        if (argument)
            VEC_PUSH(call->arena, translation->request.overrides, argument);
        else if ((*text)[strcspn(*text, "[=")] == '[')
            diag_hint(&call->diags, "a modifier sets a whole array, as 'k={1,2}' does, or "
                                    "'pipes.length={3,4}' for an array of components");
    }
    return call->diags.errors == 0;
}

static bool is_path(const char *source)
{
    return path_exists(source) || strchr(source, '/') || path_has_extension(source, ".mo");
}

static bool open_path(Translation *translation, const char *path)
{
    Call *call = &translation->call;
    OpenedSource *opened = ARENA_NEW(call->arena, OpenedSource);
    translation->request.opened = opened;
    translation->request.name = translation->options.class_name;
    if (path_exists(path))
        return library_open(translation->library, path, opened);

    call_refuse(call, "cannot read '%s': %s", path, strerror(errno));
    if (path_exists(text_format(call->arena, "%s.mo", path)))
        diag_hint(&call->diags, "did you mean '%s.mo'?", path);
    return false;
}

static bool open_text(Translation *translation, const char *label)
{
    Arena *arena = translation->call.arena;
    const char *text = translation->options.text;
    OpenedSource *opened = ARENA_NEW(arena, OpenedSource);
    translation->request.opened = opened;
    translation->request.name = translation->options.class_name;
    return library_open_file(translation->library, source_from_text(arena, label, text), opened);
}

static bool refuse_class(Translation *translation, const char *source, Name library)
{
    Call *call = &translation->call;
    Nearest nearest = {.wanted = library->text};
    NameList libraries = library_list(translation->library, NULL);
    VEC_EACH (name, libraries)
        nearest_offer(&nearest, (*name)->text);

    call_refuse(call, "'%s' is no file, and the library path holds no '%s'", source, library->text);
    if (path_exists(text_format(call->arena, "%s.mo", source)))
        diag_hint(&call->diags, "did you mean '%s.mo'?", source);
    else if (nearest.best)
        diag_hint(&call->diags, "did you mean '%s'?", nearest.best);
    else
        diag_hint(&call->diags, "%s", library_missing_hint(translation->library, library));
    return false;
}

static bool open_class(Translation *translation, const char *source)
{
    Call *call = &translation->call;
    const char *member = translation->options.class_name;
    translation->request.name = member ? text_format(call->arena, "%s.%s", source, member) : source;

    Names *names = library_parser(translation->library)->names;
    Name library = name_intern(names, source, strcspn(source, "."));
    if (library_find(translation->library, NULL, library).element)
        return true;
    return call->diags.errors == 0 && refuse_class(translation, source, library);
}

static bool open_bundled_classes(Translation *translation)
{
    VEC_EACH (file, translation->bundle->files)
        if (file->kind == BUNDLED_CLASSES &&
            !library_open(translation->library, file->path, &(OpenedSource){0}))
            return false;
    return true;
}

bool load_path(Translation *translation)
{
    Call *call = &translation->call;
    Parser *parser = ARENA_NEW(call->arena, Parser);
    *parser = (Parser){call->arena, names_new(call->arena), &call->diags};
    translation->library = library_new(parser);
    library_set_bundle(translation->library, translation->bundle);
    if (!add_library_paths(translation))
        return false;
    if (translation->options.session)
        session_fill_library(translation->options.session, translation->library);
    return !bundle_is_sealed(translation->bundle) || open_bundled_classes(translation);
}

bool load(Translation *translation)
{
    Call *call = &translation->call;
    const mm_model_options *options = &translation->options;
    if (translation->is_loaded)
        return true;
    if (!options->source && !options->text)
        return call_refuse(call, "no source was given");
    const char *source = text_copy(call->arena, options->source ? options->source : "<text>");
    translation->request.settable = options->settable;
    translation->request.tabled = options->tabled_inputs;
    translation->request.is_exported = translation->bundle != NULL;
    if (!load_path(translation) || !parse_modifiers(translation))
        return false;
    if (options->text)
        return open_text(translation, source);
    /* What lies in the working folder of an FMU's importer must not matter. */
    bool is_file = bundle_is_sealed(translation->bundle) ? *source == '/' : is_path(source);
    return is_file ? open_path(translation, source) : open_class(translation, source);
}
