/* Which of the model's triggers and charts one structure has. */
#include "dae/planner.h"

static void list_charts(Planner *planner)
{
    const Charts *charts = &planner->dae->model->charts;
    LiveTriggers *live = &planner->plan->live;
    for (uint32_t i = 0; i < charts->charts.count; i++)
        if (planner->is_present[charts->states.items[charts->charts.items[i]].part])
            VEC_PUSH(planner->arena, live->charts, i);
    for (uint32_t i = 0; i < charts->events.count; i++)
        if (planner_has_slot(planner, charts->events.items[i]))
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
        if (planner_has_slot(planner, all->samplers.items[i].tick))
            VEC_PUSH(planner->arena, live->samplers, i);
    for (uint32_t i = 0; i < all->memories.count; i++)
        if (planner_has_slot(planner, all->memories.items[i].value))
            VEC_PUSH(planner->arena, live->memories, i);
    list_charts(planner);
}
