/* Fills in the tables of a plan that say what one structure has: its event sources and charts,
 * the variables under der() that are no states, and the derivatives that it does not compute. */
#include "dae/solve/solve.h"

static void list_charts(const PassContext *context, const Configuration *config, Plan *plan)
{
    const Charts *charts = &context->dae->model->charts;
    ActiveSources *active = &plan->active;
    for (uint32_t i = 0; i < charts->charts.count; i++)
        if (config->is_present[charts->states.items[charts->charts.items[i]].part])
            VEC_PUSH(context->arena, active->charts, i);
    for (uint32_t i = 0; i < charts->events.count; i++)
        if (slot_is_present(context, config, charts->events.items[i]))
            VEC_PUSH(context->arena, active->events, i);
}

/* A source is active if a row computes its variable or, where no equation does, if its part is
 * present. */
static void list_active_sources(const PassContext *context, const DynamicSystem *dynamic,
                                Plan *plan)
{
    const EventSources *all = plan->sources;
    ActiveSources *active = &plan->active;
    const uint32_t *row_of = dynamic->matching->row_of.items;
    for (uint32_t i = 0; i < all->crossings.count; i++)
        if (row_of[all->crossings.items[i].function] != NO_INDEX)
            VEC_PUSH(context->arena, active->crossings, i);
    for (uint32_t i = 0; i < all->event_times.count; i++)
        if (row_of[all->event_times.items[i].instant] != NO_INDEX)
            VEC_PUSH(context->arena, active->event_times, i);
    for (uint32_t i = 0; i < all->delays.count; i++)
        if (row_of[all->delays.items[i].input] != NO_INDEX)
            VEC_PUSH(context->arena, active->delays, i);
    for (uint32_t i = 0; i < all->transports.count; i++)
        if (row_of[all->transports.items[i].position] != NO_INDEX)
            VEC_PUSH(context->arena, active->transports, i);
    for (uint32_t i = 0; i < all->samplers.count; i++)
        if (slot_is_present(context, dynamic->model.config, all->samplers.items[i].tick))
            VEC_PUSH(context->arena, active->samplers, i);
    for (uint32_t i = 0; i < all->pre_variables.count; i++)
        if (slot_is_present(context, dynamic->model.config, all->pre_variables.items[i].value))
            VEC_PUSH(context->arena, active->pre_variables, i);
    list_charts(context, dynamic->model.config, plan);
}

/* The most equations like `v = der(x)` that constraint_behind follows. A longer chain is taken
 * to be a cycle. */
enum {
    MAX_CHAIN = 8
};

static void add_constrained(const PassContext *context, Plan *plan, Slot slot,
                            const Equation *equation)
{
    VEC_PUSH(context->arena, plan->constrained,
             (ConstrainedVariable){slot, equation->span, equation->owner});
}

/* Returns the equation to name in a message about this row. `vy = der(y)` constrains nothing by
 * itself, so that is the equation which computes der(y). */
static const Equation *constraint_behind(const PassContext *context, const DynamicSystem *dynamic,
                                         uint32_t row)
{
    for (uint32_t steps = 0; steps < MAX_CHAIN && row < dynamic->first_derived_row; steps++) {
        uint32_t next = NO_INDEX;
        VEC_EACH (edge, row_edges(dynamic->system, row)) {
            uint32_t source = dynamic->matching->row_of.items[edge->slot];
            if (source != row && source != NO_INDEX &&
                variable_is_companion(ir_variable_at(context->ir, edge->slot), COMPANION_DER))
                next = source;
        }
        if (next == NO_INDEX)
            break;
        row = next;
    }
    return row_equation(dynamic->system, row);
}

void list_constrained_variables(const PassContext *context, const DynamicSystem *dynamic,
                                Plan *plan)
{
    SlotList variables = model_variable_slots(context, &dynamic->model);
    VEC_EACH (base, variables)
        for (Slot slot = *base; slot != NO_INDEX && dynamic->model.is_under_der[slot];
             slot = derivative_slot(dynamic, slot)) {
            uint32_t row = dynamic->matching->row_of.items[slot];
            if (row != NO_INDEX && derivative_slot(dynamic, slot) != NO_INDEX)
                add_constrained(context, plan, slot, constraint_behind(context, dynamic, row));
        }
    VEC_EACH (slot, aliases_eliminated_slots(dynamic->model.aliases))
        if (dynamic->model.is_under_der[*slot] && derivative_is_defined(context, dynamic, *slot))
            add_constrained(context, plan, *slot, aliases_equation(dynamic->model.aliases, *slot));
}

static void list_undefined_derivatives(const PassContext *context, const DynamicSystem *dynamic,
                                       Plan *plan)
{
    for (VarId var = VAR_TIME; var < context->dae->variable_count; var++) {
        const Variable *variable = ir_variable(context->ir, var);
        if (!variable_is_companion(variable, COMPANION_DER))
            continue;
        Slot origin = ir_variable(context->ir, variable->origin)->slot;
        for (uint32_t i = 0; i < variable->size; i++)
            if (!derivative_is_defined(context, dynamic, origin + i))
                VEC_PUSH(context->arena, plan->undefined_derivatives, variable->slot + i);
    }
}

void write_tables(const PassContext *context, const DynamicSystem *dynamic, Plan *plan)
{
    plan->is_present = dynamic->model.config->is_present;
    plan->unknown_count = dynamic->model.config->unknown_count;
    list_active_sources(context, dynamic, plan);
    list_undefined_derivatives(context, dynamic, plan);
    if (dynamic->model.config->is_first)
        VEC_EACH (action, context->dae->model->charts.actions)
            VEC_PUSH(context->arena, plan->functions, *action);
}
