/* Escapes and wraps the text of DOT labels, and ranks the nodes of a graph. */
#include "diagram/dot.h"

#include "base/utf8.h"

#include <stdint.h>
#include <string.h>

enum {
    MAX_LABEL_LENGTH = 200 /* A longer name is cut off, since no picture has room for it. */
};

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

/* Adds the character at `at` in escaped form, and returns the position after it. The backslash is
 * escaped too, because Graphviz expands sequences such as \N. */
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

const char *dot_clip(Arena *arena, const char *string, size_t width)
{
    Text text = {.arena = arena};
    for (size_t count = 0; *string && count < width; count++)
        string = add_character(&text, string);
    text_add(&text, *string ? "\u2026" : "");
    return text_string(&text);
}

const char *dot_escape(Arena *arena, const char *string)
{
    return dot_clip(arena, string, MAX_LABEL_LENGTH);
}

/* A newline follows each line because the DOT scanner limits the length of its input lines. It has
 * no effect on the label. */
const char *dot_wrap(Arena *arena, const char *string, size_t width, const char *line_end)
{
    Text text = {.arena = arena};
    for (size_t column = 0; *string;) {
        bool is_full = *string == ' ' && column + strcspn(string + 1, " ") >= width;
        string = is_full ? string + 1 : add_character(&text, string);
        if (is_full || !*string || ++column == 2 * width) {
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

uint32_t *dot_rank_nodes(Arena *arena, const IndexList *successors, uint32_t count,
                         IndexList starts)
{
    uint32_t *ranks = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t taken = 0;
    VEC_EACH (start, starts) {
        IndexList queue = {0};
        VEC_PUSH(arena, queue, *start);
        for (uint32_t head = 0; head < queue.count; head++) {
            uint32_t node = queue.items[head];
            if (ranks[node])
                continue;
            ranks[node] = ++taken;
            VEC_EACH (next, successors[node])
                VEC_PUSH(arena, queue, *next);
        }
    }
    return ranks;
}
