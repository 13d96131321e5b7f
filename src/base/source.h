/* source.h: source files, held as the bytes that were saved, and spans of those bytes. */
#ifndef MINIMO_BASE_SOURCE_H
#define MINIMO_BASE_SOURCE_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *path; /* as the user gave it; for text from elsewhere, a label such as "--set" */
    const char *text; /* followed by a NUL */
    uint32_t length;
    bool is_library;       /* found on the library path, so the user is unlikely to edit it */
    uint32_t lines_before; /* nonzero if the text is a part of a longer one */
} Source;

/* A span is the bytes [begin, end) of a source. A zeroed span means that there is no place. */
typedef struct {
    const Source *source;
    uint32_t begin;
    uint32_t end;
} Span;

static inline bool span_is_in_library(Span span)
{
    return span.source && span.source->is_library;
}

typedef struct {
    uint32_t line;   /* from 1; LF, CRLF and CR each end one */
    uint32_t column; /* from 1, in characters */
    Span whole_line; /* without its ending, or a byte order mark */
} Location;

/* Returns NULL, with errno set, if the file cannot be read. */
const Source *source_read(Arena *arena, const char *path);
const Source *source_from_text(Arena *arena, const char *label, const char *text);

/* Finds the line and column at which a span begins. It scans from the start of the file, so it is
 * meant for messages and not for loops. */
Location span_locate(Span span);

/* Returns the span from the start of `first` to the end of `last`. */
Span span_join(Span first, Span last);

/* Returns the span's text for quoting in a message: on one line, and cut short with "..." if it is
 * long. */
const char *span_excerpt(Arena *arena, Span span);

#endif
