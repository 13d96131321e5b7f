/* External objects in connectors (specification, 9.3). Of the objects that connects join, exactly
 * one is constructed. The others are bound to it, and so have no destructor of their own. */
#include "flatten/connect/connect.h"

bool link_objects(Flattener *fl, Link link, Span span)
{
    const Variable *a = ir_variable_at(fl->ir, link.a.slot),
                   *b = ir_variable_at(fl->ir, link.b.slot);
    if (a->rank > 0 || b->rank > 0 || a->part || b->part) {
        diag_unsupported(fl->diags, span,
                         "connected external objects in arrays or in dynamic components");
        return false;
    }
    VEC_PUSH(fl->scratch, fl->connectors->objects,
             (ObjectLink){ir_slot_variable(fl->ir, link.a.slot),
                          ir_slot_variable(fl->ir, link.b.slot), span});
    return true;
}

bool is_borrowed_object(Flattener *fl, const Component *component)
{
    const Variable *variable = ir_variable(fl->ir, component->var);
    return variable->type == TYPE_OBJECT && variable->flags & VAR_IN_CONNECTOR &&
           !component->contents->binding.value.expr;
}

/* Returns the root of a variable's tree of links. A constructed object is always a root. */
static VarId root_of(Flattener *fl, Map *parents, VarId var)
{
    VarId root = var;
    while (map_get(parents, root) != NO_INDEX)
        root = map_get(parents, root);
    if (root != var)
        map_put(fl->scratch, parents, var, root);
    return root;
}

static void join(Flattener *fl, Map *parents, const ObjectLink *link)
{
    VarId a = root_of(fl, parents, link->a), b = root_of(fl, parents, link->b);
    if (a == b)
        return;
    if (is_borrowed_object(fl, variable_component(fl, a)))
        map_put(fl->scratch, parents, a, b);
    else if (is_borrowed_object(fl, variable_component(fl, b)))
        map_put(fl->scratch, parents, b, a);
    else
        diag_error(fl->diags, link->span, "'%s' and '%s' are connected, but each is constructed",
                   ir_variable(fl->ir, a)->name, ir_variable(fl->ir, b)->name);
}

void share_objects(Flattener *fl)
{
    Map parents = {0};
    VEC_EACH (link, fl->connectors->objects)
        join(fl, &parents, link);
    VEC_EACH (entry, fl->components->by_variable) {
        if (!*entry || !is_borrowed_object(fl, *entry))
            continue;
        Variable *variable = ir_variable(fl->ir, (*entry)->var);
        VarId root = root_of(fl, &parents, (*entry)->var);
        variable->binding = expr_variable(fl->ir, root);
        if (root != (*entry)->var)
            continue;
        diag_error(fl->diags, variable->span, "the external object '%s' is never constructed",
                   variable->name);
        diag_hint(fl->diags, "bind it to a call of its class, or connect it to one that is");
    }
}
