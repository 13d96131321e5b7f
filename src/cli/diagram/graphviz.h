/* graphviz.h: turns DOT into a picture, with the library of Graphviz, which is loaded on demand. */
#ifndef MINIMO_CLI_DIAGRAM_GRAPHVIZ_H
#define MINIMO_CLI_DIAGRAM_GRAPHVIZ_H

#include "cli/cli.h"

/* Adds the bytes of an "svg" or "png" file to `picture`. Returns false after a message. */
bool graphviz_draw(const char *dot, const char *format, Text *picture, mm_reporter *reporter);

#endif
