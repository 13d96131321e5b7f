/* How many components an instance is sure to have. Classes that each hold the one before twice
 * would take minutes to pass the limit one by one, so this opens only the first of each class. */
#include "base/limit.h"
#include "flatten/component/component.h"

/* Whether each instance of the class that declares it has this member, with the same class. */
static bool is_always_there(const Instance *member)
{
    const AstElement *declaration = member->declaration;
    return !instance_is_reference(member) && !declaration->component.condition &&
           !(declaration->prefixes & (AST_PREFIX_REPLACEABLE | AST_PREFIX_REDECLARE));
}

/* Itself included, and at most one more than the limit. An array may turn out empty. */
static uint32_t least_population(Flattener *fl, Instance *instance)
{
    const Contents *contents = instance_contents(fl->tree, instance);
    if (!contents || contents->basis != BASIS_COMPOSITE || contents->dimensions.count)
        return 1;
    Map *known = &fl->components->populations;
    uint64_t class = (uintptr_t)contents->lineage.items[0].definition;
    uint32_t count = map_get(known, class);
    if (count != NO_INDEX)
        return count;
    count = 1;
    VEC_EACH (member, contents->components)
        if (count <= LIMIT_COMPONENTS && is_always_there(*member))
            count += least_population(fl, *member);
    count = count > LIMIT_COMPONENTS ? LIMIT_COMPONENTS + 1 : count;
    map_put(fl->scratch, known, class, count);
    return count;
}

bool check_population(Flattener *fl, Instance *instance, double copies)
{
    if (copies * least_population(fl, instance) <= LIMIT_COMPONENTS)
        return true;
    diag_error(fl->diags, instance->span, "this would have more than the limit of %d components",
               LIMIT_COMPONENTS);
    diag_hint(fl->diags, "each variable counts as one, but so does a whole array of numbers");
    return false;
}
