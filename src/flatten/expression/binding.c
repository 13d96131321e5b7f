/* Lowers the value of a modifier (specification, 7.2). One modifier may serve many components: in
 * `R r[3](x = {1, 2, 3})`, each r[i].x gets one element, and a record's binding gives each field
 * its part. The instance tree describes that part as a list of selectors. The whole value is
 * lowered once and cached, so that the cost is linear in the number of components. */
#include "flatten/component/component.h"
#include "flatten/expression/lowering.h"

typedef struct {
    ScopedExpr source;
    const FunctionFrame *frame;
    const Value *value;
} LoweredBinding;

struct Bindings {
    VEC(LoweredBinding) list;
    Map by_hash;
};

/* Lowers a modifier's expression, or returns it from the cache. Only a value that is at most as
 * variable as `most` is cached. Failures are not, because a trial may withdraw their errors. */
static const Value *shared_value(const LowerContext *context, ScopedExpr source, Variability most)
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
    if (value && value->variability <= most) {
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

static bool report_missing_each(Flattener *fl, bool is_clear, Span span)
{
    bool is_accepted =
        diag_tolerate_if(fl->diags, is_clear, span,
                         "a modifier for an array of components needs a value for each of them");
    diag_hint(fl->diags, "write 'each' before the modifier to give all the same value");
    return is_accepted;
}

/* Returns how many of the leading selectors to skip because `each` has been left out. That shows in
 * the rank of the value, which then lacks the dimensions of all the arrays around the modifier, or
 * of those around its redeclaration. */
static uint32_t count_implied_each(Flattener *fl, const Binding *binding, const Value *value)
{
    uint32_t indices = 0, around = 0, around_redeclaration = 0;
    VEC_EACH (selector, binding->selectors) {
        if (selector->kind == SELECT_FIELD)
            break;
        indices++;
        around += selector->place != WITHIN_MODIFIED;
        around_redeclaration += selector->place == AROUND_REDECLARATION;
    }
    uint32_t needed = indices + (indices == binding->selectors.count ? binding->rank : 0);
    if (value->rank + around_redeclaration == needed || around == around_redeclaration)
        return value->rank < needed ? around_redeclaration : 0;
    return value->rank + around <= needed &&
                   report_missing_each(fl, true, binding->value.expr->span)
               ? around
               : 0;
}

/* If the binding takes one field from a call of a record's constructor, this returns the argument
 * for that field. Otherwise it returns NULL. */
static const AstExpr *constructor_argument(const LowerContext *context, const Binding *binding)
{
    const AstExpr *expr = binding->value.expr;
    const Selector *first = binding->selectors.items;
    if (expr->kind != AST_CALL || first->kind != SELECT_FIELD)
        return NULL;
    Flattener *fl = context->fl;
    Instance *class = reference_declared(context, &expr->call->function);
    const InstanceContents *contents = class ? instance_contents(fl->tree, class) : NULL;
    if (!contents || contents->restriction != AST_IS_RECORD ||
        contents->class_prefixes & AST_PREFIX_OPERATOR)
        return NULL;
    VEC_EACH (named, expr->call->named)
        if (named->name == first->field)
            return named->value;
    return NULL;
}

static const Value *select_item(Flattener *fl, const Value *value, uint32_t dimension,
                                Selector selector, Span span)
{
    if (value->rank <= dimension) {
        report_missing_each(fl, false, span);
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

static const Value *apply_selectors(Flattener *fl, const Value *value, const Binding *binding,
                                    uint32_t first)
{
    Span span = binding->value.expr->span;
    uint32_t kept = 0;
    for (uint32_t i = first; value && i < binding->selectors.count; i++) {
        Selector selector = binding->selectors.items[i];
        value = selector.kind == SELECT_FIELD ? select_field(fl, value, selector.field, span)
                                              : select_item(fl, value, kept, selector, span);
        kept += selector.kind == SELECT_EVERY;
    }
    return value;
}

/* If the binding takes a field from a record that is given by name, this lowers the name of that
 * field, because the whole record may depend on the component that is being bound. Otherwise, or if
 * that fails without a cycle, it returns false and has reported nothing. */
static bool lower_as_path(const LowerContext *context, const Binding *binding, const Value **value)
{
    Flattener *fl = context->fl;
    const AstExpr *record = binding->value.expr;
    if (record->kind != AST_REFERENCE || binding->selectors.items[0].kind != SELECT_FIELD)
        return false;
    AstPath path = {.global = record->path.global, .span = record->span};
    VEC_EACH (part, record->path.parts)
        VEC_PUSH(fl->scratch, path.parts, *part);
    uint32_t used = 0;
    for (; used < binding->selectors.count && binding->selectors.items[used].kind == SELECT_FIELD;
         used++)
        VEC_PUSH(fl->scratch, path.parts,
                 (AstPart){.name = binding->selectors.items[used].field, .span = record->span});

    DiagMark mark = diag_mark(fl->diags);
    uint32_t cycles = fl->cycles;
    *value = apply_selectors(fl, lower_reference(context, &path), binding, used);
    if (*value || fl->cycles > cycles)
        return true;
    diag_rewind(fl->diags, mark);
    return false;
}

/* A table may be long, and is asked for once for each size that is `:` and once for its value. */
static const Value *lower_whole(const LowerContext *context, ScopedExpr source)
{
    bool is_table = source.expr->kind == AST_ARRAY || source.expr->kind == AST_MATRIX;
    return is_table && !context->frame ? shared_value(context, source, VARIABILITY_CONSTANT)
                                       : lower(context, source.expr);
}

/* One argument of a constructor may depend on the field that another gives, as in `R r = R(n = 2, x
 * = zeros(r.n))`. If the whole call is part of a cycle, only the field's own argument is lowered.
 */
static const Value *lower_selected(LowerContext context, const Binding *binding)
{
    Flattener *fl = context.fl;
    context.scope = binding->value.scope;
    if (binding->selectors.count == 0)
        return lower_whole(&context, binding->value);

    const Value *value = NULL;
    if (lower_as_path(&context, binding, &value))
        return value;

    DiagMark mark = diag_mark(fl->diags);
    uint32_t cycles = fl->cycles;
    value = shared_value(&context, binding->value, VARIABILITY_CONTINUOUS);
    if (value)
        return apply_selectors(fl, value, binding, count_implied_each(fl, binding, value));
    const AstExpr *argument = fl->cycles > cycles ? constructor_argument(&context, binding) : NULL;
    if (!argument)
        return NULL;
    diag_rewind(fl->diags, mark);
    return apply_selectors(fl, lower(&context, argument), binding, 1);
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
