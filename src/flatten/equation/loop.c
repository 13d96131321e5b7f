/* For-equations: one body with a domain where all turns are alike, else a copy for each. */
#include "ast/walk.h"
#include "flatten/connect/connect.h"
#include "flatten/equation/equation.h"
#include "flatten/expression/lowering.h"

#include <math.h>

typedef struct {
    const AstClause *clause;
    uint32_t level; /* which of its iterators */
    const Value *range;
} Loop;

const Value *range_to_write_out(Context *context, const AstIterator *iterator, const Value *range)
{
    Flattener *fl = context->fl;
    Span span = iterator->range ? iterator->range->span : iterator->span;
    const char *what = text_format(fl->scratch, "the range of '%s'", iterator->name->text);
    double turns = 0;
    if (!evaluate_number(context, &(Value){.expr = range->dimensions[0].size}, span, what, &turns))
        return NULL;
    return count_copies(context, turns, span) ? evaluate(context, range, span, what) : NULL;
}

static bool lower_level(const Place *place, const AstClause *clause, uint32_t level);

static bool lower_turn(const Place *place, const Loop *loop, ExprId subscript, Block *block)
{
    Iteration iteration = {loop->clause->loop.iterators.items[loop->level].name,
                           value_item(place->context.fl, loop->range, subscript),
                           place->context.iterations};
    Place inner = *place;
    inner.context.iterations = &iteration;
    inner.block = block;
    return lower_level(&inner, loop->clause, loop->level + 1);
}

/* These leave no equations in a block that could be repeated or taken back. */
static bool goes_straight_into_model(const AstSearch *search, const AstClause *clause)
{
    (void)search;
    return clause->kind == AST_CLAUSE_CONNECT || clause->kind == AST_CLAUSE_WHEN ||
           (clause->kind == AST_CLAUSE_CALL && is_graph_fact(clause->call));
}

static bool lower_as_domain(const Place *place, const Loop *loop, Block *body)
{
    Flattener *fl = place->context.fl;
    Name name = loop->clause->loop.iterators.items[loop->level].name;
    Range range = {ir_new_local(fl->ir, ir_intern(fl->ir, name->text), TYPE_INTEGER, 0),
                   value_length(fl, loop->range)};
    DiagMark mark = diag_mark(fl->diags);
    Place trial = *place;
    trial.is_trial = true;
    if (!lower_turn(&trial, loop, range.iterator, body) || !block_can_repeat(fl, body)) {
        diag_rewind(fl->diags, mark);
        return false;
    }
    block_repeat(fl, body, range);
    return true;
}

/* A subscript that leaves its array nearly always does so in the first or the last turn. These
 * copies multiply too, so loops deep within others are left to the later check of every row. */
static bool check_ends(const Place *place, const Loop *loop)
{
    Flattener *fl = place->context.fl;
    Place inner = *place;
    inner.context.copies = 3 * fmax(place->context.copies, 1);
    if (inner.context.copies > IR_UNROLL_LIMIT * FEW_COPIES)
        return true;
    Block unused = {0};
    return lower_turn(&inner, loop, EXPR_ONE, &unused) &&
           lower_turn(&inner, loop, expr_integer(fl->ir, value_length(fl, loop->range)), &unused);
}

static bool lower_level(const Place *place, const AstClause *clause, uint32_t level)
{
    if (level == clause->loop.iterators.count)
        return lower_equations(place, clause->loop.body);
    const Context *context = &place->context;
    Flattener *fl = context->fl;
    const AstIterator *iterator = &clause->loop.iterators.items[level];
    Loop loop = {clause, level, lower_range(context, iterator, clause->loop.body, NULL)};
    if (!loop.range)
        return false;

    Block body = {0};
    if (loop.range->variability <= VARIABILITY_PARAMETER && !place->is_varying &&
        loop_is_long(context, value_length(fl, loop.range)) &&
        !ast_any_clause(&(AstSearch){goes_straight_into_model}, clause->loop.body) &&
        lower_as_domain(place, &loop, &body)) {
        block_append(fl, place->block, &body);
        return check_ends(place, &loop);
    }
    Place inner = *place;
    loop.range = range_to_write_out(&inner.context, iterator, loop.range);
    bool ok = loop.range != NULL;
    for (uint32_t i = 1; ok && i <= value_length(fl, loop.range); i++)
        ok = lower_turn(&inner, &loop, expr_integer(fl->ir, i), place->block);
    return ok;
}

bool lower_for_equation(const Place *place, const AstClause *clause)
{
    return lower_level(place, clause, 0);
}
