/* The built-in functions that give the sizes of arrays, change their ranks and construct them
 * (specification, 10.3). */
#include "flatten/component/component.h"
#include "flatten/intrinsic/intrinsic.h"

static bool may_have_size(Flattener *fl, Dimension dimension, uint32_t size)
{
    return !sizes_differ(fl, dimension.size, expr_integer(fl->ir, size));
}

/* Sizes */

static const Value *lower_ndims(const IntrinsicCall *call)
{
    return value_integer(call->fl, call->values[0]->rank);
}

static const Value *size_value(Flattener *fl, Dimension dimension, Variability variability)
{
    return value_scalar(fl, type_plain(KIND_INTEGER),
                        variability < VARIABILITY_PARAMETER ? variability : VARIABILITY_PARAMETER,
                        dimension.size);
}

/* Returns the model's component that `expr` names by one identifier without subscripts, or NULL. */
static Instance *plain_component(const LowerContext *context, const AstExpr *expr)
{
    if (context->frame || expr->kind != AST_REFERENCE || expr->path.parts.count != 1 ||
        expr->path.parts.items[0].subscripts.count > 0)
        return NULL;
    Instance *instance = reference_head(context, &expr->path);
    return instance && instance->kind != INSTANCE_CLASS ? instance : NULL;
}

static bool names_dimension(const IntrinsicCall *call, double which, uint32_t rank)
{
    if (which < 1 || which > rank)
        diag_error(call->fl->diags, call->syntax[1]->span, "'%s' has no dimension %.15g, only %u",
                   span_excerpt(call->fl->scratch, call->syntax[0]->span), which, rank);
    return which >= 1 && which <= rank;
}

/* Finds only the size that is asked for, so that `size(A, 1)` may appear in the other sizes of A
 * and in its binding. */
static const Value *size_of_component(const IntrinsicCall *call, Instance *component, double which)
{
    const InstanceContents *contents = instance_contents(call->fl->tree, component);
    Dimension dimension;
    if (!contents || !names_dimension(call, which, contents->dimensions.count) ||
        !component_dimension(call->fl, component, (uint32_t)which - 1, &dimension))
        return NULL;
    bool is_constant = contents->prefixes & AST_PREFIX_CONSTANT;
    return size_value(call->fl, dimension,
                      is_constant ? VARIABILITY_CONSTANT : VARIABILITY_PARAMETER);
}

static const Value *all_sizes(const IntrinsicCall *call, const Value *array)
{
    Flattener *fl = call->fl;
    ValueList sizes = {0};
    for (uint32_t i = 0; i < array->rank; i++) {
        Dimension dimension = array->dimensions[i];
        if (dimension.size == EXPR_NONE)
            return refuse_argument(call, 0, "an array whose items have one size");
        dimension.size = try_evaluate(call->context, dimension.size);
        VEC_PUSH(fl->scratch, sizes, size_value(fl, dimension, array->variability));
    }
    if (sizes.count == 0)
        return value_tabulate(fl, new_iterator(fl), dimension_of(EXPR_ZERO), value_integer(fl, 0));
    return value_array(fl, sizes, type_plain(KIND_INTEGER));
}

static const Value *lower_size(const IntrinsicCall *call)
{
    const Value *dimension = call->values[1];
    ExprId position = dimension ? try_evaluate(call->context, dimension->expr) : EXPR_NONE;
    double which = 0;
    bool is_known = dimension && expr_is_literal(call->fl->ir, position, &which);
    Instance *component = is_known ? plain_component(call->context, call->syntax[0]) : NULL;
    if (component)
        return size_of_component(call, component, which);

    const Value *array = lower(call->context, call->syntax[0]);
    const Value *sizes = array ? all_sizes(call, array) : NULL;
    if (!sizes || !dimension)
        return sizes;
    if (is_known && !names_dimension(call, which, array->rank))
        return NULL;
    return value_raise_variability(call->fl, value_item(call->fl, sizes, position),
                                   dimension->variability);
}

