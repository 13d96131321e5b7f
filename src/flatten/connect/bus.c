/* The signals that expandable connectors declare, and those that connects add to them. */
#include "flatten/connect/bus.h"

#include <string.h>

struct Buses *buses_of(Flattener *fl)
{
    if (!fl->connectors->buses) {
        fl->connectors->buses = ARENA_NEW(fl->scratch, struct Buses);
        fl->connectors->buses->names = names_new(fl->scratch);
    }
    return fl->connectors->buses;
}

bool is_expandable(Flattener *fl, Instance *instance)
{
    const Contents *contents = instance_contents(fl->tree, instance);
    return contents && contents->class_prefixes & AST_PREFIX_EXPANDABLE;
}

bool is_potentially_present(Flattener *fl, Instance *member)
{
    if (!is_expandable(fl, member->parent))
        return false;
    const Contents *contents = instance_contents(fl->tree, member);
    return contents && declared_variability(contents) > VARIABILITY_PARAMETER &&
           (!is_expandable(fl, member) || is_sizeless(contents));
}

static uint32_t find_signal(Flattener *fl, const char *text)
{
    struct Buses *buses = buses_of(fl);
    Name name = name_of(buses->names, text);
    if (map_get(&buses->signal_by_name, name->id) == NO_INDEX) {
        Signal signal = {.name = name, .slot = NO_INDEX, .same = buses->signals.count};
        map_put(fl->scratch, &buses->signal_by_name, name->id, buses->signals.count);
        VEC_PUSH(fl->scratch, buses->signals, ARENA_COPY(fl->scratch, Signal, &signal, 1));
    }
    return map_get(&buses->signal_by_name, name->id);
}

/* The scalars of a connector */

typedef struct {
    const char *name;
    Component *component;
    uint32_t offset;
} Scalar;
typedef VEC(Scalar) ScalarList;

static Scalar scalar_at(Flattener *fl, Component *component, uint32_t offset)
{
    uint32_t rank = component->contents->dimensions.count;
    const char *label =
        offset_label(fl->scratch, dimension_sizes(fl, component->dimensions, rank), rank, offset);
    return (Scalar){
        text_format(fl->scratch, "%s%s", component_name(fl, component->instance), label), component,
        offset};
}

static bool list_scalars(Flattener *fl, Instance *instance, ScalarList *scalars)
{
    Component *component = component_of(fl, instance);
    const Dimension *dimensions = NULL;
    uint32_t rank = 0;
    if (!component || is_sizeless(component->contents) ||
        declared_variability(component->contents) <= VARIABILITY_PARAMETER)
        return component != NULL;
    if (!component_dimensions(fl, instance, &dimensions, &rank))
        return false;
    if (component->contents->basis != BASIS_COMPOSITE) {
        for (uint32_t i = 0; i < dimensions_product(fl->ir, dimensions, rank); i++)
            VEC_PUSH(fl->scratch, *scalars, scalar_at(fl, component, i));
        return true;
    }
    InstanceList parts = present_parts(fl, instance);
    VEC_EACH (part, parts)
        if (!list_scalars(fl, *part, scalars))
            return false;
    return true;
}

static bool list_end(Flattener *fl, const End *end, ScalarList *scalars)
{
    Component *component = component_of(fl, end->instance);
    if (component->contents->basis == BASIS_COMPOSITE)
        return list_scalars(fl, end->instance, scalars);
    if (declared_variability(component->contents) > VARIABILITY_PARAMETER)
        VEC_PUSH(fl->scratch, *scalars, scalar_at(fl, component, end->offset));
    return true;
}

bool bus_declare(Flattener *fl, Instance *bus)
{
    ScalarList scalars = {0};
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
        Signal *signal = buses_of(fl)->signals.items[index];
        signal->declared = scalar->component;
        signal->offset = scalar->offset;
        signal->has_source = true; /* as far as can be told: an equation may give it */
    }
    return true;
}

/* Presence */

static Slot add_variable(Flattener *fl, const Signal *signal, const Variable *like, Span span)
{
    Variable variable = {.name = text_copy(fl->ir->arena, signal->name->text),
                         .span = span,
                         .type = like->type,
                         .variability = like->type == TYPE_REAL ? VARIABILITY_CONTINUOUS
                                                                : VARIABILITY_DISCRETE,
                         .flags = VAR_IN_CONNECTOR | (like->flags & VAR_FLOW),
                         .depth = like->depth + 1};
    return ir_variable(fl->ir, ir_add_variable(fl->ir, &variable))->slot;
}

static Slot add_declared(Flattener *fl, const Signal *signal)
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

Signal *present_signal(Flattener *fl, const char *name, Slot like, Span span)
{
    uint32_t index = find_signal(fl, name);
    Signal *signal = buses_of(fl)->signals.items[index];
    const Variable *model = ir_variable_at(fl->ir, like);
    if (model->flags & VAR_STREAM) {
        diag_unsupported(fl->diags, span, "stream variables in expandable connectors");
        return NULL;
    }
    if (signal->slot == NO_INDEX) {
        signal->slot =
            signal->declared ? add_declared(fl, signal) : add_variable(fl, signal, model, span);
        if (signal->slot == NO_INDEX)
            return NULL;
        VEC_PUSH(fl->scratch, buses_of(fl)->present, index);
    }
    const Variable *own = ir_variable_at(fl->ir, signal->slot);
    if (own->type == model->type && !((own->flags ^ model->flags) & VAR_FLOW))
        return signal;
    diag_error(fl->diags, span, "'%s' and '%s' cannot be connected: their types differ", name,
               ir_slot_name(fl->scratch, fl->ir, like));
    return NULL;
}

bool bus_use(Flattener *fl, const End *end)
{
    ScalarList scalars = {0};
    if (end->signal && !is_expandable(fl, end->instance) && !list_end(fl, end, &scalars))
        return false;
    VEC_EACH (scalar, scalars) {
        Slot slot = component_slot(fl, scalar->component, scalar->offset);
        if (slot == NO_INDEX || !present_signal(fl, scalar->name, slot, end->instance->span))
            return false;
    }
    return true;
}

bool bus_tap(Flattener *fl, const char *name, bool signal_is_outside, const End *other,
             bool other_is_outside, Connection *connection)
{
    const char *base = component_name(fl, other->instance);
    if (is_expandable(fl, other->instance)) {
        bus_join(fl, name, signal_is_outside, base, other_is_outside, fl->model->connections.count);
        return true;
    }
    bool is_composite = component_of(fl, other->instance)->contents->basis == BASIS_COMPOSITE;
    ScalarList scalars = {0};
    if (!list_end(fl, other, &scalars))
        return false;
    VEC_EACH (scalar, scalars) {
        const char *full =
            text_format(fl->scratch, "%s%s", name, is_composite ? scalar->name + strlen(base) : "");
        Slot slot = component_slot(fl, scalar->component, scalar->offset);
        Signal *signal = slot == NO_INDEX ? NULL : present_signal(fl, full, slot, connection->span);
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
