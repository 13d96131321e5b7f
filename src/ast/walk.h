/* walk.h: traversals of the syntax tree. They visit nodes in the order of the source text. */
#ifndef MINIMO_AST_WALK_H
#define MINIMO_AST_WALK_H

#include "ast/ast.h"

/* A visitor of expressions. Make it the first member of a struct that holds the data which `enter`
 * needs. */
typedef struct AstWalker {
    /* This is called for each expression before its operands. If it returns false, the operands are
     * skipped. */
    bool (*enter)(struct AstWalker *self, const AstExpr *expr);
    /* If this name is not NULL, the walk skips every scope in which an iterator of the same name
     * hides it. */
    Name sought;
} AstWalker;

/* Visits `expr` and all expressions within it. `expr` may be NULL. */
void ast_walk(AstWalker *walker, const AstExpr *expr);
void ast_walk_clauses(AstWalker *walker, AstClauseList clauses);

/* Returns the direct children of an expression. */
AstExprList ast_operands(Arena *arena, const AstExpr *expr);

/* A predicate on clauses. Make it the first member of a struct that holds the data which `matches`
 * needs. */
typedef struct AstSearch {
    bool (*matches)(const struct AstSearch *self, const AstClause *clause);
} AstSearch;

/* Returns whether one of the clauses matches, or a clause that is nested in one of them. */
bool ast_any_clause(const AstSearch *search, AstClauseList clauses);

/* Returns whether the clause is of this kind, or has a clause of this kind nested in it. */
bool ast_clause_contains(const AstClause *clause, AstClauseKind kind);

#endif
