/* attempt.h: one run of the grammar over a list of tokens, up to the first that it refuses. */
#ifndef MINIMO_PARSER_ATTEMPT_H
#define MINIMO_PARSER_ATTEMPT_H

#include "lexer/token.h"
#include "parser/parser.h"

typedef enum {
    GOAL_FILE,
    GOAL_EXPRESSION,
    GOAL_ARGUMENT,
    GOAL_ENTRY /* one statement or element, after the heading of a section that could hold it */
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
    const AstClause *statement;
    AstElementList elements;
} Attempt;

/* Reports only the faults within single tokens, such as a number that is too large. */
Attempt attempt_parse(const Parser *parser, const Input *input);

/* Likewise, but it reports why the goal was not reached, and is zeroed after any error. */
Attempt attempt_or_explain(const Parser *parser, Input input);

#endif
