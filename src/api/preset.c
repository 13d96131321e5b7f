/* Values from outside that translation has left open: parameters, start values and inputs. */
#include "api/run.h"

#include <string.h>

static const Model *flat_of(const mm_model *model)
{
    return model->executable.model;
}

const Settable *preset_find(const mm_model *model, const char *name)
{
    const Model *flat = flat_of(model);
    VEC_EACH (settable, flat->settables)
        if (settable_is_named(ir_variable(flat->ir, settable->variable), settable->is_start, name))
            return settable;
    return NULL;
}

/* NULL if there is none. Sorting the equations may have evaluated what flattening left open. */
static const char *obstacle_to(const Variable *variable, const Settable *settable, const char *name)
{
    if (settable->obstacle)
        return settable->obstacle;
    if (variable->flags & VAR_EVALUATED)
        return "its value has shaped the equations";
    return settable_element(variable, name) == NO_INDEX ? "it names no single element" : NULL;
}

bool mm_model_can_set(const mm_model *model, const char *name)
{
    const Settable *settable = preset_find(model, name);
    return settable &&
           !obstacle_to(ir_variable(flat_of(model)->ir, settable->variable), settable, name);
}

static bool refuse_unlisted(mm_run *run, const char *name)
{
    call_refuse(&run->call, "'%s' cannot be set: the model has nothing settable of that name",
                name);
    diag_hint(&run->call.diags, "check its spelling, and list it in mm_model_options.settable");
    return false;
}

static bool check(mm_run *run, const Settable *settable, const char *name, double value)
{
    if (!settable)
        return refuse_unlisted(run, name);
    const Ir *ir = flat_of(run->model)->ir;
    const Variable *variable = ir_variable(ir, settable->variable);
    const char *obstacle = obstacle_to(variable, settable, name);
    if (!obstacle) {
        ToolParameter parameter = parameter_describe(ir, variable, (ToolSignal){.name = name});
        return parameter_accepts(&run->call, &parameter, value);
    }
    Diags *diags = &run->call.diags;
    diag_report(diags, DIAG_WRONG_REQUEST, variable->span, "'%s' cannot be set: %s", name,
                obstacle);
    if (variable->flags & VAR_EVALUATED)
        diag_hint(diags, "translate the model again, with the value as a modifier");
    return false;
}

void preset_apply(mm_run *run, const char *name, double value)
{
    const Settable *settable = preset_find(run->model, name);
    if (!check(run, settable, name, value))
        return;
    const Ir *ir = flat_of(run->model)->ir;
    uint32_t element = settable_element(ir_variable(ir, settable->variable), name);
    SlotValue pins[] = {{ir_variable(ir, settable->value)->slot + element, value},
                        {ir_variable(ir, settable->is_given)->slot + element, true}};
    RunStatus status = run_supply(run->run, (SlotValues){pins, COUNT_OF(pins), COUNT_OF(pins)});
    if (run->values)
        run_conclude(run, status);
}

bool tool_model_input(const mm_model *model, size_t index, ToolInput *input)
{
    const Model *flat = flat_of(model);
    if (index >= flat->tabling.inputs.count)
        return false;
    const TabledInput *tabled = &flat->tabling.inputs.items[index];
    const Variable *variable = ir_variable_at(flat->ir, tabled->slot);
    *input = (ToolInput){tabled->column, variable->unit, variable->type != TYPE_REAL,
                         variable->type == TYPE_BOOLEAN};
    return true;
}

void tool_run_set_table(mm_run *run, const double *cells, size_t rows)
{
    run_set_table(run->run, (InputTable){cells, rows});
}
