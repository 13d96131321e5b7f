/* Iterators: their ranges, comprehensions and reductions (specification, 10.3.4, 10.4.1 and
 * 11.2.2).
 *
 * An iterator without a range takes it from the arrays that it subscripts, which must all agree.
 * The body of a long comprehension or reduction is lowered once, with a symbolic iterator. It is
 * unrolled only if the loop is short or that trial fails. */
#include "ast/walk.h"
#include "base/limit.h"
#include "flatten/expression/lowering.h"
#include "flatten/function/function.h"
#include "flatten/statement/statement.h"

#include <math.h>

/* Ranges of iterators */

typedef struct {
    AstWalker walker;
    const LowerContext *context;
    Dimension dimension; /* has no size until the first use is found */
    bool failed;
} RangeDeduction;

/* Returns the array that the first `count` parts of the path name, without any of their
 * subscripts. */
static const Value *lower_whole(const LowerContext *context, const AstPath *path, uint32_t count)
{
    AstPath whole = *path;
    whole.parts.items = ARENA_COPY(context->fl->scratch, AstPart, path->parts.items, count);
    whole.parts.count = count;
    VEC_EACH (part, whole.parts)
        part->subscripts = (AstExprList){0};
    return lower_reference(context, &whole);
}

static void note_use(RangeDeduction *deduction, const AstPath *path, uint32_t part,
                     uint32_t subscript)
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

