/* `connect` and `disconnect` in actions. Each pair of connectors that they may name is a connection
 * with a switch, and the statement only sets that. */
#include "base/limit.h"
#include "flatten/chart/chart.h"
#include "flatten/connect/connect.h"

typedef struct {
    AstExpr ends[2];
    bool joins;
    Span span;
    double choices; /* the product of the sizes that subscripts have been fixed in */
} Rewiring;

/* The connections of two fixed ends */

/* Removing any part around the port undoes the connection, unless it is made within that part. */
static void tie_to_parts(Flattener *fl, Slot port, Slot on)
{
    Part *parts = fl->model->charts.parts.items;
    PartId own = ir_variable_at(fl->ir, on)->part;
    for (PartId part = ir_variable_at(fl->ir, port)->part; part && part != own;
         part = parts[part].parent)
        if (!parts[part].links.count || VEC_LAST(parts[part].links) != on)
            VEC_PUSH(fl->ir->arena, parts[part].links, on);
}

static Slot add_switch(const Context *context, const Connection *connection)
{
    Flattener *fl = context->fl;
    const Link *link = connection->links.items;
    const char *name =
        link ? text_format(fl->ir->arena, "(%s is connected to %s)",
                           ir_slot_name(fl->scratch, fl->ir, link->a.slot),
                           ir_slot_name(fl->scratch, fl->ir, link->b.slot))
             : text_format(fl->ir->arena, "(%s)", span_excerpt(fl->scratch, connection->span));
    Slot on = add_driven_helper(fl, name, connection->span, TYPE_BOOLEAN,
                                part_around(fl, scope_instance(context->scope)));
    if (link) {
        tie_to_parts(fl, link->a.slot, on);
        tie_to_parts(fl, link->b.slot, on);
    }
    return on;
}

static bool check_end(const Context *context, const AstExpr *end)
{
    Flattener *fl = context->fl;
    Side side = {0};
    if (!resolve_side(context, &end->path, &side))
        return false;
    VEC_EACH (connector, side.ends)
        if (connector->signal || is_expandable(fl, connector->instance)) {
            diag_unsupported(fl->diags, end->span, "expandable connectors in actions");
            return false;
        }
    return true;
}

static bool set_switches(const Body *body, const Rewiring *rewiring)
{
    const Context *context = &body->context;
    Flattener *fl = context->fl;
    AstClause clause = {.kind = AST_CLAUSE_CONNECT,
                        .span = rewiring->span,
                        .pair = {&rewiring->ends[0], &rewiring->ends[1]}};
    StatementList checks = {0};
    ConnectionList *all = &fl->model->connections;
    uint32_t kept = all->count;
    bool ok = check_end(context, clause.pair.left) && check_end(context, clause.pair.right) &&
              lower_connect(context, &clause, rewiring->joins ? body->statements : &checks);
    for (uint32_t i = kept; ok && i < all->count; i++) {
        Connection made = all->items[i];
        uint64_t key = made.a < made.b ? map_pair(made.a, made.b) : map_pair(made.b, made.a);
        if (map_get(&fl->charting->switches, key) == NO_INDEX) {
            made.on = add_switch(context, &made);
            map_put(fl->scratch, &fl->charting->switches, key, made.on);
            all->items[kept++] = made;
        }
        ExprId on = ir_slot_expr(fl->ir, map_get(&fl->charting->switches, key));
        body_add(body, statement_assign(clause.span, on, rewiring->joins ? EXPR_TRUE : EXPR_FALSE));
    }
    all->count = kept;
    return ok;
}

/* Subscripts that only the run knows */

typedef struct {
    const AstExpr **place; /* NULL where there is none */
    const Value *position;
    Dimension dimension;
} OpenSubscript;

/* Gives the path its own copy of the subscripts, for the caller to change. */
static const AstExpr **own_subscript(Flattener *fl, AstPath *path, uint32_t part, uint32_t which)
{
    path->parts.items = ARENA_COPY(fl->scratch, AstPart, path->parts.items, path->parts.count);
    AstExprList *subscripts = &path->parts.items[part].subscripts;
    subscripts->items =
        ARENA_COPY(fl->scratch, const AstExpr *, subscripts->items, subscripts->count);
    return &subscripts->items[which];
}

