/* Which of the model's triggers and charts one structure has. */
#include "dae/planner.h"

static void list_charts(Planner *planner)
{
    const Charts *charts = &planner->dae->model->charts;
    ActiveSources *live = &planner->plan->active;
    for (uint32_t i = 0; i < charts->charts.count; i++)
        if (planner->is_present[charts->states.items[charts->charts.items[i]].part])
            VEC_PUSH(planner->arena, live->charts, i);
    for (uint32_t i = 0; i < charts->events.count; i++)
        if (planner_has_slot(planner, charts->events.items[i]))
            VEC_PUSH(planner->arena, live->events, i);
}

void planner_list_triggers(Planner *planner)
{
    const EventSources *all = planner->plan->sources;
    ActiveSources *live = &planner->plan->active;
    const uint32_t *row_of = planner->matching->row_of.items;
    for (uint32_t i = 0; i < all->crossings.count; i++)
        if (row_of[all->crossings.items[i].function] != NO_INDEX)
            VEC_PUSH(planner->arena, live->crossings, i);
    for (uint32_t i = 0; i < all->event_times.count; i++)
        if (row_of[all->event_times.items[i]] != NO_INDEX)
            VEC_PUSH(planner->arena, live->event_times, i);
    for (uint32_t i = 0; i < all->delays.count; i++)
        if (row_of[all->delays.items[i].input] != NO_INDEX)
            VEC_PUSH(planner->arena, live->delays, i);
    for (uint32_t i = 0; i < all->transports.count; i++)
        if (row_of[all->transports.items[i].position] != NO_INDEX)
            VEC_PUSH(planner->arena, live->transports, i);
    for (uint32_t i = 0; i < all->samplers.count; i++)
        if (planner_has_slot(planner, all->samplers.items[i].tick))
            VEC_PUSH(planner->arena, live->samplers, i);
    for (uint32_t i = 0; i < all->pre_variables.count; i++)
        if (planner_has_slot(planner, all->pre_variables.items[i].value))
            VEC_PUSH(planner->arena, live->pre_variables, i);
    list_charts(planner);
}
