/* Expandable connectors (specification, 9.1.3), called buses for short.
 *
 * A bus is held as a set of scalar signals that are known by their full names. A signal becomes
 * present, and gets a variable, when a connect names it. Connecting two buses joins two prefixes of
 * such names.
 *
 * After the last connect, a worklist algorithm propagates each present signal through every join
 * that its name lies under, until connected buses have the same signals. A union-find structure
 * groups the connected signals, so that a group that feeds an input but has no source can be
 * reported. Stream variables in buses are not supported. */
#include "flatten/connect/connect.h"
#include "flatten/equation/equation.h"

#include <string.h>

/* A signal is one scalar in an expandable connector. */
typedef struct {
    Name name;
    Component *declared; /* the component that declares it, at `offset`; or NULL */
    uint32_t offset;
    Slot slot;               /* is NO_INDEX until the signal is present */
    uint32_t representative; /* its parent in the union-find forest of connected signals */
    uint32_t hops;           /* the number of joins through which it was propagated */
    Span reader;             /* a connect that feeds it to an input */
    bool has_source;
    bool is_outside_somewhere;
} BusSignal;

/* A join is one direction of a connection between two expandable connectors. */
typedef struct {
    Name prefix, other;
    bool is_outside, other_is_outside;
    bool adds_links; /* is true for one of the two directions */
    uint32_t connection;
    uint32_t next; /* the next join with the same prefix, or NO_INDEX */
} BusJoin;

struct Buses {
    Names *names;
    Map signal_by_name, joins_by_prefix;
    VEC(BusSignal *) signals;
    VEC(BusJoin) joins;
    IndexList present; /* the present signals, in the order in which they became present */
    Map defined;       /* the declared variables that have any signal present */
};

/* Signals */

static struct Buses *buses_of(Flattener *fl)
{
    if (!fl->connectors->buses) {
        fl->connectors->buses = ARENA_NEW(fl->scratch, struct Buses);
        fl->connectors->buses->names = names_new(fl->scratch);
    }
    return fl->connectors->buses;
}

bool is_expandable(Flattener *fl, Instance *instance)
{
    const InstanceContents *contents = instance_contents(fl->tree, instance);
    return contents && contents->class_prefixes & AST_PREFIX_EXPANDABLE;
}

bool is_potentially_present(Flattener *fl, Instance *member)
{
    if (!is_expandable(fl, member->parent))
        return false;
    const InstanceContents *contents = instance_contents(fl->tree, member);
    return contents && declared_variability(contents) > VARIABILITY_PARAMETER &&
           (!is_expandable(fl, member) || has_unknown_size(contents));
}

static uint32_t find_signal(Flattener *fl, const char *text)
{
    struct Buses *buses = buses_of(fl);
    Name name = name_of(buses->names, text);
    if (map_get(&buses->signal_by_name, name->id) == NO_INDEX) {
        BusSignal signal = {.name = name, .slot = NO_INDEX, .representative = buses->signals.count};
        map_put(fl->scratch, &buses->signal_by_name, name->id, buses->signals.count);
        VEC_PUSH(fl->scratch, buses->signals, ARENA_COPY(fl->scratch, BusSignal, &signal, 1));
    }
    return map_get(&buses->signal_by_name, name->id);
}

/* The scalars of a connector */

typedef struct {
    const char *name;
    Component *component;
    uint32_t offset;
} ConnectorScalar;
typedef VEC(ConnectorScalar) ConnectorScalarList;

static ConnectorScalar scalar_at(Flattener *fl, Component *component, uint32_t offset)
{
    uint32_t rank = component->contents->dimensions.count;
    const char *label =
        offset_label(fl->scratch, dimension_sizes(fl, component->dimensions, rank), rank, offset);
    return (ConnectorScalar){
        text_format(fl->scratch, "%s%s", component_name(fl, component->instance), label), component,
        offset};
}

static bool list_scalars(Flattener *fl, Instance *instance, ConnectorScalarList *scalars)
{
    Component *component = component_of(fl, instance);
    const Dimension *dimensions = NULL;
    uint32_t rank = 0;
    if (!component || has_unknown_size(component->contents) ||
        declared_variability(component->contents) <= VARIABILITY_PARAMETER)
        return component != NULL;
    if (!component_dimensions(fl, instance, &dimensions, &rank))
        return false;
    if (component->contents->underlying != UNDERLYING_COMPOSITE) {
        for (uint32_t i = 0; i < dimensions_product(fl->ir, dimensions, rank); i++)
            VEC_PUSH(fl->scratch, *scalars, scalar_at(fl, component, i));
        return true;
    }
    InstanceList parts = present_children(fl, instance);
    VEC_EACH (part, parts)
        if (!list_scalars(fl, *part, scalars))
            return false;
    return true;
}

