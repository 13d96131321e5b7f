/* context.h: decides what a token means at its position, and tracks the constructs that are open
 * around it.
 *
 * The grammar is LALR(1), so it sees only one token ahead. That is not enough to tell the two
 * meanings of `end` and of `initial` apart. Nor is it enough for the words of the statechart
 * dialect, which are keywords in a few positions and ordinary names everywhere else. context_read
 * makes these decisions before the grammar sees the token.
 *
 * A phrase is one declaration, equation or statement, or the head of a construct that contains
 * them, such as `if c then`. The context is exact for as long as the grammar accepts the tokens. */
#ifndef MINIMO_LEXER_CONTEXT_H
#define MINIMO_LEXER_CONTEXT_H

#include "lexer/token.h"

/* An open bracket, or an open construct that an `end` will close. */
typedef struct {
    TokenKind kind;
    const Token *token;
    const Token *name;    /* the word that must follow its `end`; NULL for a bracket */
    const Token *else_if; /* the `else` of an `else if` within this `if`, or NULL */
} OpenConstruct;

typedef enum {
    SECTION_DECLARATIONS,
    SECTION_EQUATIONS,
    SECTION_STATEMENTS
} SectionKind;

/* The state after the tokens read so far. Initialise it as `{.arena = arena}`. */
typedef struct {
    Arena *arena;
    VEC(OpenConstruct) open;
    SectionKind section;
    const Token *phrase; /* the first token of the current phrase; NULL between phrases */
    TokenKind previous;
    uint32_t open_squares;
    uint32_t pending_thens; /* the `then`s that if-expressions in this phrase still need */
    bool in_chart_member;   /* within a transition, or an entry or exit action */
} SyntaxContext;

/* Advances over `token` and returns its kind at this position. The token must lie in a list that
 * ends with TOKEN_END_OF_TEXT, because the following tokens are examined too. */
TokenKind context_read(SyntaxContext *context, const Token *token);

/* Returns the innermost open construct, or a zeroed one if nothing is open. */
OpenConstruct context_innermost(const SyntaxContext *context);
bool context_in_brackets(const SyntaxContext *context);

#endif
