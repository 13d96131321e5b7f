/* dot.h: writing DOT. Nodes are named by numbers and every label is of the HTML-like kind, so the
 * user's text gets into a graph only through dot_escape. */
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

/* Opens the graph, with further attributes of its own. */
void dot_begin(Text *dot, const char *attributes);

/* As label text on one line. A byte that is no UTF-8 becomes U+FFFD. */
const char *dot_escape(Arena *arena, const char *words);

/* Likewise, cut off with an ellipsis after `width` characters. */
const char *dot_clip(Arena *arena, const char *words, size_t width);

/* Likewise, in whole lines of about `width` characters, each of which ends with `line_end`. */
const char *dot_wrap(Arena *arena, const char *words, size_t width, const char *line_end);

/* The attribute that puts label text beside an edge, clear of its line. */
const char *dot_edge_label(Arena *arena, const char *label);

/* The turn of each of `count` nodes in a search by breadth, from each of `starts` in turn: from 1,
 * or 0 if it is not reached. Edges that are written from the earlier node to the later one make no
 * cycle, so Graphviz turns none around, and it is known which end will lie above or to the left. */
uint32_t *dot_order(Arena *arena, const IndexList *successors, uint32_t count, IndexList starts);

#define DOT_LEFT "<br align=\"left\"/>"
#define DOT_CENTRE "<br/>"

#endif
