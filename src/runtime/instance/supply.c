/* Values that are set from outside, before the start or while the run is paused. */
#include "runtime/instance/instance.h"

#include "base/indices.h"

/* The code that computes again the parameters that are bound to changed ones. Few runs need any,
 * so it is compiled for each change and not kept. */
typedef struct {
    Ir *ir;
    const Program *program;
    FunctionId function;
} Rebinding;

static bool compile(Arena *arena, const Equations *eq, Rebinding *rebinding)
{
    rebinding->program = codegen_compile(arena, rebinding->ir, indices_of_one(&rebinding->function),
                                         ENGINE_VM, eq->diags);
    return rebinding->program != NULL;
}

static bool compile_rebinding(Arena *arena, const Equations *eq, SlotValues changes,
                              SlotValues overrides, Rebinding *rebinding)
{
    Ir *ir = rebinding->ir = ir_copy(arena, eq->executable->plan->ir);
    return dae_rebind(eq->executable->dae, ir, changes, overrides, &rebinding->function,
                      eq->diags) &&
           compile(arena, eq, rebinding);
}

static bool run_rebinding(Equations *eq, const Rebinding *rebinding)
{
    if (!rebinding->function || machine_run(eq->machine, rebinding->program, rebinding->function))
        return true;
    fault_report(&eq->machine->fault, rebinding->ir, DIAG_WRONG_REQUEST, "", eq->diags);
    return false;
}

/* Returns the list with `latest` at its end, in the place of any earlier values for those slots. */
static SlotValues with_values(Arena *arena, SlotValues list, SlotValues latest)
{
    Map last_of = {0};
    for (uint32_t i = 0; i < latest.count; i++)
        map_put(arena, &last_of, latest.items[i].slot, i);
    SlotValues result = {0};
    VEC_EACH (earlier, list)
        if (map_get(&last_of, earlier->slot) == NO_INDEX)
            VEC_PUSH(arena, result, *earlier);
    for (uint32_t i = 0; i < latest.count; i++)
        if (map_get(&last_of, latest.items[i].slot) == i)
            VEC_PUSH(arena, result, latest.items[i]);
    return result;
}

static bool rebind(Equations *eq, const Rebinding *rebinding, SlotValues parameters)
{
    VEC_EACH (parameter, parameters)
        eq->values[parameter->slot] = parameter->value;
    if (!run_rebinding(eq, rebinding))
        return false;
    eq->mode_has_changed = true; /* absent parts may have parameters that follow */
    return true;
}

bool model_can_change(const ModelInstance *model, Slot parameter)
{
    Arena *arena = arena_new(model->equations.arena);
    Rebinding rebinding;
    SlotValues change = {&(SlotValue){parameter, 0}, 1, 1};
    bool can_change = compile_rebinding(arena, &model->equations, change, change, &rebinding);
    arena_free(arena);
    return can_change;
}

bool model_change(ModelInstance *model, SlotValues helpers, SlotValues parameters)
{
    bool has_new_helpers = model_supply(model, helpers);
    if (parameters.count == 0)
        return has_new_helpers;
    Equations *eq = &model->equations;
    Arena *arena = arena_new(eq->arena);
    Rebinding rebinding;
    SlotValues changed = with_values(arena, model->changed, parameters);
    bool has_changed = compile_rebinding(arena, eq, parameters, changed, &rebinding) &&
                       rebind(eq, &rebinding, parameters);
    if (has_changed) {
        model->changed.count = 0;
        VEC_EACH (value, changed)
            VEC_PUSH(eq->arena, model->changed, *value);
    } else {
        copy_doubles(eq->values, eq->before_event, eq->slot_count);
    }
    arena_free(arena);
    return has_changed;
}

bool model_bind_open(ModelInstance *model, SlotValues changes)
{
    Equations *eq = &model->equations;
    Arena *arena = arena_new(eq->arena);
    Rebinding rebinding = {.ir = ir_copy(arena, eq->executable->plan->ir)};
    bool is_bound = dae_bind_open(eq->executable->dae, rebinding.ir, changes,
                                  eq->mode->plan->is_present, &rebinding.function, eq->diags) &&
                    compile(arena, eq, &rebinding) && run_rebinding(eq, &rebinding);
    arena_free(arena);
    return is_bound;
}

bool model_supply(ModelInstance *model, SlotValues values)
{
    Equations *eq = &model->equations;
    if (!eq->mode) {
        VEC_EACH (value, values)
            VEC_PUSH(eq->arena, model->supplied, *value);
        return false;
    }
    copy_doubles(eq->before_event, eq->values, eq->slot_count);
    bool is_new = false;
    VEC_EACH (value, values) {
        is_new |= eq->values[value->slot] != value->value;
        eq->values[value->slot] = value->value;
    }
    return is_new;
}
