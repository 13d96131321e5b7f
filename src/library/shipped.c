/* The libraries that come with minimo are found from where its code lies, so that an installation
 * can be moved. */
#include "library/store.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LEVELS = 3 /* the deepest is PREFIX/lib/ARCHITECTURE/libminimo.so */
};

static const char shipped[] = "share/minimo/stdlib";

/* The shared library that holds this code, or else the program. */
static const char *own_file(void)
{
    Dl_info info;
    void *extra = NULL;
    const struct link_map *object = dladdr1(shipped, &info, &extra, RTLD_DL_LINKMAP) ? extra : NULL;
    return object && *object->l_name ? object->l_name : "/proc/self/exe";
}

void library_add_shipped(Library *library)
{
    char path[PATH_MAX];
    if (!realpath(own_file(), path))
        return;
    char *slash = NULL;
    for (int level = 0; level < MAX_LEVELS && (slash = strrchr(path, '/')); level++) {
        *slash = '\0';
        const char *folder = text_format(library->parser.arena, "%s/%s", path, shipped);
        char resolved[PATH_MAX]; /* in a build tree it is a link to the sources */
        if (realpath(folder, resolved)) {
            library_add_path(library, resolved);
            return;
        }
    }
}
