/* Installs libraries. The steps are:
 *
 *   1. Make a hidden staging folder inside the folder of installed libraries.
 *   2. Clone or unpack the source there. A local folder or .mo file is used where it is.
 *   3. Find the libraries in the source tree.
 *   4. Copy each library into the staging folder, and then rename it to its final name.
 *
 * The rename is atomic, so a library is never seen half installed. The staging folder is removed
 * when the arena is freed, whether or not the installation succeeded. */
#include "library/install/install.h"

#include "base/process.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* Copying files */

/* Returns whether the path, with all links followed, is a regular file inside the source tree. */
static bool is_source_file(const Installer *installer, const char *path)
{
    const char *resolved = path_absolute(installer->arena, path);
    size_t length = strlen(installer->root);
    struct stat status;
    return !strncmp(resolved, installer->root, length) && resolved[length] == '/' &&
           stat(resolved, &status) == 0 && S_ISREG(status.st_mode);
}

static bool copy_item(const Installer *installer, const char *from, const char *to);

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

/* Hidden files, such as those of git, are not part of a library and are skipped. */
static bool copy_folder(const Installer *installer, const char *from, const char *to)
{
    Arena *arena = installer->arena;
    PathList names;
    if (!folder_list(arena, from, &names))
        return install_failed(installer, "read", from);
    if (mkdir(to, 0777) != 0)
        return install_failed(installer, "write", to);
    VEC_EACH (name, names)
        if (**name != '.' && !copy_item(installer, text_format(arena, "%s/%s", from, *name),
                                        text_format(arena, "%s/%s", to, *name)))
            return false;
    return true;
}

/* Copies a file or a folder. A link to a file in the source tree becomes a copy of that file, and
 * any other link is left out. */
static bool copy_item(const Installer *installer, const char *from, const char *to)
{
    if (is_plain_folder(from))
        return copy_folder(installer, from, to);
    if (is_source_file(installer, from))
        return copy_file(installer, from, to);
    diag_warning(installer->diags, (Span){0},
                 "'%s' is left out: it is neither a file nor a link to one of the library's",
                 from + strlen(installer->root) + 1);
    return true;
}

bool install_failed(const Installer *installer, const char *action, const char *path)
{
    diag_report(installer->diags, DIAG_WRONG_REQUEST, (Span){0}, "cannot %s '%s': %s", action, path,
                strerror(errno));
    return false;
}

/* Fetching the source */

static void remove_staging(Cleanup *cleanup)
{
    folder_remove(((Installer *)cleanup)->staging);
}

static bool make_staging(Installer *installer)
{
    Arena *arena = installer->arena;
    installer->folder = installed_folder(arena);
    if (!installer->folder) {
        diag_report(installer->diags, DIAG_WRONG_REQUEST, (Span){0},
                    "there is no folder to install into, since HOME is not set");
        return false;
    }
    char *staging = text_format(arena, "%s/.install-XXXXXX", installer->folder);
    if (!folder_make(arena, installer->folder) || !mkdtemp(staging))
        return install_failed(installer, "write in", installer->folder);
    installer->staging = staging;
    installer->cleanup.release = remove_staging;
    arena_on_free(arena, &installer->cleanup);
    return true;
}

/* Clones a git repository. In "URL#TAG", TAG names a tag or a branch. */
static bool clone(const Installer *installer, const char *source, const char *into)
{
    Arena *arena = installer->arena;
    char *tag = text_copy(arena, source);
    const char *url = strsep(&tag, "#");
    CommandLine git = {0};
    command_add(arena, &git, "git", "clone", "--quiet", "--depth=1", NULL);
    if (tag)
        command_add(arena, &git, text_format(arena, "--branch=%s", tag), NULL);
    command_add(arena, &git, "--", url, into, NULL);
    ProcessResult outcome = process_run(arena, git, "");
    if (outcome.has_succeeded)
        return true;
    const char *fatal = strstr(outcome.messages, "fatal: ");
    const char *reason = fatal ? fatal + strlen("fatal: ") : outcome.messages;
    diag_report(installer->diags, DIAG_WRONG_REQUEST, (Span){0}, "%s '%s': %.*s",
                outcome.has_started ? "git cannot clone" : "cannot run git for", url,
                (int)strcspn(reason, "\n"), reason);
    diag_hint(installer->diags, outcome.has_started
                                    ? "a URL must be a git repository's; download an archive first"
                                    : "on Debian or Ubuntu: sudo apt install git");
    return false;
}

static bool is_url(const char *source)
{
    return strstr(source, "://") || (strchr(source, '@') && strchr(source, ':'));
}

/* Returns the folder or file in which to look for libraries, or NULL after an error. */
static const char *fetch(Installer *installer, const char *source)
{
    Arena *arena = installer->arena;
    const char *tree = text_format(arena, "%s/source", installer->staging);
    if (!path_exists(source)) {
        if (!(is_url(source) ? clone(installer, source, tree)
                             : install_failed(installer, "read", source)))
            return NULL;
    } else if (path_is_folder(source) || is_modelica_file(source)) {
        tree = source;
    } else if (!install_unpack(installer, source, tree)) {
        return NULL;
    }
    tree = path_absolute(arena, tree);
    if (!strcmp(strrchr(tree, '/'), "/package.mo"))
        tree = path_parent(arena, tree);
    installer->root = path_is_folder(tree) ? tree : path_parent(arena, tree);
    return tree;
}

