#include "diagram/dot.h"

#include "base/utf8.h"

#include <stdint.h>
#include <string.h>

void dot_begin(Text *dot, const char *attributes)
{
    text_addf(dot,
              "digraph minimo {\n"
              "graph [fontname=Helvetica fontsize=12 fontcolor=" DOT_INK
              " bgcolor=white pad=0.2 %s]\n"
              "node [fontname=Helvetica fontsize=11 fontcolor=" DOT_INK " color=" DOT_INK "]\n"
              "edge [fontname=Helvetica fontsize=10 fontcolor=" DOT_INK " color=" DOT_INK "]\n",
              attributes);
}

/* Returns what follows the character. Graphviz gives a meaning to the backslash, as in \N. */
static const char *add_character(Text *text, const char *at)
{
    static const char special[] = "&<>\"\\";
    static const char *const spellings[] = {"&amp;", "&lt;", "&gt;", "&quot;", "\\\\"};
    size_t length = utf8_printable(at);
    const char *found = strchr(special, *at);
    if (found)
        text_add(text, spellings[found - special]);
    else if (length)
        text_add_bytes(text, at, length);
    else
        text_add(text, UTF8_REPLACEMENT);
    return at + (length ? length : 1);
}

const char *dot_clip(Arena *arena, const char *words, size_t width)
{
    Text text = {.arena = arena};
    for (size_t count = 0; *words && count < width; count++)
        words = add_character(&text, words);
    text_add(&text, *words ? "\u2026" : "");
    return text_string(&text);
}

const char *dot_escape(Arena *arena, const char *words)
{
    return dot_clip(arena, words, 200);
}

/* The newline is for the DOT scanner, whose lines have a limit; a label ignores it. */
const char *dot_wrap(Arena *arena, const char *words, size_t width, const char *line_end)
{
    Text text = {.arena = arena};
    for (size_t column = 0; *words;) {
        bool is_full = *words == ' ' && column + strcspn(words + 1, " ") >= width;
        words = is_full ? words + 1 : add_character(&text, words);
        if (is_full || !*words || ++column == 2 * width) {
            text_addf(&text, "%s\n", line_end);
            column = 0;
        }
    }
    return text_string(&text);
}

const char *dot_edge_label(Arena *arena, const char *label)
{
    return *label ? text_format(arena, " label=<<table border=\"0\"><tr><td>%s</td></tr></table>>",
                                label)
                  : "";
}

uint32_t *dot_order(Arena *arena, const IndexList *successors, uint32_t count, IndexList starts)
{
    uint32_t *turns = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t taken = 0;
    VEC_EACH (start, starts) {
        IndexList queue = {0};
        VEC_PUSH(arena, queue, *start);
        for (uint32_t head = 0; head < queue.count; head++) {
            uint32_t node = queue.items[head];
            if (turns[node])
                continue;
            turns[node] = ++taken;
            VEC_EACH (next, successors[node])
                VEC_PUSH(arena, queue, *next);
        }
    }
    return turns;
}