static bool list_end(Flattener *fl, const ConnectEnd *end, ConnectorScalarList *scalars)
{
    Component *component = component_of(fl, end->instance);
    if (component->contents->underlying == UNDERLYING_COMPOSITE)
        return list_scalars(fl, end->instance, scalars);
    if (declared_variability(component->contents) > VARIABILITY_PARAMETER)
        VEC_PUSH(fl->scratch, *scalars, scalar_at(fl, component, end->offset));
    return true;
}

bool bus_declare(Flattener *fl, Instance *bus)
{
    ConnectorScalarList scalars = {0};
    if (!list_scalars(fl, bus, &scalars))
        return false;
    VEC_EACH (member, component_of(fl, bus)->contents->components)
        if ((*member)->declaration->prefixes & AST_PREFIX_FLOW) {
            diag_error(fl->diags, (*member)->span,
                       "an expandable connector cannot itself hold the flow '%s'",
                       (*member)->name->text);
            diag_hint(fl->diags, "put it in an ordinary connector within the expandable one");
            return false;
        }
    VEC_EACH (scalar, scalars) {
        uint32_t index = find_signal(fl, scalar->name);
        BusSignal *signal = buses_of(fl)->signals.items[index];
        signal->declared = scalar->component;
        signal->offset = scalar->offset;
        signal->has_source = true; /* An equation may define it, which cannot be seen here. */
    }
    return true;
}

/* Presence */

static Slot add_variable(Flattener *fl, const BusSignal *signal, const Variable *like, Span span)
{
    Variable variable = {.name = text_copy(fl->ir->arena, signal->name->text),
                         .span = span,
                         .type = like->type,
                         .variability = like->type == TYPE_REAL ? VARIABILITY_CONTINUOUS
                                                                : VARIABILITY_DISCRETE,
                         .flags = VAR_IN_CONNECTOR | (like->flags & (VAR_FLOW | VAR_STREAM)),
                         .depth = like->depth + 1};
    return ir_variable(fl->ir, ir_add_variable(fl->ir, &variable))->slot;
}

static Slot add_declared(Flattener *fl, const BusSignal *signal)
{
    Component *component = signal->declared;
    Slot slot = component_slot(fl, component, signal->offset);
    Map *defined = &buses_of(fl)->defined;
    if (slot != NO_INDEX && map_get(defined, component->var) == NO_INDEX) {
        map_put(fl->scratch, defined, component->var, 0);
        define_variable(fl, component->instance);
    }
    return slot;
}

static BusSignal *make_signal_present(Flattener *fl, const char *name, Slot like, Span span);

/* Returns the variable that carries a stream variable, or VAR_NONE. A connector that is declared on
 * a bus has not been searched for it yet. */
static VarId carrier_of(Flattener *fl, VarId stream)
{
    const Component *component = variable_component(fl, stream);
    if (ir_variable(fl->ir, stream)->flow || !component)
        return ir_variable(fl->ir, stream)->flow;
    VEC_EACH (member, component_of(fl, component->instance->parent)->contents->components) {
        Component *sibling = component_of(fl, *member);
        if (sibling && sibling->contents->prefixes & AST_PREFIX_FLOW &&
            component_slot(fl, sibling, 0) != NO_INDEX)
            return sibling->var;
    }
    return VAR_NONE;
}

/* A stream variable on a bus is carried by the flow of its own connector there. The two names
 * differ in the same way as those in the connector that it is linked to. */
