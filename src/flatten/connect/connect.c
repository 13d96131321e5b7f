/* Lowers one connect-equation (specification, 9.1 and 9.3). Start at lower_connect.
 *
 * Both arguments are expanded into arrays of scalar connectors, which are paired in order. The
 * members of each pair are matched by name, recursively, and must agree in type, size and prefixes.
 * Two variables give a link, two parameters give an assert that they are equal, and two
 * overdetermined components give an edge of the connection graph. */
#include "flatten/connect/connect.h"

/* This holds the connection of two scalar connectors while their members are matched. */
typedef struct {
    Flattener *fl;
    Connection connection;
    bool a_is_outside, b_is_outside;
    bool through_bus; /* In a bus, an acausal variable may be connected to an input or an output. */
    StatementList *checks;
} ConnectorPairing;

/* Matching the members of two connectors */

Slot component_slot(Flattener *fl, Component *component, uint32_t offset)
{
    if (!component_value(fl, component->instance, component->instance->span) ||
        (!component->var && !create_variable(fl, component)))
        return NO_INDEX;
    return ir_variable(fl->ir, component->var)->slot + offset;
}

static bool is_public(Flattener *fl, const Instance *instance)
{
    for (Instance *around = instance->parent; !instance->is_protected; around = around->parent) {
        AstRestriction restriction = instance_contents(fl->tree, around)->restriction;
        if (restriction != AST_IS_CONNECTOR && restriction != AST_IS_RECORD)
            return true;
        instance = around;
    }
    return false;
}

Port component_port(Flattener *fl, Component *component, uint32_t offset, bool is_outside)
{
    AstPrefixes prefixes = component->contents->prefixes;
    bool is_source = is_outside ? prefixes & AST_PREFIX_INPUT && is_public(fl, component->instance)
                                : (prefixes & AST_PREFIX_OUTPUT) != 0;
    return (Port){component_slot(fl, component, offset), is_outside, is_source};
}

static bool mismatch(const ConnectorPairing *pairing, Instance *a, Instance *b, const char *why)
{
    Flattener *fl = pairing->fl;
    diag_error(fl->diags, pairing->connection.span, "'%s' and '%s' cannot be connected: %s",
               component_name(fl, a), component_name(fl, b), why);
    return false;
}

static const char *why_incompatible(const ConnectorPairing *pairing, const InstanceContents *a,
                                    const InstanceContents *b)
{
    static const struct {
        AstPrefixes prefixes;
        const char *why;
    } rules[] = {{AST_PREFIX_FLOW, "only one of them is a flow variable"},
                 {AST_PREFIX_STREAM, "only one of them is a stream variable"},
                 {AST_PREFIX_CONSTANT, "only one of them is a constant"},
                 {AST_PREFIX_PARAMETER, "only one of them is a parameter"}};
    if (a->underlying != b->underlying || a->literals.count != b->literals.count)
        return "their types differ";
    for (uint32_t i = 0; i < COUNT_OF(rules); i++)
        if ((a->prefixes ^ b->prefixes) & rules[i].prefixes)
            return rules[i].why;
    AstPrefixes causal = AST_PREFIX_INPUT | AST_PREFIX_OUTPUT;
    if (!pairing->through_bus && !(a->prefixes & causal) != !(b->prefixes & causal))
        return "only one of them is an input or an output";
    return NULL;
}

/* Parameters and constants are not linked, but their values must be equal. */
static bool check_agreement(ConnectorPairing *pairing, const Component *a, const Component *b,
                            Link link)
{
    Flattener *fl = pairing->fl;
    Ir *ir = fl->ir;
    ExprId left = ir_attribute_at(ir, a->value->expr, link.a.slot);
    ExprId right = ir_attribute_at(ir, b->value->expr, link.b.slot);
    ExprId agree = expr_binary(ir, BUILTIN_EQUAL, left, right);
    if (agree == EXPR_FALSE)
        return mismatch(pairing, a->instance, b->instance, "their values differ");
    const char *message = text_format(
        fl->scratch, "'%s' and '%s' are connected, but their values differ", a->name, b->name);
    if (agree != EXPR_TRUE)
        VEC_PUSH(ir->arena, *pairing->checks,
                 statement_assert(pairing->connection.span, agree, expr_string(ir, message)));
    return true;
}

static bool pair_scalars(ConnectorPairing *pairing, ConnectEnd a_end, ConnectEnd b_end)
{
    Flattener *fl = pairing->fl;
    Component *a = component_of(fl, a_end.instance);
    Component *b = component_of(fl, b_end.instance);
    const char *why = why_incompatible(pairing, a->contents, b->contents);
    if (why)
        return mismatch(pairing, a->instance, b->instance, why);
    Link link = {component_port(fl, a, a_end.offset, pairing->a_is_outside),
                 component_port(fl, b, b_end.offset, pairing->b_is_outside)};
    if (link.a.slot == NO_INDEX || link.b.slot == NO_INDEX)
        return false;
    if (a->contents->underlying == UNDERLYING_EXTERNAL_OBJECT)
        return link_objects(fl, link, pairing->connection.span);
    if (declared_variability(a->contents) <= VARIABILITY_PARAMETER)
        return check_agreement(pairing, a, b, link);
    VEC_PUSH(fl->ir->arena, pairing->connection.links, link);
    return true;
}

