/* The elements of an array of components that subscripts pick. Each is an instance of
 * its own, so only those that are named are touched. */
#include "flatten/chart/chart.h"

typedef struct {
    Trail trail;
    Instance *array;
    const Dimension *dimensions;
    uint32_t rank;
    ValueList subscripts; /* one for each dimension */
    uint32_t *positions;  /* of the element in hand */
} Selection;

static const Value *select_from(Selection *selection, uint32_t dimension);

static bool set_position(Selection *selection, uint32_t dimension, ExprId position)
{
    Flattener *fl = selection->trail.context->fl;
    const AstPart *part = selection->trail.part;
    uint32_t size = dimension_size(fl, selection->dimensions[dimension]);
    position = evaluate_expr(fl, position, part->span, "a subscript of an array of components");
    if (position == EXPR_NONE || !position_fits(fl, position, size, part->name->text, part->span))
        return false;
    selection->positions[dimension] = (uint32_t)ir_expr(fl->ir, position).number;
    return true;
}

static const Value *select_at(Selection *selection, uint32_t dimension, ExprId position)
{
    return set_position(selection, dimension, position) ? select_from(selection, dimension + 1)
                                                        : NULL;
}

/* The elements at a vector of positions, or all of them. */
static const Value *select_several(Selection *selection, uint32_t dimension, const Value *positions)
{
    Flattener *fl = selection->trail.context->fl;
    Dimension extent = positions ? positions->dimensions[0] : selection->dimensions[dimension];
    uint32_t count = 0;
    dimension_count(fl, extent, &count);
    if (count == 0) {
        const Value *sample = select_at(selection, dimension, EXPR_ONE);
        return sample ? value_tabulate(fl, new_iterator(fl), extent, sample) : NULL;
    }
    ValueList items = {0};
    for (uint32_t i = 1; i <= count; i++) {
        ExprId at = expr_integer(fl->ir, i);
        const Value *item = select_at(selection, dimension,
                                      positions ? expr_element(fl->ir, positions->expr, at) : at);
        if (!item)
            return NULL;
        VEC_PUSH(fl->scratch, items, item);
    }
    return values_unify(fl, items, selection->trail.last->span, "the members of an array")
               ? value_array(fl, items, extent.index)
               : NULL;
}

static const Value *select_from(Selection *selection, uint32_t dimension)
{
    const Context *context = selection->trail.context;
    if (dimension == selection->rank) {
        Instance *element = component_element(context->fl, selection->array, selection->positions);
        return element ? follow_member(selection->trail, element) : NULL;
    }
    const Value *subscript = selection->subscripts.items[dimension];
    if (subscript && is_chosen_at_run_time(context, subscript)) {
        const Value *all = select_several(selection, dimension, NULL);
        return all ? value_slice(context->fl, all, 0, (ValueList){&subscript, 1, 1}) : NULL;
    }
    return subscript && subscript->rank == 0 ? select_at(selection, dimension, subscript->expr)
                                             : select_several(selection, dimension, subscript);
}

static bool selection_begin(Selection *selection, Trail trail, Instance *array)
{
    Flattener *fl = trail.context->fl;
    *selection = (Selection){.trail = trail, .array = array};
    if (!component_dimensions(fl, array, &selection->dimensions, &selection->rank) ||
        !lower_subscripts(trail.context, trail.part->subscripts, selection->dimensions,
                          selection->rank, trail.part->name->text, &selection->subscripts))
        return false;
    while (selection->subscripts.count < selection->rank)
        VEC_PUSH(fl->scratch, selection->subscripts, NULL);
    selection->positions = ARENA_ARRAY(fl->scratch, uint32_t, selection->rank);
    return true;
}

static bool has_no_elements(const Selection *selection)
{
    for (uint32_t i = 0; i < selection->rank; i++)
        if (expr_is(selection->trail.context->fl->ir, selection->dimensions[i].size, 0))
            return true;
    return false;
}

static bool leads_into_chart(Trail trail, Instance *instance)
{
    Flattener *fl = trail.context->fl;
    while (instance && trail.part++ != trail.last) {
        if (names_chart(fl, instance, trail.part->name))
            return true;
        instance = instance_member(fl->tree, instance, trail.part->name);
    }
    return false;
}

/* A loop over an empty array is translated all the same. */
static const Value *follow_nothing(const Selection *selection)
{
    Trail trail = selection->trail;
    Flattener *fl = trail.context->fl;
    if (!trail.arrival && !leads_into_chart(trail, selection->array)) {
        const Value *value = component_value(fl, selection->array, trail.part->span);
        return value ? follow_value(trail, value, 0) : NULL;
    }
    const Value *item = trail.arrival ? trail.arrival->answer(trail.arrival, trail, NULL)
                                      : value_scalar(fl, type_plain(KIND_BOOLEAN),
                                                     VARIABILITY_DISCRETE, EXPR_FALSE);
    return value_slice(fl, value_repeat(fl, item, selection->dimensions, selection->rank), 0,
                       selection->subscripts);
}

const Value *follow_elements(Trail trail, Instance *array)
{
    Selection selection;
    if (!selection_begin(&selection, trail, array))
        return NULL;
    return has_no_elements(&selection) ? follow_nothing(&selection) : select_from(&selection, 0);
}

Instance *one_element(Trail trail, Instance *component)
{
    Flattener *fl = trail.context->fl;
    Selection selection;
    if (!selection_begin(&selection, trail, component))
        return NULL;
    for (uint32_t i = 0; i < selection.rank; i++) {
        const Value *subscript = selection.subscripts.items[i];
        if (!subscript || subscript->rank > 0) {
            diag_error(fl->diags, trail.part->span, "one element of the array '%s' is needed here",
                       trail.part->name->text);
            return NULL;
        }
        if (!set_position(&selection, i, subscript->expr))
            return NULL;
    }
    return selection.rank > 0 ? component_element(fl, component, selection.positions) : component;
}
