/* utf8.h: the user's text, on its way into a format that has rules. The lexer passes any byte in a
 * string or a quoted name, so each writer puts UTF8_REPLACEMENT for what is no character. */
#ifndef MINIMO_BASE_UTF8_H
#define MINIMO_BASE_UTF8_H

#include <stddef.h>

#define UTF8_REPLACEMENT "\uFFFD"

/* The bytes of the first character, or 0 for a stray byte, a control character, which a terminal
 * would obey, and whatever XML forbids. */
size_t utf8_printable(const char *text);

#endif
