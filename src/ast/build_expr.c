/* The constructors of names and expressions.
 *
 * Each expression and clause stores its depth, which is computed from its children as it is built.
 * The builder records the first node that is deeper than LIMIT_SYNTAX_DEPTH, and the parser then
 * reports an error. Later phases can therefore recurse over any tree without overflowing the
 * stack. */
#include "ast/build_expr.h"

#include "base/limit.h"
#include "base/verify.h"

uint32_t ast_parent_depth(AstBuilder *b, Span span, uint32_t below)
{
    if (below >= LIMIT_SYNTAX_DEPTH && !b->too_deep.source)
        b->too_deep = span;
    return below + 1;
}

uint32_t ast_max_depth(uint32_t depth, const AstExpr *expr)
{
    return expr && expr->depth > depth ? expr->depth : depth;
}

static uint32_t list_depth(uint32_t depth, AstExprList list)
{
    VEC_EACH (item, list)
        depth = ast_max_depth(depth, *item);
    return depth;
}

static uint32_t path_depth(uint32_t depth, AstPath path)
{
    VEC_EACH (part, path.parts)
        depth = list_depth(depth, part->subscripts);
    return depth;
}

uint32_t ast_iterators_depth(AstIteratorList iterators)
{
    uint32_t depth = 0;
    VEC_EACH (iterator, iterators)
        depth = ast_max_depth(depth, iterator->range);
    /* Each iterator becomes a loop inside the loop of another, so each counts as a level. */
    return depth + iterators.count;
}

static AstExpr *new_expr(AstBuilder *b, Span span, uint32_t below, AstExpr expr)
{
    expr.span = span;
    expr.depth = ast_parent_depth(b, span, below);
    return ARENA_COPY(b->arena, AstExpr, &expr, 1);
}

AstPart ast_part(Name name, Span span, AstExprList subscripts)
{
    return (AstPart){name, span, subscripts};
}

AstPath ast_path(AstBuilder *b, bool global, Span span, AstPart part)
{
    return ast_path_add(b, (AstPath){.global = global, .span = span}, part);
}

AstPath ast_path_add(AstBuilder *b, AstPath path, AstPart part)
{
    AST_PUSH(b, path.parts, part);
    path.span.end = part.span.end;
    return path;
}

AstPath ast_path_global(Span span, AstPath path)
{
    path.global = true;
    path.span = span;
    return path;
}

AstExprList ast_exprs(AstBuilder *b, const AstExpr *first)
{
    return ast_exprs_add(b, (AstExprList){0}, first);
}

AstExprList ast_exprs_add(AstBuilder *b, AstExprList list, const AstExpr *expr)
{
    AST_PUSH(b, list, expr);
    return list;
}

AstIteratorList ast_iterators_add(AstBuilder *b, AstIteratorList list, Name name, Span span,
                                  const AstExpr *range)
{
    AST_PUSH(b, list, (AstIterator){name, span, range});
    return list;
}

AstExpr *ast_leaf(AstBuilder *b, Span span, AstExprKind kind, double number)
{
    return new_expr(b, span, 0, (AstExpr){.kind = kind, .number = number});
}

AstExpr *ast_string(AstBuilder *b, Span span, const char *string)
{
    return new_expr(b, span, 0, (AstExpr){.kind = AST_STRING, .string = string});
}

AstExpr *ast_reference(AstBuilder *b, AstPath path)
{
    return new_expr(b, path.span, path_depth(0, path),
                    (AstExpr){.kind = AST_REFERENCE, .path = path});
}

AstExpr *ast_unary(AstBuilder *b, Span span, AstOperator op, const AstExpr *operand)
{
    return new_expr(b, span, operand->depth, (AstExpr){.kind = AST_UNARY, .unary = {op, operand}});
}

AstExpr *ast_binary(AstBuilder *b, Span span, const AstExpr *left, AstOperator op,
                    const AstExpr *right)
{
    return new_expr(b, span, ast_max_depth(left->depth, right),
                    (AstExpr){.kind = AST_BINARY, .binary = {op, left, right}});
}

/* Returns one operator for all that have the same precedence. */
static AstOperator precedence_of(AstOperator op)
{
    switch (op) {
    case AST_OP_SUBTRACT:
    case AST_OP_ELEMENTWISE_ADD:
    case AST_OP_ELEMENTWISE_SUBTRACT:
        return AST_OP_ADD;
    case AST_OP_DIVIDE:
    case AST_OP_ELEMENTWISE_MULTIPLY:
    case AST_OP_ELEMENTWISE_DIVIDE:
        return AST_OP_MULTIPLY;
    default:
        return op;
    }
}

