/* What one structure of a model has: its parts, connections and triggers. */
#include "dae/planner.h"

#include <string.h>

static bool lists_equal(IndexList a, IndexList b)
{
    return a.count == b.count &&
           (a.count == 0 || memcmp(a.items, b.items, a.count * sizeof *a.items) == 0);
}

bool structure_equal(const Structure *a, const Structure *b)
{
    return lists_equal(a->switches, b->switches) && lists_equal(a->fresh, b->fresh) &&
           lists_equal(a->dummies, b->dummies);
}

static IndexList list_copy(Arena *arena, IndexList list)
{
    return (IndexList){ARENA_COPY(arena, uint32_t, list.items, list.count), list.count, list.count};
}

Structure structure_copy(Arena *arena, const Structure *structure)
{
    Structure copy = *structure;
    copy.switches = list_copy(arena, structure->switches);
    copy.fresh = list_copy(arena, structure->fresh);
    copy.dummies = list_copy(arena, structure->dummies);
    return copy;
}

bool planner_is_on(const Planner *planner, Slot slot)
{
    return map_get(&planner->switches, slot) != NO_INDEX;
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
    planner->is_fresh[0] = !structure->is_later && !structure->has_choice;
    VEC_EACH (part, structure->fresh)
        planner->is_fresh[*part] = true;
}

static bool slot_is_present(const Planner *planner, Slot slot)
{
    return planner->is_present[ir_variable_at(planner->ir, slot)->part];
}

static bool connection_holds(Phase *decision, const Connection *connection)
{
    const Planner *planner = decision->planner;
    if ((connection->on && !planner_is_on(planner, connection->on)) ||
        rewrite(&decision->rewriter, connection->presence) == EXPR_FALSE)
        return false;
    VEC_EACH (link, connection->links)
        if (!slot_is_present(planner, link->a.slot) || !slot_is_present(planner, link->b.slot))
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

static void list_charts(Planner *planner)
{
    const Charts *charts = &planner->dae->model->charts;
    LiveTriggers *live = &planner->plan->live;
    for (uint32_t i = 0; i < charts->charts.count; i++)
        if (planner->is_present[charts->states.items[charts->charts.items[i]].part])
            VEC_PUSH(planner->arena, live->charts, i);
    for (uint32_t i = 0; i < charts->events.count; i++)
        if (slot_is_present(planner, charts->events.items[i]))
            VEC_PUSH(planner->arena, live->events, i);
}

void planner_list_triggers(Planner *planner)
{
    const Triggers *all = planner->plan->triggers;
    LiveTriggers *live = &planner->plan->live;
    const uint32_t *row_of = planner->matching->row_of.items;
    for (uint32_t i = 0; i < all->crossings.count; i++)
        if (row_of[all->crossings.items[i].gap] != NO_INDEX)
            VEC_PUSH(planner->arena, live->crossings, i);
    for (uint32_t i = 0; i < all->instants.count; i++)
        if (row_of[all->instants.items[i]] != NO_INDEX)
            VEC_PUSH(planner->arena, live->instants, i);
    for (uint32_t i = 0; i < all->delays.count; i++)
        if (row_of[all->delays.items[i].input] != NO_INDEX)
            VEC_PUSH(planner->arena, live->delays, i);
    for (uint32_t i = 0; i < all->transports.count; i++)
        if (row_of[all->transports.items[i].position] != NO_INDEX)
            VEC_PUSH(planner->arena, live->transports, i);
    for (uint32_t i = 0; i < all->samplers.count; i++)
        if (slot_is_present(planner, all->samplers.items[i].tick))
            VEC_PUSH(planner->arena, live->samplers, i);
    for (uint32_t i = 0; i < all->memories.count; i++)
        if (slot_is_present(planner, all->memories.items[i].value))
            VEC_PUSH(planner->arena, live->memories, i);
    list_charts(planner);
}
