/* Differentiates a model at an operating point.
 *
 * Any continuous variable can be an input of a linear model, not only a declared input. Between
 * flattening and sorting, each chosen variable is therefore given an offset, which is a parameter
 * that stays 0 (see ir/supplied.h). A run of that model is brought to the operating point. The
 * runtime then gives the directional derivatives of the states' derivatives and of the outputs,
 * with the states and the offsets as seeds. Those are the matrices [A B; C D].
 *
 * Relations and discrete variables keep their values, so no signal passes a saturated limiter. What
 * is sampled is differentiated apart, by runtime/sampled/. Delays are cut out. */
#include "api/jacobian.h"

#include "api/run.h"
#include "dae/access.h"
#include "dae/prepare/delay_ports.h"

#include <math.h>

/* The number of rows that a run has if its stop time must be moved beyond the operating point. */
enum {
    EXTENDED_INTERVALS = 1000
};

typedef struct {
    Translation translation;
    const mm_linear_options *options;
    InputOffsets inputs;
    SlotList outputs;
    const bool *is_clocked; /* by slot of the flat model */
    Slot returning;         /* holds what comes back to the cut of the loop */
    Slot loop;              /* where it is opened, or NO_INDEX */
    LimiterList limiters;
    DelayPortList delays;
    ModelJacobian *result;
} JacobianCall;

/* Translation */

/* In a model that has samplers or clocks, the Reals that they compute are signals too. */
static SlotList signals_with_flag(Arena *arena, const Executable *executable, VarFlag flag)
{
    const Ir *ir = executable->model->ir;
    const EventSources *sources = executable->plan ? executable->plan->sources : NULL;
    bool is_sampled = sources && sources->samplers.count + sources->clocks.clocks.count > 0;
    SlotList slots = {0};
    for (VarId id = VAR_TIME + 1; id < ir->variables.count; id++) {
        const Variable *variable = ir_variable(ir, id);
        if (variable->flags & flag && !variable->origin &&
            (variable_is_continuous(variable) || (is_sampled && variable->type == TYPE_REAL)))
            for (uint32_t i = 0; i < variable->size; i++)
                VEC_PUSH(arena, slots, variable->slot + i);
    }
    return slots;
}

/* Without patterns, this takes the variables that have the flag, unless a loop is opened. */
static SlotList choose_slots(JacobianCall *work, const char *const *patterns, VarFlag by_default)
{
    Call *call = &work->translation.call;
    const Executable *executable = &work->translation.model->executable;
    Columns columns = {0};
    if (patterns)
        columns_choose(call, patterns, executable, &columns);
    else if (!work->options->loop)
        return signals_with_flag(call->arena, executable, by_default);
    return columns.slots;
}

static void add_offset(JacobianCall *work, Model *model, Slot slot)
{
    Call *call = &work->translation.call;
    const Variable *variable = ir_variable_at(model->ir, slot);
    bool is_held = variable->type == TYPE_REAL &&
                   (variable->variability == VARIABILITY_DISCRETE || work->is_clocked[slot]);
    InputOffset input = {slot, NO_INDEX, is_held};
    work->returning = slot;
    if (!is_held && variable_is_continuous(variable))
        input.offset = supplied_add(model->ir, &model->supplied, SUPPLIED_OFFSET, slot).value;
    if (input.offset != NO_INDEX ||
        (is_held && dae_add_held_offset(model, slot, &input.offset, &work->returning))) {
        VEC_PUSH(call->arena, work->inputs, input);
        return;
    }
    diag_report(&call->diags, DIAG_WRONG_REQUEST, variable->span,
                "no signal can be added to '%s', which is no continuous variable",
                ir_slot_name(call->arena, model->ir, slot));
    diag_hint(&call->diags,
              is_held ? "choose a sampled Real that stands alone on the left of its equation"
                      : "choose a Real that an equation computes, or make this an input");
}

static bool add_offsets(Translation *translation, Model *model)
{
    JacobianCall *work = (JacobianCall *)translation;
    Call *call = &translation->call;
    const char *loop = work->options->loop;
    if (loop) {
        SlotList named = choose_slots(work, (const char *[]){loop, NULL}, 0);
        if (named.count != 1)
            return call->diags.errors == 0 &&
                   call_refuse(call, "a loop is opened at one scalar, which '%s' is not", loop);
        work->loop = named.items[0];
    }
    SlotList inputs = choose_slots(work, work->options->inputs, VAR_INPUT);
    work->is_clocked = dae_find_clocked(call->arena, model);
    work->delays = dae_add_delay_ports(model, work->options->steady);
    VEC_EACH (delay, work->delays)
        VEC_PUSH(call->arena, work->inputs, (InputOffset){delay->input, delay->offset, true});
    VEC_EACH (slot, inputs)
        if (*slot != work->loop)
            add_offset(work, model, *slot);
    if (loop)
        add_offset(work, model, work->loop);
    work->limiters = dae_add_limiter_indicators(model);
    return call->diags.errors == 0;
}

