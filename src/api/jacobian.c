#include "api/jacobian.h"

#include "api/run.h"
#include "dae/access.h"

#include <math.h>

typedef struct {
    Translation translation;
    const LinearRequest *request;
    SlotList outputs;
    Slot loop; /* or NO_INDEX */
    LimiterList limiters;
} Tapping;

typedef struct {
    Call call;
    const Tapping *tapping;
    mm_run *run;
    Arena *arena;
    Linearization *result;
} Analysis;

static SlotList flagged(Arena *arena, const Ir *ir, VarFlag flag)
{
    SlotList slots = {0};
    for (VarId id = VAR_TIME + 1; id < ir->variables.count; id++) {
        const Variable *variable = ir_variable(ir, id);
        if (variable->flags & flag && !variable->origin && variable_is_continuous(variable))
            for (uint32_t i = 0; i < variable->size; i++)
                VEC_PUSH(arena, slots, variable->slot + i);
    }
    return slots;
}

static SlotList choose(Tapping *tapping, const char *const *patterns, VarFlag by_default)
{
    Call *call = &tapping->translation.call;
    const Executable *executable = &tapping->translation.model->executable;
    Columns columns = {0};
    if (patterns)
        columns_choose(call, patterns, executable, &columns);
    else if (!tapping->request->loop)
        return flagged(call->arena, executable->model->ir, by_default);
    return columns.slots;
}

static void add_tap(Call *call, Model *model, Slot slot)
{
    Ir *ir = model->ir;
    const Variable *variable = ir_variable_at(ir, slot);
    const char *name = ir_slot_name(call->arena, ir, slot);
    if (!variable_is_continuous(variable)) {
        diag_report(&call->diags, DIAG_WRONG_REQUEST, variable->span,
                    "no signal can be added to '%s', which is no continuous variable", name);
        diag_hint(&call->diags, "choose a Real that an equation computes, or make this an input");
        return;
    }
    supplied_add(ir, &model->supplied, SUPPLIED_OFFSET, slot);
}

static bool add_taps(Translation *translation, Model *model)
{
    Tapping *tapping = (Tapping *)translation;
    Call *call = &translation->call;
    const char *loop = tapping->request->loop;
    if (loop) {
        SlotList named = choose(tapping, (const char *[]){loop, NULL}, 0);
        if (named.count != 1)
            return call->diags.errors == 0 &&
                   call_refuse(call, "a loop is opened at one scalar, which '%s' is not", loop);
        tapping->loop = named.items[0];
    }
    SlotList inputs = choose(tapping, tapping->request->from, VAR_INPUT);
    VEC_EACH (slot, inputs)
        if (*slot != tapping->loop)
            add_tap(call, model, *slot);
    if (loop)
        add_tap(call, model, tapping->loop);
    tapping->limiters = dae_watch_limiters(model);
    return call->diags.errors == 0;
}

static void translate_tapped(Call *call)
{
    Tapping *tapping = (Tapping *)call;
    if (!translate(&tapping->translation, TOOL_STAGE_CODE))
        return;
    tapping->outputs = choose(tapping, tapping->request->to, VAR_OUTPUT);
    if (tapping->request->loop)
        VEC_PUSH(call->arena, tapping->outputs, tapping->loop);
}

/* The run must not end at the operating point, or it would be past terminal(). */
static bool reach_point(const Analysis *analysis)
{
    mm_run *run = analysis->run;
    const LinearRequest *request = analysis->tapping->request;
    RunSettings settings = run->settings;
    double at = request->at ? *request->at : settings.start;
    if (at < settings.start)
        return call_refuse(&run->call, "the time %g is before the start, %g", at, settings.start);
    if (at >= settings.stop) {
        settings.stop = at + fmax(1, at - settings.start);
        settings.interval = (settings.stop - settings.start) / 1000;
        run->run = run_new(run->call.arena, &run->model->executable, &settings, &run->sink,
                           &run->call.diags);
    }
    RunStatus status = run_until(run->run, at);
    if (status == RUN_PAUSED && request->is_steady)
        status = run_find_rest(run->run);
    if (status == RUN_FINISHED)
        diag_report(&run->call.diags, DIAG_RUN_FAILED, (Span){0},
                    "the model terminates at time %g, so it has no operating point there",
                    run_values(run->run)[SLOT_TIME]);
    return status == RUN_PAUSED;
}

