/* Lowers for-equations (specification, 8.3.2).
 *
 * The body of a long loop is lowered once in a trial, with a symbolic iterator. If that succeeds
 * and all iterations are alike (buffer.c), the loop becomes the domain of the body's equations, and
 * its translation costs the same for any length. Otherwise the loop is unrolled. So is a loop that
 * contains a connect or a when-equation, or that stands under a varying condition. */
#include "ast/walk.h"
#include "flatten/connect/connect.h"
#include "flatten/equation/equation.h"
#include "flatten/expression/lowering.h"

#include <math.h>

typedef struct {
    const AstClause *clause;
    uint32_t level; /* the index of the current iterator */
    const Value *range;
} ForEquation;

const Value *evaluate_unrolled_range(LowerContext *context, const AstIterator *iterator,
                                     const Value *range)
{
    Flattener *fl = context->fl;
    Span span = iterator->range ? iterator->range->span : iterator->span;
    const char *what = text_format(fl->scratch, "the range of '%s'", iterator->name->text);
    double iterations = 0;
    if (!evaluate_number(context, &(Value){.expr = range->dimensions[0].size}, span, what,
                         &iterations))
        return NULL;
    return count_unrolled_copies(context, iterations, span) ? evaluate(context, range, span, what)
                                                            : NULL;
}

static bool lower_level(const EquationSite *site, const AstClause *clause, uint32_t level);

static bool lower_iteration(const EquationSite *site, const ForEquation *loop, ExprId subscript,
                            EquationBuffer *buffer)
{
    IteratorBinding bound = {loop->clause->loop.iterators.items[loop->level].name,
                             value_item(site->context.fl, loop->range, subscript),
                             site->context.iterators};
    EquationSite inner = *site;
    inner.context.iterators = &bound;
    inner.buffer = buffer;
    return lower_level(&inner, loop->clause, loop->level + 1);
}

/* These clauses add to the model directly, so a trial could neither repeat nor withdraw them. */
static bool goes_straight_into_model(const AstSearch *search, const AstClause *clause)
{
    (void)search;
    return clause->kind == AST_CLAUSE_CONNECT || clause->kind == AST_CLAUSE_WHEN ||
           (clause->kind == AST_CLAUSE_CALL && is_graph_fact(clause->call));
}

static bool lower_as_domain(const EquationSite *site, const ForEquation *loop, EquationBuffer *body)
{
    Flattener *fl = site->context.fl;
    Name name = loop->clause->loop.iterators.items[loop->level].name;
    IterationRange range = {ir_new_local(fl->ir, ir_intern(fl->ir, name->text), TYPE_INTEGER, 0),
                            value_length(fl, loop->range)};
    DiagMark mark = diag_mark(fl->diags);
    EquationSite trial = *site;
    trial.is_trial = true;
    if (!lower_iteration(&trial, loop, range.iterator, body) || !buffer_can_repeat(fl, body)) {
        diag_rewind(fl->diags, mark);
        return false;
    }
    buffer_repeat(fl, body, range);
    return true;
}

/* Lowers the first and the last iteration once more, only for their errors, because a subscript
 * that is out of range is nearly always so in one of them. This triples the work at each level of
 * nesting, so deeply nested loops are left to the check of every scalar equation in dae/. */
static bool check_first_and_last(const EquationSite *site, const ForEquation *loop)
{
    Flattener *fl = site->context.fl;
    EquationSite inner = *site;
    inner.context.copies = 3 * fmax(site->context.copies, 1);
    if (inner.context.copies > IR_UNROLL_LIMIT * MAX_UNROLLED_COPIES)
        return true;
    EquationBuffer unused = {0};
    return lower_iteration(&inner, loop, EXPR_ONE, &unused) &&
           lower_iteration(&inner, loop, expr_integer(fl->ir, value_length(fl, loop->range)),
                           &unused);
}

static bool lower_level(const EquationSite *site, const AstClause *clause, uint32_t level)
{
    if (level == clause->loop.iterators.count)
        return lower_equations(site, clause->loop.body);
    const LowerContext *context = &site->context;
    Flattener *fl = context->fl;
    const AstIterator *iterator = &clause->loop.iterators.items[level];
    ForEquation loop = {clause, level, lower_range(context, iterator, clause->loop.body, NULL)};
    if (!loop.range)
        return false;

    EquationBuffer body = {0};
    if (loop.range->variability <= VARIABILITY_PARAMETER && !site->is_varying &&
        loop_is_long(context, value_length(fl, loop.range)) &&
        !ast_any_clause(&(AstSearch){goes_straight_into_model}, clause->loop.body) &&
        lower_as_domain(site, &loop, &body)) {
        buffer_append(fl, site->buffer, &body);
        return check_first_and_last(site, &loop);
    }
    EquationSite inner = *site;
    loop.range = evaluate_unrolled_range(&inner.context, iterator, loop.range);
    bool ok = loop.range != NULL;
    for (uint32_t i = 1; ok && i <= value_length(fl, loop.range); i++)
        ok = lower_iteration(&inner, &loop, expr_integer(fl->ir, i), site->buffer);
    return ok;
}

bool lower_for_equation(const EquationSite *site, const AstClause *clause)
{
    return lower_level(site, clause, 0);
}