static bool pair_nodes(ConnectorPairing *pairing, Instance *a, Instance *b)
{
    Flattener *fl = pairing->fl;
    Span span = pairing->connection.span;
    NodePair joint;
    if (!graph_node_number(fl, a, span, &joint.a) || !graph_node_number(fl, b, span, &joint.b))
        return false;
    const GraphNode *nodes = fl->model->graph_nodes.items;
    if (nodes[joint.a].fields.count != nodes[joint.b].fields.count ||
        nodes[joint.a].residuals != nodes[joint.b].residuals)
        return mismatch(pairing, a, b, "their types differ");
    VEC_PUSH(fl->ir->arena, pairing->connection.graph_edges, joint);
    return true;
}

static bool pair_ends(ConnectorPairing *pairing, ConnectEnd a, ConnectEnd b);

/* Matches two members of the same name, element by element. */
static bool pair_components(ConnectorPairing *pairing, Instance *a, Instance *b)
{
    Flattener *fl = pairing->fl;
    const Dimension *dimensions[2];
    uint32_t ranks[2];
    if (!component_dimensions(fl, a, &dimensions[0], &ranks[0]) ||
        !component_dimensions(fl, b, &dimensions[1], &ranks[1]))
        return false;
    bool same_shape = ranks[0] == ranks[1];
    for (uint32_t i = 0; same_shape && i < ranks[0]; i++)
        same_shape =
            expr_is(fl->ir, dimensions[0][i].size, ir_expr(fl->ir, dimensions[1][i].size).number);
    if (!same_shape)
        return mismatch(pairing, a, b, "their sizes differ");

    const InstanceContents *contents = component_of(fl, a)->contents;
    if (contents->underlying != component_of(fl, b)->contents->underlying)
        return mismatch(pairing, a, b, "their types differ");
    if (contents->underlying != UNDERLYING_COMPOSITE && equality_constraint(fl, contents))
        return pair_nodes(pairing, a, b);
    uint32_t count = (uint32_t)dimensions_product(fl->ir, dimensions[0], ranks[0]);
    for (uint32_t i = 0; i < count; i++) {
        ConnectEnd a_end = {.instance = a, .offset = i};
        ConnectEnd b_end = {.instance = b, .offset = i};
        if (contents->underlying == UNDERLYING_COMPOSITE && ranks[0]) {
            a_end = (ConnectEnd){.instance = component_element_at(fl, a, i)};
            b_end = (ConnectEnd){.instance = component_element_at(fl, b, i)};
        }
        if (!a_end.instance || !b_end.instance || !pair_ends(pairing, a_end, b_end))
            return false;
    }
    return true;
}

/* Returns the member of b that has the name of a's member at this index, or NULL. Connectors of one
 * class list their members in the same order, so that index is tried first. */
static Instance *counterpart(Flattener *fl, Instance *a, uint32_t index, Instance *b)
{
    Name name = component_of(fl, a)->contents->components.items[index]->name;
    InstanceList members = component_of(fl, b)->contents->components;
    if (index < members.count && members.items[index]->name == name)
        return members.items[index];
    Instance *member = instance_member(fl->tree, b, name);
    return member && member->kind != INSTANCE_CLASS ? member : NULL;
}

static bool has_all_members(const ConnectorPairing *pairing, Instance *a, Instance *b)
{
    Flattener *fl = pairing->fl;
    InstanceList members = component_of(fl, a)->contents->components;
    for (uint32_t i = 0; i < members.count; i++)
        if (!counterpart(fl, a, i, b))
            return mismatch(pairing, a, b,
                            text_format(fl->scratch, "only the first has a component '%s'",
                                        members.items[i]->name->text));
    return true;
}

static bool pair_members(ConnectorPairing *pairing, Instance *a, Instance *b)
{
    Flattener *fl = pairing->fl;
    if (!has_all_members(pairing, a, b) || !has_all_members(pairing, b, a))
        return false;
    InstanceList own = component_of(fl, a)->contents->components;
    for (uint32_t i = 0; i < own.count; i++) {
        Instance *members[] = {own.items[i], counterpart(fl, a, i, b)};
        bool present[2];
        if (!component_presence(fl, members[0], &present[0]) ||
            !component_presence(fl, members[1], &present[1]))
            return false;
        if (!present[0] || !present[1])
            continue;
        if (instance_is_only_outer(members[0]) && instance_is_only_outer(members[1]))
            return mismatch(pairing, members[0], members[1], "both are outer");
        members[0] = instance_resolve(fl->tree, members[0]);
        members[1] = instance_resolve(fl->tree, members[1]);
        if (!members[0] || !members[1] || !pair_components(pairing, members[0], members[1]))
            return false;
    }
    return true;
}

