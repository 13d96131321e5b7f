/* parsing.h: what the suites of the front end share. */
#ifndef MINIMO_TESTS_PARSING_H
#define MINIMO_TESTS_PARSING_H

#include "unit.h"

#include "ast/print.h"
#include "parser/parser.h"

static inline Parser new_parser(void)
{
    Arena *arena = unit_arena();
    Diags diags = {.arena = arena};
    return (Parser){arena, names_new(arena), ARENA_COPY(arena, Diags, &diags, 1)};
}

static inline const Source *source_of(const char *text)
{
    return source_from_text(unit_arena(), "test.mo", text);
}

static inline const char *repeated(const char *part, unsigned times)
{
    Text text = {.arena = unit_arena()};
    for (unsigned i = 0; i < times; i++)
        text_add(&text, part);
    return text_string(&text);
}

#endif
