/* print.h: prints a syntax tree as Modelica text, which parses to the same tree again.
 *
 * Each declaration gets a line of its own. Comments are lost, and annotations are copied as they
 * were written. */
#ifndef MINIMO_AST_PRINT_H
#define MINIMO_AST_PRINT_H

#include "ast/ast.h"
#include "base/text.h"

void ast_print_file(Text *text, const AstFile *file);

/* These print whole lines, including the closing semicolon. `depth` is the level of indentation. */
void ast_print_element(Text *text, const AstElement *element, unsigned depth);
void ast_print_clauses(Text *text, AstClauseList clauses, unsigned depth);
void ast_print_class(Text *text, const AstClass *class);

/* Prints each prefix followed by a space. */
void ast_print_prefixes(Text *text, AstPrefixes prefixes);

void ast_print_expr(Text *text, const AstExpr *expr);
void ast_print_path(Text *text, const AstPath *path);
void ast_print_modification(Text *text, const AstModification *modification);

#endif
