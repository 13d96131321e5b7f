/* The names, types, sizes, presence and elements of components. */
#include "flatten/component/component.h"

#include "base/limit.h"
#include "flatten/expression/lower.h"

struct Components *components_new(Arena *arena)
{
    return ARENA_NEW(arena, struct Components);
}

Component *component_of(Flattener *fl, Instance *instance)
{
    struct Components *all = fl->components;
    if (instance->id < all->by_instance.count && all->by_instance.items[instance->id])
        return all->by_instance.items[instance->id];
    const Contents *contents = instance_contents(fl->tree, instance);
    if (!contents)
        return NULL;
    Component *component = ARENA_NEW(fl->scratch, Component);
    component->instance = instance;
    component->contents = contents;
    if (contents->dimensions.count) {
        component->dimensions = ARENA_ARRAY(fl->scratch, Dimension, contents->dimensions.count);
        component->sizing = ARENA_ARRAY(fl->scratch, Job, contents->dimensions.count);
    }
    while (all->by_instance.count <= instance->id)
        VEC_PUSH(fl->scratch, all->by_instance, NULL);
    all->by_instance.items[instance->id] = component;
    return component;
}

const char *component_name(Flattener *fl, Instance *instance)
{
    Component *component = component_of(fl, instance);
    if (!component->name)
        component->name = text_copy(fl->ir->arena, instance_path(fl->tree, instance));
    return component->name;
}

Type component_type(const Contents *contents)
{
    switch (contents->basis) {
    case BASIS_REAL:
        return type_plain(KIND_REAL);
    case BASIS_INTEGER:
        return type_plain(KIND_INTEGER);
    case BASIS_BOOLEAN:
        return type_plain(KIND_BOOLEAN);
    case BASIS_STRING:
        return type_plain(KIND_STRING);
    case BASIS_ENUMERATION:
        return (Type){KIND_ENUMERATION, contents->type};
    case BASIS_EXTERNAL_OBJECT:
        return (Type){KIND_OBJECT, contents->type};
    case BASIS_COMPOSITE:
        break;
    }
    return (Type){contents->restriction == AST_IS_FUNCTION ? KIND_FUNCTION : KIND_RECORD,
                  contents->type};
}

Variability declared_variability(const Contents *contents)
{
    /* An external object is made once, when the run begins. */
    if (contents->basis == BASIS_EXTERNAL_OBJECT)
        return VARIABILITY_PARAMETER;
    if (contents->prefixes & AST_PREFIX_CONSTANT)
        return VARIABILITY_CONSTANT;
    if (contents->prefixes & AST_PREFIX_PARAMETER)
        return VARIABILITY_PARAMETER;
    if (contents->prefixes & AST_PREFIX_DISCRETE || contents->basis != BASIS_REAL)
        return VARIABILITY_DISCRETE;
    return VARIABILITY_CONTINUOUS;
}

/* Sizes */

static bool size_from_binding(Flattener *fl, Component *component, uint32_t which, Span span)
{
    const Contents *contents = component->contents;
    const char *name = component_name(fl, component->instance);
    const Binding *binding = &contents->binding;
    if (!binding->value.expr && contents->attributes &&
        !contents->attributes[ATTRIBUTE_START].spread)
        binding = &contents->attributes[ATTRIBUTE_START];
    if (!binding->value.expr) {
        diag_error(fl->diags, span, "the size of '%s' is ':', but it has no value to take it from",
                   name);
        diag_hint(fl->diags, "write the size, or give '%s' a value", name);
        return false;
    }
    const Value *value = lower_binding(fl, NULL, binding);
    if (!value)
        return false;
    if (value->rank != contents->dimensions.count) {
        diag_error(fl->diags, binding->span, "'%s' has %u dimension%s, but its value is a %s", name,
                   contents->dimensions.count, plural(contents->dimensions.count),
                   value_type_name(fl, value));
        return false;
    }
    component->dimensions[which] = value->dimensions[which];
    return true;
}

