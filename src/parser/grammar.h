/* grammar.h: runs the grammar over a list of tokens. */
#ifndef MINIMO_PARSER_GRAMMAR_H
#define MINIMO_PARSER_GRAMMAR_H

#include "lexer/token.h"
#include "parser/parser.h"

/* The start symbol of the grammar. */
typedef enum {
    GOAL_FILE,
    GOAL_CLASS,
    GOAL_EXPRESSION,
    GOAL_ARGUMENT,
    GOAL_ENTRY /* one statement or element, after the heading of a section that could hold it */
} ParseGoal;

typedef struct {
    ParseGoal goal;
    const Source *source;
    TokenList tokens;
} ParseInput;

/* On success, the member that belongs to the goal holds the tree. */
typedef struct {
    const Token *refused; /* the token at which the parser stopped; NULL on success */
    Span too_deep;        /* set if it stopped because the nesting is too deep */
    const AstFile *file;
    const AstClass *class;
    const AstExpr *expression;
    const AstArgument *argument;
    const AstClause *statement;
    AstElementList elements;
} ParseResult;

/* Parses up to the first syntax error, which it does not report. It reports only errors within
 * single tokens, such as a number that is too large. */
ParseResult parse_tokens(const Parser *parser, const ParseInput *input);

/* Parses and reports the syntax errors. The result is zeroed after any error. */
ParseResult parse_tokens_with_recovery(const Parser *parser, ParseInput input);

#endif
