/* The first pass over a model. It walks the instance tree depth first, leaves out conditional
 * components that are absent, expands arrays of composites, and creates a variable for each
 * component of a predefined type. An array of a predefined type stays one variable. */
#include "base/limit.h"
#include "flatten/annotation.h"
#include "flatten/chart/chart.h"
#include "flatten/component/component.h"
#include "flatten/connect/connect.h"

/* The limit on components */

/* Returns whether every instance of the declaring class has this member, with the same class. */
static bool is_always_there(const Instance *member)
{
    const AstElement *declaration = member->declaration;
    return !instance_is_only_outer(member) && !declaration->component.condition &&
           !(declaration->prefixes & (AST_PREFIX_REPLACEABLE | AST_PREFIX_REDECLARE));
}

/* Returns a lower bound on the number of components in an instance, itself included, capped just
 * above the limit. An array counts as one, because it may be empty.
 *
 * If each class in a series holds two components of the one before, creating them one by one would
 * take minutes to reach the limit. So the count is cached by class. */
static uint32_t least_component_count(Flattener *fl, Instance *instance)
{
    const InstanceContents *contents = instance_contents(fl->tree, instance);
    if (!contents || contents->underlying != UNDERLYING_COMPOSITE || contents->dimensions.count)
        return 1;
    Map *known = &fl->components->component_counts;
    uint64_t class = (uintptr_t)contents->hierarchy.items[0].definition;
    uint32_t count = map_get(known, class);
    if (count != NO_INDEX)
        return count;
    count = 1;
    VEC_EACH (member, contents->components)
        if (count <= LIMIT_COMPONENTS && is_always_there(*member))
            count += least_component_count(fl, *member);
    count = count > LIMIT_COMPONENTS ? LIMIT_COMPONENTS + 1 : count;
    map_put(fl->scratch, known, class, count);
    return count;
}

bool check_component_count(Flattener *fl, Instance *instance, double copies)
{
    if (copies * least_component_count(fl, instance) <= LIMIT_COMPONENTS)
        return true;
    diag_error(fl->diags, instance->span, "this would have more than the limit of %d components",
               LIMIT_COMPONENTS);
    diag_hint(fl->diags, "each variable counts as one, but so does a whole array of numbers");
    return false;
}

/* The pass */

typedef struct {
    Flattener *fl;
    InstanceList *present;
    double copies; /* the product of the sizes of the enclosing arrays */
    bool in_connector;

    /* Once a limit has been passed, the walk ends. Otherwise a class that contains arrays of itself
     * would pass it again on exponentially many paths. */
    bool *is_too_large;
} DeclarationWalk;

static bool declare(DeclarationWalk walk, Instance *instance);

static bool declare_variable(DeclarationWalk walk, Component *component)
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

/* This stops at the first element that fails, because the others would repeat its errors. */
static bool declare_elements(DeclarationWalk walk, Instance *array, double count)
{
    walk.copies *= count;
    if (walk.copies > LIMIT_ELEMENTS) {
        diag_error(walk.fl->diags, array->span,
                   "with the arrays around it, '%s' would have %.15g elements, and the limit is %d",
                   array->name->text, walk.copies, LIMIT_ELEMENTS);
        *walk.is_too_large = true;
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        Instance *element = component_element_at(walk.fl, array, i);
        if (!element || !declare(walk, element))
            return false;
    }
    return true;
}

/* The charts are declared last, because they come last in the text. */
static bool declare_members(DeclarationWalk walk, Component *component)
{
    VEC_PUSH(walk.fl->scratch, *walk.present, component->instance);
    bool ok = true;
    VEC_EACH (member, component->contents->components)
        if (!*walk.is_too_large && !is_potentially_present(walk.fl, *member))
            ok &= declare(walk, *member);
    return ok && declare_charts(walk.fl, component);
}

/* The colour of a component is that of all its variables, except where they have their own. */
static void spread_colour(DeclarationWalk walk, const Instance *instance, uint32_t first_member)
{
    uint32_t colour = read_colour(walk.fl, instance);
    for (uint32_t i = first_member; colour && i < walk.present->count; i++) {
        VarId var = component_of(walk.fl, walk.present->items[i])->var;
        if (var && !ir_variable(walk.fl->ir, var)->colour)
            ir_variable(walk.fl->ir, var)->colour = colour;
    }
}

static bool declare(DeclarationWalk walk, Instance *instance)
{
    Flattener *fl = walk.fl;
    bool present = false;
    if (!component_presence(fl, instance, &present))
        return false;
    if (!present)
        return true;
    if (instance_is_only_outer(instance))
        return instance_resolve(fl->tree, instance) != NULL;

    Component *component = component_of(fl, instance);
    const InstanceContents *contents = component->contents;
    const Dimension *dimensions = NULL;
    uint32_t rank = 0;
    if (!component_dimensions(fl, instance, &dimensions, &rank))
        return false;
    if (contents->underlying == UNDERLYING_COMPOSITE && rank)
        return declare_elements(walk, instance, dimensions_product(fl->ir, dimensions, rank));
    *walk.is_too_large = !check_component_count(fl, instance, walk.copies);
    if (*walk.is_too_large || !instance_check_not_partial(fl->tree, instance) ||
        (contents->prefixes & AST_PREFIX_DYNAMIC && !declare_part(fl, component)))
        return false;

    bool in_connector = walk.in_connector;
    walk.in_connector |= contents->restriction == AST_IS_CONNECTOR;
    uint32_t first_member = walk.present->count;
    bool ok = contents->underlying == UNDERLYING_COMPOSITE ? declare_members(walk, component)
                                                           : declare_variable(walk, component);
    spread_colour(walk, instance, first_member);
    if (ok && contents->prefixes & AST_PREFIX_EVENT)
        ok = declare_event(fl, component);
    if (ok && contents->restriction == AST_IS_CONNECTOR)
        return check_connector(fl, instance, in_connector);
    return ok;
}

void declare_component(Flattener *fl, Instance *component, InstanceList *present)
{
    declare(
        (DeclarationWalk){
            .fl = fl, .present = present, .copies = 1, .is_too_large = &(bool){false}},
        component);
}
