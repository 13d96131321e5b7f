/* Lowers `connect` and `disconnect` in actions. Each pair of connectors that such a statement may
 * name becomes a connection with a Boolean switch, and the statement only sets that switch. A
 * subscript that is known only at run time is expanded into one case for each of its values. */
#include "base/limit.h"
#include "flatten/chart/chart.h"
#include "flatten/connect/connect.h"

typedef struct {
    AstExpr ends[2];
    bool joins;
    Span span;
    double choices; /* the product of the sizes of the dimensions that have been enumerated */
} Reconnection;

/* Connections between two known connectors */

/* Registers the switch `on` with each dynamic component around the port, so that removing one
 * undoes the connection. That stops at the component in which the connection is made. */
static void tie_to_parts(Flattener *fl, Slot port, Slot on)
{
    Part *parts = fl->model->charts.parts.items;
    PartId own = ir_variable_at(fl->ir, on)->part;
    for (PartId part = ir_variable_at(fl->ir, port)->part; part && part != own;
         part = parts[part].parent)
        if (!parts[part].links.count || VEC_LAST(parts[part].links) != on)
            VEC_PUSH(fl->ir->arena, parts[part].links, on);
}

static Slot add_switch(const LowerContext *context, const Connection *connection)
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

static bool check_end(const LowerContext *context, const AstExpr *end)
{
    Flattener *fl = context->fl;
    ConnectSide side = {0};
    if (!resolve_side(context, &end->path, &side))
        return false;
    VEC_EACH (connector, side.ends)
        if (connector->signal || is_expandable(fl, connector->instance)) {
            diag_unsupported(fl->diags, end->span, "expandable connectors in actions");
            return false;
        }
    return true;
}

static bool set_switches(const BodyContext *body, const Reconnection *reconnection)
{
    const LowerContext *context = &body->context;
    Flattener *fl = context->fl;
    AstClause clause = {.kind = AST_CLAUSE_CONNECT,
                        .span = reconnection->span,
                        .pair = {&reconnection->ends[0], &reconnection->ends[1]}};
    StatementList checks = {0};
    ConnectionList *all = &fl->model->connections;
    uint32_t kept = all->count;
    bool ok = check_end(context, clause.pair.left) && check_end(context, clause.pair.right) &&
              lower_connect(context, &clause, reconnection->joins ? body->statements : &checks);
    for (uint32_t i = kept; ok && i < all->count; i++) {
        Connection made = all->items[i];
        uint64_t key = made.a < made.b ? map_pair(made.a, made.b) : map_pair(made.b, made.a);
        if (map_get(&fl->chart_tables->switches, key) == NO_INDEX) {
            made.switch_slot = add_switch(context, &made);
            map_put(fl->scratch, &fl->chart_tables->switches, key, made.switch_slot);
            all->items[kept++] = made;
        }
        ExprId on = ir_slot_expr(fl->ir, map_get(&fl->chart_tables->switches, key));
        body_add(body,
                 statement_assign(clause.span, on, reconnection->joins ? EXPR_TRUE : EXPR_FALSE));
    }
    all->count = kept;
    return ok;
}

/* Subscripts that are known only at run time */

typedef struct {
    const AstExpr **syntax; /* points into the path; it is NULL if there is no such subscript */
    const Value *position;
    Dimension dimension;
} RunTimeSubscript;

/* Gives the path its own copy of the subscripts, and returns the one that the caller will
 * change. */
static const AstExpr **own_subscript(Flattener *fl, AstPath *path, uint32_t part, uint32_t which)
{
    path->parts.items = ARENA_COPY(fl->scratch, AstPart, path->parts.items, path->parts.count);
    AstExprList *subscripts = &path->parts.items[part].subscripts;
    subscripts->items =
        ARENA_COPY(fl->scratch, const AstExpr *, subscripts->items, subscripts->count);
    return &subscripts->items[which];
}

/* Finds the first scalar subscript that is known only at run time. Errors in the path are left for
 * lower_connect to report. */
static RunTimeSubscript find_run_time_subscript(const LowerContext *context, AstPath *path)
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
                return (RunTimeSubscript){own_subscript(fl, path, at, i), position, dimensions[i]};
        }
        if (at + 1 == path->parts.count)
            break;
        Instance *element = one_element((PathCursor){.context = context, .part = part}, instance);
        instance = instance_select(fl->tree, element ? element : instance, part + 1, false);
    }
    return (RunTimeSubscript){0};
}

static bool expand_subscripts(const BodyContext *body, Reconnection reconnection);

/* Makes one case for each value of the subscript. The subscript is replaced by an iterator with a
 * made-up name, which is bound to a constant in each case. */
static bool lower_cases(const BodyContext *body, const Reconnection *reconnection,
                        RunTimeSubscript subscript)
{
    Flattener *fl = body->context.fl;
    Span span = (*subscript.syntax)->span;
    AstPart name = {.name =
                        name_of(fl->parser->names, text_format(fl->scratch, "[%u]", span.begin)),
                    .span = span};
    AstExpr reference = {.kind = AST_REFERENCE, .span = span, .path = {{&name, 1, 1}, false, span}};
    *subscript.syntax = &reference;

    uint32_t count = dimension_size(fl, subscript.dimension);
    StatementList *cases = ARENA_ARRAY(fl->scratch, StatementList, count);
    for (uint32_t i = 0; i < count; i++) {
        IteratorBinding bound = {name.name,
                                 index_at(fl, subscript.dimension.index, VARIABILITY_CONSTANT,
                                          expr_integer(fl->ir, i + 1)),
                                 body->context.iterators};
        BodyContext inner = *body;
        inner.context.iterators = &bound;
        inner.statements = &cases[i];
        if (!expand_subscripts(&inner, *reconnection))
            return false;
    }
    add_cases(body, subscript.position->expr, cases, count, span);
    return true;
}

static bool expand_subscripts(const BodyContext *body, Reconnection reconnection)
{
    Flattener *fl = body->context.fl;
    DiagMark mark = diag_mark(fl->diags);
    RunTimeSubscript subscript =
        find_run_time_subscript(&body->context, &reconnection.ends[0].path);
    if (!subscript.syntax)
        subscript = find_run_time_subscript(&body->context, &reconnection.ends[1].path);
    diag_rewind(fl->diags, mark);
    if (!subscript.syntax)
        return set_switches(body, &reconnection);
    reconnection.choices *= ir_expr(fl->ir, subscript.dimension.size).number;
    if (reconnection.choices <= LIMIT_DYNAMIC_CONNECTIONS)
        return lower_cases(body, &reconnection, subscript);
    diag_error(fl->diags, reconnection.span,
               "by its subscripts this may mean %.15g pairs of connectors, and the limit is %d",
               reconnection.choices, LIMIT_DYNAMIC_CONNECTIONS);
    diag_hint(fl->diags, "the iterator of a for-loop over parameters does not count");
    return false;
}

bool lower_reconnection(const BodyContext *body, const AstExpr *a, const AstExpr *b, bool joins,
                        Span span)
{
    if (a->kind == AST_REFERENCE && b->kind == AST_REFERENCE)
        return expand_subscripts(body, (Reconnection){{*a, *b}, joins, span, 1});
    diag_error(body->context.fl->diags, span, "'disconnect' takes two connectors");
    return false;
}
