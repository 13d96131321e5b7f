/* printer.h: what the files behind print.h share. */
#ifndef MINIMO_AST_PRINTER_H
#define MINIMO_AST_PRINTER_H

#include "ast/print.h"

/* Adds a comma before every item of a list but the first. */
static inline void ast_print_comma(Text *text, bool is_first)
{
    text_add(text, is_first ? "" : ", ");
}

void ast_print_exprs(Text *text, AstExprList list);
void ast_print_subscripts(Text *text, AstExprList subscripts);
void ast_print_iterators(Text *text, AstIteratorList iterators);

/* As the left side of an equation, where an if-expression needs parentheses. */
void ast_print_simple_expr(Text *text, const AstExpr *expr);

void ast_print_annotation(Text *text, Span annotation);
void ast_print_description(Text *text, AstDescription description);
void ast_print_connection(Text *text, const AstClause *connection);

/* Indents, and adds `words`. */
void ast_print_line(Text *text, unsigned depth, const char *words);

#endif
