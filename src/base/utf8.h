/* utf8.h: checks the user's text before it is written to a terminal or into a format such as XML.
 * The lexer accepts any byte in a string or a quoted name, so each writer puts UTF8_REPLACEMENT in
 * place of what is not a printable character. */
#ifndef MINIMO_BASE_UTF8_H
#define MINIMO_BASE_UTF8_H

#include <stddef.h>

#define UTF8_REPLACEMENT "\uFFFD"

/* Returns the length in bytes of the first character. Returns 0 for invalid UTF-8, for a control
 * character, which a terminal would obey, and for a character that XML forbids. */
size_t utf8_printable(const char *text);

#endif
