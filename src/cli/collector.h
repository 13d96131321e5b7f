/* collector.h: a sink that joins the pieces of text that the library gives it. */
#ifndef MINIMO_CLI_COLLECTOR_H
#define MINIMO_CLI_COLLECTOR_H

#include "cli/cli.h"

typedef struct {
    mm_text_sink sink;
    Text text;
} TextCollector;

static inline void collector_take(mm_text_sink *self, const char *text)
{
    text_add(&((TextCollector *)self)->text, text);
}

static inline TextCollector collector_start(Arena *arena)
{
    return (TextCollector){{collector_take}, {.arena = arena}};
}

#endif