/* Whatever is wrong with the path is left for the connect to report. */
static OpenSubscript find_open_subscript(const Context *context, AstPath *path)
{
    Flattener *fl = context->fl;
    Instance *instance = reference_head(context, path);
    for (uint32_t at = 0; instance && instance->kind != INSTANCE_CLASS; at++) {
        const AstPart *part = &path->parts.items[at];
        const Dimension *dimensions = NULL;
        uint32_t rank = 0;
        ValueList positions = {0};
        if (!component_dimensions(fl, instance, &dimensions, &rank) ||
            !lower_subscripts(context, part->subscripts, dimensions, rank, "", &positions))
            break;
        for (uint32_t i = 0; i < positions.count; i++) {
            const Value *position = positions.items[i];
            if (position && !position->rank && is_chosen_at_run_time(context, position))
                return (OpenSubscript){own_subscript(fl, path, at, i), position, dimensions[i]};
        }
        if (at + 1 == path->parts.count)
            break;
        Instance *element = one_element((Trail){.context = context, .part = part}, instance);
        instance = instance_select(fl->tree, element ? element : instance, part + 1, false);
    }
    return (OpenSubscript){0};
}

static bool lower_fixing(const Body *body, Rewiring rewiring);

/* One case for each value of the subscript, which meanwhile is an iterator with a name of its own.
 */
static bool lower_cases(const Body *body, const Rewiring *rewiring, OpenSubscript open)
{
    Flattener *fl = body->context.fl;
    Span span = (*open.place)->span;
    AstPart name = {.name =
                        name_of(fl->parser->names, text_format(fl->scratch, "[%u]", span.begin)),
                    .span = span};
    AstExpr reference = {.kind = AST_REFERENCE, .span = span, .path = {{&name, 1, 1}, false, span}};
    *open.place = &reference;

    uint32_t count = dimension_size(fl, open.dimension);
    StatementList *cases = ARENA_ARRAY(fl->scratch, StatementList, count);
    for (uint32_t i = 0; i < count; i++) {
        Iteration iteration = {
            name.name,
            index_at(fl, open.dimension.index, VARIABILITY_CONSTANT, expr_integer(fl->ir, i + 1)),
            body->context.iterations};
        Body inner = *body;
        inner.context.iterations = &iteration;
        inner.statements = &cases[i];
        if (!lower_fixing(&inner, *rewiring))
            return false;
    }
    add_cases(body, open.position->expr, cases, count, span);
    return true;
}

static bool lower_fixing(const Body *body, Rewiring rewiring)
{
    Flattener *fl = body->context.fl;
    DiagMark mark = diag_mark(fl->diags);
    OpenSubscript open = find_open_subscript(&body->context, &rewiring.ends[0].path);
    if (!open.place)
        open = find_open_subscript(&body->context, &rewiring.ends[1].path);
    diag_rewind(fl->diags, mark);
    if (!open.place)
        return set_switches(body, &rewiring);
    rewiring.choices *= ir_expr(fl->ir, open.dimension.size).number;
    if (rewiring.choices <= LIMIT_REWIRINGS)
        return lower_cases(body, &rewiring, open);
    diag_error(fl->diags, rewiring.span,
               "by its subscripts this may mean %.15g pairs of connectors, and the limit is %d",
               rewiring.choices, LIMIT_REWIRINGS);
    diag_hint(fl->diags, "the iterator of a for-loop over parameters does not count");
    return false;
}

bool lower_rewiring(const Body *body, const AstExpr *a, const AstExpr *b, bool joins, Span span)
{
    if (a->kind == AST_REFERENCE && b->kind == AST_REFERENCE)
        return lower_fixing(body, (Rewiring){{*a, *b}, joins, span, 1});
    diag_error(body->context.fl->diags, span, "'disconnect' takes two connectors");
    return false;
}