static bool add_carrying_flow(Flattener *fl, const BusSignal *stream, Slot like, Span span)
{
    VarId carrying = carrier_of(fl, ir_slot_variable(fl->ir, like));
    if (!carrying) {
        diag_error(fl->diags, span, "the stream variable '%s' has no flow beside it",
                   stream->name->text);
        return false;
    }
    const Variable *flow = ir_variable(fl->ir, carrying);
    const char *name = stream->name->text, *linked = ir_slot_name(fl->scratch, fl->ir, like);
    size_t shared = 0;
    for (size_t i = 0; linked[i] && linked[i] == flow->name[i]; i++)
        shared = linked[i] == '.' ? i : shared;
    size_t length = strlen(name), member = strlen(linked + shared);
    if (member >= length || strcmp(name + length - member, linked + shared) != 0) {
        diag_error(fl->diags, span,
                   "the stream variable '%s' can be put on a bus only with its whole connector",
                   linked);
        return false;
    }
    const BusSignal *carrier = make_signal_present(
        fl, text_format(fl->scratch, "%.*s%s", (int)(length - member), name, flow->name + shared),
        flow->slot, span);
    if (carrier)
        ir_variable_at(fl->ir, stream->slot)->flow = ir_slot_variable(fl->ir, carrier->slot);
    return carrier != NULL;
}

/* Makes a signal present, and checks that it can be linked to the scalar in the slot `like`. It
 * returns NULL after an error. */
static BusSignal *make_signal_present(Flattener *fl, const char *name, Slot like, Span span)
{
    uint32_t index = find_signal(fl, name);
    BusSignal *signal = buses_of(fl)->signals.items[index];
    const Variable *linked = ir_variable_at(fl->ir, like);
    if (signal->slot == NO_INDEX) {
        signal->slot =
            signal->declared ? add_declared(fl, signal) : add_variable(fl, signal, linked, span);
        if (signal->slot == NO_INDEX)
            return NULL;
        VEC_PUSH(fl->scratch, buses_of(fl)->present, index);
    }
    const Variable *own = ir_variable_at(fl->ir, signal->slot);
    if (own->type == linked->type && !((own->flags ^ linked->flags) & (VAR_FLOW | VAR_STREAM)))
        return !(own->flags & VAR_STREAM) || own->flow || add_carrying_flow(fl, signal, like, span)
                   ? signal
                   : NULL;
    diag_error(fl->diags, span, "'%s' and '%s' cannot be connected: their types differ", name,
               ir_slot_name(fl->scratch, fl->ir, like));
    return NULL;
}

bool bus_make_present(Flattener *fl, const ConnectEnd *end)
{
    ConnectorScalarList scalars = {0};
    if (end->signal && !is_expandable(fl, end->instance) && !list_end(fl, end, &scalars))
        return false;
    VEC_EACH (scalar, scalars) {
        Slot slot = component_slot(fl, scalar->component, scalar->offset);
        if (slot == NO_INDEX || !make_signal_present(fl, scalar->name, slot, end->instance->span))
            return false;
    }
    return true;
}

bool bus_connect_undeclared(Flattener *fl, const char *name, bool signal_is_outside,
                            const ConnectEnd *other, bool other_is_outside, Connection *connection)
{
    const char *base = component_name(fl, other->instance);
    if (is_expandable(fl, other->instance)) {
        bus_join(fl, name, signal_is_outside, base, other_is_outside, fl->model->connections.count);
        return true;
    }
    bool is_composite =
        component_of(fl, other->instance)->contents->underlying == UNDERLYING_COMPOSITE;
    ConnectorScalarList scalars = {0};
    if (!list_end(fl, other, &scalars))
        return false;
    VEC_EACH (scalar, scalars) {
        const char *full =
            text_format(fl->scratch, "%s%s", name, is_composite ? scalar->name + strlen(base) : "");
        Slot slot = component_slot(fl, scalar->component, scalar->offset);
        BusSignal *signal =
            slot == NO_INDEX ? NULL : make_signal_present(fl, full, slot, connection->span);
        if (!signal)
            return false;
        AstPrefixes prefixes = scalar->component->contents->prefixes;
        if (prefixes & AST_PREFIX_INPUT && !other_is_outside)
            signal->reader = connection->span;
        else
            signal->has_source = true;
        signal->is_outside_somewhere |= signal_is_outside;
        Link link = {{signal->slot, signal_is_outside, false},
                     component_port(fl, scalar->component, scalar->offset, other_is_outside)};
        VEC_PUSH(fl->ir->arena, connection->links, link);
    }
    return true;
}

/* Joins */

static void add_join(Flattener *fl, BusJoin join)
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
    add_join(fl, (BusJoin){first, second, a_is_outside, b_is_outside, true, connection, 0});
    add_join(fl, (BusJoin){second, first, b_is_outside, a_is_outside, false, connection, 0});
}

