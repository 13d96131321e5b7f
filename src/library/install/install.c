#include "library/install/install.h"

#include "base/process.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SEARCH_DEPTH = 3 /* as in download/project/src/Library */
};

bool install_failed(const Installer *installer, const char *action, const char *path)
{
    diag_report(installer->diags, DIAG_WRONG_REQUEST, (Span){0}, "cannot %s '%s': %s", action, path,
                strerror(errno));
    return false;
}

/* Getting the tree */

static void remove_workplace(Cleanup *cleanup)
{
    folder_remove(((Installer *)cleanup)->workplace);
}

static bool open_workplace(Installer *installer)
{
    Arena *arena = installer->arena;
    installer->folder = installed_folder(arena);
    if (!installer->folder) {
        diag_report(installer->diags, DIAG_WRONG_REQUEST, (Span){0},
                    "there is no folder to install into, since HOME is not set");
        return false;
    }
    char *workplace = text_format(arena, "%s/.install-XXXXXX", installer->folder);
    if (!folder_make(arena, installer->folder) || !mkdtemp(workplace))
        return install_failed(installer, "write in", installer->folder);
    installer->workplace = workplace;
    installer->cleanup.release = remove_workplace;
    arena_on_free(arena, &installer->cleanup);
    return true;
}

/* "URL#TAG" names a tag or a branch. */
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
    Outcome outcome = process_run(arena, git, "");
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

/* The folder or file in which to look for libraries; NULL after an error. */
static const char *fetch(Installer *installer, const char *source)
{
    Arena *arena = installer->arena;
    const char *tree = text_format(arena, "%s/source", installer->workplace);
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

static bool is_package(const Installer *installer, const char *folder)
{
    return is_plain_folder(folder) &&
           install_holds_file(installer, text_format(installer->arena, "%s/package.mo", folder));
}

/* Adds the packages' folders and the .mo files that lie side by side. */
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
            (is_modelica_file(path) && install_holds_file(installer, path)))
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

/* Single files count only beside a package's folder, or where there is no such folder at all. */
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

/* Putting one in its place */

/* "NAME VERSION", in characters that cannot lead to another folder. NULL if it is no library. */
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
    const char *draft = text_format(arena, "%s/new %s", installer->workplace, name);
    if (path_exists(target)) {
        diag_warning(installer->diags, (Span){0}, "%s is installed already, and stays as it is",
                     title);
        diag_hint(installer->diags, "to replace it, first remove '%s'", target);
    } else if (install_copy(installer, path, draft) &&
               (rename(draft, target) == 0 || install_failed(installer, "write", target))) {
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
    const char *tree = open_workplace(installer) ? fetch(installer, source) : NULL;
    if (tree)
        install_all(installer, source, find_libraries(installer, tree), &log);
    return text_string(&log);
}