static AstExpr *extend_chain(AstBuilder *b, Span span, AstExpr *chain, AstOperator op,
                             const AstExpr *term)
{
    VEC_PUSH(b->arena, chain->terms, (AstTerm){op, term});
    chain->span = span;
    chain->depth = ast_parent_depth(b, span, ast_max_depth(chain->depth - 1, term));
    return chain;
}

/* A chain in parentheses begins after `span` does, and is complete. */
AstExpr *ast_chain(AstBuilder *b, Span span, const AstExpr *left, AstOperator op,
                   const AstExpr *right)
{
    if (left->kind == AST_CHAIN && left->span.begin == span.begin &&
        precedence_of(VEC_LAST(left->terms).op) == precedence_of(op))
        return extend_chain(b, span, (AstExpr *)left, op, right);
    AstExpr *chain = new_expr(b, span, 0, (AstExpr){.kind = AST_CHAIN});
    return extend_chain(b, span, extend_chain(b, span, chain, AST_OP_ADD, left), op, right);
}

AstExpr *ast_choice_add(AstBuilder *b, AstExpr *choice_or_null, const AstExpr *condition,
                        const AstExpr *value)
{
    AstExpr *choice = choice_or_null ? choice_or_null : ARENA_NEW(b->arena, AstExpr);
    AST_PUSH(b, choice->choice.branches, (AstChoice){condition, value});
    return choice;
}

AstExpr *ast_choice_end(AstBuilder *b, Span span, AstExpr *choice, const AstExpr *otherwise)
{
    uint32_t below = otherwise->depth;
    VEC_EACH (branch, choice->choice.branches)
        below = ast_max_depth(ast_max_depth(below, branch->condition), branch->value);
    choice->kind = AST_IF;
    choice->span = span;
    choice->depth = ast_parent_depth(b, span, below);
    choice->choice.otherwise = otherwise;
    return choice;
}

AstExpr *ast_range(AstBuilder *b, Span span, const AstExpr *first, const AstExpr *step,
                   const AstExpr *last)
{
    return new_expr(b, span, ast_max_depth(ast_max_depth(first->depth, step), last),
                    (AstExpr){.kind = AST_RANGE, .range = {first, step, last}});
}

AstExpr *ast_collection(AstBuilder *b, Span span, AstExprKind kind, AstExprList items)
{
    return new_expr(b, span, list_depth(0, items), (AstExpr){.kind = kind, .items = items});
}

AstExpr *ast_comprehension(AstBuilder *b, Span span, const AstExpr *value,
                           AstIteratorList iterators)
{
    return new_expr(b, span, ast_max_depth(ast_iterators_depth(iterators), value),
                    (AstExpr){.kind = AST_COMPREHENSION, .comprehension = {value, iterators}});
}

AstExpr *ast_subscripted(AstBuilder *b, Span span, const AstExpr *value, AstExprList subscripts)
{
    return new_expr(b, span, list_depth(value->depth, subscripts),
                    (AstExpr){.kind = AST_SUBSCRIPTED, .subscripted = {value, subscripts}});
}

AstExpr *ast_creation(AstBuilder *b, Span span, AstPath type, const AstModification *modification)
{
    return new_expr(b, span, 0,
                    (AstExpr){.kind = AST_NEW, .creation = {ast_path_copy(b, type), modification}});
}

AstCall *ast_arguments(AstBuilder *b, AstExprList positional)
{
    return ast_positional(ARENA_NEW(b->arena, AstCall), positional);
}

AstCall *ast_reduction(AstBuilder *b, const AstExpr *value, AstIteratorList iterators)
{
    AstCall *call = ast_arguments(b, ast_exprs(b, value));
    call->iterators = iterators;
    return call;
}

AstCall *ast_named_add(AstBuilder *b, AstCall *call_or_null, Name name, Span span,
                       const AstExpr *value)
{
    AstCall *call = call_or_null ? call_or_null : ARENA_NEW(b->arena, AstCall);
    AST_PUSH(b, call->named, (AstNamedValue){name, span, value});
    return call;
}

AstExpr *ast_call(AstBuilder *b, Span span, AstExprKind kind, AstPath function, AstCall *call)
{
    uint32_t below = list_depth(ast_iterators_depth(call->iterators), call->positional);
    VEC_EACH (named, call->named)
        below = ast_max_depth(below, named->value);
    call->function = function;
    return new_expr(b, span, path_depth(below, function), (AstExpr){.kind = kind, .call = call});
}

AstCall *ast_positional(AstCall *call, AstExprList positional)
{
    call->positional = positional;
    return call;
}
