/* skim.h: finds the end of a class or of an annotation without making its tokens. These functions
 * start outside any string and comment, and look no further than `end`. They return NULL where the
 * text is not plain enough for them, and the caller then scans it as usual. */
#ifndef MINIMO_LEXER_SKIM_H
#define MINIMO_LEXER_SKIM_H

#include "lexer/token.h"

/* Starts just after the name of a class, and returns the place of the `end` that closes it. */
const char *skim_class_body(const Token *name, const char *end);

/* Returns the place of the next semicolon, which must lie outside all parentheses. */
const char *skim_to_semicolon(const char *at, const char *end);

/* Starts just after an opening parenthesis, and returns the place after the one that closes it. */
const char *skim_parentheses(const char *at, const char *end);

#endif
