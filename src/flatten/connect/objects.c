/* External objects in connectors (specification, 9.3). Of the objects that connects join, exactly
 * one is constructed. The others are bound to it, and so have no destructor of their own.
 * That holds whether or not the connect is present, since a handle cannot change during a run. */
#include "flatten/connect/connect.h"

bool link_objects(Flattener *fl, Link link, Span span)
{
    VEC_PUSH(fl->scratch, fl->connectors->objects, (ObjectLink){link.a.slot, link.b.slot, span});
    return true;
}

bool is_borrowed_object(Flattener *fl, const Component *component)
{
    const Variable *variable = ir_variable(fl->ir, component->var);
    return variable->type == TYPE_OBJECT && variable->flags & VAR_IN_CONNECTOR &&
           !component->contents->binding.value.expr;
}

static bool is_borrowed(Flattener *fl, Slot slot)
{
    return is_borrowed_object(fl, variable_component(fl, ir_slot_variable(fl->ir, slot)));
}

/* Returns the root of an object's tree of links. A constructed object is always a root. */
static Slot root_of(Flattener *fl, Map *parents, Slot slot)
{
    Slot root = slot;
    while (map_get(parents, root) != NO_INDEX)
        root = map_get(parents, root);
    if (root != slot)
        map_put(fl->scratch, parents, slot, root);
    return root;
}

static void join(Flattener *fl, Map *parents, const ObjectLink *link)
{
    Slot a = root_of(fl, parents, link->a), b = root_of(fl, parents, link->b);
    if (a == b)
        return;
    if (is_borrowed(fl, a))
        map_put(fl->scratch, parents, a, b);
    else if (is_borrowed(fl, b))
        map_put(fl->scratch, parents, b, a);
    else
        diag_error(fl->diags, link->span, "'%s' and '%s' are connected, but each is constructed",
                   ir_slot_name(fl->scratch, fl->ir, a), ir_slot_name(fl->scratch, fl->ir, b));
}

static ExprId lender_of(Flattener *fl, Map *parents, Slot slot)
{
    Slot root = root_of(fl, parents, slot);
    const Variable *borrower = ir_variable_at(fl->ir, slot), *owner = ir_variable_at(fl->ir, root);
    if (is_borrowed(fl, root)) {
        diag_error(fl->diags, owner->span, "the external object '%s' is never constructed",
                   ir_slot_name(fl->scratch, fl->ir, root));
        diag_hint(fl->diags, "bind it to a call of its class, or connect it to one that is");
    } else if (owner->part && owner->part != borrower->part) {
        diag_error(fl->diags, borrower->span,
                   "'%s' would outlive the external object '%s', which is in a dynamic component",
                   borrower->name, owner->name);
        diag_hint(fl->diags, "construct the object in a component that is always present");
    }
    return ir_slot_expr(fl->ir, root);
}

/* Returns the objects that the elements from `*next` on are bound to, and advances `*next`. */
static ExprId lenders_of(Flattener *fl, Map *parents, const Variable *variable, uint32_t dimension,
                         Slot *next)
{
    if (dimension == variable->rank)
        return lender_of(fl, parents, (*next)++);
    ExprList items = {0};
    for (uint32_t i = 0; i < variable->sizes[dimension]; i++)
        VEC_PUSH(fl->scratch, items, lenders_of(fl, parents, variable, dimension + 1, next));
    return expr_array(fl->ir, items.items, items.count);
}

void share_objects(Flattener *fl)
{
    Map parents = {0};
    VEC_EACH (link, fl->connectors->objects)
        join(fl, &parents, link);
    VEC_EACH (entry, fl->components->by_variable) {
        Variable *variable = *entry ? ir_variable(fl->ir, (*entry)->var) : NULL;
        if (variable && variable->size > 0 && is_borrowed_object(fl, *entry))
            variable->binding = lenders_of(fl, &parents, variable, 0, &(Slot){variable->slot});
    }
}
