/* scan.h: the seam between lexer.c and the flex scanner. */
#ifndef MINIMO_LEXER_SCAN_H
#define MINIMO_LEXER_SCAN_H

#include "lexer/token.h"

typedef struct {
    Arena *arena;
    Span text;
    Span latest;  /* what the last rule matched */
    Span typeset; /* see Lexed */
    void *flex;
} Scanner;

/* All of the scanner's memory comes from its arena, so there is nothing to close. */
void scanner_open(Scanner *scanner, Arena *arena, Span text);

/* Keywords come as TOKEN_NAME. */
Token scanner_next(Scanner *scanner);

#endif
