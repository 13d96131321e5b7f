/* dot.h: helpers for writing DOT. Nodes are named by numbers, and all labels are HTML-like labels.
 * The user's text enters a graph only through dot_escape, dot_clip and dot_wrap. */
#ifndef MINIMO_DIAGRAM_DOT_H
#define MINIMO_DIAGRAM_DOT_H

#include "base/text.h"
#include "base/vec.h"

#include <stdbool.h>

#define DOT_INK "\"#2b3440\""
#define DOT_FAINT "\"#66707d\""
#define DOT_BLUE "\"#1f63b5\""
#define DOT_FILL "\"#e9f0f9\""
#define DOT_PALE "\"#f8fafc\""

/* Opens the graph. `attributes` are added to the default graph attributes. */
void dot_begin(Text *dot, const char *attributes);

/* Escapes text for a label of one line. A byte that is not valid UTF-8 becomes U+FFFD. */
const char *dot_escape(Arena *arena, const char *string);

/* Escapes text, and cuts it off with an ellipsis after `width` characters. */
const char *dot_clip(Arena *arena, const char *string, size_t width);

/* Escapes text, and breaks it into lines of about `width` characters. Each line ends with
 * `line_end`. */
const char *dot_wrap(Arena *arena, const char *string, size_t width, const char *line_end);

/* Returns the attribute that puts a label beside an edge, with a margin between the two. */
const char *dot_edge_label(Arena *arena, const char *label);

/* Numbers `count` nodes by a breadth-first search from each of `starts` in turn. The numbers begin
 * at 1, and a node that is not reached gets 0.
 *
 * The views write every edge from the lower rank to the higher one, and reverse its arrowhead if
 * necessary. The graph then has no cycle, so Graphviz reverses no edge, and we know which end will
 * lie above or to the left. */
uint32_t *dot_rank_nodes(Arena *arena, const IndexList *successors, uint32_t count,
                         IndexList starts);

#define DOT_LEFT "<br align=\"left\"/>"
#define DOT_CENTRE "<br/>"

#endif
