/* Values that a client gives to a run: by name, by handle, or by a key of the live view.
 *
 * Each value passes through the same three steps. It is looked up in the index of variables.h. It
 * is checked, and becomes an Assignment. When all values of a call have been accepted, `assign`
 * hands them to the runtime.
 *
 * Before the start, and for an input at any time, the value goes into the helper parameters that
 * translation has made for it (ir/supplied.h). A parameter of a run that has started needs none:
 * its own slot is written, and the runtime computes again the parameters that are bound to it. */
#include "api/run.h"
#include "api/variables.h"

#include <string.h>

static const char is_evaluated[] = "its value has shaped the equations";

Arena *supply_begin(mm_run *run)
{
    if (!variable_index_build(run->model))
        arena_exhausted(run->call.arena);
    arena_reset(run->scratch);
    return run->scratch;
}

/* Checking */

/* Returns why the scalar cannot be supplied, or NULL if it can. A parameter that flattening has
 * left open may still have been evaluated when the equations were sorted. */
static const char *obstacle_to(const Ir *ir, const SuppliedValue *supplied, Slot slot)
{
    if (supplied->obstacle)
        return supplied->obstacle;
    if (ir_variable(ir, supplied->variable)->flags & VAR_EVALUATED)
        return is_evaluated;
    return slot == NO_INDEX ? "it names no single element" : NULL;
}

bool mm_model_can_set(const mm_model *model, const char *name)
{
    if (!variable_index_build(model))
        return false;
    ScalarReference scalar = variable_lookup(model, name);
    const SuppliedValue *supplied = variable_supplied(model, scalar);
    return supplied && !obstacle_to(model_ir(model), supplied, scalar.slot);
}

static bool check_supplied(mm_run *run, const SuppliedValue *supplied, Slot slot, const char *name)
{
    Diags *diags = &run->call.diags;
    if (!supplied) {
        call_refuse(&run->call, "'%s' cannot be set: the model has nothing settable of that name",
                    name);
        diag_hint(diags, "check its spelling, and list it in mm_model_options.settable");
        return false;
    }
    const char *obstacle = obstacle_to(model_ir(run->model), supplied, slot);
    if (!obstacle)
        return true;
    const Variable *variable = ir_variable(model_ir(run->model), supplied->variable);
    diag_report(diags, DIAG_WRONG_REQUEST, variable->span, "'%s' cannot be set: %s", name,
                obstacle);
    if (variable->flags & VAR_EVALUATED)
        diag_hint(diags, "translate the model again, with the value as a modifier");
    return false;
}

/* Checks that the slot holds a parameter that may change while the run goes on. */
static bool check_tunable(mm_run *run, Slot slot)
{
    Diags *diags = &run->call.diags;
    const Variable *variable = ir_variable_at(model_ir(run->model), slot);
    const char *obstacle = NULL;
    if (variable->variability != VARIABILITY_PARAMETER)
        obstacle = "it is no parameter";
    else if (variable->flags & VAR_EVALUATED)
        obstacle = is_evaluated;
    else if (!variable_is_number(variable))
        obstacle = "it is no number";
    if (!obstacle)
        return run_can_change(run->run, slot);
    diag_report(diags, DIAG_WRONG_REQUEST, variable->span, "'%s' cannot change during a run: %s",
                variable->name, obstacle);
    if (variable->flags & VAR_EVALUATED)
        diag_hint(diags, "a size, the condition of an if-equation or Evaluate = true reads it; "
                         "use --set");
    return false;
}

static bool find_tunable(mm_run *run, const char *name, Slot *slot)
{
    run->call.status = columns_find_scalar(run->model, name, "parameter", run->call.reporter, slot);
    return run->call.status == MM_OK && check_tunable(run, *slot);
}

/* Assigning */

/* A value that has been accepted. */
typedef struct {
    Slot slot;
    double value;
    const SuppliedValue *supplied; /* NULL where the slot itself is written */
    LoggedEvent entry;             /* for the event log, unless its kind is NULL */
} Assignment;

typedef VEC(Assignment) AssignmentList;

/* Checks that `scalar`, which the client calls `name`, can take the value now. */
static bool accept(mm_run *run, ScalarReference scalar, const char *name, double value,
                   AssignmentList *accepted)
{
    const Ir *ir = model_ir(run->model);
    const SuppliedValue *supplied = variable_supplied(run->model, scalar);
    Assignment assignment = {scalar.slot, value, .supplied = NULL};
    if (run->is_over)
        return call_refuse(&run->call, "this run is over");
    if (run->values && supplied && scalar.is_start)
        return call_refuse(&run->call, "'%s' cannot change, since the run has started", name);

    if (!run->values || (supplied && ir_variable(ir, scalar.variable)->flags & VAR_INPUT)) {
        if (!check_supplied(run, supplied, scalar.slot, name))
            return false;
        assignment.supplied = supplied;
    } else {
        bool is_found = scalar.slot != NO_INDEX && !scalar.is_start;
        if (!(is_found ? check_tunable(run, scalar.slot)
                       : find_tunable(run, name, &assignment.slot)))
            return false;
        name = ir_slot_name(run->scratch, ir, assignment.slot);
        Text detail = {.arena = run->scratch};
        text_add_number(&detail, value);
        assignment.entry = (LoggedEvent){mm_run_time(run), "set", name, text_string(&detail)};
    }
    VEC_PUSH(run->scratch, *accepted, assignment);
    return value_range_check(&run->call, name,
                             variable_range(ir, ir_variable_at(ir, assignment.slot)), value);
}