/* Conversions */

/* Removes the dimensions from `first` on, except `kept`. Each of them must have size 1. */
static const Value *squeeze(const IntrinsicCall *call, uint32_t first, uint32_t kept,
                            const char *rule)
{
    Flattener *fl = call->fl;
    const Value *array = call->values[0];
    ValueList subscripts = {0};
    for (uint32_t i = first; i < array->rank; i++) {
        if (i != kept && !may_have_size(fl, array->dimensions[i], 1))
            return refuse_argument(call, 0, rule);
        if (i != kept)
            array =
                value_with_size_check(fl, EXPR_ONE, array->dimensions[i].size, array, call->span);
        VEC_PUSH(fl->scratch, subscripts, i == kept ? NULL : value_integer(fl, 1));
    }
    return value_slice(fl, array, first, subscripts);
}

static const Value *lower_scalar(const IntrinsicCall *call)
{
    return squeeze(call, 0, NO_INDEX, "an array of one element");
}

static const Value *lower_vector(const IntrinsicCall *call)
{
    const Value *array = call->values[0];
    uint32_t kept = 0;
    if (array->rank == 0)
        return value_promote(call->fl, array, 1);
    for (uint32_t i = array->rank; i-- > 0;)
        if (!may_have_size(call->fl, array->dimensions[i], 1) ||
            expr_is(call->fl->ir, array->dimensions[kept].size, 1))
            kept = i;
    if (expr_is(call->fl->ir, array->dimensions[kept].size, 1))
        kept = array->rank - 1;
    return squeeze(call, 0, kept, "an array with at most one size above 1");
}

static const Value *lower_as_matrix(const IntrinsicCall *call)
{
    if (call->values[0]->rank <= 2)
        return value_promote(call->fl, call->values[0], 2);
    return squeeze(call, 2, NO_INDEX, "an array whose sizes after the second are 1");
}

static const Value *lower_promote(const IntrinsicCall *call)
{
    double rank;
    if (!evaluate_number(call->context, call->values[1], call->span, "the number of dimensions",
                         &rank))
        return NULL;
    if (rank < call->values[0]->rank || rank > UINT8_MAX)
        return refuse_argument(call, 0, "an array with no more dimensions than are asked for");
    return value_promote(call->fl, call->values[0], (uint32_t)rank);
}

/* Constructors */

static ExprId size_argument(const IntrinsicCall *call, uint32_t input)
{
    return evaluate_size(call->context, call->values[input]->expr, call->syntax[input]->span,
                         "the size of an array");
}

static const Value *fill_with(const IntrinsicCall *call, const Value *item, uint32_t first_size)
{
    for (uint32_t i = call->count; i-- > first_size;) {
        ExprId size = size_argument(call, i);
        if (size == EXPR_NONE)
            return NULL;
        item = value_tabulate(call->fl, new_iterator(call->fl), dimension_of(size), item);
    }
    return value_raise_variability(call->fl, item, call->variability);
}

static const Value *lower_fill(const IntrinsicCall *call)
{
    return fill_with(call, call->values[0], 1);
}

static const Value *lower_zeros_or_ones(const IntrinsicCall *call)
{
    return fill_with(call, value_integer(call->fl, call->intrinsic->variant), 0);
}

static const Value *lower_identity(const IntrinsicCall *call)
{
    ExprId size = size_argument(call, 0);
    return size ? value_raise_variability(call->fl, identity_matrix(call->fl, size),
                                          call->variability)
                : NULL;
}

static const Value *lower_diagonal(const IntrinsicCall *call)
{
    Ir *ir = call->fl->ir;
    const Value *vector = call->values[0];
    Elementwise each =
        elementwise_begin(call->fl, (Dimension[]){vector->dimensions[0], vector->dimensions[0]}, 2);
    ExprId on_diagonal = expr_binary(ir, BUILTIN_EQUAL, each.iterators[0], each.iterators[1]);
    ExprId item = expr_if(ir, on_diagonal, expr_element(ir, vector->expr, each.iterators[0]),
                          expr_literal(ir, type_scalar(vector->type), 0));
    return elementwise_end(&each, intrinsic_result(call, vector->type.kind, item));
}

