/* Comprehensions and reductions (specification, 10.3.4 and 10.4.1). */
#include "base/limit.h"
#include "flatten/expression/lowering.h"

#include <math.h>

/* Reductions of values */

static bool is_reducible(const Context *context, Reduction reduction, const Value *term, Span span)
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

static const Value *add_records(const Context *context, ExprId iterator, Dimension dimension,
                                const Value *term, Span span)
{
    Flattener *fl = context->fl;
    uint32_t count;
    if (!dimension_count(fl, dimension, &count)) {
        diag_unsupported(fl->diags, span, "sums of records whose number varies");
        return NULL;
    }
    const Value *sum = count == 0 ? value_zero(context, term, span) : NULL;
    for (uint32_t i = 1; i <= count && (sum || i == 1); i++) {
        ExprId at = expr_integer(fl->ir, i);
        const Value *next = value_substitute(fl, term, (ExprList){&iterator, 1, 1}, &at);
        sum = i == 1 ? next : apply_binary(context, AST_OP_ADD, sum, next, span);
    }
    return sum;
}

/* The least of no Booleans or enumeration values is the last of the type, and so on. */
static ExprId reduce_ordinals(Flattener *fl, Reduction reduction, ExprId iterator, ExprId count,
                              const Value *term)
{
    uint32_t last = term->type.kind == KIND_BOOLEAN ? 2 : type_literals(fl, term->type).count;
    ExprId extreme = reduce_term(fl, reduction, iterator, count, index_position(fl, term));
    ExprId of_none = expr_integer(fl->ir, reduction == REDUCE_MIN ? last : 1);
    return expr_if(fl->ir, expr_binary(fl->ir, BUILTIN_GREATER, count, EXPR_ZERO), extreme,
                   of_none);
}

const Value *reduce_value(const Context *context, Reduction reduction, ExprId iterator,
                          Dimension dimension, const Value *term, Span span)
{
    Flattener *fl = context->fl;
    if (!is_reducible(context, reduction, term, span))
        return NULL;
    Sweep sweep = sweep_begin(fl, term->dimensions, term->rank);
    term = sweep_item(&sweep, term);
    if (term->type.kind == KIND_RECORD)
        return sweep_end(&sweep, add_records(context, iterator, dimension, term, span));
    ExprId total = type_is_numeric(term->type)
                       ? reduce_term(fl, reduction, iterator, dimension.size, term->expr)
                       : reduce_ordinals(fl, reduction, iterator, dimension.size, term);
    return sweep_end(&sweep, index_at(fl, term->type, term->variability, total));
}

/* Loops in expressions */

bool count_copies(Context *context, double turns, Span span)
{
    Diags *diags = context->fl->diags;
    context->copies = fmax(context->copies, 1) * turns;
    if (context->copies <= LIMIT_LOOP_COPIES)
        return true;
    diag_error(diags, span, "this loop would be written out %.15g times, and the limit is %d",
               context->copies, LIMIT_LOOP_COPIES);
    diag_hint(diags,
              "a loop stays one loop if it has no events, connects or conditions on its iterator");
    return false;
}

typedef struct {
    const AstExpr *body;
    const AstIterator *iterator; /* the outermost that is not yet bound */
    uint32_t count;              /* of those */
    bool reduces;
    Reduction reduction;
} Nest;

static const Value *lower_nest(const Context *context, Nest nest);

/* A comprehension's last iterator gives its first dimension. */
static const Value *lower_inside(const Context *context, Nest nest, const Value *range, ExprId at)
{
    Iteration iteration = {.name = nest.iterator->name,
                           .value = value_item(context->fl, range, at),
                           .outer = context->iterations};
    Context inner = *context;
    inner.iterations = &iteration;
    if (--nest.count == 0)
        return lower(&inner, nest.body);
    nest.iterator += nest.reduces ? 1 : -1;
    return lower_nest(&inner, nest);
}

static const Value *lower_each(const Context *context, Nest nest, const Value *range,
                               uint32_t count)
{
    Flattener *fl = context->fl;
    Context inner = *context;
    if (!count_copies(&inner, count, nest.iterator->span))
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

/* The body for any position `at`. A long loop is lowered once, unless the body needs to know its
 * iterator; one without turns is lowered only for its type, so nothing in it need be known. */
static const Value *lower_turn(const Context *context, Nest nest, const Value *range, ExprId at)
{
    Flattener *fl = context->fl;
    uint32_t count = 0;
    if (!dimension_count(fl, range->dimensions[0], &count) || count == 0) {
        Context lenient = *context;
        lenient.in_algorithm = true;
        return lower_inside(&lenient, nest, range, at);
    }
    if (loop_is_long(context, count)) {
        DiagMark mark = diag_mark(fl->diags);
        const Value *turn = lower_inside(context, nest, range, at);
        if (turn)
            return turn;
        diag_rewind(fl->diags, mark);
    }
    const Value *turns = lower_each(context, nest, range, count);
    return turns ? value_item(fl, turns, at) : NULL;
}

static const Value *lower_nest(const Context *context, Nest nest)
{
    Flattener *fl = context->fl;
    const Value *range = lower_range(context, nest.iterator, (AstClauseList){0}, nest.body);
    if (!range)
        return NULL;
    ExprId at = ir_new_local(fl->ir, ir_intern(fl->ir, nest.iterator->name->text), TYPE_INTEGER, 0);
    const Value *turn = lower_turn(context, nest, range, at);
    if (!turn)
        return NULL;
    Dimension dimension = range->dimensions[0];
    const Value *result =
        nest.reduces ? reduce_value(context, nest.reduction, at, dimension, turn, nest.body->span)
                     : value_tabulate(fl, at, dimension, turn);
    return result ? value_raise(fl, result, range->variability) : NULL;
}

const Value *lower_comprehension(const Context *context, const AstExpr *body,
                                 AstIteratorList iterators)
{
    return lower_nest(
        context, (Nest){.body = body, .iterator = &VEC_LAST(iterators), .count = iterators.count});
}

const Value *lower_reduction(const Context *context, Reduction reduction, const AstExpr *body,
                             AstIteratorList iterators)
{
    return lower_nest(context, (Nest){body, iterators.items, iterators.count, true, reduction});
}
