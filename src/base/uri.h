/* uri.h: files that a model names by URI (specification, 13.5). */
#ifndef MINIMO_BASE_URI_H
#define MINIMO_BASE_URI_H

#include "base/vec.h"

/* The folder in which a library's resources lie. */
typedef struct {
    const char *library;
    const char *folder;
} LibraryHome;

typedef VEC(LibraryHome) HomeList;

/* The path for `modelica://P.Q/file`, `file:///file` or a plain path. NULL where P has no home. */
const char *uri_to_path(Arena *arena, HomeList homes, const char *uri);

#endif