/* This is the one place where values enter a run. */
static void assign(mm_run *run, AssignmentList assignments)
{
    SlotValues helpers = {0}, parameters = {0};
    LoggedEventList entries = {0};
    VEC_EACH (each, assignments) {
        if (each->supplied) {
            uint32_t element = each->slot - each->supplied->target;
            VEC_PUSH(run->scratch, helpers,
                     (SlotValue){each->supplied->value + element, each->value});
            VEC_PUSH(run->scratch, helpers, (SlotValue){each->supplied->is_given + element, true});
        } else {
            VEC_PUSH(run->scratch, parameters, (SlotValue){each->slot, each->value});
        }
        if (each->entry.kind)
            VEC_PUSH(run->scratch, entries, each->entry);
    }
    if (assignments.count == 0)
        return;
    if (run->values)
        run_conclude(run, run_change(run->run, helpers, parameters, entries));
    else
        run_supply(run->run, helpers);
}

/* By name and by handle */

typedef struct {
    const char *name;
    double value;
} NamedValue;

static void set_by_name(mm_run *run, void *arguments)
{
    const NamedValue *given = arguments;
    supply_begin(run);
    AssignmentList accepted = {0};
    if (accept(run, variable_lookup(run->model, given->name), given->name, given->value, &accepted))
        assign(run, accepted);
}

mm_status mm_run_set(mm_run *run, const char *name, double value)
{
    return run_call_repeatable(run, set_by_name, &(NamedValue){name, value});
}

typedef struct {
    const mm_handle *handles;
    size_t count;
    const double *values;
} HandleValues;

static bool accept_handle(mm_run *run, mm_handle handle, double value, AssignmentList *accepted)
{
    const mm_model *model = run->model;
    Slot slot = variable_slot(model, handle);
    if (slot == NO_INDEX)
        return call_refuse(&run->call, "the model has no variable with the handle %u", handle);
    const mm_variable *variable = mm_model_variable(model, handle);
    if (!variable)
        arena_exhausted(run->scratch);
    ScalarReference scalar = {ir_slot_variable(model_ir(model), slot), slot,
                              variable->variability > MM_PARAMETER &&
                                  variable->causality != MM_INPUT && !run->values};
    const char *name =
        scalar.is_start ? text_format(run->scratch, "%s.start", variable->name) : variable->name;
    return accept(run, scalar, name, value, accepted);
}

static void set_by_handles(mm_run *run, void *arguments)
{
    const HandleValues *given = arguments;
    supply_begin(run);
    AssignmentList accepted = {0};
    for (size_t i = 0; i < given->count; i++)
        if (!accept_handle(run, given->handles[i], given->values[i], &accepted))
            return;
    assign(run, accepted);
}

mm_status mm_run_set_values(mm_run *run, const mm_handle *handles, size_t count,
                            const double *values)
{
    return run_call_repeatable(run, set_by_handles, &(HandleValues){handles, count, values});
}

/* The controls of the live view */

static void describe_tunable(mm_run *run, void *arguments)
{
    ToolParameter *parameter = arguments;
    Slot slot;
    if (!find_tunable(run, parameter->signal.name, &slot))
        return;
    ValueRange range =
        variable_range(model_ir(run->model), ir_variable_at(model_ir(run->model), slot));
    *parameter = (ToolParameter){run_signal(run->call.arena, run, slot), range.is_whole, range.min,
                                 range.max};
}

mm_status tool_find_parameter(mm_run *run, const char *name, ToolParameter *found)
{
    *found = (ToolParameter){.signal.name = name};
    return run_call_repeatable(run, describe_tunable, found);
}

const char *tool_model_key(const mm_model *model, size_t index)
{
    const Model *flat = model->executable.model;
    return index < flat->keys.count ? flat->keys.items[index].name : NULL;
}

static void check_keys(mm_run *run, void *arguments)
{
    (void)arguments;
    VEC_EACH (key, run->model->executable.model->keys)
        check_tunable(run, ir_variable(model_ir(run->model), key->parameter)->slot);
}

mm_status tool_check_keys(mm_run *run)
{
    return run_call_repeatable(run, check_keys, NULL);
}

/* The event log gets one entry, however many parameters are bound to the key. */
static void press_key(mm_run *run, void *arguments)
{
    const NamedValue *press = arguments;
    Arena *scratch = supply_begin(run);
    LoggedEvent entry = {mm_run_time(run), "key", press->name, press->value != 0 ? "down" : "up"};
    AssignmentList assignments = {0};
    VEC_EACH (key, run->model->executable.model->keys) {
        if (strcmp(key->name, press->name) != 0)
            continue;
        Slot slot = ir_variable(model_ir(run->model), key->parameter)->slot;
        VEC_PUSH(scratch, assignments, (Assignment){slot, press->value, NULL, entry});
        entry.kind = NULL;
    }
    if (assignments.count > 0 && !run->is_over && run_advance(run, run->settings.start))
        assign(run, assignments);
}

mm_status tool_press_key(mm_run *run, const char *key, bool is_down)
{
    return run_call_repeatable(run, press_key, &(NamedValue){key, is_down});
}
