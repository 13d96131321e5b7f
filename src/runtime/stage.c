#include "runtime/stage.h"

#include "runtime/cache.h"
#include "runtime/failure.h"
#include "runtime/loops.h"
#include "runtime/progress.h"
#include "runtime/rows.h"
#include "runtime/scales.h"
#include "runtime/zeno/zeno.h"

enum {
    SHORTEST_STRETCH = 8, /* on average, to be worth a call of memcpy */
    CHEAPER_TO_COPY = 32, /* slots, than to skip */
    MOST_DENSE_STATES = 64
};

static void scatter_states(const Stage *stage, double time, const double *states)
{
    const StateVariable *slots = stage->plan->states.items;
    double *values = stage->run->values;
    if (stage->run->is_held)
        zeno_unveil(stage->run);
    values[SLOT_TIME] = time;
    VEC_EACH (stretch, stage->stretches)
        copy_doubles(values + stretch->value, states + stretch->first, stretch->count);
    if (stage->stretches.count == 0)
        for (uint32_t i = 0; i < stage->ode.size; i++)
            values[slots[i].value] = states[i];
}

static bool gather_slopes(const Stage *stage, double *slopes)
{
    const StateVariable *slots = stage->plan->states.items;
    const double *values = stage->run->values;
    VEC_EACH (stretch, stage->stretches)
        copy_doubles(slopes + stretch->first, values + stretch->derivative, stretch->count);
    if (stage->stretches.count > 0 && all_finite(slopes, stage->ode.size))
        return true;
    for (uint32_t i = 0; i < stage->ode.size; i++) {
        slopes[i] = values[slots[i].derivative];
        if (!isfinite(slopes[i]))
            return run_trouble(stage->run, TROUBLE_NOT_FINITE, slots[i].derivative);
    }
    return true;
}

bool stage_find_slopes(Run *run, double *slopes)
{
    return run_evaluate(run, MODE_TRIAL, run->stage->plan->derivatives) &&
           gather_slopes(run->stage, slopes);
}

static bool find_slopes(Ode *ode, double time, const double *states, double *slopes)
{
    const Stage *stage = (Stage *)ode;
    Run *run = stage->run;
    run->stats.evaluations++;
    scatter_states(stage, time, states);
    if (run->is_held ? zeno_slopes(run, slopes) : stage_find_slopes(run, slopes))
        return true;
    progress_note_fault(run);
    return false;
}

static bool does_anything(const Plan *plan, FunctionId function)
{
    return function && ir_function(plan->ir, function)->body.count > 0;
}

/* What isAdded reads changes only with the structure, and there is one for every absent part. */
static SlotRanges list_changing(Arena *arena, const Run *run, const bool *is_present)
{
    const Ir *ir = run->executable->plan->ir;
    Map presences = {0};
    for (PartId part = 1; part < run_charts(run)->parts.count; part++)
        map_put(arena, &presences, run_charts(run)->parts.items[part].added, true);
    SlotRanges ranges = {0};
    for (VarId var = VAR_TIME; var < ir->variables.count; var++) {
        const Variable *variable = ir_variable(ir, var);
        if (is_present[variable->part] &&
            (variable->size != 1 || map_get(&presences, variable->slot) == NO_INDEX))
            ranges_cover(arena, &ranges, variable, CHEAPER_TO_COPY);
    }
    return ranges;
}

static bool continues(Stretch stretch, StateVariable state)
{
    return state.value == stretch.value + stretch.count &&
           state.derivative == stretch.derivative + stretch.count;
}

static Stretches list_stretches(Arena *arena, const Plan *plan)
{
    Stretches stretches = {0};
    for (uint32_t i = 0; i < plan->states.count; i++) {
        StateVariable state = plan->states.items[i];
        if (i == 0 || !continues(VEC_LAST(stretches), state))
            VEC_PUSH(arena, stretches, (Stretch){i, 0, state.value, state.derivative});
        VEC_LAST(stretches).count++;
    }
    return stretches.count <= plan->states.count / SHORTEST_STRETCH ? stretches : (Stretches){0};
}