/* Finds the representative of the signal's set, with path halving. */
static BusSignal *find_representative(const struct Buses *buses, BusSignal *signal)
{
    BusSignal **all = buses->signals.items;
    while (all[signal->representative] != signal) {
        signal->representative = all[signal->representative]->representative;
        signal = all[signal->representative];
    }
    return signal;
}

/* Makes the signal's counterpart on the other side of a join present, and links the two. A signal
 * that has passed more joins than there are is going round a cycle that lengthens its name
 * forever. */
static bool propagate_through(Flattener *fl, BusSignal *signal, const BusJoin *join)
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
    BusSignal *other = make_signal_present(fl, name, signal->slot, connection->span);
    if (!other)
        return false;
    if (buses->present.count > known)
        other->hops = signal->hops + 1;
    signal->is_outside_somewhere |= join->is_outside;
    BusSignal *first = find_representative(buses, signal);
    first->has_source |= find_representative(buses, other)->has_source;
    find_representative(buses, other)->representative = first->representative;
    Link link = {{signal->slot, join->is_outside, false},
                 {other->slot, join->other_is_outside, false}};
    if (join->adds_links)
        VEC_PUSH(fl->ir->arena, connection->links, link);
    return true;
}

static bool propagate(Flattener *fl, BusSignal *signal)
{
    struct Buses *buses = buses_of(fl);
    const char *name = signal->name->text;
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        Name prefix = name_intern(buses->names, name, (size_t)(dot - name));
        for (uint32_t at = map_get(&buses->joins_by_prefix, prefix->id); at != NO_INDEX;
             at = buses->joins.items[at].next)
            if (!propagate_through(fl, signal, &buses->joins.items[at]))
                return false;
    }
    return true;
}

static void set_to_zero(Flattener *fl, Slot slot)
{
    const Variable *variable = ir_variable_at(fl->ir, slot);
    EquationBuffer buffer = {0};
    buffer_equate(fl, &buffer, ir_slot_expr(fl->ir, slot), expr_literal(fl->ir, variable->type, 0),
                  variable->span, true);
    buffer_commit(fl, &buffer, "", false);
}

/* A declared array may be only partly present. Its absent elements are set to zero. */
static void finish_absent(Flattener *fl, const BusSignal *signal)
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

static void finish_present(Flattener *fl, BusSignal *signal)
{
    if (signal->reader.source && !find_representative(buses_of(fl), signal)->has_source) {
        diag_error(fl->diags, signal->reader,
                   "'%s' is connected only to inputs, so nothing gives it a value",
                   signal->name->text);
        diag_hint(fl->diags, "connect an output to it, or check how its name is spelt");
    }
    /* An undeclared flow that no connect names as an outside connector is unconnected on that side,
     * and so is zero. */
    if (ir_variable_at(fl->ir, signal->slot)->flags & VAR_FLOW && !signal->declared &&
        !signal->is_outside_somewhere)
        set_to_zero(fl, signal->slot);
}

/* An input that another connect feeds from a source passes that value on to a signal. */
static void find_sources_behind_inputs(Flattener *fl)
{
    Map fed = {0}, passed_on = {0};
    VEC_EACH (connection, fl->model->connections)
        VEC_EACH (link, connection->links) {
            Port input = link->a.is_source ? link->b : link->a;
            if (link->a.is_source != link->b.is_source && !input.is_outside)
                map_put(fl->scratch, &fed, input.slot, 0);
        }
    VEC_EACH (connection, fl->model->connections)
        VEC_EACH (link, connection->links)
            if (!link->b.is_outside && map_get(&fed, link->b.slot) != NO_INDEX)
                map_put(fl->scratch, &passed_on, link->a.slot, 0);
    VEC_EACH (signal, buses_of(fl)->signals)
        (*signal)->has_source |= map_get(&passed_on, (*signal)->slot) != NO_INDEX;
}

void finish_connections(Flattener *fl)
{
    struct Buses *buses = buses_of(fl);
    if (buses->present.count > 0)
        find_sources_behind_inputs(fl);
    for (uint32_t i = 0; i < buses->present.count; i++)
        if (!propagate(fl, buses->signals.items[buses->present.items[i]]))
            return;
    VEC_EACH (signal, buses->signals) {
        if ((*signal)->slot != NO_INDEX)
            finish_present(fl, *signal);
        else if ((*signal)->declared && (*signal)->declared->var)
            finish_absent(fl, *signal);
    }
}
