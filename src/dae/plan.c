/* The two drivers of dae/. */
#include "dae/planner.h"
#include "dae/units.h"

const Dae *dae_prepare(Arena *arena, const Model *model, Diags *diags)
{
    Dae *dae = ARENA_NEW(arena, Dae);
    dae->model = model;
    units_check(model, diags);
    if (!companions_lower(arena, dae, model->ir, diags) ||
        !triggers_lower(arena, dae, model->ir, diags))
        return NULL;
    dae->variable_count = model->ir->variables.count;
    return dae;
}

/* The model is balanced by the time anyone reads the counts. */
static void count_unknowns(Planner *planner)
{
    Plan *plan = planner->plan;
    for (VarId var = VAR_TIME + 1; var < planner->dae->variable_count; var++) {
        const Variable *variable = ir_variable(planner->ir, var);
        if (variable->variability >= VARIABILITY_DISCRETE && !variable->origin &&
            !(variable->flags & VAR_HELPER))
            plan->unknown_count += variable->size;
    }
    plan->equation_count = plan->unknown_count;
}

static bool set_up_system(Planner *planner)
{
    count_unknowns(planner);
    if (!connections_resolve(planner->scratch, planner->dae->model, planner->ir,
                             &planner->connections, planner->diags) ||
        !planner_gather(planner))
        return false;
    planner->aliases = aliases_remove(planner->scratch, planner->dae, planner->ir,
                                      &planner->equations, &planner->initial_equations);
    return planner_build_system(planner);
}

static bool match_highest_derivatives(Planner *planner)
{
    planner->matching = planner_new_matching(planner, UNKNOWNS_HIGHEST);
    if (!planner->matching)
        return false;
    IndexList unmatched = matching_complete(planner->matching);
    if (unmatched.count == 0 && matching_open_slots(planner->matching).count == 0)
        return true;
    return planner_check_balance(planner) && planner_reduce_index(planner, unmatched) &&
           planner_choose_states(planner);
}

static bool write_start(Planner *planner)
{
    planner_list_blanks(planner);
    planner->plan->finalize =
        planner_function(planner, "finalize", planner->dae->model->finalizers);
    return planner_write_bind(planner) && planner_write_initialize(planner);
}

const Plan *dae_plan(Arena *arena, const Dae *dae, Ir *ir, const Structure *structure, Diags *diags)
{
    Plan *plan = ARENA_NEW(arena, Plan);
    *plan = (Plan){.ir = ir, .structure = *structure, .triggers = &dae->triggers};
    SlotList dummies = structure->dummies;
    plan->structure.dummies = (SlotList){ARENA_COPY(arena, Slot, dummies.items, dummies.count),
                                         dummies.count, dummies.count};

    Planner planner = {.arena = arena,
                       .scratch = arena_new(arena),
                       .ir = ir,
                       .diags = diags,
                       .dae = dae,
                       .plan = plan};
    bool is_first = !structure->has_choice;
    bool succeeded = set_up_system(&planner) && match_highest_derivatives(&planner) &&
                     planner_write_dynamics(&planner) && (!is_first || write_start(&planner));
    arena_free(planner.scratch);
    return succeeded ? plan : NULL;
}
