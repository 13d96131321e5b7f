/* Reads lists of patterns, and matches names against them with fnmatch. */
#include "results/name_pattern.h"

#include "base/text.h"

#include <fnmatch.h>
#include <string.h>

NamePattern pattern_read(Arena *arena, const char **list)
{
    Text text = {.arena = arena};
    Text escaped = {.arena = arena};
    bool quoted = false;
    int depth = 0;
    const char *at = *list;
    for (; *at && (*at != ',' || quoted || depth > 0); at++) {
        quoted ^= *at == '\'';
        depth += quoted ? 0 : (*at == '[') - (*at == ']');
        if (*at == ' ' && !quoted)
            continue;
        text_add_bytes(&text, at, 1);
        text_add(&escaped, *at == '[' || *at == '\\' ? "\\" : "");
        text_add_bytes(&escaped, at, 1);
    }
    *list = *at ? at + 1 : at;
    const char *written = text_string(&text);
    return (NamePattern){written, text_string(&escaped), strcspn(written, "*?[")};
}

bool pattern_matches(const NamePattern *pattern, const char *name)
{
    return fnmatch(pattern->escaped, name, 0) == 0;
}

bool pattern_names_column(Arena *scratch, const NamePattern *pattern, const char *column)
{
    if (pattern_matches(pattern, column))
        return true;
    Text plain = {.arena = scratch};
    for (const char *at = column; *at; at++)
        text_add_bytes(&plain, at, *at != ' ');
    if (pattern_matches(pattern, text_string(&plain)))
        return true;
    const char *subscript = strrchr(column, '[');
    return subscript && column[strlen(column) - 1] == ']' &&
           pattern_matches(pattern,
                           text_format(scratch, "%.*s", (int)(subscript - column), column));
}

const char *name_before_start(Arena *arena, const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ".start") == 0 ? text_format(arena, "%.*s", (int)(dot - name), name)
                                             : NULL;
}

static const char MACHINE_PREFIX[] = "activeState(";

static bool is_of_machine(const char *name)
{
    return strncmp(name, MACHINE_PREFIX, strlen(MACHINE_PREFIX)) == 0 &&
           name[strlen(name) - 1] == ')';
}

bool name_is_like_state(const char *name)
{
    const char *dot = strrchr(name, '.');
    return is_of_machine(name) || (dot && strcmp(dot, ".active") == 0 && strchr(name, '.') != dot);
}

const char *name_of_state(Arena *arena, const char *name)
{
    if (!is_of_machine(name))
        return text_format(arena, "%.*s", (int)(strrchr(name, '.') - name), name);
    const char *block = name + strlen(MACHINE_PREFIX);
    return text_format(arena, "states.%.*s", (int)strlen(block) - 1, block);
}
