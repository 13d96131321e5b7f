/* The first walk over a model: which components are present, and their variables. */
#include "base/limit.h"
#include "flatten/chart/chart.h"
#include "flatten/connect/connect.h"

typedef struct {
    Flattener *fl;
    InstanceList *present;
    double copies; /* the product of the sizes of the arrays around */
    bool in_connector;
} Walk;

static bool declare(Walk walk, Instance *instance);

static bool declare_variable(Walk walk, Component *component)
{
    Flattener *fl = walk.fl;
    if (!component_value(fl, component->instance, component->instance->span))
        return false;
    if (component->contents->prefixes & AST_PREFIX_STREAM && !walk.in_connector) {
        diag_error(fl->diags, component->instance->span,
                   "'%s' is a stream variable, so it must be in a connector",
                   component_name(fl, component->instance));
        return false;
    }
    /* A constant is read as its value, and has a variable only for results to show. */
    if (!component->var && !create_variable(fl, component))
        return false;
    VEC_PUSH(fl->scratch, *walk.present, component->instance);
    return true;
}

/* Stops at the first element that fails, since the others would say the same. */
static bool declare_elements(Walk walk, Instance *array, double count)
{
    walk.copies *= count;
    if (walk.copies > LIMIT_ELEMENTS) {
        diag_error(walk.fl->diags, array->span,
                   "with the arrays around it, '%s' would have %.15g elements, and the limit is %d",
                   array->name->text, walk.copies, LIMIT_ELEMENTS);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        Instance *element = component_element_at(walk.fl, array, i);
        if (!element || !declare(walk, element))
            return false;
    }
    return true;
}

/* The charts come last, as they do in the text. */
static bool declare_members(Walk walk, Component *component)
{
    VEC_PUSH(walk.fl->scratch, *walk.present, component->instance);
    bool ok = true;
    VEC_EACH (member, component->contents->components)
        if (!is_potentially_present(walk.fl, *member))
            ok &= declare(walk, *member);
    return ok && declare_charts(walk.fl, component);
}

static bool declare(Walk walk, Instance *instance)
{
    Flattener *fl = walk.fl;
    bool present = false;
    if (!component_presence(fl, instance, &present))
        return false;
    if (!present)
        return true;
    if (instance_is_reference(instance))
        return instance_resolve(fl->tree, instance) != NULL;

    Component *component = component_of(fl, instance);
    const Contents *contents = component->contents;
    const Dimension *dimensions = NULL;
    uint32_t rank = 0;
    if (!component_dimensions(fl, instance, &dimensions, &rank))
        return false;
    if (contents->basis == BASIS_COMPOSITE && rank)
        return declare_elements(walk, instance, dimensions_product(fl->ir, dimensions, rank));
    if (!check_population(fl, instance, walk.copies) ||
        !instance_check_complete(fl->tree, instance) ||
        (contents->prefixes & AST_PREFIX_DYNAMIC && !declare_part(fl, component)))
        return false;

    bool in_connector = walk.in_connector;
    walk.in_connector |= contents->restriction == AST_IS_CONNECTOR;
    bool ok = contents->basis == BASIS_COMPOSITE ? declare_members(walk, component)
                                                 : declare_variable(walk, component);
    if (ok && contents->prefixes & AST_PREFIX_EVENT)
        ok = declare_event(fl, component);
    if (ok && contents->restriction == AST_IS_CONNECTOR)
        return check_connector(fl, instance, in_connector);
    return ok;
}

void declare_component(Flattener *fl, Instance *component, InstanceList *present)
{
    declare((Walk){.fl = fl, .present = present, .copies = 1}, component);
}
