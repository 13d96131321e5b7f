/* What one structure of a model has: its parts and its connections. */
#include "base/indices.h"
#include "dae/planner.h"

#include <string.h>

bool structure_equal(const Structure *a, const Structure *b)
{
    return indices_equal(a->switches, b->switches) && indices_equal(a->new_parts, b->new_parts) &&
           indices_equal(a->dummies, b->dummies);
}

Structure structure_copy(Arena *arena, const Structure *structure)
{
    Structure copy = *structure;
    copy.switches = indices_copy(arena, structure->switches);
    copy.new_parts = indices_copy(arena, structure->new_parts);
    copy.dummies = indices_copy(arena, structure->dummies);
    return copy;
}

bool planner_is_on(const Planner *planner, Slot slot)
{
    return map_get(&planner->switches, slot) != NO_INDEX;
}

bool planner_has_slot(const Planner *planner, Slot slot)
{
    return planner->is_present[ir_variable_at(planner->ir, slot)->part];
}

void planner_read_structure(Planner *planner)
{
    const Structure *structure = &planner->plan->structure;
    const Charts *charts = &planner->dae->model->charts;
    VEC_EACH (slot, structure->switches)
        map_put(planner->scratch, &planner->switches, *slot, 1);

    planner->is_present = ARENA_ARRAY(planner->arena, bool, charts->parts.count + 1);
    planner->plan->is_present = planner->is_present;
    planner->is_fresh = ARENA_ARRAY(planner->scratch, bool, charts->parts.count + 1);
    for (PartId part = 0; part == 0 || part < charts->parts.count; part++) {
        PartId around = part;
        while (around && planner_is_on(planner, charts->parts.items[around].added))
            around = charts->parts.items[around].parent;
        planner->is_present[part] = !around;
    }
    planner->is_first = planner->is_fresh[0] = !structure->is_later && !structure->has_choice;
    VEC_EACH (part, structure->new_parts)
        planner->is_fresh[*part] = true;
}

static bool connection_holds(Phase *decision, const Connection *connection)
{
    const Planner *planner = decision->planner;
    if ((connection->on && !planner_is_on(planner, connection->on)) ||
        rewrite(&decision->rewriter, connection->presence) == EXPR_FALSE)
        return false;
    VEC_EACH (link, connection->links)
        if (!planner_has_slot(planner, link->a.slot) || !planner_has_slot(planner, link->b.slot))
            return false;
    return true;
}

bool planner_connect(Planner *planner)
{
    Phase decision = phase_deciding(planner);
    Model present = *planner->dae->model;
    present.connections = (__typeof__(present.connections)){0};
    VEC_EACH (connection, planner->dae->model->connections)
        if (connection_holds(&decision, connection))
            VEC_PUSH(planner->scratch, present.connections, *connection);
    if (!connections_resolve(planner->scratch, &present, planner->ir, &planner->connections,
                             planner->diags))
        return false;
    /* An absent connector's flow is not zero; it is not there. */
    VEC_EACH (equation, planner->connections.equations) {
        VarId var = equation->left ? expr_accessed(planner->ir, equation->left) : VAR_NONE;
        equation->part = var ? ir_variable(planner->ir, var)->part : 0;
    }
    return true;
}
