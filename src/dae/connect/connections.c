/* Connection sets, and the equations for potentials and flows (specification, 9.2).
 *
 * A connect pairs the scalar variables of two connectors. Variables that are paired, directly or
 * through others, form a connection set, which a union-find structure keeps. A set of n
 * potentials gives n - 1 equations that make them equal. A set of flows gives one equation,
 *
 *     sum of the inside flows - sum of the outside flows = 0,
 *
 * where a connector is outside if it belongs to the class that holds the connect. A flow that no
 * connect mentions from inside is zero. */
#include "dae/connect/connection_sets.h"

uint32_t connection_sets_find(const ConnectionSets *sets, Slot slot, bool is_outside)
{
    return map_get(&sets->index_of, map_pair(slot, is_outside));
}

void connection_sets_equate(ConnectionSets *sets, const Connection *connection, ExprId left,
                            ExprId right)
{
    Equation equation = {
        .kind = EQUATION_SOLVE,
        .type =
            ir_expr(sets->ir, right).type == TYPE_REAL ? TYPE_REAL : ir_expr(sets->ir, left).type,
        .span = connection->span,
        .owner = connection->owner ? connection->owner : "",
        .left = left,
        .right = right,
    };
    VEC_PUSH(sets->arena, sets->result->equations, equation);
}

static uint32_t add_member(ConnectionSets *sets, Port port, const Connection *connection)
{
    uint32_t index = connection_sets_find(sets, port.slot, port.is_outside);
    if (index != NO_INDEX)
        return index;
    map_put(sets->scratch, &sets->index_of, map_pair(port.slot, port.is_outside),
            sets->members.count);
    VEC_PUSH(sets->scratch, sets->members, (ConnectionSetMember){port, connection, NO_INDEX});
    return sets->members.count - 1;
}

/* A link that unites two sets of potentials becomes an equation. A link within one set would
 * only repeat the others. */
static void join_link(ConnectionSets *sets, const Connection *connection, const Link *link)
{
    uint32_t a = add_member(sets, link->a, connection);
    uint32_t b = add_member(sets, link->b, connection);
    if (!partition_join(sets->sets, a, b) ||
        ir_variable_at(sets->ir, link->a.slot)->flags & (VAR_FLOW | VAR_STREAM))
        return;
    ExprId left = ir_slot_expr(sets->ir, link->a.slot);
    connection_sets_equate(sets, connection, left, ir_slot_expr(sets->ir, link->b.slot));
}

/* Forms the sets, and chains the members of each through `next`, starting at its least member. */
static void form_sets(ConnectionSets *sets)
{
    uint32_t link_count = 0;
    VEC_EACH (connection, sets->model->connections)
        link_count += connection->links.count;
    sets->sets = partition_new(sets->scratch, 2 * link_count);
    VEC_EACH (connection, sets->model->connections)
        VEC_EACH (link, connection->links)
            join_link(sets, connection, link);

    ConnectionSetMember *members = sets->members.items;
    for (uint32_t i = sets->members.count; i--;) {
        uint32_t first = partition_find(sets->sets, i);
        if (first != i) {
            members[i].next = members[first].next;
            members[first].next = i;
        }
    }
}

static void sum_flows(ConnectionSets *sets, uint32_t first)
{
    Ir *ir = sets->ir;
    const ConnectionSetMember *members = sets->members.items;
    ExprList terms = {0};
    for (uint32_t i = first; i != NO_INDEX; i = members[i].next) {
        ExprId flow = ir_slot_expr(ir, members[i].port.slot);
        VEC_PUSH(sets->scratch, terms, members[i].port.is_outside ? expr_negate(ir, flow) : flow);
    }
    ExprId sum = expr_sum(ir, terms.items, terms.count);
    connection_sets_equate(sets, members[first].connection, sum, expr_real(ir, 0));
}

static bool carries_flow(const Ir *ir, const Connection *connection)
{
    VEC_EACH (link, connection->links)
        if (ir_variable_at(ir, link->a.slot)->flags & VAR_FLOW)
            return true;
    return false;
}

/* A set may have at most one source of its signal (specification, 9.3). Beside a flow, `input` and
 * `output` are often only a hint, so the count of the equations is left to decide there. */
