/* Joins of expandable connectors, and the signals that spread through them after the last connect.
 */
#include "flatten/connect/bus.h"
#include "flatten/equation/equation.h"

#include <string.h>

static void add_join(Flattener *fl, Join join)
{
    struct Buses *buses = buses_of(fl);
    join.next = map_get(&buses->joins_by_prefix, join.prefix->id);
    map_put(fl->scratch, &buses->joins_by_prefix, join.prefix->id, buses->joins.count);
    VEC_PUSH(fl->scratch, buses->joins, join);
}

void bus_join(Flattener *fl, const char *a, bool a_is_outside, const char *b, bool b_is_outside,
              uint32_t connection)
{
    Name first = name_of(buses_of(fl)->names, a);
    Name second = name_of(buses_of(fl)->names, b);
    add_join(fl, (Join){first, second, a_is_outside, b_is_outside, true, connection, 0});
    add_join(fl, (Join){second, first, b_is_outside, a_is_outside, false, connection, 0});
}

static Signal *first_of_same(const struct Buses *buses, Signal *signal)
{
    Signal **all = buses->signals.items;
    while (all[signal->same] != signal) {
        signal->same = all[signal->same]->same;
        signal = all[signal->same];
    }
    return signal;
}

static bool cross_join(Flattener *fl, Signal *signal, const Join *join)
{
    struct Buses *buses = buses_of(fl);
    Connection *connection = &fl->model->connections.items[join->connection];
    if (signal->hops > buses->joins.count) {
        diag_error(fl->diags, connection->span, "an expandable connector comes to contain itself");
        return false;
    }
    const char *name = text_format(fl->scratch, "%s%s", join->other->text,
                                   signal->name->text + join->prefix->length);
    uint32_t known = buses->present.count;
    Signal *other = present_signal(fl, name, signal->slot, connection->span);
    if (!other)
        return false;
    if (buses->present.count > known)
        other->hops = signal->hops + 1;
    signal->is_outside_somewhere |= join->is_outside;
    Signal *first = first_of_same(buses, signal);
    first->has_source |= first_of_same(buses, other)->has_source;
    first_of_same(buses, other)->same = first->same;
    Link link = {{signal->slot, join->is_outside, false},
                 {other->slot, join->other_is_outside, false}};
    if (join->adds_links)
        VEC_PUSH(fl->ir->arena, connection->links, link);
    return true;
}

static bool spread(Flattener *fl, Signal *signal)
{
    struct Buses *buses = buses_of(fl);
    const char *name = signal->name->text;
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        Name prefix = name_intern(buses->names, name, (size_t)(dot - name));
        for (uint32_t at = map_get(&buses->joins_by_prefix, prefix->id); at != NO_INDEX;
             at = buses->joins.items[at].next)
            if (!cross_join(fl, signal, &buses->joins.items[at]))
                return false;
    }
    return true;
}

static void set_to_zero(Flattener *fl, Slot slot)
{
    const Variable *variable = ir_variable_at(fl->ir, slot);
    Block block = {0};
    block_equate(fl, &block, ir_slot_expr(fl->ir, slot), expr_literal(fl->ir, variable->type, 0),
                 variable->span, true);
    block_commit(fl, &block, "", false);
}

/* A declared array may be present only in part. */
static void finish_absent(Flattener *fl, const Signal *signal)
{
    VarId var = signal->declared->var;
    const Variable *variable = ir_variable(fl->ir, var);
    if (map_get(&buses_of(fl)->defined, var) != NO_INDEX) {
        set_to_zero(fl, variable->slot + signal->offset);
        return;
    }
    diag_error(fl->diags, variable->span,
               "'%s' is used, but is not present in its expandable connector, since no connect "
               "names it",
               variable->name);
}

static void finish_present(Flattener *fl, Signal *signal)
{
    if (signal->reader.source && !first_of_same(buses_of(fl), signal)->has_source) {
        diag_error(fl->diags, signal->reader,
                   "'%s' is connected only to inputs, so nothing gives it a value",
                   signal->name->text);
        diag_hint(fl->diags, "connect an output to it, or check how its name is spelt");
    }
    /* A flow that was added is unconnected on the side where no connect names it. */
    if (ir_variable_at(fl->ir, signal->slot)->flags & VAR_FLOW && !signal->declared &&
        !signal->is_outside_somewhere)
        set_to_zero(fl, signal->slot);
}

void finish_connections(Flattener *fl)
{
    struct Buses *buses = buses_of(fl);
    for (uint32_t i = 0; i < buses->present.count; i++)
        if (!spread(fl, buses->signals.items[buses->present.items[i]]))
            return;
    VEC_EACH (signal, buses->signals) {
        if ((*signal)->slot != NO_INDEX)
            finish_present(fl, *signal);
        else if ((*signal)->declared && (*signal)->declared->var)
            finish_absent(fl, *signal);
    }
}
