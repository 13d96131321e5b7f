/* print_expr.h: private to this folder. The parts of expressions that print.c prints too. */
#ifndef MINIMO_AST_PRINT_EXPR_H
#define MINIMO_AST_PRINT_EXPR_H

#include "ast/print.h"

/* Prints a comma before every item of a list except the first. */
void ast_print_comma(Text *text, bool is_first);

/* Prints an expression where an if-expression needs parentheses, as on the left side of an
 * equation. */
void ast_print_simple_expr(Text *text, const AstExpr *expr);

void ast_print_exprs(Text *text, AstExprList list);
void ast_print_subscripts(Text *text, AstExprList subscripts);
void ast_print_iterators(Text *text, AstIteratorList iterators);

#endif