static const Value *lower_linspace(const IntrinsicCall *call)
{
    Ir *ir = call->fl->ir;
    ExprId size = size_argument(call, 2);
    if (size == EXPR_NONE)
        return NULL;
    if (expr_is(ir, size, 0) || expr_is(ir, size, 1)) {
        diag_error(call->fl->diags, call->syntax[2]->span, "'linspace' needs at least 2 points");
        return NULL;
    }
    ExprId first = call->values[0]->expr;
    ExprId at = new_iterator(call->fl);
    ExprId part =
        expr_divide(ir, expr_subtract(ir, at, EXPR_ONE), expr_subtract(ir, size, EXPR_ONE));
    ExprId item = expr_add(
        ir, first, expr_multiply(ir, expr_subtract(ir, call->values[1]->expr, first), part));
    return value_tabulate(call->fl, at, dimension_of(size),
                          intrinsic_result(call, KIND_REAL, item));
}

static const Value *lower_list(const IntrinsicCall *call)
{
    ValueList items = {call->values, call->count, call->count};
    if (!values_unify(call->fl, items, call->span, "the elements of an array"))
        return NULL;
    return value_array(call->fl, items, type_plain(KIND_INTEGER));
}

static const Value *lower_cat(const IntrinsicCall *call)
{
    double along;
    if (!evaluate_number(call->context, call->values[0], call->syntax[0]->span,
                         "the dimension to join along", &along))
        return NULL;
    if (along < 1 || along > call->values[1]->rank)
        return refuse_argument(
            call, 1, text_format(call->fl->scratch, "an array with a dimension %.15g", along));
    ValueList parts = {call->values + 1, call->count - 1, call->count - 1};
    return concatenate(call->fl, (uint32_t)along - 1, parts, call->span);
}

enum {
    COUNT = TAKES_INTEGER | AS_SCALAR,
    COUNTS = COUNT | AS_REPEATED,
    NUMBER = TAKES_NUMBER | AS_SCALAR
};

const Intrinsic array_intrinsics[] = {
    {"size", lower_size, .inputs = {{"A", AS_WRITTEN}, {"i", COUNT | AS_OPTIONAL}}},
    {"ndims", lower_ndims, .inputs = {{"A", TAKES_ANY}}},
    {"scalar", lower_scalar, .inputs = {{"A", TAKES_ANY}}},
    {"vector", lower_vector, .inputs = {{"A", TAKES_ANY}}},
    {"matrix", lower_as_matrix, .inputs = {{"A", TAKES_ANY}}},
    {"promote", lower_promote, .inputs = {{"A", TAKES_ANY}, {"n", COUNT}}},
    {"fill", lower_fill, .inputs = {{"s", TAKES_ANY}, {"n", COUNTS}}},
    {"zeros", lower_zeros_or_ones, 0, 0, {{"n", COUNTS}}},
    {"ones", lower_zeros_or_ones, 1, 0, {{"n", COUNTS}}},
    {"identity", lower_identity, .inputs = {{"n", COUNT}}},
    {"diagonal", lower_diagonal, .inputs = {{"v", TAKES_NUMBER | AS_VECTOR}}},
    {"linspace", lower_linspace, .inputs = {{"x1", NUMBER}, {"x2", NUMBER}, {"n", COUNT}}},
    {"array", lower_list, .flags = COLLECTS, .inputs = {{"A", TAKES_ANY | AS_REPEATED}}},
    {"cat", lower_cat, .inputs = {{"k", COUNT}, {"A", TAKES_ANY | AS_REPEATED}}},
    {0}};
