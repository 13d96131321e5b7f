/* source.h: source files as the bytes that were saved, and spans in them. */
#ifndef MINIMO_BASE_SOURCE_H
#define MINIMO_BASE_SOURCE_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *path; /* as the user gave it; for text from elsewhere, a label such as "--set" */
    const char *text; /* followed by a NUL */
    uint32_t length;
    bool is_library;       /* found on the library path, so hardly for the user to change */
    uint32_t lines_before; /* where it is a piece of a longer text */
} Source;

/* The bytes [begin, end). A zeroed span stands for no place. */
typedef struct {
    const Source *source;
    uint32_t begin;
    uint32_t end;
} Span;

typedef struct {
    uint32_t line;   /* from 1; LF, CRLF and CR each end one */
    uint32_t column; /* from 1, in characters */
    Span whole_line; /* without its ending, or a byte order mark */
} Location;

/* NULL, with errno set, when the file cannot be read. */
const Source *source_read(Arena *arena, const char *path);
const Source *source_from_text(Arena *arena, const char *label, const char *text);

/* Counts from the start of the file: meant for messages, not for loops. */
Location span_locate(Span span);

/* From the start of `first` to the end of `last`. */
Span span_join(Span first, Span last);

/* The text on one line, shortened with "..." where it is long: for quoting in a message. */
const char *span_excerpt(Arena *arena, Span span);

#endif
