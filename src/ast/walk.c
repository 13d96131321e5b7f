#include "ast/walk.h"

static void walk_all(AstWalker *walker, AstExprList exprs)
{
    VEC_EACH (expr, exprs)
        ast_walk(walker, *expr);
}

/* False where one of the iterators hides the one that is sought. */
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
    const AstExpr *whole;
    AstExprList list;
} Operands;

static bool take_operand(AstWalker *self, const AstExpr *expr)
{
    Operands *operands = (Operands *)self;
    if (expr != operands->whole)
        VEC_PUSH(operands->arena, operands->list, expr);
    return expr == operands->whole;
}

AstExprList ast_operands(Arena *arena, const AstExpr *expr)
{
    Operands operands = {{.enter = take_operand}, arena, .whole = expr};
    ast_walk(&operands.walker, expr);
    return operands.list;
}

/* Clauses */

static bool any_within(const AstSearch *search, const AstClause *clause)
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
        if (search->matches(search, *clause) || any_within(search, *clause))
            return true;
    return false;
}

typedef struct {
    AstSearch search;
    AstClauseKind kind;
} KindSearch;

static bool is_of_kind(const AstSearch *search, const AstClause *clause)
{
    return clause->kind == ((const KindSearch *)search)->kind;
}

bool ast_clause_holds(const AstClause *clause, AstClauseKind kind)
{
    return clause->kind == kind || any_within(&(KindSearch){{is_of_kind}, kind}.search, clause);
}
