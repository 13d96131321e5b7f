/* files.h: paths, folders and whole files. Where one of these fails, errno has the cause. */
#ifndef MINIMO_BASE_FILES_H
#define MINIMO_BASE_FILES_H

#include "base/vec.h"

#include <stdbool.h>

typedef VEC(const char *) PathList;

/* Without links, "." and ".." where the path exists; else only joined to the working folder. */
const char *path_absolute(Arena *arena, const char *path);

/* The folder that holds it. */
const char *path_parent(Arena *arena, const char *path);

bool path_exists(const char *path);
bool path_is_folder(const char *path);

/* Every name but "." and "..", sorted, with versions in their natural order. */
bool folder_list(Arena *arena, const char *folder, PathList *names);

/* With all that is missing above it. */
bool folder_make(Arena *arena, const char *folder);

/* With all that is in it. Links are removed, and not followed. */
bool folder_remove(const char *folder);

/* `mode` is as for fopen. */
bool file_write(const char *path, const char *mode, const char *bytes, size_t length);

/* minimo's own folders of the user's, by the XDG rules; NULL for a user without a home. They need
 * not exist yet. */
const char *user_data_folder(Arena *arena);
const char *user_cache_folder(Arena *arena);

#endif
