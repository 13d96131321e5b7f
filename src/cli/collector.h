/* collector.h: a sink that keeps what the library gives it, as one text. */
#ifndef MINIMO_CLI_COLLECTOR_H
#define MINIMO_CLI_COLLECTOR_H

#include "cli/cli.h"

typedef struct {
    mm_text_sink sink;
    Text text;
} Collector;

static inline void collector_take(mm_text_sink *self, const char *text)
{
    text_add(&((Collector *)self)->text, text);
}

static inline Collector collector_start(Arena *arena)
{
    return (Collector){{collector_take}, {.arena = arena}};
}

#endif
