/* Why a library is not found. Mostly it is there, but in a folder too many or too few, or under the
 * name that a download gave it. */
#include "library/store.h"

#include <ctype.h>
#include <string.h>

static bool is_library_in(Arena *arena, const char *directory, Name name)
{
    return package_file(arena, text_format(arena, "%s/%s", directory, name->text)) ||
           path_exists(text_format(arena, "%s/%s.mo", directory, name->text));
}

/* As "Tanks-main" or "tanks" does "Tanks". */
static bool resembles(const char *item, Name name)
{
    return strncasecmp(item, name->text, name->length) == 0 &&
           !isalnum((unsigned char)item[name->length]) && item[name->length] != '_';
}

static const char *explain_package(Arena *arena, const char *path, Name name)
{
    const char *whole = path_absolute(arena, path), *item = strrchr(whole, '/');
    if (!item || !resembles(item + 1, name) || !package_file(arena, path))
        return NULL;
    if (strcspn(item + 1, " ") == name->length && !strncmp(item + 1, name->text, name->length))
        return text_format(arena, "'%s' is the library itself: give the folder that holds it",
                           path);
    return text_format(
        arena, "if '%s' is the library, name that folder '%s', and give the one that holds it",
        path, name->text);
}

static const char *explain_directory(Arena *arena, const char *directory, Name name)
{
    const char *hint = explain_package(arena, directory, name);
    PathList items = directory_names(arena, directory);
    for (uint32_t i = 0; i < items.count && !hint; i++) {
        const char *path = text_format(arena, "%s/%s", directory, items.items[i]);
        if (package_file(arena, path))
            hint = explain_package(arena, path, name);
        else if (is_library_in(arena, path, name))
            hint = text_format(arena, "it is in '%s': give that folder with -L", path);
        else if (resembles(items.items[i], name) && path_is_folder(path))
            hint = text_format(arena, "'%s' is no library, since it has no package.mo", path);
    }
    return hint;
}

const char *library_missing_hint(Library *library, Name name)
{
    VEC_EACH (directory, library->top.directories) {
        const char *hint = explain_directory(library->parser.arena, *directory, name);
        if (hint)
            return hint;
    }
    if (name_is(name, "Modelica") || name_is(name, "Complex"))
        return "this is in the Modelica Standard Library: run `minimo install "
               "https://github.com/modelica/ModelicaStandardLibrary.git#v4.1.0`, or give the "
               "folder that holds it with -L or in MODELICAPATH";
    return "run `minimo install` with the library's archive, folder or git URL, or give the folder "
           "that holds it with -L or in MODELICAPATH";
}

const char *first_package_in(Arena *arena, const char *directory)
{
    PathList items = directory_names(arena, directory);
    VEC_EACH (item, items) {
        const char *path = text_format(arena, "%s/%s", directory, *item);
        if (package_file(arena, path))
            return path;
    }
    return NULL;
}
