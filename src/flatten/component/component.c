/* The name, type, sizes, condition, elements and value of a component. Each size, the condition and
 * the value is a job of its own (job.h), so that declarations may refer to each other in any order
 * that has no cycle. */
#include "flatten/component/component.h"

#include "base/limit.h"
#include "base/verify.h"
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
    const InstanceContents *contents = instance_contents(fl->tree, instance);
    if (!contents)
        return NULL;
    Component *component = ARENA_NEW(fl->scratch, Component);
    component->instance = instance;
    component->contents = contents;
    if (contents->dimensions.count) {
        component->dimensions = ARENA_ARRAY(fl->scratch, Dimension, contents->dimensions.count);
        component->size_jobs = ARENA_ARRAY(fl->scratch, LazyJob, contents->dimensions.count);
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

Type component_type(const InstanceContents *contents)
{
    switch (contents->underlying) {
    case UNDERLYING_REAL:
        return type_plain(KIND_REAL);
    case UNDERLYING_INTEGER:
        return type_plain(KIND_INTEGER);
    case UNDERLYING_BOOLEAN:
        return type_plain(KIND_BOOLEAN);
    case UNDERLYING_STRING:
        return type_plain(KIND_STRING);
    case UNDERLYING_CLOCK:
        return type_plain(KIND_CLOCK);
    case UNDERLYING_ENUMERATION:
        return (Type){KIND_ENUMERATION, contents->type};
    case UNDERLYING_EXTERNAL_OBJECT:
        return (Type){KIND_OBJECT, contents->type};
    case UNDERLYING_COMPOSITE:
        break;
    }
    return (Type){contents->restriction == AST_IS_FUNCTION ? KIND_FUNCTION : KIND_RECORD,
                  contents->type};
}

Variability declared_variability(const InstanceContents *contents)
{
    /* An external object is made once, when the run begins. */
    if (contents->underlying == UNDERLYING_EXTERNAL_OBJECT)
        return VARIABILITY_PARAMETER;
    if (contents->prefixes & AST_PREFIX_CONSTANT)
        return VARIABILITY_CONSTANT;
    if (contents->prefixes & AST_PREFIX_PARAMETER)
        return VARIABILITY_PARAMETER;
    if (contents->prefixes & AST_PREFIX_DISCRETE || contents->underlying != UNDERLYING_REAL)
        return VARIABILITY_DISCRETE;
    return VARIABILITY_CONTINUOUS;
}

/* Sizes */

static bool size_from_binding(Flattener *fl, Component *component, uint32_t which, Span span)
{
    const InstanceContents *contents = component->contents;
    const char *name = component_name(fl, component->instance);
    const Binding *binding = &contents->binding;
    if (!binding->value.expr && contents->attributes &&
        !contents->attributes[ATTRIBUTE_START].repeated_rank)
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
    LowerContext context = {.fl = fl, .scope = declared.scope};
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
    assert(which < component->contents->dimensions.count);
    LazyJob *job = &component->size_jobs[which];
    if (job_start(fl, job, instance, "the size of")) {
        fl->structural_jobs++;
        job_finish(fl, job, find_size(fl, component, which));
        fl->structural_jobs--;
    }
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

    /* A size of zero is left out of the product, because the other sizes must still fit in 32
     * bits. */
    double elements = 1;
    for (uint32_t i = 0; i < *rank; i++) {
        Dimension dimension;
        if (!component_dimension(fl, instance, i, &dimension))
            return false;
        if (!expr_is(fl->ir, dimension.size, 0))
            elements *= ir_expr(fl->ir, dimension.size).number;
    }
    int limit =
        component->contents->underlying == UNDERLYING_COMPOSITE ? LIMIT_ELEMENTS : LIMIT_SCALARS;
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
    LowerContext context = {.fl = fl, .scope = condition.scope};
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
    if (job_start(fl, &component->presence_job, instance, "the condition of")) {
        fl->structural_jobs++;
        job_finish(fl, &component->presence_job, find_presence(fl, component));
        fl->structural_jobs--;
    }
    *present = component->is_present;
    return job_is_done(&component->presence_job);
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
    assert(offset == 0);
    return component_element(fl, array, subscripts);
}

/* Values */

/* Returns whether the instance is a member of an array of composites as a whole, and not of one of
 * its elements. Such an instance provides only a type, and gets no variable. */
static bool is_element_prototype(Flattener *fl, const Instance *instance)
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
        VEC_PUSH(fl->scratch, record->fields, (ValueField){(*member)->name, field});
    }
    return record;
}

/* Returns the subarray that has the dimensions from `level` on. `offset` says which one, in
 * row-major order. */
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
    bool is_prototype = is_element_prototype(fl, component->instance);

    if (component->contents->underlying == UNDERLYING_COMPOSITE) {
        if (rank && !is_prototype && dimensions_product(fl->ir, dimensions, rank) > 0)
            return elements_value(fl, component, 0, 0, use);
        const Value *record = record_value(fl, component, use);
        return record ? value_repeat(fl, record, dimensions, rank) : NULL;
    }
    if (is_prototype)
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
    if (job_start(fl, &component->value_job, instance, "the value of")) {
        component->value = find_value(fl, component, use);
        job_finish(fl, &component->value_job, component->value != NULL);
        if (component->value && component->var && !ir_variable(fl->ir, component->var)->part)
            apply_evaluate_annotation(fl, component);
    }
    return component->value;
}

void discard_composite_values(Flattener *fl)
{
    assert(fl->running_jobs == 0);
    VEC_EACH (component, fl->components->by_instance)
        if (*component && (*component)->contents->underlying == UNDERLYING_COMPOSITE) {
            (*component)->value = NULL;
            (*component)->value_job = (LazyJob){0};
        }
}
