/* Pre-order traversals of expressions and clauses. They recurse, which is safe because the parser
 * limits the depth of a tree. */
#include "ast/walk.h"

static void walk_all(AstWalker *walker, AstExprList exprs)
{
    VEC_EACH (expr, exprs)
        ast_walk(walker, *expr);
}

/* Visits the ranges of the iterators. Returns false if an iterator hides the name that is sought,
 * in which case the caller skips the body. */
static bool walk_iterators(AstWalker *walker, AstIteratorList iterators)
{
    VEC_EACH (iterator, iterators) {
        ast_walk(walker, iterator->range);
        if (iterator->name == walker->sought)
            return false;
    }
    return true;
}

void ast_walk(AstWalker *walker, const AstExpr *expr)
{
    if (!expr || !walker->enter(walker, expr))
        return;
    switch (expr->kind) {
    case AST_REFERENCE:
        VEC_EACH (part, expr->path.parts)
            walk_all(walker, part->subscripts);
        break;
    case AST_CALL:
    case AST_PARTIAL_CALL:
        if (walk_iterators(walker, expr->call->iterators))
            walk_all(walker, expr->call->positional);
        VEC_EACH (named, expr->call->named)
            ast_walk(walker, named->value);
        break;
    case AST_UNARY:
        ast_walk(walker, expr->unary.operand);
        break;
    case AST_BINARY:
        ast_walk(walker, expr->binary.left);
        ast_walk(walker, expr->binary.right);
        break;
    case AST_CHAIN:
        VEC_EACH (term, expr->terms)
            ast_walk(walker, term->value);
        break;
    case AST_IF:
        VEC_EACH (branch, expr->choice.branches) {
            ast_walk(walker, branch->condition);
            ast_walk(walker, branch->value);
        }
        ast_walk(walker, expr->choice.otherwise);
        break;
    case AST_RANGE:
        ast_walk(walker, expr->range.first);
        ast_walk(walker, expr->range.step);
        ast_walk(walker, expr->range.last);
        break;
    case AST_ARRAY:
    case AST_MATRIX:
    case AST_MATRIX_ROW:
    case AST_TUPLE:
        walk_all(walker, expr->items);
        break;
    case AST_COMPREHENSION:
        if (walk_iterators(walker, expr->comprehension.iterators))
            ast_walk(walker, expr->comprehension.value);
        break;
    case AST_SUBSCRIPTED:
        ast_walk(walker, expr->subscripted.value);
        walk_all(walker, expr->subscripted.subscripts);
        break;
    default:
        break;
    }
}

void ast_walk_clauses(AstWalker *walker, AstClauseList clauses)
{
    VEC_EACH (each, clauses) {
        const AstClause *clause = *each;
        switch (clause->kind) {
        case AST_CLAUSE_EQUALS:
        case AST_CLAUSE_ASSIGN:
        case AST_CLAUSE_CONNECT:
            ast_walk(walker, clause->pair.left);
            ast_walk(walker, clause->pair.right);
            break;
        case AST_CLAUSE_CALL:
            ast_walk(walker, clause->call);
            break;
        case AST_CLAUSE_IF:
        case AST_CLAUSE_WHEN:
        case AST_CLAUSE_WHILE:
            VEC_EACH (branch, clause->branches) {
                ast_walk(walker, branch->condition);
                ast_walk_clauses(walker, branch->body);
            }
            break;
        case AST_CLAUSE_FOR:
            if (walk_iterators(walker, clause->loop.iterators))
                ast_walk_clauses(walker, clause->loop.body);
            break;
        case AST_CLAUSE_BREAK:
        case AST_CLAUSE_RETURN:
            break;
        }
    }
}

typedef struct {
    AstWalker walker;
    Arena *arena;
    const AstExpr *parent;
    AstExprList list;
} OperandCollector;

static bool collect_operand(AstWalker *self, const AstExpr *expr)
{
    OperandCollector *collector = (OperandCollector *)self;
    if (expr != collector->parent)
        VEC_PUSH(collector->arena, collector->list, expr);
    return expr == collector->parent;
}

AstExprList ast_operands(Arena *arena, const AstExpr *expr)
{
    OperandCollector collector = {{.enter = collect_operand}, arena, .parent = expr};
    ast_walk(&collector.walker, expr);
    return collector.list;
}

/* Searching for a clause */

static bool any_nested_clause(const AstSearch *search, const AstClause *clause)
{
    if (clause->kind == AST_CLAUSE_IF || clause->kind == AST_CLAUSE_WHEN ||
        clause->kind == AST_CLAUSE_WHILE)
        VEC_EACH (branch, clause->branches)
            if (ast_any_clause(search, branch->body))
                return true;
    return clause->kind == AST_CLAUSE_FOR && ast_any_clause(search, clause->loop.body);
}

bool ast_any_clause(const AstSearch *search, AstClauseList clauses)
{
    VEC_EACH (clause, clauses)
        if (search->matches(search, *clause) || any_nested_clause(search, *clause))
            return true;
    return false;
}

typedef struct {
    AstSearch search;
    AstClauseKind kind;
} ClauseKindSearch;

static bool is_of_kind(const AstSearch *search, const AstClause *clause)
{
    return clause->kind == ((const ClauseKindSearch *)search)->kind;
}

bool ast_clause_contains(const AstClause *clause, AstClauseKind kind)
{
    return clause->kind == kind ||
           any_nested_clause(&(ClauseKindSearch){{is_of_kind}, kind}.search, clause);
}
