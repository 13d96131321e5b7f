/* lexer/: bytes to tokens.
 * Expects:  any bytes at all.
 * Promises: it cannot fail. What is not Modelica becomes a token too, which parser/ explains.
 *
 *   token.h    the kinds of token, and the reserved words
 *   scanner.l  the reentrant flex scanner
 *   lexer.c    gathers its tokens, and folds each annotation into one
 *   literal.c  the values of names and strings
 *   context.h  what a token means where it stands; what is open around it */
#ifndef MINIMO_LEXER_LEXER_H
#define MINIMO_LEXER_LEXER_H

#include "base/diag.h"
#include "base/name.h"
#include "lexer/token.h"

typedef struct {
    TokenList tokens; /* the last is TOKEN_END_OF_TEXT */
    Span typeset;     /* the first character such as `≤` that was read as what it stands for */
} Lexed;

/* A fault that leaves the rest of the text in doubt, such as an unclosed string, is given alone. */
Lexed lex(Arena *arena, Span text);

/* The name of a TOKEN_NAME. Escapes that a quoted name does not need are dropped. */
Name token_name(Arena *scratch, Names *names, const Token *token);

/* The content of a TOKEN_STRING. An unknown escape stays as it is written, with a warning. */
const char *token_string(Arena *arena, Diags *diags, const Source *source, const Token *token);

#endif
