/* Copying a library out of a tree of files, without its links. */
#include "library/install/install.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

bool install_holds_file(const Installer *installer, const char *path)
{
    const char *resolved = path_absolute(installer->arena, path);
    size_t length = strlen(installer->root);
    struct stat status;
    return !strncmp(resolved, installer->root, length) && resolved[length] == '/' &&
           stat(resolved, &status) == 0 && S_ISREG(status.st_mode);
}

static bool copy_file(const Installer *installer, const char *from, const char *to)
{
    int input = open(from, O_RDONLY | O_CLOEXEC);
    if (input < 0)
        return install_failed(installer, "read", from);
    int output = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    ssize_t sent = output < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(output, input, NULL, 1 << 24);
    bool is_whole = (output < 0 || close(output) == 0) && sent == 0;
    int cause = errno;
    close(input);
    errno = cause;
    return is_whole || install_failed(installer, "write", to);
}

/* Hidden files, such as git's, are no part of a library. */
static bool copy_folder(const Installer *installer, const char *from, const char *to)
{
    Arena *arena = installer->arena;
    PathList names;
    if (!folder_list(arena, from, &names))
        return install_failed(installer, "read", from);
    if (mkdir(to, 0777) != 0)
        return install_failed(installer, "write", to);
    VEC_EACH (name, names)
        if (**name != '.' && !install_copy(installer, text_format(arena, "%s/%s", from, *name),
                                           text_format(arena, "%s/%s", to, *name)))
            return false;
    return true;
}

bool install_copy(const Installer *installer, const char *from, const char *to)
{
    if (is_plain_folder(from))
        return copy_folder(installer, from, to);
    if (install_holds_file(installer, from))
        return copy_file(installer, from, to);
    diag_warning(installer->diags, (Span){0},
                 "'%s' is left out: it is neither a file nor a link to one of the library's",
                 from + strlen(installer->root) + 1);
    return true;
}
