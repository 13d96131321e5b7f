/* scan.h: the interface between lexer.c and the scanner that flex generates from scanner.l. */
#ifndef MINIMO_LEXER_SCAN_H
#define MINIMO_LEXER_SCAN_H

#include "lexer/token.h"

typedef struct {
    Arena *arena;
    Span text;
    Span latest;  /* what the last rule matched */
    Span typeset; /* the first typeset character; see LexResult */
    char *buffer; /* flex's copy of the text */
    void *flex;
} FlexScanner;

/* Starts to scan `text`. All of the scanner's memory comes from the arena, so it need not be
 * closed. */
void scanner_open(FlexScanner *scanner, Arena *arena, Span text);

/* Goes on at a later offset in the source, which must not lie within a token. */
void scanner_skip_to(FlexScanner *scanner, uint32_t offset);

/* Returns the next token. A keyword is returned as a TOKEN_NAME. */
Token scanner_next(FlexScanner *scanner);

#endif