static void check_single_source(const ConnectionSets *sets, uint32_t first)
{
    const ConnectionSetMember *members = sets->members.items, *source = NULL;
    for (uint32_t i = first; i != NO_INDEX; i = members[i].next) {
        if (!members[i].port.is_source)
            continue;
        if (!source) {
            source = &members[i];
            continue;
        }
        const char *earlier = ir_slot_name(sets->scratch, sets->ir, source->port.slot);
        diag_tolerate_if(sets->diags, carries_flow(sets->ir, members[i].connection),
                         members[i].connection->span,
                         "'%s' and '%s' are connected, but each is a source of the signal", earlier,
                         ir_slot_name(sets->scratch, sets->ir, members[i].port.slot));
        diag_hint(sets->diags, "a signal comes from one output of a component, or from one input "
                               "of the class itself; to combine two, put a block between them");
        if (source->connection != members[i].connection)
            diag_note(sets->diags, source->connection->span, "'%s' is connected here", earlier);
        return;
    }
}

static void zero_unconnected_flows(ConnectionSets *sets)
{
    Ir *ir = sets->ir;
    VEC_EACH (entry, ir->variables) {
        const Variable *variable = *entry;
        if (!(variable->flags & VAR_FLOW))
            continue;
        for (Slot slot = variable->slot; slot < variable->slot + variable->size; slot++) {
            if (connection_sets_find(sets, slot, false) != NO_INDEX)
                continue;
            ExprId flow = ir_slot_expr(ir, slot);
            connection_sets_equate(sets, &(Connection){.span = variable->span}, flow,
                                   expr_real(ir, 0));
            VEC_PUSH(sets->arena, sets->result->unconnected_flows, slot);
        }
    }
}

static uint32_t cardinality(const ConnectionFacts *facts, uint32_t connector)
{
    uint32_t count = map_get(&facts->cardinalities, connector);
    return count == NO_INDEX ? 0 : count;
}

static ConnectionFacts *count_connects(Arena *arena, const Model *model)
{
    ConnectionFacts *facts = ARENA_NEW(arena, ConnectionFacts);
    VEC_EACH (connection, model->connections) {
        map_put(arena, &facts->cardinalities, connection->a, cardinality(facts, connection->a) + 1);
        map_put(arena, &facts->cardinalities, connection->b, cardinality(facts, connection->b) + 1);
    }
    return facts;
}

bool connections_resolve(Arena *arena, const Model *model, Ir *ir, Connections *connections,
                         Diags *diags)
{
    DiagMark mark = diag_mark(diags);
    *connections = (Connections){.facts = count_connects(arena, model)};
    ConnectionSets sets = {.scratch = arena_new(arena),
                           .model = model,
                           .ir = ir,
                           .diags = diags,
                           .arena = arena,
                           .result = connections};
    form_sets(&sets);
    for (uint32_t i = 0; i < sets.members.count; i++) {
        if (partition_find(sets.sets, i) != i)
            continue;
        if (ir_variable_at(ir, sets.members.items[i].port.slot)->flags & VAR_FLOW)
            sum_flows(&sets, i);
        else
            check_single_source(&sets, i);
    }
    zero_unconnected_flows(&sets);
    streams_add_equations(&sets);
    spanning_trees_add_equations(&sets);
    arena_free(sets.scratch);
    return !diag_failed_since(diags, mark);
}

bool is_connection_query(const Ir *ir, Expr node)
{
    (void)ir;
    return node.kind == EXPR_SPECIAL &&
           (node.index == SPECIAL_CARDINALITY || node.index == SPECIAL_IS_ROOT ||
            node.index == SPECIAL_ROOTED);
}

ExprId connections_answer(const Connections *connections, Ir *ir, ExprId query)
{
    const ConnectionFacts *facts = connections->facts;
    Expr node = ir_expr(ir, query);
    uint32_t subject = (uint32_t)ir_expr(ir, node.operands[0]).number;
    if (node.index == SPECIAL_CARDINALITY)
        return expr_integer(ir, cardinality(facts, subject));
    const bool *answers = node.index == SPECIAL_IS_ROOT ? facts->is_root : facts->is_rooted;
    return answers[subject] ? EXPR_TRUE : EXPR_FALSE;
}
