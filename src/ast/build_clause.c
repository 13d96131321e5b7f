/* The constructors of equations and statements. */
#include "ast/build.h"

AstAnnotation ast_annotation_add(AstBuilder *b, AstAnnotation annotation, Span span)
{
    AST_PUSH(b, annotation, span);
    return annotation;
}

Text ast_text_add(AstBuilder *b, Text text, const char *part)
{
    text.arena = b->arena;
    text_add(&text, part);
    return text;
}

AstDescription ast_description(const char *text, AstAnnotation annotation)
{
    return (AstDescription){text, annotation};
}

static uint32_t body_depth(uint32_t depth, AstClauseList body)
{
    VEC_EACH (clause, body)
        depth = (*clause)->depth > depth ? (*clause)->depth : depth;
    return depth;
}

static AstClause *new_clause(AstBuilder *b, Span span, uint32_t below, AstClause clause)
{
    clause.span = span;
    clause.depth = ast_depth_above(b, span, below);
    return ARENA_COPY(b->arena, AstClause, &clause, 1);
}

AstClause *ast_jump(AstBuilder *b, Span span, AstClauseKind kind)
{
    return new_clause(b, span, 0, (AstClause){.kind = kind});
}

AstClause *ast_pair(AstBuilder *b, Span span, AstClauseKind kind, const AstExpr *left,
                    const AstExpr *right)
{
    return new_clause(b, span, ast_deeper(left->depth, right),
                      (AstClause){.kind = kind, .pair = {left, right}});
}

AstClause *ast_call_clause(AstBuilder *b, const AstExpr *call)
{
    return new_clause(b, call->span, call->depth,
                      (AstClause){.kind = AST_CLAUSE_CALL, .call = call});
}

AstClause *ast_loop(AstBuilder *b, Span span, AstIteratorList iterators, AstClauseList body)
{
    return new_clause(b, span, body_depth(ast_iterators_depth(iterators), body),
                      (AstClause){.kind = AST_CLAUSE_FOR, .loop = {iterators, body}});
}

AstClause *ast_branch_add(AstBuilder *b, AstClause *clause_or_null, Span head,
                          const AstExpr *condition, AstClauseList body)
{
    AstClause *clause = clause_or_null ? clause_or_null : ARENA_NEW(b->arena, AstClause);
    AST_PUSH(b, clause->branches, (AstBranch){condition, body, head});
    return clause;
}

AstClause *ast_branches_end(AstBuilder *b, Span span, AstClauseKind kind, AstClause *clause)
{
    uint32_t below = 0;
    VEC_EACH (branch, clause->branches)
        below = body_depth(ast_deeper(below, branch->condition), branch->body);
    clause->kind = kind;
    clause->span = span;
    /* Each branch becomes an if within the else of the one before it. Those of a long if-clause
     * are put in groups first. */
    uint32_t levels = clause->branches.count - 1;
    if (kind == AST_CLAUSE_IF && levels > LONGEST_RUN)
        levels = LONGEST_RUN;
    clause->depth = ast_depth_above(b, span, below + levels);
    return clause;
}

AstClause *ast_clause_describe(AstClause *clause, AstDescription description)
{
    clause->description = description;
    return clause;
}

AstClauseList ast_clauses_add(AstBuilder *b, AstClauseList list, const AstClause *clause)
{
    AST_PUSH(b, list, clause);
    return list;
}

AstClause *ast_clause_at(Span span, AstClause *clause)
{
    clause->span = span;
    return clause;
}
