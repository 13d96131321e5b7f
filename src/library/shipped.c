/* The libraries that come with minimo are found from where its code lies, so that an installation
 * can be moved. */
#include "library/store.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>

/* Made by the build. Ends with NULL. A relative path starts from the folder of the code. */
extern const char *const library_shipped_places[];

/* The shared library that holds this code, or else the program. */
static const char *own_file(void)
{
    Dl_info info;
    void *extra = NULL;
    bool is_known = dladdr1(library_shipped_places, &info, &extra, RTLD_DL_LINKMAP);
    const struct link_map *object = is_known ? extra : NULL;
    return object && *object->l_name ? object->l_name : "/proc/self/exe";
}

void library_add_shipped(Library *library)
{
    Arena *arena = library->parser.arena;
    char path[PATH_MAX];
    const char *own_folder = realpath(own_file(), path) ? path_parent(arena, path) : "";
    for (const char *const *place = library_shipped_places; *place; place++) {
        const char *folder =
            **place == '/' ? *place : text_format(arena, "%s/%s", own_folder, *place);
        if (realpath(folder, path)) {
            library_add_path(library, path);
            return;
        }
    }
}