static void translate_with_offsets(Call *call)
{
    JacobianCall *work = (JacobianCall *)call;
    work->translation.amend = add_offsets;
    if (!translate(&work->translation, TOOL_STAGE_CODE))
        return;
    SlotList chosen = choose_slots(work, work->options->outputs, VAR_OUTPUT);
    VEC_EACH (delay, work->delays)
        VEC_PUSH(call->arena, work->outputs, delay->input);
    VEC_EACH (slot, chosen)
        VEC_PUSH(call->arena, work->outputs, *slot);
    if (work->options->loop)
        VEC_PUSH(call->arena, work->outputs, work->returning);
}

/* The operating point */

/* The run must not end at the operating point, or it would be past terminal(). */
static void extend_beyond_point(mm_run *run, void *time)
{
    double at = *(const double *)time, start = run->settings.start;
    if (!isfinite(at)) {
        call_refuse(&run->call, "the time %g is not finite", at);
    } else if (at < start) {
        call_refuse(&run->call, "the time %g is before the start, %g", at, start);
    } else if (at >= run->settings.stop) {
        double stop = at + fmax(1, at - start);
        run_postpone_stop(run, stop, (stop - start) / EXTENDED_INTERVALS);
    }
}

static void find_steady_state(mm_run *run, void *arguments)
{
    (void)arguments;
    run_conclude(run, run_find_steady_state(run->run));
}

static mm_status reach_point(mm_run *run, const mm_linear_options *options)
{
    double at = options->at ? *options->at : run->settings.start;
    mm_status status = run_call(run, extend_beyond_point, &at);
    if (status == MM_OK && options->input_table)
        status = mm_run_set_inputs(run, options->input_table);
    if (status == MM_OK)
        status = mm_run_advance(run, at);
    if (status == MM_OK && options->steady && !run->is_over)
        status = run_call(run, find_steady_state, NULL);
    return status;
}

static bool check_point(mm_run *run, const JacobianCall *work)
{
    Diags *diags = &run->call.diags;
    if (run->is_over) {
        diag_report(diags, DIAG_RUN_FAILED, (Span){0},
                    "the model terminates at time %g, so it has no operating point there",
                    mm_run_time(run));
        return false;
    }
    const Plan *plan = run_plan(run->run);
    const EventSources *sources = plan->sources;
    if (plan->active.delays.count != (work->options->steady ? 0 : work->delays.count))
        VEC_EACH (i, plan->active.delays) {
            diag_unsupported(diags, sources->delays.items[*i].span,
                             "the linearisation of every delay() in this model");
            diag_hint(diags, "each must delay a Real by a parameter, in an equation that is always "
                             "present, and not in an algorithm or under der()");
        }
    VEC_EACH (i, plan->active.transports)
        diag_unsupported(diags, sources->transports.items[*i].span,
                         "the linearisation of spatialDistribution()");
    VEC_EACH (limiter, work->limiters)
        if (run->values[limiter->is_saturated] != 0)
            diag_report(diags, DIAG_NOTE, limiter->span,
                        "this limiter%s is saturated at the point, so no signal passes through it",
                        *limiter->owner ? text_format(diags->arena, ", in '%s',", limiter->owner)
                                        : "");
    return diags->errors == 0;
}

/* The derivatives */

static void add_quantity(const mm_run *run, QuantityList *list, Slot slot)
{
    Arena *arena = run->call.arena;
    VEC_PUSH(arena, *list,
             (mm_quantity){ir_slot_name(arena, run_plan(run->run)->ir, slot), run->values[slot]});
}

static void check_finite(mm_run *run, const double *matrix, size_t columns, SlotList rows)
{
    const Ir *ir = run_plan(run->run)->ir;
    for (size_t i = 0; i < columns * rows.count; i++) {
        if (isfinite(matrix[i]))
            continue;
        Slot slot = rows.items[i / columns];
        diag_report(&run->call.diags, DIAG_RUN_FAILED, ir_variable_at(ir, slot)->span,
                    "'%s' has no finite derivative at the point",
                    ir_slot_name(run->call.arena, ir, slot));
        return;
    }
}