/* Adds the links between two ends to the connection. */
static bool pair_ends(ConnectorPairing *pairing, ConnectEnd a, ConnectEnd b)
{
    Flattener *fl = pairing->fl;
    const Component *first = component_of(fl, a.instance);
    const Component *second = component_of(fl, b.instance);
    if (!first || !second)
        return false;
    if (is_expandable(fl, a.instance) != is_expandable(fl, b.instance))
        return mismatch(pairing, a.instance, b.instance, "only one of them is expandable");
    if (is_expandable(fl, a.instance)) {
        bus_join(fl, component_name(fl, a.instance), pairing->a_is_outside,
                 component_name(fl, b.instance), pairing->b_is_outside,
                 fl->model->connections.count);
        return true;
    }
    if (first->contents->underlying != UNDERLYING_COMPOSITE ||
        second->contents->underlying != UNDERLYING_COMPOSITE)
        return pair_scalars(pairing, a, b);
    if (equality_constraint(fl, first->contents))
        return pair_nodes(pairing, a.instance, b.instance);
    return pair_members(pairing, a.instance, b.instance);
}

/* Matching the two sides */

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

/* Returns the number of the connector, for cardinality() to count. Undeclared ends all take the
 * root's number, because no model can ask about them. */
static uint32_t end_number(Flattener *fl, ConnectEnd end)
{
    Instance *connector = end.instance ? end.instance : fl->root;
    if (component_of(fl, connector)->contents->dimensions.count)
        connector = component_element_at(fl, connector, end.offset);
    return connector_number(fl, connector);
}

/* The end `a` may be undeclared, but `b` is declared. */
static bool connect_ends(ConnectorPairing pairing, ConnectEnd a, ConnectEnd b)
{
    Flattener *fl = pairing.fl;
    Connection *connection = &pairing.connection;
    connection->a = end_number(fl, a);
    connection->b = end_number(fl, b);
    pairing.through_bus = a.signal || b.signal;
    bool ok = bus_make_present(fl, &b);
    if (a.instance)
        ok = ok && bus_make_present(fl, &a) && pair_ends(&pairing, a, b);
    else
        ok = ok && bus_connect_undeclared(fl, a.signal, pairing.a_is_outside, &b,
                                          pairing.b_is_outside, connection);
    VEC_PUSH(fl->ir->arena, fl->model->connections, *connection);
    return ok;
}

static bool is_undeclared(const ConnectSide *side)
{
    return side->ends.count && !side->ends.items[0].instance;
}

static bool is_absent(const ConnectSide *side)
{
    VEC_EACH (end, side->ends)
        if (!end->is_absent)
            return false;
    return side->ends.count > 0;
}

static const char *shape_text(Flattener *fl, IndexList sizes)
{
    Text text = {.arena = fl->scratch};
    text_add(&text, sizes.count ? "an array [" : "a single connector");
    for (uint32_t i = 0; i < sizes.count; i++)
        text_addf(&text, "%u%s", sizes.items[i], i + 1 < sizes.count ? ", " : "]");
    return text_string(&text);
}

/* An undeclared side takes on any further dimensions that the other side has. */
static bool check_sides(Flattener *fl, const ConnectSide *a, const ConnectSide *b, Span span)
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

bool lower_connect(const LowerContext *context, const AstClause *clause, StatementList *checks)
{
    Flattener *fl = context->fl;
    if (scope_drops_connection(context->scope, clause))
        return true;
    ConnectSide sides[2] = {0};
    DiagMark mark = diag_mark(fl->diags);
    bool left_ok = resolve_side(context, &clause->pair.left->path, &sides[0]);
    bool right_ok = resolve_side(context, &clause->pair.right->path, &sides[1]);
    /* The connect goes with an absent component (specification, 4.4.5), so its other side may well
     * name an element that exists only together with that component. */
    if ((left_ok && is_absent(&sides[0])) || (right_ok && is_absent(&sides[1]))) {
        diag_rewind(fl->diags, mark);
        return true;
    }
    if (!left_ok || !right_ok)
        return false;
    const ConnectSide *a = &sides[is_undeclared(&sides[1])];
    const ConnectSide *b = &sides[!is_undeclared(&sides[1])];
    if (!check_sides(fl, a, b, clause->span))
        return false;

    Connection connection = {.span = clause->span,
                             .owner = component_name(fl, scope_instance(context->scope))};
    ConnectorPairing pairing = {fl, connection, a->is_outside, b->is_outside, false, checks};
    uint32_t further = b->sizes.count - a->sizes.count;
    for (uint32_t i = 0; i < b->ends.count; i++) {
        uint32_t each = b->ends.count / a->ends.count;
        ConnectEnd end = a->ends.items[i / each];
        if (end.is_absent || b->ends.items[i].is_absent)
            continue;
        if (further)
            end.signal = text_format(
                fl->scratch, "%s%s", end.signal,
                offset_label(fl->scratch, b->sizes.items + a->sizes.count, further, i % each));
        if (!connect_ends(pairing, end, b->ends.items[i]))
            return false;
    }
    return true;
}
