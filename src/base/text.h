/* text.h: a string builder in an arena, and conversions between numbers and text that do not depend
 * on the locale. */
#ifndef MINIMO_BASE_TEXT_H
#define MINIMO_BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* A growing string. Initialise it as `Text text = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    char *bytes;
    size_t length;
    size_t capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_addf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_add_number(Text *text, double number);
void text_add_indent(Text *text, unsigned depth);

/* Appends the string as a Modelica string literal, with quotes and escapes. */
void text_add_quoted(Text *text, const char *string);

/* Returns the text so far, which is never NULL. It is valid until the next addition. */
const char *text_string(const Text *text);

char *text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *text_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
char *text_copy(Arena *arena, const char *string);

/* Returns the ending that a noun takes after this count. */
static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

enum {
    NUMBER_TEXT_SIZE = 32
};

/* Writes the shortest text that reads back to the same double, with no terminator, into
 * NUMBER_TEXT_SIZE bytes. Returns its end. */
char *number_write(char *buffer, double number);

/* Reads a decimal number from the start of [begin, end). Returns where it stops: `begin` if there
 * is no number. One too large for a double reads as infinite. */
const char *number_read(const char *begin, const char *end, double *number);

#endif
