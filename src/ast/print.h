/* print.h: a tree as Modelica text, which parses to the same tree again.
 * Each declaration gets a line of its own, comments are gone, and annotations are as written. */
#ifndef MINIMO_AST_PRINT_H
#define MINIMO_AST_PRINT_H

#include "ast/ast.h"
#include "base/text.h"

void ast_print_file(Text *text, const AstFile *file);

/* As whole lines, with the closing semicolon. `depth` is the indentation. */
void ast_print_element(Text *text, const AstElement *element, unsigned depth);
void ast_print_clauses(Text *text, AstClauseList clauses, unsigned depth);
void ast_print_class(Text *text, const AstClass *class);

/* Each is followed by a space. */
void ast_print_prefixes(Text *text, AstPrefixes prefixes);

void ast_print_expr(Text *text, const AstExpr *expr);
void ast_print_path(Text *text, const AstPath *path);
void ast_print_modification(Text *text, const AstModification *modification);

#endif