Stage *stage_new(Arena *arena, Run *run, const Plan *plan, const Program *program)
{
    Stage *stage = ARENA_NEW(arena, Stage);
    double *scales = ARENA_ARRAY(arena, double, plan->states.count);
    *stage = (Stage){.ode = {.size = plan->states.count,
                             .sparsity = plan->sparsity,
                             .settings = &run->integrator_settings,
                             .stats = (IntegratorStats *)&run->stats,
                             .cost = plan->cost,
                             .scales = scales,
                             .derivatives = find_slopes},
                     .arena = arena,
                     .run = run,
                     .plan = plan,
                     .program = program,
                     .loops = ARENA_ARRAY(arena, struct LoopSolver *, plan->loops.count),
                     .scales = scales,
                     .states = ARENA_ARRAY(arena, double, plan->states.count),
                     .settled = ARENA_ARRAY(arena, double, plan->states.count),
                     .stretches = list_stretches(arena, plan),
                     .changing = list_changing(arena, run, plan->is_present),
                     .has_checks = does_anything(plan, plan->check)};
    rows_survey(stage);
    return stage;
}

void stage_enter(Run *run, Stage *stage)
{
    run->has_switched |= stage != run->stage;
    run->stage = stage;
    run->live = &stage->plan->active;
}

bool stage_switch(Run *run, const Structure *structure)
{
    Stage *stage = cache_stage(run, structure);
    if (!stage) {
        run_fail(run, run->executable->model->span,
                 "the equations cannot be solved in the form that they need from time %.9g on",
                 run->time);
        return false;
    }
    stage_enter(run, stage);
    loops_restart(stage);
    return true;
}

bool stage_review(Run *run, bool *has_switched)
{
    const Stage *stage = run->stage;
    Structure better = {0};
    *has_switched = false;
    arena_reset(run->scratch);
    if (!stage->plan->pivots || !run_evaluate(run, MODE_TRIAL, stage->plan->pivots) ||
        !dae_review_states(run->scratch, stage->plan, run->values, &better))
        return true;
    bool is_planned = stage_switch(run, &better);
    *has_switched = run->stage != stage;
    return is_planned;
}

void stage_copy(const Run *run, double *to, const double *from)
{
    Slot rest = run->has_switched ? 0 : run->executable->plan->ir->slot_count;
    VEC_EACH (range, run->stage->changing)
        if (range->first < rest)
            copy_doubles(to + range->first, from + range->first, range->count);
    copy_doubles(to + rest, from + rest, run->slot_count - rest);
}

/* Reactions couple states that the equations do not. In a large model, a full Jacobian would cost
 * more than the steps that a wrong one does. */
static void allow_for_reactions(Stage *stage)
{
    if (stage->ode.sparsity.starts && stage->ode.size <= MOST_DENSE_STATES) {
        stage->ode.sparsity = (Sparsity){0};
        stage->integrator = NULL;
    }
}

void stage_restart(Run *run)
{
    Stage *stage = run->stage;
    if (run->is_held)
        allow_for_reactions(stage);
    if (!stage->integrator) /* a stage that is left before it has run never needs one */
        stage->integrator = integrator_new(stage->arena, &stage->ode);
    if (stage->ode.size > 0)
        run->stats.method = stage->integrator->name;
    if (run->has_switched) {
        stage_copy(run, run->before, run->values);
        stage_copy(run, run->after, run->values);
        run->has_switched = false;
    }
    for (uint32_t i = 0; i < stage->ode.size; i++)
        stage->states[i] = *state_value(run, i);
    stage->integrator->restart(stage->integrator, run->time, stage->states);
    run->step_end = run->time;
    scales_restart(run, stage->states);
}

void stage_load(Run *run, double time)
{
    Stage *stage = run->stage;
    stage->integrator->interpolate(stage->integrator, time, stage->states);
    scatter_states(stage, time, stage->states);
}

bool stage_observe(Run *run, double time)
{
    stage_load(run, time);
    return zeno_evaluate(run, run->stage->plan->outputs) && rows_check_finite(run);
}
