/* What naming a component gives: a variable, a constant, or a record or array of these. */
#include "flatten/component/component.h"

/* Whether it belongs to an array of composites as such, rather than to one of the elements. */
static bool stands_for_any_element(Flattener *fl, const Instance *instance)
{
    for (; instance->parent; instance = instance->parent)
        if (instance->kind == INSTANCE_COMPONENT && instance->parent->kind == INSTANCE_COMPONENT &&
            instance_contents(fl->tree, instance->parent)->dimensions.count)
            return true;
    return false;
}

static const Value *zeros_like(Flattener *fl, const Component *component,
                               const Dimension *dimensions)
{
    const Value *zero = value_literal(fl, component_type(component->contents),
                                      declared_variability(component->contents), 0);
    return value_repeat(fl, zero, dimensions, component->contents->dimensions.count);
}

static const Value *record_value(Flattener *fl, const Component *component, Span use)
{
    Value *record = ARENA_NEW(fl->scratch, Value);
    record->type = component_type(component->contents);
    VEC_EACH (member, component->contents->components) {
        bool present = false;
        if (!component_presence(fl, *member, &present))
            return NULL;
        if (!present)
            continue;
        Instance *resolved = instance_resolve(fl->tree, *member);
        const Value *field = resolved ? component_value(fl, resolved, use) : NULL;
        if (!field)
            return NULL;
        record->variability = variability_max(record->variability, field->variability);
        VEC_PUSH(fl->scratch, record->fields, (Field){(*member)->name, field});
    }
    return record;
}

/* The part of an array of composites from dimension `level` on; `offset` counts such parts. */
static const Value *elements_value(Flattener *fl, const Component *array, uint32_t level,
                                   uint32_t offset, Span use)
{
    if (level == array->contents->dimensions.count) {
        Instance *element = component_element_at(fl, array->instance, offset);
        return element ? component_value(fl, element, use) : NULL;
    }
    uint32_t size = dimension_size(fl, array->dimensions[level]);
    ValueList items = {0};
    for (uint32_t i = 0; i < size; i++) {
        const Value *item = elements_value(fl, array, level + 1, offset * size + i, use);
        if (!item)
            return NULL;
        VEC_PUSH(fl->scratch, items, item);
    }
    return value_array(fl, items, array->dimensions[level].index);
}

static const Value *find_value(Flattener *fl, Component *component, Span use)
{
    const Dimension *dimensions = NULL;
    uint32_t rank = 0;
    if (!component_dimensions(fl, component->instance, &dimensions, &rank))
        return NULL;
    bool is_placeholder = stands_for_any_element(fl, component->instance);

    if (component->contents->basis == BASIS_COMPOSITE) {
        if (rank && !is_placeholder && dimensions_product(fl->ir, dimensions, rank) > 0)
            return elements_value(fl, component, 0, 0, use);
        const Value *record = record_value(fl, component, use);
        return record ? value_repeat(fl, record, dimensions, rank) : NULL;
    }
    if (is_placeholder)
        return zeros_like(fl, component, dimensions);
    if (declared_variability(component->contents) == VARIABILITY_CONSTANT)
        return constant_value(fl, component, zeros_like(fl, component, dimensions));
    return create_variable(fl, component);
}

const Value *component_value(Flattener *fl, Instance *instance, Span use)
{
    Component *component = component_of(fl, instance);
    if (!component)
        return NULL;
    if (job_start(fl, &component->valuing, instance, "the value of")) {
        component->value = find_value(fl, component, use);
        job_finish(fl, &component->valuing, component->value != NULL);
        if (component->value && component->var && !ir_variable(fl->ir, component->var)->part)
            honour_evaluate(fl, component);
    }
    return component->value;
}

void forget_records(Flattener *fl)
{
    VEC_EACH (component, fl->components->by_instance)
        if (*component && (*component)->contents->basis == BASIS_COMPOSITE) {
            (*component)->value = NULL;
            (*component)->valuing = (Job){0};
        }
}
