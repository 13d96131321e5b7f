/* attempt.h: one run of the grammar over a list of tokens, up to the first that it refuses. */
#ifndef MINIMO_PARSER_ATTEMPT_H
#define MINIMO_PARSER_ATTEMPT_H

#include "lexer/token.h"
#include "parser/parser.h"

typedef enum {
    GOAL_FILE,
    GOAL_EXPRESSION,
    GOAL_ARGUMENT
} Goal;

typedef struct {
    Goal goal;
    const Source *source;
    TokenList tokens;
} Input;

typedef struct {
    const Token *refused; /* NULL where the goal was reached */
    Span too_deep;        /* set where that is the reason */
    const AstFile *file;
    const AstExpr *expression;
    const AstArgument *argument;
} Attempt;

/* Reports only the faults within single tokens, such as a number that is too large. */
Attempt attempt_parse(const Parser *parser, const Input *input);

#endif
