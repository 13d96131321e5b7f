/* Finds the members of a package from the names of the files in its folder (specification, 13.4).
 *
 * The class A is stored as A.mo or as A/package.mo. The top level is treated as a folder with
 * several directories, which are those of the library path. They are listed one at a time, and only
 * until the wanted name is found. This file parses no Modelica. */
#include "library/store.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

/* The file system */

PathList directory_names(Arena *arena, const char *directory)
{
    PathList all, names = {0};
    folder_list(arena, directory, &all);
    VEC_EACH (name, all)
        if (**name != '.')
            VEC_PUSH(arena, names, *name);
    return names;
}

bool is_plain_folder(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_modelica_file(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && strcasecmp(extension, ".mo") == 0;
}

const char *package_file(Arena *arena, const char *directory)
{
    const char *slash = *directory && directory[strlen(directory) - 1] == '/' ? "" : "/";
    const char *file = text_format(arena, "%s%spackage.mo", directory, slash);
    return path_exists(file) ? file : NULL;
}

/* Folders */

PackageFolder *folder_new(Arena *arena, PackageFolder *parent, Name name, const char *directory)
{
    PackageFolder *folder = ARENA_NEW(arena, PackageFolder);
    *folder = (PackageFolder){.parent = parent, .name = name};
    const char *dot = *parent->package ? "." : "";
    folder->package = text_format(arena, "%s%s%s", parent->package, dot, name->text);
    if (directory)
        VEC_PUSH(arena, folder->directories, directory);
    return folder;
}

FolderEntry *folder_put(Arena *arena, PackageFolder *folder, FolderEntry entry)
{
    uint32_t index = map_get(&folder->by_name, entry.name->id);
    if (index == NO_INDEX) {
        index = folder->entries.count;
        map_put(arena, &folder->by_name, entry.name->id, index);
        VEC_PUSH(arena, folder->entries, NULL);
    }
    return folder->entries.items[index] = ARENA_COPY(arena, FolderEntry, &entry, 1);
}

/* Makes the entry for one name in a directory. Its `file` is NULL if that name holds no class. */
static FolderEntry entry_for(const Parser *parser, Name name, const char *directory,
                             const char *item)
{
    const char *path = text_format(parser->arena, "%s/%s", directory, item);
    if (is_modelica_file(item))
        return (FolderEntry){.name = name, .file = path};
    return (FolderEntry){
        .name = name, .file = package_file(parser->arena, path), .directory = path};
}

/* Returns whether a file name can be the name of a class. The names of copies, such as "Tank (1)",
 * "Tank - Copy" and "Parts.old", cannot. */
static bool is_class_name(const char *item, size_t length)
{
    size_t plain = 0;
    while (plain < length && (isalnum((unsigned char)item[plain]) || item[plain] == '_'))
        plain++;
    return plain == length || *item == '\'';
}

/* Adds the entry for one name in a directory. Only the name of a top-level library may be followed
 * by a version, as in "Modelica 4.1.0". */
static void scan_item(const Parser *parser, PackageFolder *folder, const char *directory,
                      const char *item, bool with_version)
{
    size_t stem = strlen(item) - (is_modelica_file(item) ? strlen(".mo") : 0);
    size_t length = *folder->package ? stem : strcspn(item, " ");
    if ((length < stem) != with_version || strcasecmp(item, "package.mo") == 0 ||
        !is_class_name(item, with_version ? length : stem))
        return;
    Name name = name_intern(parser->names, item, with_version ? length : stem);
    if (map_get(&folder->by_name, name->id) != NO_INDEX)
        return;
    FolderEntry entry = entry_for(parser, name, directory, item);
    if (entry.file)
        folder_put(parser->arena, folder, entry);
}

/* The first entry for a name is kept. So the names without a version are added first, and then
 * those with one, starting with the latest. */
static void scan_next_directory(const Parser *parser, PackageFolder *folder)
{
    const char *directory = folder->directories.items[folder->scanned++];
    PathList items = directory_names(parser->arena, directory);
    VEC_EACH (item, items)
        scan_item(parser, folder, directory, *item, false);
    for (uint32_t i = items.count; i-- > 0;)
        scan_item(parser, folder, directory, items.items[i], true);
}

FolderEntry *folder_entry(const Parser *parser, PackageFolder *folder, Name name)
{
    while (map_get(&folder->by_name, name->id) == NO_INDEX) {
        if (folder->scanned == folder->directories.count)
            return NULL;
        scan_next_directory(parser, folder);
    }
    return folder->entries.items[map_get(&folder->by_name, name->id)];
}

/* Returns whether a file name is "NAME VERSION". Build metadata may follow the version, as in
 * "Modelica 4.0.0+maint.om". */
static bool has_title(const char *item, const char *title)
{
    const char *rest = item + strlen(title);
    return !strncmp(item, title, strlen(title)) &&
           (strchr("+ ", *rest) || !strcasecmp(rest, ".mo"));
}

void folder_prefer_version(const Parser *parser, PackageFolder *top, Name name, const char *version)
{
    const FolderEntry *present = folder_entry(parser, top, name);
    if (!present || present->is_chosen || present->stored.element)
        return;
    const char *title = text_format(parser->arena, "%s %s", name->text, version);
    VEC_EACH (directory, top->directories) {
        PathList items = directory_names(parser->arena, *directory);
        VEC_EACH (item, items) {
            FolderEntry entry = has_title(*item, title) ? entry_for(parser, name, *directory, *item)
                                                        : (FolderEntry){0};
            entry.is_chosen = true;
            if (entry.file) {
                folder_put(parser->arena, top, entry);
                return;
            }
        }
    }
}

/* Returns the names in the folder's package.order file. */
static NameList read_order(const Parser *parser, const PackageFolder *folder)
{
    static const char blanks[] = " \t\r\n\xEF\xBB\xBF";
    NameList names = {0};
    if (!*folder->package || !folder->directories.count)
        return names;
    const char *path = text_format(parser->arena, "%s/package.order", folder->directories.items[0]);
    const Source *source = source_read(parser->arena, path);
    for (const char *at = source ? source->text : ""; *(at += strspn(at, blanks));) {
        size_t length = strcspn(at, blanks);
        VEC_PUSH(parser->arena, names, name_intern(parser->names, at, length));
        at += length;
    }
    return names;
}

NameList folder_names(const Parser *parser, PackageFolder *folder)
{
    while (folder->scanned < folder->directories.count)
        scan_next_directory(parser, folder);
    NameList wanted = read_order(parser, folder);
    VEC_EACH (entry, folder->entries)
        VEC_PUSH(parser->arena, wanted, (*entry)->name);

    NameList names = {0};
    bool *listed = ARENA_ARRAY(parser->arena, bool, folder->entries.count);
    VEC_EACH (name, wanted) {
        uint32_t index = map_get(&folder->by_name, (*name)->id);
        if (index == NO_INDEX || listed[index])
            continue;
        listed[index] = true;
        VEC_PUSH(parser->arena, names, *name);
    }
    return names;
}
