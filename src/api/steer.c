/* Setting values of a run, by their names or by keys. */
#include "api/run.h"

#include <math.h>
#include <string.h>

static const Ir *ir_of(const mm_run *run)
{
    return run->model->executable.plan->ir;
}

static bool is_settable(mm_run *run, Slot slot)
{
    Diags *diags = &run->call.diags;
    const Variable *variable = ir_variable_at(ir_of(run), slot);
    const char *reason = NULL;
    if (variable->variability != VARIABILITY_PARAMETER)
        reason = "it is no parameter";
    else if (variable->flags & VAR_EVALUATED)
        reason = "its value has shaped the equations";
    if (!reason)
        return run_can_change(run->run, slot);
    diag_report(diags, DIAG_WRONG_REQUEST, variable->span, "'%s' cannot change during a run: %s",
                variable->name, reason);
    if (variable->flags & VAR_EVALUATED)
        diag_hint(diags, "a size, the condition of an if-equation or Evaluate = true reads it; "
                         "use --set");
    return false;
}

ToolParameter parameter_describe(const Ir *ir, const Variable *variable, ToolSignal signal)
{
    bool is_boolean = variable->type == TYPE_BOOLEAN;
    return (ToolParameter){signal, variable->type != TYPE_REAL,
                           expr_literal_or(ir, variable->min, is_boolean ? 0 : -INFINITY),
                           expr_literal_or(ir, variable->max, is_boolean ? 1 : INFINITY)};
}

static bool find_parameter(mm_run *run, Arena *arena, const char *name, ToolParameter *found)
{
    Columns columns = {0};
    Call search = {.arena = arena, .diags.arena = arena, .reporter = run->call.reporter};
    columns_choose(&search, (const char *[]){name, NULL}, &run->model->executable, &columns);
    if (search.diags.errors == 0 && columns.slots.count != 1)
        call_refuse(&search, "'%s' does not name one single parameter", name);
    call_report(&search);
    run->call.status = search.status;
    if (search.status != MM_OK || !is_settable(run, columns.slots.items[0]))
        return false;

    Slot slot = columns.slots.items[0];
    *found = parameter_describe(ir_of(run), ir_variable_at(ir_of(run), slot),
                                run_signal(arena, run, slot));
    return true;
}

/* Runs `work` as a call of the run's own. A refusal may come again, so it is not remembered. */
static mm_status steer(mm_run *run, void (*work)(Call *call), const char *name, double value)
{
    run->steering.name = name;
    run->steering.value = value;
    DiagMark mark = diag_mark(&run->call.diags);
    mm_status status = run_call(run, work);
    diag_rewind(&run->call.diags, mark);
    run->call.reported = mark.count;
    return status;
}

static void describe_parameter(Call *call)
{
    mm_run *run = (mm_run *)call;
    find_parameter(run, call->arena, run->steering.name, &run->steering.parameter);
}

mm_status tool_find_parameter(mm_run *run, const char *name, ToolParameter *found)
{
    mm_status status = steer(run, describe_parameter, name, 0);
    *found = run->steering.parameter;
    return status;
}

/* Initialises the model if that has not happened yet. */
static bool is_paused(mm_run *run)
{
    if (run->is_over)
        return call_refuse(&run->call, "this run is over");
    run_conclude(run, run_until(run->run, run->settings.start));
    return !run->is_over;
}

static void change(mm_run *run, SlotValue pin, const char *kind, const char *name,
                   const char *detail)
{
    LoggedEvent entry = {mm_run_time(run), kind, name, detail};
    run_conclude(run, run_change(run->run, pin, kind ? &entry : NULL));
}

bool parameter_accepts(Call *call, const ToolParameter *parameter, double value)
{
    const char *name = parameter->signal.name;
    if (!isfinite(value) || (parameter->is_whole && value != trunc(value)))
        return call_refuse(call, "'%s' cannot take the value %g", name, value);
    return (value >= parameter->min && value <= parameter->max) ||
           call_refuse(call, "'%s' must be from %g to %g, not %g", name, parameter->min,
                       parameter->max, value);
}

static void change_parameter(mm_run *run, const char *name, double value)
{
    Call *call = &run->call;
    Arena *arena = arena_new(call->arena);
    ToolParameter parameter;
    if (find_parameter(run, arena, name, &parameter) &&
        parameter_accepts(call, &parameter, value)) {
        Text detail = {.arena = arena};
        text_add_number(&detail, value);
        change(run, (SlotValue){parameter.signal.index, value}, "set", parameter.signal.name,
               text_string(&detail));
    }
    arena_free(arena);
}

static void set(Call *call)
{
    mm_run *run = (mm_run *)call;
    const char *name = run->steering.name;
    const Settable *settable = preset_find(run->model, name);
    bool is_input = settable && ir_variable(ir_of(run), settable->variable)->flags & VAR_INPUT;
    if (run->is_over)
        call_refuse(call, "this run is over");
    else if (run->values && settable && settable->is_start)
        call_refuse(call, "'%s' cannot change, since the run has started", name);
    else if (!run->values || is_input)
        preset_apply(run, name, run->steering.value);
    else
        change_parameter(run, name, run->steering.value);
}

mm_status mm_run_set(mm_run *run, const char *name, double value)
{
    return steer(run, set, name, value);
}

const char *tool_model_key(const mm_model *model, size_t index)
{
    const Model *flat = model->executable.model;
    return index < flat->keys.count ? flat->keys.items[index].name : NULL;
}

static void check_keys(Call *call)
{
    mm_run *run = (mm_run *)call;
    VEC_EACH (key, run->model->executable.model->keys)
        is_settable(run, ir_variable(ir_of(run), key->parameter)->slot);
}

mm_status tool_check_keys(mm_run *run)
{
    return steer(run, check_keys, NULL, 0);
}

/* The log has one entry, however many parameters listen to the key. */
static void press_key(Call *call)
{
    mm_run *run = (mm_run *)call;
    const char *kind = "key";
    VEC_EACH (key, run->model->executable.model->keys) {
        SlotValue pin = {ir_variable(ir_of(run), key->parameter)->slot, run->steering.value};
        if (strcmp(key->name, run->steering.name) != 0 || run->is_over || !is_paused(run))
            continue;
        change(run, pin, kind, key->name, pin.value != 0 ? "down" : "up");
        kind = NULL;
    }
}

mm_status tool_press_key(mm_run *run, const char *key, bool is_down)
{
    return steer(run, press_key, key, is_down);
}
