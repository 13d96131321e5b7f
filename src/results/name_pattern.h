/* name_pattern.h: names of variables with the wildcards * and ?, as --vars takes them, and the
 * names that have a meaning of their own. */
#ifndef MINIMO_RESULTS_NAME_PATTERN_H
#define MINIMO_RESULTS_NAME_PATTERN_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    const char *text;
    const char *escaped; /* the text for fnmatch, to which brackets would be special too */
    size_t stem;         /* the length of the text before the first wildcard or subscript */
} NamePattern;

/* Reads the first pattern of a list, and moves `*list` past it. A pattern ends at a comma that is
 * outside brackets and quotes. Spaces are dropped, except within quotes. */
NamePattern pattern_read(Arena *arena, const char **list);

bool pattern_matches(const NamePattern *pattern, const char *name);

/* Matches the column of a saved result, with two further rules: the name of an array matches all of
 * its elements, and the column may have the spaces that were dropped from the pattern. */
bool pattern_names_column(Arena *scratch, const NamePattern *pattern, const char *column);

/* Returns x for a name `x.start`, and NULL for any other name. */
const char *name_before_start(Arena *arena, const char *name);

/* Tells whether the name is `Chart.State.active` or `activeState(block)`. A variable with such a
 * name says whether a state is active, provided that it is a Boolean. */
bool name_is_like_state(const char *name);

/* For such a name, returns `Chart.State` or `states.block`. */
const char *name_of_state(Arena *arena, const char *name);

#endif
