/* pattern.h: names with the wildcards * and ?, as in --vars. */
#ifndef MINIMO_API_PATTERN_H
#define MINIMO_API_PATTERN_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    const char *text;
    const char *escaped; /* for fnmatch, to which brackets are special too */
    size_t stem;         /* how much of it any variable that matches must begin with */
} Pattern;

/* Reads up to a comma outside brackets and quotes. Spaces count only within quotes. */
Pattern pattern_read(Arena *arena, const char **list);

bool pattern_matches(const Pattern *pattern, const char *name);

/* For a column of a saved result. An array's own name stands for all of its elements, and the
 * column may have the spaces that the pattern has lost. */
bool pattern_names_column(Arena *scratch, const Pattern *pattern, const char *column);

#endif
