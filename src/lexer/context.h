/* context.h: what a token means where it stands, and what is open around it.
 * This settles what one token of lookahead cannot: the two meanings of `end` and of `initial`, and
 * the words of the statechart dialect, which are ordinary names everywhere else.
 * It is exact for as long as the grammar accepts the tokens. */
#ifndef MINIMO_LEXER_CONTEXT_H
#define MINIMO_LEXER_CONTEXT_H

#include "lexer/token.h"

/* A bracket, or anything that an `end` closes. */
typedef struct {
    TokenKind kind;
    const Token *token;
    const Token *name;    /* the word that must follow its `end`; NULL for a bracket */
    const Token *else_if; /* in an `if`, the `else` of an `else if` */
} Opening;

typedef enum {
    SECTION_DECLARATIONS,
    SECTION_EQUATIONS,
    SECTION_STATEMENTS
} Section;

/* Start one as `Context context = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    VEC(Opening) open;
    Section section;
    const Token *sentence; /* where this declaration, equation or statement began, if it has */
    TokenKind previous;
    uint32_t open_squares;
    uint32_t awaited_thens; /* by the if-expressions of this sentence */
    bool in_chart_member;   /* a transition, or an entry or exit action */
} Context;

/* Takes the next token of a list, in which it may look ahead, and gives its kind here. */
TokenKind context_read(Context *context, const Token *token);

/* Zeroed where nothing is open. */
Opening context_innermost(const Context *context);
bool context_in_brackets(const Context *context);

#endif
