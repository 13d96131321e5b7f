#include "runtime/stage.h"

#include "runtime/failure.h"
#include "runtime/loops.h"
#include "runtime/progress.h"
#include "runtime/rows.h"

/* Planning adds to a store that cannot shrink, so dropping a structure would gain nothing. */
enum {
    MOST_STAGES = 256
};

static void scatter_states(const Stage *stage, double time, const double *states)
{
    const State *slots = stage->plan->states.items;
    double *values = stage->run->values;
    values[SLOT_TIME] = time;
    for (uint32_t i = 0; i < stage->ode.size; i++)
        values[slots[i].value] = states[i];
}

static bool gather_slopes(const Stage *stage, double *slopes)
{
    const State *slots = stage->plan->states.items;
    const double *values = stage->run->values;
    for (uint32_t i = 0; i < stage->ode.size; i++) {
        slopes[i] = values[slots[i].derivative];
        if (!isfinite(slopes[i]))
            return run_trouble(stage->run, TROUBLE_NOT_FINITE, slots[i].derivative);
    }
    return true;
}

static bool find_slopes(Ode *ode, double time, const double *states, double *slopes)
{
    const Stage *stage = (Stage *)ode;
    Run *run = stage->run;
    run->stats.evaluations++;
    scatter_states(stage, time, states);
    if (run_evaluate(run, MODE_TRIAL, stage->plan->derivatives) && gather_slopes(stage, slopes))
        return true;
    progress_note_fault(run);
    return false;
}

static bool does_anything(const Plan *plan, FunctionId function)
{
    return function && ir_function(plan->ir, function)->body.count > 0;
}

static Stage *new_stage(Run *run, const Plan *plan, const Program *program)
{
    Stage *stage = ARENA_NEW(run->arena, Stage);
    double *nominals = ARENA_ARRAY(run->arena, double, plan->states.count);
    *stage = (Stage){.ode = {.size = plan->states.count,
                             .sparsity = plan->sparsity,
                             .settings = &run->settings,
                             .stats = &run->stats,
                             .nominals = nominals,
                             .slopes = find_slopes},
                     .run = run,
                     .plan = plan,
                     .program = program,
                     .loops = ARENA_ARRAY(run->arena, struct LoopSolver *, plan->loops.count),
                     .nominals = nominals,
                     .states = ARENA_ARRAY(run->arena, double, plan->states.count),
                     .settled = ARENA_ARRAY(run->arena, double, plan->states.count),
                     .has_checks = does_anything(plan, plan->check)};
    VEC_PUSH(run->arena, run->stages, stage);
    run->stats.structures++;
    return stage;
}

static double *grown(Run *run, double *values, uint32_t count)
{
    double *larger = ARENA_ARRAY(run->arena, double, count);
    if (values)
        copy_doubles(larger, values, run->slot_count);
    return larger;
}

static void reserve_slots(Run *run, uint32_t count)
{
    if (count <= run->slot_count)
        return;
    run->machine->values = run->values = grown(run, run->values, count);
    run->before = grown(run, run->before, count);
    run->after = grown(run, run->after, count);
    run->slot_count = count;
}

void stage_enter_first(Run *run)
{
    run->stage = new_stage(run, run->executable->plan, run->executable->program);
    reserve_slots(run, run->stage->plan->ir->slot_count);
}

Ir *stage_store(Run *run)
{
    if (!run->own_ir) {
        run->own_ir = ir_copy(run->arena, run->executable->plan->ir);
        run->own_ir->strings = run->machine->strings; /* so that both number new ones alike */
    }
    return run->own_ir;
}

const Program *stage_compile(Run *run, IndexList functions)
{
    reserve_slots(run, run->own_ir->slot_count);
    return codegen_compile(run->arena, run->own_ir, functions,
                           program_engine(run->executable->program), run->diags);
}

static Stage *plan_stage(Run *run, const Structure *structure)
{
    const Plan *plan =
        dae_plan(run->arena, run->executable->dae, stage_store(run), structure, run->diags);
    const Program *program = plan ? stage_compile(run, plan->functions) : NULL;
    return program ? new_stage(run, plan, program) : NULL;
}

static Stage *find_stage(Run *run, const Structure *structure)
{
    VEC_EACH (stage, run->stages)
        if (structure_equal(&(*stage)->plan->structure, structure))
            return *stage;
    if (run->stages.count == MOST_STAGES)
        return run->stage;
    Structure kept = *structure;
    kept.dummies.items = ARENA_COPY(run->arena, Slot, kept.dummies.items, kept.dummies.count);
    kept.dummies.capacity = kept.dummies.count;
    return plan_stage(run, &kept);
}

bool stage_switch(Run *run, const Structure *structure)
{
    Stage *stage = find_stage(run, structure);
    if (!stage) {
        run_fail(run, run->executable->model->span,
                 "the equations cannot be solved in the form that they need from time %.9g on",
                 run->time);
        return false;
    }
    run->stage = stage;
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

/* A stage that is left before it has run never needs one. */
static void provide_integrator(Run *run, Stage *stage)
{
    for (uint32_t i = 0; i < stage->ode.size; i++) {
        Slot nominal = stage->plan->states.items[i].nominal;
        stage->nominals[i] = nominal == NO_INDEX ? 0 : fabs(run->values[nominal]);
    }
    stage->integrator = integrator_new(run->arena, &stage->ode);
    run->stats.method = stage->integrator->name;
}

void stage_restart(Run *run)
{
    Stage *stage = run->stage;
    if (!stage->integrator)
        provide_integrator(run, stage);
    for (uint32_t i = 0; i < stage->ode.size; i++)
        stage->states[i] = run->values[stage->plan->states.items[i].value];
    stage->integrator->restart(stage->integrator, run->time, stage->states);
    run->step_end = run->time;
    progress_follow_scale(run, stage->states);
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
    return run_evaluate(run, MODE_SETTLED, run->stage->plan->outputs) && rows_check_finite(run);
}
