/* The lines of a file. */
#include "plantuml/sketch.h"

#include <string.h>

const char *lines_next(Lines *lines)
{
    const char *at = lines->rest + strspn(lines->rest, " \t\r\n");
    if (!*at)
        return NULL;
    const char *begin = at;
    Text line = {.arena = lines->parser->arena};
    while (*at && *at != '\n' && *at != '\r') {
        const char *comment_end = strncmp(at, "/'", 2) == 0 ? strstr(at + 2, "'/") : NULL;
        bool is_fixed_space = strncmp(at, "\u00A0", 2) == 0;
        text_add_bytes(&line, comment_end || is_fixed_space ? " " : at, 1);
        at = comment_end ? comment_end + 2 : at + 1 + is_fixed_space;
    }
    const char *text = lines->source->text;
    lines->span = (Span){lines->source, (uint32_t)(begin - text), (uint32_t)(at - text)};
    const char *next = at + strspn(at, " \t\r\n");
    bool has_brace = *next == '{' && strchr("\r\n", next[1 + strspn(next + 1, " \t")]);
    text_add(&line, has_brace ? " {" : "");
    lines->rest = has_brace ? next + 1 : at;
    const char *words = plain_words(lines->parser->arena, text_string(&line));
    return *words == '\'' ? "" : words;
}

/* `end note` and `endnote` are alike. */
static bool closes(const char *line, const char *closer)
{
    for (; *closer; closer++, line++) {
        line += *line == ' ';
        if (strncasecmp(line, closer, 1) != 0)
            return false;
    }
    return true;
}

TextList lines_until(Lines *lines, const char *closer)
{
    Span opening = lines->span;
    TextList block = {0};
    uint32_t depth = 0;
    for (const char *line; (line = lines_next(lines));) {
        if (closes(line, closer) && depth-- == 0)
            return block;
        depth += *closer == '}' && *line && line[strlen(line) - 1] == '{';
        VEC_PUSH(lines->parser->arena, block, line);
    }
    diag_error(lines->parser->diags, opening, "this is never closed by '%s'", closer);
    return block;
}
