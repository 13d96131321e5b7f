/* Lowers the value of a modifier (specification, 7.2). One modifier may serve many components: in
 * `R r[3](x = {1, 2, 3})`, each r[i].x gets one element, and a record's binding gives each field
 * its part. The instance tree describes that part as a list of selectors. The whole value is
 * lowered once and cached, so that the cost is linear in the number of components. */
#include "flatten/component/component.h"
#include "flatten/expression/lower.h"

typedef struct {
    ScopedExpr source;
    const FunctionFrame *frame;
    const Value *value;
} LoweredBinding;

struct Bindings {
    VEC(LoweredBinding) list;
    Map by_hash;
};

/* Lowers a modifier's expression, or returns it from the cache. Failures are not cached, because a
 * trial may withdraw their errors. */
static const Value *shared_value(const LowerContext *context, ScopedExpr source)
{
    Flattener *fl = context->fl;
    if (!fl->bindings)
        fl->bindings = ARENA_NEW(fl->scratch, struct Bindings);
    struct Bindings *bindings = fl->bindings;

    uint64_t key = hash_mix(hash_mix(0, (uintptr_t)source.expr), (uintptr_t)source.scope);
    uint32_t index = map_get(&bindings->by_hash, key);
    if (index != NO_INDEX) {
        LoweredBinding known = bindings->list.items[index];
        if (known.source.expr == source.expr && known.source.scope == source.scope &&
            known.frame == context->frame)
            return known.value;
    }
    const Value *value = lower(context, source.expr);
    if (value) {
        map_put(fl->scratch, &bindings->by_hash, key, bindings->list.count);
        VEC_PUSH(fl->scratch, bindings->list, (LoweredBinding){source, context->frame, value});
    }
    return value;
}

static const Value *select_field(Flattener *fl, const Value *value, Name name, Span span)
{
    const Value *field = value_field(value, name);
    if (!field)
        diag_error(fl->diags, span, "a record with the field '%s' is needed here, but this is %s",
                   name->text, value_type_name(fl, value));
    return field;
}

static const Value *select_item(Flattener *fl, const Value *value, uint32_t dimension,
                                Selector selector, Span span)
{
    if (value->rank <= dimension) {
        diag_error(fl->diags, span,
                   "a modifier for an array of components needs a value for each of them");
        diag_hint(fl->diags, "write 'each' before the modifier to give all the same value");
        return NULL;
    }
    if (selector.kind == SELECT_EVERY)
        return value;
    Dimension elements;
    if (!component_dimension(fl, selector.array, selector.dimension, &elements))
        return NULL;
    if (sizes_differ(fl, elements.size, value->dimensions[dimension].size)) {
        uint32_t count = 0;
        dimension_count(fl, elements, &count);
        diag_error(fl->diags, span, "this modifier is %s, but '%s' has %u elements",
                   value_type_name(fl, value), selector.array->name->text, count);
        return NULL;
    }
    const Value *position = value_integer(fl, selector.index);
    return value_slice(fl, value, dimension, (ValueList){&position, 1, 1});
}

static const Value *lower_selected(LowerContext context, const Binding *binding)
{
    Flattener *fl = context.fl;
    context.scope = binding->value.scope;
    if (binding->selectors.count == 0)
        return lower(&context, binding->value.expr);

    Span span = binding->value.expr->span;
    const Value *value = shared_value(&context, binding->value);
    uint32_t kept = 0;
    VEC_EACH (selector, binding->selectors) {
        if (!value)
            break;
        value = selector->kind == SELECT_FIELD ? select_field(fl, value, selector->field, span)
                                               : select_item(fl, value, kept, *selector, span);
        kept += selector->kind == SELECT_EVERY;
    }
    return value;
}

const Value *lower_binding(Flattener *fl, FunctionFrame *frame, const Binding *binding)
{
    return lower_selected((LowerContext){.fl = fl, .frame = frame, .no_events = frame != NULL},
                          binding);
}

const Value *lower_binding_equation(Flattener *fl, const Binding *binding)
{
    return lower_selected((LowerContext){.fl = fl, .expects_pure = true}, binding);
}