static bool find_size(Flattener *fl, Component *component, uint32_t which)
{
    ScopedExpr declared = component->contents->dimensions.items[which];
    Span span = declared.expr->span;
    Dimension *dimension = &component->dimensions[which];
    Context context = {.fl = fl, .scope = declared.scope};
    if (!lower_dimension(&context, declared.expr, dimension) ||
        (!dimension->size && !size_from_binding(fl, component, which, span)))
        return false;

    const char *name = component_name(fl, component->instance);
    dimension->size = evaluate_expr(fl, dimension->size, span,
                                    text_format(fl->scratch, "the size of '%s'", name));
    return dimension->size != EXPR_NONE;
}

bool component_dimension(Flattener *fl, Instance *instance, uint32_t which, Dimension *dimension)
{
    Component *component = component_of(fl, instance);
    if (!component)
        return false;
    Job *job = &component->sizing[which];
    if (job_start(fl, job, instance, "the size of"))
        job_finish(fl, job, find_size(fl, component, which));
    *dimension = component->dimensions[which];
    return job_is_done(job);
}

bool component_dimensions(Flattener *fl, Instance *instance, const Dimension **dimensions,
                          uint32_t *rank)
{
    Component *component = component_of(fl, instance);
    if (!component)
        return false;
    *rank = component->contents->dimensions.count;
    *dimensions = component->dimensions;

    /* A size of zero does not excuse the others, since they must fit in 32 bits all the same. */
    double elements = 1;
    for (uint32_t i = 0; i < *rank; i++) {
        Dimension dimension;
        if (!component_dimension(fl, instance, i, &dimension))
            return false;
        if (!expr_is(fl->ir, dimension.size, 0))
            elements *= ir_expr(fl->ir, dimension.size).number;
    }
    int limit = component->contents->basis == BASIS_COMPOSITE ? LIMIT_ELEMENTS : LIMIT_SCALARS;
    if (elements > limit)
        diag_error(fl->diags, instance->span,
                   "'%s' would have %.15g elements, and the limit for such an array is %d",
                   component_name(fl, instance), elements, limit);
    return elements <= limit;
}

/* Conditions */

static bool find_presence(Flattener *fl, Component *component)
{
    ScopedExpr condition = component->contents->condition;
    Context context = {.fl = fl, .scope = condition.scope};
    const char *what =
        text_format(fl->scratch, "the condition of '%s'", component_name(fl, component->instance));
    return evaluate_condition(&context, condition.expr, what, &component->is_present);
}

bool component_presence(Flattener *fl, Instance *instance, bool *present)
{
    Component *component = component_of(fl, instance);
    *present = true;
    if (!component || !component->contents->condition.expr)
        return component != NULL;
    if (job_start(fl, &component->presence, instance, "the condition of"))
        job_finish(fl, &component->presence, find_presence(fl, component));
    *present = component->is_present;
    return job_is_done(&component->presence);
}

/* Elements */

static void add_subscript(Flattener *fl, Text *label, Type index, uint32_t subscript)
{
    if (index.kind == KIND_BOOLEAN)
        text_add(label, subscript == 1 ? "false" : "true");
    else if (index.kind == KIND_ENUMERATION)
        text_add(
            label,
            instance_contents(fl->tree, index.class)->literals.items[subscript - 1].name->text);
    else
        text_add_number(label, subscript);
}

Instance *component_element(Flattener *fl, Instance *array, const uint32_t *subscripts)
{
    const Dimension *dimensions = NULL;
    uint32_t rank = 0;
    if (!component_dimensions(fl, array, &dimensions, &rank))
        return NULL;
    Text label = {.arena = fl->scratch};
    for (uint32_t i = 0; i < rank; i++) {
        text_add(&label, i ? "," : "[");
        add_subscript(fl, &label, dimensions[i].index, subscripts[i]);
    }
    text_add(&label, "]");
    return instance_element(fl->tree, array, subscripts, text_string(&label));
}

Instance *component_element_at(Flattener *fl, Instance *array, uint32_t offset)
{
    const Component *component = component_of(fl, array);
    uint32_t rank = component->contents->dimensions.count;
    uint32_t *subscripts = ARENA_ARRAY(fl->scratch, uint32_t, rank);
    for (uint32_t i = rank; i-- > 0;) {
        uint32_t size = dimension_size(fl, component->dimensions[i]);
        subscripts[i] = offset % size + 1;
        offset /= size;
    }
    return component_element(fl, array, subscripts);
}
