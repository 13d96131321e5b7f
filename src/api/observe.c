/* Reads a run: its values by column, name and handle, and the lists of signals of observe.h. */
#include "api/run.h"
#include "api/variables.h"
#include "results/name_pattern.h"

#include <math.h>
#include <string.h>

/* A search takes its memory from the run, but keeps its diagnostics apart from the run's. */
typedef struct {
    Call call;
    const mm_run *run;
    const char *patterns;
    size_t most;
    ToolSignals *found;
} SignalSearch;

static const Plan *plan_of(const mm_run *run)
{
    return run->model->executable.plan;
}

/* A figure shows no unit for a number without a dimension, nor for its derivatives, unless that
 * number has a display unit such as %. */
ToolSignal run_signal(Arena *arena, const mm_run *run, Slot slot)
{
    const Ir *ir = plan_of(run)->ir;
    if (slot == SLOT_TIME)
        return (ToolSignal){"time", "s", slot, .description = "Time"};
    const Variable *variable = ir_variable_at(ir, slot),
                   *declared = variable_declared(ir, variable);
    const char *display_unit = variable->origin ? NULL : variable->display_unit;
    bool has_unit = display_unit || (declared->unit && strcmp(declared->unit, "1") != 0);
    return (ToolSignal){ir_slot_name(arena, ir, slot),
                        has_unit ? variable_unit(arena, ir, variable) : NULL,
                        slot,
                        variable->description,
                        display_unit,
                        declared->colour};
}

static void add(const SignalSearch *search, Slot slot)
{
    Arena *arena = search->call.arena;
    if (search->found->count < search->most)
        VEC_PUSH(arena, *search->found, run_signal(arena, search->run, slot));
}

static mm_status search_signals(mm_run *run, SignalSearch search, void (*work)(Call *call))
{
    search.call.arena = search.call.diags.arena = run->call.arena;
    search.run = run;
    *search.found = (ToolSignals){0};
    return call_make(&search.call, work);
}

static void find_named(Call *call)
{
    const SignalSearch *search = (SignalSearch *)call;
    Columns columns = {0};
    if (strcmp(search->patterns, "time") == 0)
        add(search, SLOT_TIME);
    else if (columns_choose(call, (const char *[]){search->patterns, NULL},
                            &search->run->model->executable, &columns))
        VEC_EACH (slot, columns.slots)
            add(search, *slot);
}

mm_status tool_find_signals(mm_run *run, const char *patterns, mm_reporter *reporter,
                            ToolSignals *found)
{
    SignalSearch search = {
        {.reporter = reporter}, .patterns = patterns, .most = SIZE_MAX, .found = found};
    return search_signals(run, search, find_named);
}

static bool is_state_flag(const Variable *variable)
{
    return variable->type == TYPE_BOOLEAN && variable->variability == VARIABILITY_DISCRETE &&
           variable->rank == 0 && !variable->origin && name_is_like_state(variable->name);
}

static void add_flagged(const SignalSearch *search, unsigned wanted, unsigned unwanted)
{
    const Ir *ir = plan_of(search->run)->ir;
    for (VarId id = VAR_TIME + 1; id < ir->variables.count; id++) {
        const Variable *variable = ir_variable(ir, id);
        if ((variable->flags & (wanted | unwanted)) == wanted && !variable->origin &&
            variable->type != TYPE_STRING)
            for (uint32_t i = 0; i < variable->size; i++)
                add(search, variable->slot + i);
    }
}

/* The states may change with the model's structure, so this takes the variables under der(). */
static void find_main(Call *call)
{
    const SignalSearch *search = (SignalSearch *)call;
    const Plan *plan = plan_of(search->run);
    add_flagged(search, VAR_OUTPUT, 0);
    add_flagged(search, VAR_UNDER_DER, VAR_OUTPUT | VAR_HELPER);
    if (search->found->count > 0)
        return;
    VEC_EACH (slot, search->run->columns.slots)
        if (!is_state_flag(ir_variable_at(plan->ir, *slot)))
            add(search, *slot);
}

mm_status tool_main_signals(mm_run *run, size_t most, ToolSignals *found)
{
    return search_signals(run, (SignalSearch){.most = most, .found = found}, find_main);
}

static void find_columns(Call *call)
{
    const SignalSearch *search = (SignalSearch *)call;
    VEC_EACH (slot, search->run->columns.slots)
        add(search, *slot);
}

mm_status tool_column_signals(mm_run *run, ToolSignals *found)
{
    return search_signals(run, (SignalSearch){.most = SIZE_MAX, .found = found}, find_columns);
}

