/* What an iterator runs through, written or deduced (specification, 11.2.2). */
#include "ast/walk.h"
#include "flatten/expression/lowering.h"

typedef struct {
    AstWalker walker;
    const Context *context;
    Dimension dimension; /* without a size until the first use is found */
    bool failed;
} Deduction;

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
                   deduction->walker.sought->text);
        deduction->failed = true;
    }
}

static bool search(AstWalker *walker, const AstExpr *expr)
{
    Deduction *deduction = (Deduction *)walker;
    const AstPath *path = &expr->path;
    for (uint32_t i = 0; expr->kind == AST_REFERENCE && i < path->parts.count; i++) {
        AstExprList subscripts = path->parts.items[i].subscripts;
        for (uint32_t j = 0; j < subscripts.count; j++) {
            const AstExpr *subscript = subscripts.items[j];
            if (subscript->kind == AST_REFERENCE && subscript->path.parts.count == 1 &&
                subscript->path.parts.items[0].name == walker->sought)
                note_use(deduction, path, i, j);
        }
    }
    return true;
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
    Deduction deduction = {.walker = {search, iterator->name}, .context = context};
    ast_walk_clauses(&deduction.walker, body);
    ast_walk(&deduction.walker, expr);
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
