/* Calls the steps of clocks/ in order, and hands their result to the other passes. */
#include "dae/clocks/clocks.h"

#include "dae/clocks/partitions.h"

/* For all later passes, and for the results, a clocked variable is discrete. The variables from
 * `first_added` on were added to solve the clocked equations, and are no unknowns of any plan. */
static void mark_as_known(Ir *ir, VarId first_added)
{
    for (VarId var = VAR_TIME + 1; var < ir->variables.count; var++) {
        Variable *variable = ir_variable(ir, var);
        if (var >= first_added)
            variable->system = SYSTEM_NONE;
        else if (variable->system != SYSTEM_CONTINUOUS)
            variable->variability = VARIABILITY_DISCRETE;
    }
}

static bool find_partitions(ClockAnalysis *analysis)
{
    return state_machines_lower(analysis) && clock_operators_extract(analysis) &&
           clock_partitions_find(analysis);
}

static bool run_steps(ClockAnalysis *analysis)
{
    if (!find_partitions(analysis) || !report_faults_unless_clocked(analysis) ||
        (mixed_arrays_split(analysis) && !clock_partitions_find(analysis)))
        return false;
    if (!clock_rates_infer(analysis) || !solver_methods_infer(analysis) ||
        !clock_equations_split(analysis))
        return false;
    VarId first_added = analysis->ir->variables.count;
    if (!tick_function_write(analysis))
        return false;
    mark_as_known(analysis->ir, first_added);
    return true;
}

bool clocks_separate(Arena *arena, Dae *dae, Diags *diags)
{
    ClockAnalysis analysis = {.arena = arena,
                              .scratch = arena_new(arena),
                              .ir = dae->model->ir,
                              .diags = diags,
                              .model = *dae->model,
                              .plan.ir = dae->model->ir};
    bool succeeded = run_steps(&analysis);
    dae->model = ARENA_COPY(arena, Model, &analysis.model, 1);
    dae->clocked = analysis.plan;
    dae->sources.clocks = analysis.schedule;
    arena_free(analysis.scratch);
    return succeeded;
}

/* It works on a copy of the store. Errors are left for dae_prepare to report. */
const bool *dae_find_clocked(Arena *arena, const Model *model)
{
    bool *is_clocked = ARENA_ARRAY(arena, bool, model->ir->slot_count);
    if (model->clock_operators.count == 0)
        return is_clocked;
    Arena *scratch = arena_new(arena);
    Diags ignored = {.arena = scratch};
    ClockAnalysis analysis = {.arena = scratch,
                              .scratch = scratch,
                              .ir = ir_copy(scratch, model->ir),
                              .diags = &ignored,
                              .model = *model};
    if (find_partitions(&analysis))
        for (Slot slot = 0; slot < model->ir->slot_count; slot++)
            is_clocked[slot] = partition_at(&analysis, slot) != NULL;
    arena_free(scratch);
    return is_clocked;
}

void clocks_add_to_plan(Arena *arena, const Dae *dae, Plan *plan)
{
    VEC_EACH (loop, dae->clocked.loops)
        VEC_PUSH(arena, plan->loops, *loop);
    VEC_EACH (loop, dae->clocked.mixed_loops)
        VEC_PUSH(arena, plan->mixed_loops, *loop);
    VEC_EACH (function, dae->clocked.functions)
        VEC_PUSH(arena, plan->functions, *function);
}