static void find_parameters(Call *call)
{
    const SignalSearch *search = (SignalSearch *)call;
    const Ir *ir = plan_of(search->run)->ir;
    for (VarId id = VAR_TIME + 1; id < ir->variables.count; id++) {
        const Variable *variable = ir_variable(ir, id);
        if (variable->variability == VARIABILITY_PARAMETER && variable->type <= TYPE_BOOLEAN &&
            !variable->origin && !variable->part &&
            !(variable->flags & (VAR_HELPER | VAR_PROTECTED)))
            for (uint32_t i = 0; i < variable->size; i++)
                add(search, variable->slot + i);
    }
}

mm_status tool_parameter_signals(mm_run *run, ToolSignals *found)
{
    return search_signals(run, (SignalSearch){.most = SIZE_MAX, .found = found}, find_parameters);
}

static void find_states(Call *call)
{
    const SignalSearch *search = (SignalSearch *)call;
    const Ir *ir = plan_of(search->run)->ir;
    for (VarId id = VAR_TIME + 1; id < ir->variables.count; id++)
        if (is_state_flag(ir_variable(ir, id)))
            add(search, ir_variable(ir, id)->slot);
}

mm_status tool_state_signals(mm_run *run, ToolSignals *found)
{
    return search_signals(run, (SignalSearch){.most = SIZE_MAX, .found = found}, find_states);
}

double tool_signal_value(const mm_run *run, uint32_t index)
{
    return run->values && !(run->absent_slots && run->absent_slots[index]) ? run->values[index]
                                                                           : NAN;
}

double mm_run_value(const mm_run *run, size_t column)
{
    const SlotList slots = run->columns.slots;
    return column < slots.count ? tool_signal_value(run, slots.items[column]) : NAN;
}

static mm_status refuse_before_start(const mm_run *run, const char *name)
{
    return call_reject(run->call.reporter, "'%s' has no value before the run has started", name);
}

mm_status mm_run_get(const mm_run *run, const char *name, double *value)
{
    *value = NAN;
    Slot slot;
    mm_status status = columns_find_scalar(run->model, name, "variable", run->call.reporter, &slot);
    if (status != MM_OK)
        return status;
    if (!run->values)
        return refuse_before_start(run, name);
    *value = tool_signal_value(run, slot);
    return MM_OK;
}

/* Finds the slot of a handle that can be read now, as a String or else as a number. */
static mm_status find_readable(const mm_run *run, mm_handle handle, bool as_string, Slot *slot)
{
    mm_reporter *reporter = run->call.reporter;
    if (!variable_index_build(run->model))
        return call_lacks_memory(reporter);
    *slot = variable_slot(run->model, handle);
    if (*slot == NO_INDEX)
        return call_reject(reporter, "the model has no variable with the handle %u", handle);
    const Variable *variable = ir_variable_at(plan_of(run)->ir, *slot);
    if ((variable->type == TYPE_STRING) != as_string)
        return call_reject(reporter, "'%s' is no %s", variable->name,
                           as_string ? "String" : "number");
    return run->values ? MM_OK : refuse_before_start(run, variable->name);
}

mm_status mm_run_get_values(const mm_run *run, const mm_handle *handles, size_t count,
                            double *values)
{
    mm_status status = MM_OK;
    for (size_t i = 0; i < count; i++) {
        Slot slot = NO_INDEX;
        if (status == MM_OK)
            status = find_readable(run, handles[i], false, &slot);
        values[i] = status == MM_OK ? tool_signal_value(run, slot) : NAN;
    }
    return status;
}

mm_status mm_run_get_string(const mm_run *run, mm_handle handle, const char **text)
{
    Slot slot = NO_INDEX;
    mm_status status = find_readable(run, handle, true, &slot);
    double value = status == MM_OK ? tool_signal_value(run, slot) : NAN;
    *text = isnan(value) ? NULL : run_string(run->run, value);
    return status;
}

static void pass_segment(Sink *sink, const Segment *segment)
{
    ToolSegmentSink *segments = OWNER_OF(sink, mm_run, sink)->segments;
    segments->take(segments, segment->begin, segment->end, segment->follows_event,
                   segment->probe_times, segment->probe_count);
}

void tool_skip_grid_rows(mm_run *run)
{
    run->sink.needs_no_grid = true;
}

void tool_follow_segments(mm_run *run, ToolSegmentSink *sink)
{
    run->segments = sink;
    run->sink.segment = pass_segment;
}

void tool_sample_segment(mm_run *run, double time, size_t count, double *values)
{
    const double *by_slot = run_sample(run->run, time);
    const bool *absent = run_absent(run->run);
    for (size_t i = 0; i < count; i++) {
        Slot slot = run->columns.slots.items[i];
        values[i] = by_slot && !(absent && absent[slot]) ? by_slot[slot] : NAN;
    }
}

const ModelFigure *tool_model_figure(const mm_model *model)
{
    return &model->executable.model->figure;
}