/* Finding the libraries */

enum {
    /* Libraries are looked for this many folders deep, as in download/project/src/Library. */
    MAX_SEARCH_DEPTH = 3
};

static bool is_package(const Installer *installer, const char *folder)
{
    return is_plain_folder(folder) &&
           is_source_file(installer, text_format(installer->arena, "%s/package.mo", folder));
}

/* Adds the package folders and .mo files in `folder`. If it has none, or has no package folder and
 * `needs_package` is set, its subfolders are searched instead. */
static void search(const Installer *installer, const char *folder, unsigned depth,
                   bool needs_package, PathList *found)
{
    Arena *arena = installer->arena;
    PathList names = directory_names(arena, folder), here = {0}, below = {0};
    bool has_package = false;
    VEC_EACH (name, names) {
        const char *path = text_format(arena, "%s/%s", folder, *name);
        has_package |= is_package(installer, path);
        if (is_package(installer, path) ||
            (is_modelica_file(path) && is_source_file(installer, path)))
            VEC_PUSH(arena, here, path);
        else if (depth < MAX_SEARCH_DEPTH && is_plain_folder(path))
            VEC_PUSH(arena, below, path);
    }
    if (needs_package ? has_package : here.count > 0)
        VEC_EACH (path, here)
            VEC_PUSH(arena, *found, *path);
    else
        VEC_EACH (path, below)
            search(installer, *path, depth + 1, needs_package, found);
}

/* Single .mo files count as libraries only if they lie beside a package folder, or if there is no
 * package folder at all. */
static PathList find_libraries(const Installer *installer, const char *tree)
{
    PathList found = {0};
    if (!path_is_folder(tree) || is_package(installer, tree))
        VEC_PUSH(installer->arena, found, tree);
    if (!found.count)
        search(installer, tree, 0, true, &found);
    if (!found.count)
        search(installer, tree, 0, false, &found);
    return found;
}

/* Installing one library */

/* Returns "NAME VERSION" for a library, or NULL if the path is no library. Unusual characters are
 * replaced, so that the title cannot be a path to another folder. */
static const char *title_of(const Installer *installer, const char *path)
{
    Arena *arena = installer->arena;
    Parser parser = {arena, names_new(arena), installer->diags};
    const Source *source =
        parser_read_source(&parser, path_is_folder(path) ? package_file(arena, path) : path);
    const AstFile *file = source ? parse_file(&parser, source) : NULL;
    if (!file || file->classes.count != 1 || (file->within && file->within->parts.count) ||
        *file->classes.items[0]->name->text == '\'')
        return NULL;
    const char *version = declared_version(&parser, file->classes.items[0]);
    char *title = text_format(arena, "%s%s%s", file->classes.items[0]->name->text,
                              version && *version ? " " : "", version ? version : "");
    for (char *at = title; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr(" ._+-", *at))
            *at = '-';
    return title;
}

static void put_in_place(const Installer *installer, const char *path, const char *title, Text *log)
{
    Arena *arena = installer->arena;
    const char *name = text_format(arena, "%s%s", title, path_is_folder(path) ? "" : ".mo");
    const char *target = text_format(arena, "%s/%s", installer->folder, name);
    const char *staged = text_format(arena, "%s/new %s", installer->staging, name);
    if (path_exists(target)) {
        diag_warning(installer->diags, (Span){0}, "%s is installed already, and stays as it is",
                     title);
        diag_hint(installer->diags, "to replace it, first remove '%s'", target);
    } else if (copy_item(installer, path, staged) &&
               (rename(staged, target) == 0 || install_failed(installer, "write", target))) {
        text_addf(log, "installed %s in %s\n", title, target);
    }
}

static void install_all(const Installer *installer, const char *source, PathList paths, Text *log)
{
    Diags *diags = installer->diags;
    uint32_t libraries = 0;
    VEC_EACH (path, paths) {
        DiagMark mark = diag_mark(diags);
        const char *title = title_of(installer, *path);
        if (title) {
            libraries++;
            put_in_place(installer, *path, title, log);
        } else if (paths.count > 1) {
            diag_rewind(diags, mark);
            diag_warning(diags, (Span){0},
                         "'%s' is left out: it is no library, or has syntax errors",
                         strrchr(*path, '/') + 1);
        }
    }
    if (libraries || diags->errors)
        return;
    diag_report(diags, DIAG_WRONG_REQUEST, (Span){0}, "there is no library in '%s'", source);
    diag_hint(diags, "a library is a folder with a package.mo, or a .mo file of one class, and is "
                     "within no other package");
}

const char *library_install(Arena *arena, const char *source, Diags *diags)
{
    Installer *installer = ARENA_NEW(arena, Installer);
    *installer = (Installer){.arena = arena, .diags = diags};
    Text log = {.arena = arena};
    const char *tree = make_staging(installer) ? fetch(installer, source) : NULL;
    if (tree)
        install_all(installer, source, find_libraries(installer, tree), &log);
    return text_string(&log);
}