static bool check_point(const Analysis *analysis)
{
    Diags *diags = &analysis->run->call.diags;
    const Plan *plan = run_plan(analysis->run->run);
    const EventSources *triggers = plan->sources;
    VEC_EACH (i, plan->active.delays)
        diag_unsupported(diags, triggers->delays.items[*i].span, "the linearisation of delay()");
    VEC_EACH (i, plan->active.transports)
        diag_unsupported(diags, triggers->transports.items[*i].span,
                         "the linearisation of spatialDistribution()");
    VEC_EACH (i, plan->active.samplers)
        diag_warning(diags, triggers->samplers.items[*i].span,
                     "what is sampled keeps its value, so the linear model has no path through it");
    VEC_EACH (limiter, analysis->tapping->limiters)
        if (run_values(analysis->run->run)[limiter->is_saturated] != 0)
            diag_report(diags, DIAG_NOTE, limiter->span,
                        "this limiter%s is saturated at the point, so no signal passes through it",
                        *limiter->owner ? text_format(diags->arena, ", in '%s',", limiter->owner)
                                        : "");
    return diags->errors == 0;
}

static void add_quantity(const Analysis *analysis, Quantities *list, Slot slot)
{
    const Run *run = analysis->run->run;
    VEC_PUSH(
        analysis->arena, *list,
        (Quantity){ir_slot_name(analysis->arena, run_plan(run)->ir, slot), run_values(run)[slot]});
}

static void check_finite(const Analysis *analysis, SlotList causes, SlotList effects)
{
    const Ir *ir = run_plan(analysis->run->run)->ir;
    for (size_t i = 0; i < (size_t)causes.count * effects.count; i++) {
        if (isfinite(analysis->result->matrix[i]))
            continue;
        Slot effect = effects.items[i / causes.count];
        diag_report(&analysis->run->call.diags, DIAG_RUN_FAILED, ir_variable_at(ir, effect)->span,
                    "'%s' has no finite derivative at the point",
                    ir_slot_name(analysis->arena, ir, effect));
        return;
    }
}

static void differentiate(const Analysis *analysis)
{
    Arena *arena = analysis->arena;
    Linearization *result = analysis->result;
    const Tapping *tapping = analysis->tapping;
    const Model *model = analysis->run->model->executable.model;
    SlotList causes = {0}, effects = {0};
    VEC_EACH (state, run_plan(analysis->run->run)->states) {
        add_quantity(analysis, &result->states, state->value);
        VEC_PUSH(arena, causes, state->value);
        VEC_PUSH(arena, effects, state->derivative);
    }
    SlotList inputs = {0};
    VEC_EACH (tap, model->supplied) {
        if (tap->kind != SUPPLIED_OFFSET)
            continue;
        VEC_PUSH(arena, inputs, tap->target);
        add_quantity(analysis, &result->inputs, tap->target);
        VEC_PUSH(arena, causes, tap->value);
    }
    VEC_EACH (output, tapping->outputs) {
        add_quantity(analysis, &result->outputs, *output);
        VEC_PUSH(arena, effects, *output);
    }
    size_t cells = (size_t)causes.count * effects.count;
    result->matrix = ARENA_ARRAY(arena, double, cells);
    run_differentiate(analysis->run->run, causes, effects, result->matrix);
    check_finite(analysis, causes, effects);

    size_t n = result->states.count;
    for (size_t i = n; i < effects.count; i++)
        for (size_t j = n; j < causes.count; j++)
            if (effects.items[i] == inputs.items[j - n] && effects.items[i] != tapping->loop)
                result->matrix[i * causes.count + j] += 1;
}

static void analyse(Call *call)
{
    const Analysis *analysis = (Analysis *)call;
    mm_run *run = analysis->run;
    if (reach_point(analysis) && check_point(analysis)) {
        *analysis->result =
            (Linearization){.name = text_format(analysis->arena, "%s", mm_model_name(run->model)),
                            .time = run_values(run->run)[SLOT_TIME],
                            .span = run->settings.stop - run->settings.start,
                            .interval = run->settings.interval};
        differentiate(analysis);
    }
    call_report(&run->call);
    call->status = run->call.status;
}

mm_status tool_linearize(const ToolSource *source, const mm_run_options *simulation,
                         const LinearRequest *request, Arena *arena, Linearization *result)
{
    Tapping tapping = {translation_start(source), request, .loop = NO_INDEX};
    tapping.translation.amend = add_taps;
    mm_status status = call_make(&tapping.translation.call, translate_tapped);
    mm_run *run = NULL;
    if (status == MM_OK)
        status = mm_run_new(tapping.translation.model, simulation, &run);
    if (status == MM_OK) {
        Analysis analysis = {
            {run->call.arena, .reporter = run->call.reporter}, &tapping, run, arena, result};
        status = call_make(&analysis.call, analyse);
    }
    mm_run_free(run);
    arena_free(tapping.translation.call.arena);
    return status;
}
