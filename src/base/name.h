/* name.h: interned strings. Within one table, equal texts are the same pointer. */
#ifndef MINIMO_BASE_NAME_H
#define MINIMO_BASE_NAME_H

#include "base/arena.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

typedef const struct NameEntry {
    uint32_t id; /* dense; the empty string is 0 */
    uint32_t length;
    char text[];
} * Name;

typedef struct Names Names;

Names *names_new(Arena *arena);

/* A table that starts with the same names and ids. `names` must outlive it. */
Names *names_copy(Arena *arena, const Names *names);

Name name_intern(Names *names, const char *text, size_t length);
Name name_of(Names *names, const char *text);

/* NULL for a text longer than printf can make. */
Name name_vformat(Names *names, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Returns how many names the table holds. Their ids are the numbers below that. */
uint32_t names_count(const Names *names);

Name name_by_id(const Names *names, uint32_t id);

/* False for NULL. */
bool name_is(Name name, const char *text);

/* The search for a "did you mean": set `wanted`, offer every candidate, then read `best`, which
 * stays NULL when none is close enough to be a slip. The first of equals wins. */
typedef struct {
    const char *wanted;
    const char *best;
    unsigned distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);

#endif
