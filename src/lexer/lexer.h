/* lexer/: lexical analysis, which turns bytes into tokens.
 *
 * Expects:  any bytes at all.
 * Promises: it cannot fail. Text that is not Modelica becomes an error token, which parser/
 *           explains to the user.
 *
 *   token.h    the kinds of token, and the keywords
 *   scanner.l  the reentrant flex scanner; scan.h is its interface
 *   lexer.c    collects the tokens in a list, and decodes names and strings
 *   skim.h     finds the end of a class or an annotation without making its tokens
 *   context.h  decides what a token means at its position, and tracks the open constructs */
#ifndef MINIMO_LEXER_LEXER_H
#define MINIMO_LEXER_LEXER_H

#include "base/diag.h"
#include "base/name.h"
#include "lexer/token.h"

typedef struct {
    TokenList tokens; /* the last is TOKEN_END_OF_TEXT */
    /* The first typeset character, such as `≤`, that was read as its plain equivalent. Its source
     * is NULL if there is none. */
    Span typeset;
} LexResult;

/* Splits the text into tokens. Some errors, such as an unclosed string, make the rest of the text
 * unreliable. The result then holds only the error token and TOKEN_END_OF_TEXT. */
LexResult lex(Arena *arena, Span text);

/* This is lex for a class of which most will not be needed. The body of each class within it
 * becomes one TOKEN_DEFERRED_BODY, as far as skim.h can find its end. So does the modification of a
 * package's constant. Errors in those and in annotations go unnoticed. */
LexResult lex_outline(Arena *arena, Span text);

/* Returns the interned name of a TOKEN_NAME. Escapes that a quoted identifier does not need are
 * removed, so that both spellings give the same name. */
Name token_name(Arena *scratch, Names *names, const Token *token);

/* Returns the contents of a TOKEN_STRING, with its escapes resolved. An unknown escape stays as it
 * is written, and causes a warning. */
const char *token_string(Arena *arena, Diags *diags, const Source *source, const Token *token);

#endif
