/* range.c: what an iterator runs through, written or deduced (specification, 11.2.2). */
#include "flatten/lowering.h"

typedef struct {
    const Context *context;
    const AstIterator *iterator;
    Dimension dimension; /* without a size until the first use is found */
    bool failed;
} Deduction;

static void search_expr(Deduction *deduction, const AstExpr *expr);

/* The array that the first `count` parts name, with all of their subscripts left out. */
static const Value *lower_whole(const Context *context, const AstPath *path, uint32_t count)
{
    AstPath whole = *path;
    whole.parts.items = ARENA_COPY(context->fl->scratch, AstPart, path->parts.items, count);
    whole.parts.count = count;
    VEC_EACH (part, whole.parts)
        part->subscripts = (AstExprList){0};
    return lower_reference(context, &whole);
}

static void note_use(Deduction *deduction, const AstPath *path, uint32_t part, uint32_t subscript)
{
    Flattener *fl = deduction->context->fl;
    const Value *array = lower_whole(deduction->context, path, part + 1);
    const Value *around = array && part > 0 ? lower_whole(deduction->context, path, part) : NULL;
    uint32_t position = (around ? around->rank : 0) + subscript;
    deduction->failed |= !array;
    if (!array || position >= array->rank)
        return;

    Dimension found = array->dimensions[position];
    Dimension *known = &deduction->dimension;
    if (known->size == EXPR_NONE) {
        *known = found;
    } else if (sizes_differ(fl, known->size, found.size) ||
               !type_matches(fl, known->index, found.index)) {
        diag_error(fl->diags, path->span,
                   "'%s' has no one range: it subscripts dimensions that differ",
                   deduction->iterator->name->text);
        deduction->failed = true;
    }
}

static void search_path(Deduction *deduction, const AstPath *path)
{
    for (uint32_t i = 0; i < path->parts.count; i++) {
        AstExprList subscripts = path->parts.items[i].subscripts;
        for (uint32_t j = 0; j < subscripts.count; j++) {
            const AstExpr *subscript = subscripts.items[j];
            if (subscript->kind == AST_REFERENCE && subscript->path.parts.count == 1 &&
                subscript->path.parts.items[0].name == deduction->iterator->name)
                note_use(deduction, path, i, j);
            else
                search_expr(deduction, subscript);
        }
    }
}

static void search_exprs(Deduction *deduction, AstExprList exprs)
{
    VEC_EACH (expr, exprs)
        search_expr(deduction, *expr);
}

/* False where one of the iterators hides the one that is sought. */
static bool search_iterators(Deduction *deduction, AstIteratorList iterators)
{
    VEC_EACH (iterator, iterators) {
        search_expr(deduction, iterator->range);
        if (iterator->name == deduction->iterator->name)
            return false;
    }
    return true;
}

static void search_expr(Deduction *deduction, const AstExpr *expr)
{
    switch (expr ? expr->kind : AST_COLON) {
    case AST_REFERENCE:
        search_path(deduction, &expr->path);
        break;
    case AST_CALL:
    case AST_PARTIAL_CALL:
        if (search_iterators(deduction, expr->call->iterators))
            search_exprs(deduction, expr->call->positional);
        VEC_EACH (named, expr->call->named)
            search_expr(deduction, named->value);
        break;
    case AST_UNARY:
        search_expr(deduction, expr->unary.operand);
        break;
    case AST_BINARY:
        search_expr(deduction, expr->binary.left);
        search_expr(deduction, expr->binary.right);
        break;
    case AST_SUM:
        VEC_EACH (term, expr->terms)
            search_expr(deduction, term->value);
        break;
    case AST_IF:
        VEC_EACH (branch, expr->choice.branches) {
            search_expr(deduction, branch->condition);
            search_expr(deduction, branch->value);
        }
        search_expr(deduction, expr->choice.otherwise);
        break;
    case AST_RANGE:
        search_expr(deduction, expr->range.first);
        search_expr(deduction, expr->range.step);
        search_expr(deduction, expr->range.last);
        break;
    case AST_ARRAY:
    case AST_MATRIX:
    case AST_MATRIX_ROW:
    case AST_TUPLE:
        search_exprs(deduction, expr->items);
        break;
    case AST_COMPREHENSION:
        if (search_iterators(deduction, expr->comprehension.iterators))
            search_expr(deduction, expr->comprehension.value);
        break;
    case AST_SUBSCRIPTED:
        search_expr(deduction, expr->subscripted.value);
        search_exprs(deduction, expr->subscripted.subscripts);
        break;
    default:
        break;
    }
}

static void search_clauses(Deduction *deduction, AstClauseList clauses)
{
    VEC_EACH (each, clauses) {
        const AstClause *clause = *each;
        switch (clause->kind) {
        case AST_CLAUSE_EQUALS:
        case AST_CLAUSE_ASSIGN:
        case AST_CLAUSE_CONNECT:
            search_expr(deduction, clause->pair.left);
            search_expr(deduction, clause->pair.right);
            break;
        case AST_CLAUSE_CALL:
            search_expr(deduction, clause->call);
            break;
        case AST_CLAUSE_IF:
        case AST_CLAUSE_WHEN:
        case AST_CLAUSE_WHILE:
            VEC_EACH (branch, clause->branches) {
                search_expr(deduction, branch->condition);
                search_clauses(deduction, branch->body);
            }
            break;
        case AST_CLAUSE_FOR:
            if (search_iterators(deduction, clause->loop.iterators))
                search_clauses(deduction, clause->loop.body);
            break;
        case AST_CLAUSE_BREAK:
        case AST_CLAUSE_RETURN:
            break;
        }
    }
}

static const Value *all_indices(Flattener *fl, Dimension dimension)
{
    uint32_t count;
    ExprId at = new_iterator(fl);
    Variability variability =
        dimension_count(fl, dimension, &count) ? VARIABILITY_CONSTANT : VARIABILITY_PARAMETER;
    return value_tabulate(fl, at, dimension, index_at(fl, dimension.index, variability, at));
}

static const Value *deduce_range(const Context *context, const AstIterator *iterator,
                                 AstClauseList body, const AstExpr *expr)
{
    Deduction deduction = {.context = context, .iterator = iterator};
    search_clauses(&deduction, body);
    search_expr(&deduction, expr);
    if (deduction.failed)
        return NULL;
    if (deduction.dimension.size != EXPR_NONE)
        return all_indices(context->fl, deduction.dimension);
    const char *name = iterator->name->text;
    diag_error(context->fl->diags, iterator->span,
               "the range of '%s' cannot be deduced, since it is not a subscript of any array",
               name);
    diag_hint(context->fl->diags, "give the range, as in 'for %s in 1:n'", name);
    return NULL;
}

const Value *lower_range(const Context *context, const AstIterator *iterator, AstClauseList body,
                         const AstExpr *expr)
{
    Flattener *fl = context->fl;
    Dimension dimension;
    if (!iterator->range)
        return deduce_range(context, iterator, body, expr);
    if (names_index_type(context, iterator->range, &dimension))
        return all_indices(fl, dimension);

    const Value *range = lower(context, iterator->range);
    if (!range || range->rank == 1)
        return range;
    diag_error(fl->diags, iterator->range->span, "the range of '%s' must be a vector, but is %s",
               iterator->name->text, value_type_name(fl, range));
    if (range->rank == 0 && range->type.kind == KIND_INTEGER)
        diag_hint(fl->diags, "did you mean '1:%s'?",
                  span_excerpt(fl->scratch, iterator->range->span));
    return NULL;
}