/* The slot of an output holds what its equation computes, without its own offset. The matrix ends
 * with the columns of the inputs, and has the rows of the outputs after those of the states. */
static void add_own_offsets(const JacobianCall *work, double *matrix, size_t columns)
{
    size_t n = work->result->states.count, first_input = columns - work->inputs.count;
    for (size_t i = 0; i < work->outputs.count; i++)
        for (size_t j = 0; j < work->inputs.count; j++) {
            const InputOffset *input = &work->inputs.items[j];
            if (work->outputs.items[i] == input->variable && input->variable != work->loop &&
                !input->is_included)
                matrix[(n + i) * columns + first_input + j] += 1;
        }
}

/* pre(v) is the memory of v, and takes its name. */
static void differentiate_ticks(mm_run *run, const JacobianCall *work)
{
    ModelJacobian *result = work->result;
    SampledJacobian *sampled = &result->sampled;
    const Ir *ir = run_plan(run->run)->ir;
    if (run_differentiate_sampled(run->run, work->inputs, work->outputs, sampled) != RUN_PAUSED ||
        sampled->period == 0)
        return;
    VEC_EACH (stage, sampled->stages)
        if (stage->flow)
            add_own_offsets(work, stage->flow,
                            result->states.count + sampled->memory.count + work->inputs.count);
    run->values = run_values(run->run);
    VEC_EACH (slot, sampled->memory)
        add_quantity(run, &result->memory,
                     variable_is_companion(ir_variable_at(ir, *slot), COMPANION_PRE)
                         ? slot_origin(ir, *slot)
                         : *slot);
}

static void differentiate_at_point(mm_run *run, void *arguments)
{
    const JacobianCall *work = arguments;
    ModelJacobian *result = work->result;
    Arena *arena = run->call.arena;
    if (!check_point(run, work))
        return;
    SlotList seeds = {0}, rows = {0};
    VEC_EACH (state, run_plan(run->run)->states) {
        add_quantity(run, &result->states, state->value);
        VEC_PUSH(arena, seeds, state->value);
        VEC_PUSH(arena, rows, state->derivative);
    }
    VEC_EACH (input, work->inputs) {
        add_quantity(run, &result->inputs, input->variable);
        VEC_PUSH(arena, seeds, input->offset);
    }
    VEC_EACH (output, work->outputs) {
        add_quantity(run, &result->outputs, *output);
        VEC_PUSH(arena, rows, *output);
    }
    VEC_EACH (delay, work->delays)
        VEC_PUSH(arena, result->delay_times, run->values[delay->time]);
    result->are_delays_bridged = work->options->steady;
    result->time = mm_run_time(run);
    result->matrix = arena_alloc(arena, (size_t)rows.count * seeds.count, sizeof(double));
    run_differentiate(run->run, seeds, rows, result->matrix);
    check_finite(run, result->matrix, seeds.count, rows);
    add_own_offsets(work, result->matrix, seeds.count);
    if (run->call.diags.errors == 0)
        differentiate_ticks(run, work);
}

mm_status jacobian_at_point(Arena *arena, const mm_linear_options *options, ModelJacobian *result)
{
    ModelOwner *owner = model_owner_new(arena);
    JacobianCall work = {translation_start(options->model), options, .loop = NO_INDEX,
                         .result = result};
    work.translation.call.reporter = options->reporter;
    mm_status status = call_and_keep(&work.translation.call, translate_with_offsets);
    if (status != MM_OK)
        return status;
    owner->model = work.translation.model;

    mm_run_options simulation;
    call_read_options(&simulation, sizeof simulation, options->run);
    simulation.reporter = options->reporter;
    status = mm_run_new(owner->model, &simulation, &owner->run);
    if (status != MM_OK)
        return status;
    *result =
        (ModelJacobian){mm_model_name(owner->model), .experiment = mm_run_experiment(owner->run)};
    status = reach_point(owner->run, options);
    return status == MM_OK ? run_call(owner->run, differentiate_at_point, &work) : status;
}

static void drop_first(QuantityList *list, uint32_t count)
{
    *list =
        (QuantityList){count < list->count ? list->items + count : NULL, list->count - count, 0};
}

void jacobian_drop_delay_ports(ModelJacobian *jacobian)
{
    drop_first(&jacobian->inputs, jacobian->delay_times.count);
    drop_first(&jacobian->outputs, jacobian->delay_times.count);
}
