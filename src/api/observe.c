/* Reading a run: its values, and the signals of observe.h. */
#include "api/run.h"

#include <math.h>
#include <string.h>

/* A question about a run, whose errors are not the run's own. */
typedef struct {
    Call call;
    const mm_run *run;
    const char *patterns;
    size_t most;
    ToolSignals *found;
} Search;

static const Plan *plan_of(const mm_run *run)
{
    return run->model->executable.plan;
}

static const char *per_second(Arena *arena, const char *unit)
{
    const char *slash = strchr(unit, '/');
    if (!slash)
        return text_format(arena, "%s/s", unit);
    return text_format(arena, strcmp(slash, "/s") == 0 ? "%s2" : "(%s)/s", unit);
}

static const char *unit_of(Arena *arena, const Ir *ir, const Variable *variable)
{
    if (variable->origin) {
        const char *unit = unit_of(arena, ir, ir_variable(ir, variable->origin));
        return unit ? per_second(arena, unit) : NULL;
    }
    return variable->unit && strcmp(variable->unit, "1") != 0 ? variable->unit : NULL;
}

ToolSignal run_signal(Arena *arena, const mm_run *run, Slot slot)
{
    const Ir *ir = plan_of(run)->ir;
    if (slot == SLOT_TIME)
        return (ToolSignal){"time", "s", slot, "Time"};
    const Variable *variable = ir_variable_at(ir, slot);
    return (ToolSignal){ir_slot_name(arena, ir, slot), unit_of(arena, ir, variable), slot,
                        variable->description};
}

static void add(const Search *search, Slot slot)
{
    Arena *arena = search->call.arena;
    if (search->found->count < search->most)
        VEC_PUSH(arena, *search->found, run_signal(arena, search->run, slot));
}

static mm_status ask(mm_run *run, Search search, void (*work)(Call *call))
{
    search.call.arena = search.call.diags.arena = run->call.arena;
    search.run = run;
    *search.found = (ToolSignals){0};
    return call_make(&search.call, work);
}

static void find_named(Call *call)
{
    const Search *search = (Search *)call;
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
    Search search = {
        {.reporter = reporter}, .patterns = patterns, .most = SIZE_MAX, .found = found};
    return ask(run, search, find_named);
}

static bool is_state_flag(const Variable *variable)
{
    const char *dot = strrchr(variable->name, '.');
    return variable->type == TYPE_BOOLEAN && variable->rank == 0 && !variable->origin &&
           variable->variability == VARIABILITY_DISCRETE && dot && strcmp(dot, ".active") == 0;
}

static void add_flagged(const Search *search, unsigned wanted, unsigned unwanted)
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

/* What is integrated differs between a model's structures, but what it differentiates does not. */
static void find_main(Call *call)
{
    const Search *search = (Search *)call;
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
    return ask(run, (Search){.most = most, .found = found}, find_main);
}

static void find_columns(Call *call)
{
    const Search *search = (Search *)call;
    VEC_EACH (slot, search->run->columns.slots)
        add(search, *slot);
}

mm_status tool_column_signals(mm_run *run, ToolSignals *found)
{
    return ask(run, (Search){.most = SIZE_MAX, .found = found}, find_columns);
}

static void find_parameters(Call *call)
{
    const Search *search = (Search *)call;
    const Ir *ir = plan_of(search->run)->ir;
    for (VarId id = VAR_TIME + 1; id < ir->variables.count && !search->run->options.columns; id++) {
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
    return ask(run, (Search){.most = SIZE_MAX, .found = found}, find_parameters);
}

static void find_states(Call *call)
{
    const Search *search = (Search *)call;
    const Ir *ir = plan_of(search->run)->ir;
    for (VarId id = VAR_TIME + 1; id < ir->variables.count; id++)
        if (is_state_flag(ir_variable(ir, id)))
            add(search, ir_variable(ir, id)->slot);
}

mm_status tool_state_signals(mm_run *run, ToolSignals *found)
{
    return ask(run, (Search){.most = SIZE_MAX, .found = found}, find_states);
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

typedef struct {
    Call call;
    const mm_run *run;
    const char *name;
    double value;
} Lookup;

static void look_up(Call *call)
{
    Lookup *lookup = (Lookup *)call;
    const mm_run *run = lookup->run;
    Columns columns = {0};
    if (!columns_choose(call, (const char *[]){lookup->name, NULL}, &run->model->executable,
                        &columns))
        return;
    if (columns.slots.count != 1)
        call_refuse(call, "'%s' does not name one single variable", lookup->name);
    else if (!run->values)
        call_refuse(call, "'%s' has no value before the run has started", lookup->name);
    else
        lookup->value = tool_signal_value(run, columns.slots.items[0]);
}

mm_status mm_run_get(const mm_run *run, const char *name, double *value)
{
    Lookup lookup = {{.reporter = run->call.reporter}, run, name, NAN};
    mm_status status = call_and_free(&lookup.call, look_up);
    *value = lookup.value;
    return status;
}

ToolSpan tool_run_span(const mm_run *run)
{
    return (ToolSpan){run->settings.start, run->settings.stop};
}

const ModelFigure *tool_model_figure(const mm_model *model)
{
    return &model->executable.model->figure;
}