static bool find_subscript_uses(AstWalker *walker, const AstExpr *expr)
{
    RangeDeduction *deduction = (RangeDeduction *)walker;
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

static const Value *deduce_range(const LowerContext *context, const AstIterator *iterator,
                                 AstClauseList body, const AstExpr *expr)
{
    RangeDeduction deduction = {.walker = {find_subscript_uses, iterator->name},
                                .context = context};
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

const Value *lower_range(const LowerContext *context, const AstIterator *iterator,
                         AstClauseList body, const AstExpr *expr)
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

/* Reductions of values */

static bool is_reducible(const LowerContext *context, Reduction reduction, const Value *term,
                         Span span)
{
    static const char *const names[] = {[REDUCE_SUM] = "sum",
                                        [REDUCE_PRODUCT] = "product",
                                        [REDUCE_MIN] = "min",
                                        [REDUCE_MAX] = "max"};
    Flattener *fl = context->fl;

    bool fits =
        reduction == REDUCE_SUM
            ? type_is_numeric(term->type) || type_is_operator_record(fl, term->type)
            : term->rank == 0 && (type_is_numeric(term->type) ||
                                  (type_is_ordinal(term->type) && reduction != REDUCE_PRODUCT));
    if (!fits)
        diag_error(fl->diags, span, "'%s' is not defined for terms that are %s", names[reduction],
                   value_type_name(fl, term));
    return fits;
}

/* Returns the statements for `sum := value`, in which the value may read the sum. */
static StatementList assign_sum(const LowerContext *context, const Value *sum, const Value *value,
                                Span span)
{
    StatementList statements = {0};
    assign_values(&(BodyContext){.context = *context, .statements = &statements},
                  (ValueList){&sum, 1, 1}, (ValueList){&value, 1, 1}, span);
    return statements;
}

/* A record without an operator '0' has a sum only if there are terms. */
static StatementList empty_sum(const LowerContext *context, const Value *sum, Span span)
{
    Flattener *fl = context->fl;
    DiagMark mark = diag_mark(fl->diags);
    const Value *zero = value_zero(context, sum, span);
    diag_rewind(fl->diags, mark);
    if (zero)
        return assign_sum(context, sum, zero, span);
    StatementList failure = {0};
    VEC_PUSH(fl->ir->arena, failure,
             statement_assert(span, EXPR_FALSE,
                              expr_string(fl->ir, "a sum without terms needs an operator '0'")));
    return failure;
}

/* Generates a function that adds up a vector of records whose size is known only at run time. */
static const Value *add_records_by_loop(const LowerContext *context, const Value *vector, Span span)
{
    Flattener *fl = context->fl;
    Ir *ir = fl->ir;
    const Value *terms = value_with_new_locals(fl, vector, "terms");
    const Value *first = value_item(fl, terms, EXPR_ONE);
    const Value *sum = value_with_new_locals(fl, first, "sum");
    Statement loop =
        statement_for(span, new_iterator(fl), terms->dimensions[0].size, (StatementList){0});
    const Value *next =
        apply_binary(context, AST_OP_ADD, sum, value_item(fl, terms, loop.loop.iterator), span);
    if (!next || !(next = value_for_target(fl, next, sum, span, "a sum of records")))
        return NULL;
    loop.loop.first = expr_integer(ir, 2);
    loop.loop.body = assign_sum(context, sum, next, span);
    StatementList adding = assign_sum(context, sum, first, span), body = {0};
    VEC_PUSH(ir->arena, adding, loop);
    statements_add_if(ir, &body, span, expr_binary(ir, BUILTIN_GREATER, loop.loop.last, EXPR_ZERO),
                      adding, empty_sum(context, sum, span));
    return value_of_function(fl, "sum", terms, sum, body, vector, span);
}

static const Value *add_records(const LowerContext *context, ExprId iterator, Dimension dimension,
                                const Value *term, Span span)
{
    Flattener *fl = context->fl;
    uint32_t count;
    if (!dimension_count(fl, dimension, &count))
        return add_records_by_loop(context, value_tabulate(fl, iterator, dimension, term), span);
    const Value *sum = count == 0 ? value_zero(context, term, span) : NULL;
    for (uint32_t i = 1; i <= count && (sum || i == 1); i++) {
        ExprId at = expr_integer(fl->ir, i);
        const Value *next = value_substitute(fl, term, (ExprList){&iterator, 1, 1}, &at);
        sum = i == 1 ? next : apply_binary(context, AST_OP_ADD, sum, next, span);
    }
    return sum;
}

/* The minimum of no Booleans or enumeration values is the last value of the type, and their maximum
 * is the first. */
static ExprId reduce_ordinals(Flattener *fl, Reduction reduction, ExprId iterator, ExprId count,
                              const Value *term)
{
    uint32_t last = term->type.kind == KIND_BOOLEAN ? 2 : type_literals(fl, term->type).count;
    ExprId extreme = reduce_term(fl, reduction, iterator, count, index_position(fl, term));
    ExprId of_none = expr_integer(fl->ir, reduction == REDUCE_MIN ? last : 1);
    return expr_if(fl->ir, expr_binary(fl->ir, BUILTIN_GREATER, count, EXPR_ZERO), extreme,
                   of_none);
}

const Value *reduce_value(const LowerContext *context, Reduction reduction, ExprId iterator,
                          Dimension dimension, const Value *term, Span span)
{
    Flattener *fl = context->fl;
    if (!is_reducible(context, reduction, term, span))
        return NULL;
    Elementwise each = elementwise_begin(fl, term->dimensions, term->rank);
    term = elementwise_item(&each, term);
    if (term->type.kind == KIND_RECORD)
        return elementwise_end(&each, add_records(context, iterator, dimension, term, span));
    ExprId total = type_is_numeric(term->type)
                       ? reduce_term(fl, reduction, iterator, dimension.size, term->expr)
                       : reduce_ordinals(fl, reduction, iterator, dimension.size, term);
    return elementwise_end(&each, index_at(fl, term->type, term->variability, total));
}

/* Loops in expressions */

bool count_unrolled_copies(LowerContext *context, double iterations, Span span)
{
    Diags *diags = context->fl->diags;
    context->copies = fmax(context->copies, 1) * iterations;
    if (context->copies <= LIMIT_LOOP_COPIES)
        return true;
    diag_error(diags, span, "this loop would be written out %.15g times, and the limit is %d",
               context->copies, LIMIT_LOOP_COPIES);
    diag_hint(diags,
              "a loop stays one loop if it has no events, connects or conditions on its iterator");
    return false;
}

/* This holds the loops of a comprehension or a reduction that remain to be lowered. */
typedef struct {
    const AstExpr *body;
    const AstIterator *iterator; /* the outermost that is not yet bound */
    uint32_t count;              /* the number of iterators that are not yet bound */
    bool reduces;
    Reduction reduction;
} IteratorNest;

static const Value *lower_nest(const LowerContext *context, IteratorNest nest);

/* Binds the outermost iterator to `range[at]`, and lowers what lies inside it. The last iterator of
 * a comprehension is the outermost, because it gives the first dimension. */
static const Value *lower_inside(const LowerContext *context, IteratorNest nest, const Value *range,
                                 ExprId at)
{
    IteratorBinding bound = {.name = nest.iterator->name,
                             .value = value_item(context->fl, range, at),
                             .outer = context->iterators};
    LowerContext inner = *context;
    inner.iterators = &bound;
    if (--nest.count == 0)
        return lower(&inner, nest.body);
    nest.iterator += nest.reduces ? 1 : -1;
    return lower_nest(&inner, nest);
}

static const Value *lower_unrolled(const LowerContext *context, IteratorNest nest,
                                   const Value *range, uint32_t count)
{
    Flattener *fl = context->fl;
    LowerContext inner = *context;
    if (!count_unrolled_copies(&inner, count, nest.iterator->span))
        return NULL;
    ValueList items = {0};
    for (uint32_t i = 1; i <= count; i++) {
        VEC_PUSH(fl->scratch, items, lower_inside(&inner, nest, range, expr_integer(fl->ir, i)));
        if (!VEC_LAST(items))
            return NULL;
    }
    return values_unify(fl, items, nest.body->span, "the values of this expression")
               ? value_array(fl, items, range->dimensions[0].index)
               : NULL;
}

/* Returns the body at the symbolic position `at`. A long loop is lowered once, unless the body
 * needs the value of its iterator. An empty loop is lowered only for its type, under the rules for
 * statements, so that no size or subscript in it has to be known. */
static const Value *lower_iteration(const LowerContext *context, IteratorNest nest,
                                    const Value *range, ExprId at)
{
    Flattener *fl = context->fl;
    uint32_t count = 0;
    if (!dimension_count(fl, range->dimensions[0], &count) || count == 0) {
        LowerContext lenient = *context;
        lenient.in_algorithm = true;
        return lower_inside(&lenient, nest, range, at);
    }
    if (loop_is_long(context, count)) {
        DiagMark mark = diag_mark(fl->diags);
        const Value *item = lower_inside(context, nest, range, at);
        if (item)
            return item;
        diag_rewind(fl->diags, mark);
    }
    const Value *iterations = lower_unrolled(context, nest, range, count);
    return iterations ? value_item(fl, iterations, at) : NULL;
}

static const Value *lower_nest(const LowerContext *context, IteratorNest nest)
{
    Flattener *fl = context->fl;
    const Value *range = lower_range(context, nest.iterator, (AstClauseList){0}, nest.body);
    if (!range)
        return NULL;
    ExprId at = ir_new_local(fl->ir, ir_intern(fl->ir, nest.iterator->name->text), TYPE_INTEGER, 0);
    const Value *item = lower_iteration(context, nest, range, at);
    if (!item)
        return NULL;
    Dimension dimension = range->dimensions[0];
    const Value *result =
        nest.reduces ? reduce_value(context, nest.reduction, at, dimension, item, nest.body->span)
                     : value_tabulate(fl, at, dimension, item);
    return result ? value_raise_variability(fl, result, range->variability) : NULL;
}

const Value *lower_comprehension(const LowerContext *context, const AstExpr *body,
                                 AstIteratorList iterators)
{
    return lower_nest(
        context,
        (IteratorNest){.body = body, .iterator = &VEC_LAST(iterators), .count = iterators.count});
}

const Value *lower_reduction(const LowerContext *context, Reduction reduction, const AstExpr *body,
                             AstIteratorList iterators)
{
    return lower_nest(context,
                      (IteratorNest){body, iterators.items, iterators.count, true, reduction});
}
