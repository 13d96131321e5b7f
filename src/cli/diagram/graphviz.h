/* graphviz.h: from DOT to a picture, by Graphviz's library, which is loaded for the purpose. */
#ifndef MINIMO_CLI_DIAGRAM_GRAPHVIZ_H
#define MINIMO_CLI_DIAGRAM_GRAPHVIZ_H

#include "cli/cli.h"

/* Adds the bytes of an "svg" or "png" file to `picture`. False after a message. */
bool graphviz_draw(const char *dot, const char *format, Text *picture, mm_reporter *reporter);

#endif
