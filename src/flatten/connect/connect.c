/* One connect, as pairs of scalar connectors. */
#include "flatten/connect/connect.h"

struct Connectors *connectors_new(Arena *arena)
{
    return ARENA_NEW(arena, struct Connectors);
}

uint32_t connector_number(Flattener *fl, Instance *connector)
{
    Map *numbers = &fl->connectors->numbers;
    if (map_get(numbers, connector->id) == NO_INDEX)
        map_put(fl->scratch, numbers, connector->id, numbers->count);
    return map_get(numbers, connector->id);
}

/* What cardinality() counts. Nothing can ask about what is undeclared. */
static uint32_t end_number(Flattener *fl, End end)
{
    Instance *connector = end.instance ? end.instance : fl->root;
    if (component_of(fl, connector)->contents->dimensions.count)
        connector = component_element_at(fl, connector, end.offset);
    return connector_number(fl, connector);
}

/* `a` may be undeclared, and `b` is not. */
static bool connect_ends(Pairing pairing, End a, End b)
{
    Flattener *fl = pairing.fl;
    Connection *connection = &pairing.connection;
    connection->a = end_number(fl, a);
    connection->b = end_number(fl, b);
    pairing.through_bus = a.signal || b.signal;
    bool ok = bus_use(fl, &b);
    if (a.instance)
        ok = ok && bus_use(fl, &a) && pair_ends(&pairing, a, b);
    else
        ok =
            ok && bus_tap(fl, a.signal, pairing.a_is_outside, &b, pairing.b_is_outside, connection);
    VEC_PUSH(fl->ir->arena, fl->model->connections, *connection);
    return ok;
}

static bool is_undeclared(const Side *side)
{
    return side->ends.count && !side->ends.items[0].instance;
}

static const char *shape_text(Flattener *fl, IndexList sizes)
{
    Text text = {.arena = fl->scratch};
    text_add(&text, sizes.count ? "an array [" : "a single connector");
    for (uint32_t i = 0; i < sizes.count; i++)
        text_addf(&text, "%u%s", sizes.items[i], i + 1 < sizes.count ? ", " : "]");
    return text_string(&text);
}

/* What is undeclared takes whatever further dimensions the other side has. */
static bool check_sides(Flattener *fl, const Side *a, const Side *b, Span span)
{
    bool fits =
        is_undeclared(a) ? a->sizes.count <= b->sizes.count : a->sizes.count == b->sizes.count;
    for (uint32_t i = 0; fits && i < a->sizes.count; i++)
        fits = a->sizes.items[i] == b->sizes.items[i];
    if (a->ends.count == 0 && b->ends.count == 0)
        return true;
    if (is_undeclared(b))
        diag_error(fl->diags, span,
                   "neither side of the connect is declared, so their type is unknown");
    else if (a->is_outer && b->is_outer)
        diag_error(fl->diags, span, "two connectors of outer components cannot be connected");
    else if (!fits || (a->ends.count != b->ends.count && !is_undeclared(a)))
        diag_error(fl->diags, span, "the sides of the connect differ in size: %s and %s",
                   shape_text(fl, a->sizes), shape_text(fl, b->sizes));
    else
        return true;
    return false;
}

bool lower_connect(const Context *context, const AstClause *clause, StatementList *checks)
{
    Flattener *fl = context->fl;
    if (scope_drops_connection(context->scope, clause))
        return true;
    Side sides[2] = {0};
    bool ok = resolve_side(context, &clause->pair.left->path, &sides[0]);
    if (!resolve_side(context, &clause->pair.right->path, &sides[1]) || !ok)
        return false;
    if (sides[0].is_absent || sides[1].is_absent)
        return true;
    const Side *a = &sides[is_undeclared(&sides[1])];
    const Side *b = &sides[!is_undeclared(&sides[1])];
    if (!check_sides(fl, a, b, clause->span))
        return false;

    Connection connection = {.span = clause->span,
                             .owner = component_name(fl, scope_instance(context->scope))};
    Pairing pairing = {fl, connection, a->is_outside, b->is_outside, false, checks};
    uint32_t further = b->sizes.count - a->sizes.count;
    for (uint32_t i = 0; i < b->ends.count; i++) {
        uint32_t each = b->ends.count / a->ends.count;
        End end = a->ends.items[i / each];
        if (further)
            end.signal = text_format(
                fl->scratch, "%s%s", end.signal,
                offset_label(fl->scratch, b->sizes.items + a->sizes.count, further, i % each));
        if (!connect_ends(pairing, end, b->ends.items[i]))
            return false;
    }
    return true;
}
