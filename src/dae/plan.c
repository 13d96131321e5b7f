/* The two drivers of dae/. */
#include "dae/planner.h"
#include "dae/prepare/inline.h"
#include "dae/units/units.h"

static const char *const SERVICE_NAMES[] = {[SERVICE_SOLVE_LOOP] = "solveLoop",
                                            [SERVICE_SOLVE_MIXED_LOOP] = "settleMixedLoop",
                                            [SERVICE_SOLVE_TANGENT] = "respondLoop",
                                            [SERVICE_RELATION] = "relation",
                                            [SERVICE_DELAY] = "delayed",
                                            [SERVICE_TRANSPORT] = "transported",
                                            [SERVICE_REINIT] = "reinitSlot",
                                            [SERVICE_TERMINATE] = "terminate",
                                            [SERVICE_FIRED] = "fired",
                                            [SERVICE_NEW] = "new",
                                            [SERVICE_ADD] = "add",
                                            [SERVICE_REMOVE] = "remove",
                                            [SERVICE_ASSIGNED] = "assigned"};

static void reshape_equations(Arena *arena, Ir *ir, EquationList *equations)
{
    Arena *scratch = arena_new(arena);
    *equations = algorithms_outline(arena, ir, *equations);
    equations_rewrite(inliner_new(scratch, ir, false), equations);
    equations_lift(arena, ir, equations);
    arena_free(scratch);
}

const Dae *dae_prepare(Arena *arena, const Model *model, Diags *diags)
{
    Dae *dae = ARENA_NEW(arena, Dae);
    dae->model = model;
    dae->zeros = ARENA_NEW(arena, Map);
    model->ir->service_names = (ServiceNames){SERVICE_NAMES, COUNT_OF(SERVICE_NAMES)};
    units_check(model, diags);
    if (!companions_lower(arena, dae, model->ir, diags) ||
        !triggers_lower(arena, dae, model->ir, diags))
        return NULL;
    reshape_equations(arena, model->ir, &dae->equations);
    dae->variable_count = model->ir->variables.count;
    return dae;
}

static void count_unknowns(Planner *planner)
{
    Plan *plan = planner->plan;
    plan->unknown_count = 0;
    for (VarId var = VAR_TIME + 1; var < planner->dae->variable_count; var++) {
        const Variable *variable = ir_variable(planner->ir, var);
        if (variable->variability >= VARIABILITY_DISCRETE && !variable->origin &&
            !(variable->flags & (VAR_HELPER | VAR_DRIVEN)) && planner->is_present[variable->part])
            plan->unknown_count += variable->size;
    }
}

static bool set_up_system(Planner *planner)
{
    planner_read_structure(planner);
    count_unknowns(planner);
    if (!planner_connect(planner) || !planner_gather(planner))
        return false;
    if (planner->splits_algorithms)
        planner->equations = algorithms_split(planner->scratch, planner->ir, planner->equations);
    if (supplied_count(&planner->dae->model->supplied, SUPPLIED_OFFSET) > 0 &&
        !planner_apply_taps(planner))
        return false;
    if (planner->dae->model->charts.charts.count > 0)
        planner_find_kept(planner);
    planner->aliases = aliases_new(planner->scratch, planner->dae, planner->ir, planner->is_present,
                                   planner->is_kept);
    planner_fold_zeros(planner); /* which makes aliases, whose removal shows further zeros */
    aliases_remove(planner->aliases, &planner->equations, &planner->initial_equations);
    planner_fold_zeros(planner);
    return planner_build_system(planner);
}

static bool match_highest_derivatives(Planner *planner)
{
    planner->matching = planner_new_matching(planner, UNKNOWNS_HIGHEST);
    return planner->matching && planner_complete_matching(planner);
}

/* Goes on with the system that `revise` asks for, if that can be solved, and its choice of states
 * has at least this prospect. Else any error is one of the system as it was written. */
static void attempt(Planner *planner, bool (*revise)(Planner *planner), Prospect least)
{
    Planner revised = *planner;
    revised.reinits = (ReinitList){0};
    DiagMark mark = diag_mark(planner->diags);
    if (revise(&revised) && planner_build_system(&revised) && match_highest_derivatives(&revised) &&
        planner_foresee_choice(&revised) >= least)
        *planner = revised;
    diag_rewind(planner->diags, mark);
}

static bool settle_states(Planner *planner)
{
    attempt(planner, planner_expose_constraints, PROSPECT_CHANGING);
    attempt(planner, planner_grant_wishes, PROSPECT_LASTING);
    return planner->origins.count == 0 || planner_choose_states(planner);
}

/* Two things show only once the rows are matched, and each makes the analysis begin again. */
static bool analyse(Planner *planner)
{
    Planner afresh = *planner;
    DiagMark mark = diag_mark(planner->diags);
    if (!set_up_system(planner) || !match_highest_derivatives(planner)) {
        if (!planner->needs_split || planner->splits_algorithms)
            return false;
        diag_rewind(planner->diags, mark);
        afresh.splits_algorithms = true;
    } else if (!planner->is_first || !planner_find_zeros(planner)) {
        return settle_states(planner);
    }
    *planner = afresh;
    return analyse(planner);
}

static void write_tables(Planner *planner)
{
    const Model *model = planner->dae->model;
    planner_list_triggers(planner);
    planner_list_blanks(planner);
    if (planner->is_first)
        VEC_EACH (action, model->charts.actions)
            VEC_PUSH(planner->arena, planner->plan->functions, *action);
}

static bool write_start(Planner *planner)
{
    if (!planner->is_first && planner->plan->structure.new_parts.count == 0)
        return true;
    return planner_write_bind(planner) && planner_write_initialize(planner);
}

const Plan *dae_plan(Arena *arena, const Dae *dae, Ir *ir, const Structure *structure, Diags *diags)
{
    Plan *plan = ARENA_NEW(arena, Plan);
    *plan =
        (Plan){.ir = ir, .structure = structure_copy(arena, structure), .sources = &dae->triggers};
    Planner planner = {.arena = arena,
                       .scratch = arena_new(arena),
                       .ir = ir,
                       .diags = diags,
                       .dae = dae,
                       .plan = plan};
    bool succeeded = analyse(&planner) && planner_write_dynamics(&planner) && write_start(&planner);
    if (succeeded)
        write_tables(&planner);
    arena_free(planner.scratch);
    return succeeded ? plan : NULL;
}
