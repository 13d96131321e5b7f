/* Checks the syntax of a file, or of all the .mo files in a folder and its subfolders. */
#include "library/store.h"

#include <string.h>

static void check_file(Arena *arena, const char *path, Diags *diags)
{
    Arena *own = arena_new(arena);
    Parser parser = {own, names_new(own), diags};
    uint32_t reported = diags->list.count;
    const Source *source = parser_read_source(&parser, path);
    if (source)
        parse_file(&parser, source);
    if (diags->list.count == reported) /* Otherwise a message refers to the source. */
        arena_free(own);
}

uint32_t library_check_syntax(Arena *arena, const char *path, Diags *diags)
{
    if (!path_is_folder(path)) {
        check_file(arena, path, diags);
        return 1;
    }
    uint32_t count = 0;
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    PathList names = directory_names(arena, path);
    VEC_EACH (name, names) {
        const char *item = text_format(arena, "%s%s%s", path, slash, *name);
        if (is_modelica_file(item) || is_plain_folder(item))
            count += library_check_syntax(arena, item, diags);
    }
    return count;
}
