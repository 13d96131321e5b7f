/* walk.h: visits to the expressions and clauses in a piece of the syntax tree, in the order of the
 * text. */
#ifndef MINIMO_AST_WALK_H
#define MINIMO_AST_WALK_H

#include "ast/ast.h"

/* Embed it as the first member of a struct that holds what `enter` needs. */
typedef struct AstWalker {
    /* Sees each expression before its parts; false keeps the walk out of them. */
    bool (*enter)(struct AstWalker *self, const AstExpr *expr);
    Name sought; /* the walk stays out of where an iterator hides this name; may be NULL */
} AstWalker;

/* `expr` may be NULL. */
void ast_walk(AstWalker *walker, const AstExpr *expr);
void ast_walk_clauses(AstWalker *walker, AstClauseList clauses);

/* The expressions directly below this one. */
AstExprList ast_operands(Arena *arena, const AstExpr *expr);

/* Embed it as the first member of a struct that holds what `matches` needs. */
typedef struct AstSearch {
    bool (*matches)(const struct AstSearch *self, const AstClause *clause);
} AstSearch;

/* Whether one of the clauses matches, or one within them. */
bool ast_any_clause(const AstSearch *search, AstClauseList clauses);

/* Whether it is, or has within it, a clause of this kind. */
bool ast_clause_holds(const AstClause *clause, AstClauseKind kind);

#endif
