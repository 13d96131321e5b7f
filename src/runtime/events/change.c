/* Values that are set from outside, before the start or while the run is paused. */
#include "base/indices.h"
#include "runtime/events/event.h"

/* The code that brings the other parameters in line. Few runs need any, so it is made each time. */
typedef struct {
    Ir *ir;
    const Program *program;
    FunctionId function;
} Followers;

static bool compile_followers(Arena *arena, const Run *run, SlotValues pins, Followers *followers)
{
    const Executable *executable = run->executable;
    Ir *ir = followers->ir = ir_copy(arena, executable->plan->ir);
    if (!dae_rebind(executable->dae, ir, pins, &followers->function, run->diags))
        return false;
    followers->program =
        codegen_compile(arena, ir, indices_of_one(&followers->function), ENGINE_VM, run->diags);
    return followers->program != NULL;
}

static SlotValues with_pin(Arena *arena, SlotValues pins, SlotValue pin)
{
    SlotValues list = {0};
    VEC_EACH (earlier, pins)
        if (earlier->slot != pin.slot)
            VEC_PUSH(arena, list, *earlier);
    VEC_PUSH(arena, list, pin);
    return list;
}

static void keep_pins(Run *run, SlotValues pins)
{
    run->pins.count = 0;
    VEC_EACH (pin, pins)
        VEC_PUSH(run->arena, run->pins, *pin);
}

/* Where a binding cannot be computed from the new value, all stays as it was. */
static bool apply(Run *run, const Followers *followers, SlotValue pin)
{
    copy_doubles(run->before, run->values, run->slot_count);
    run->has_switched = true; /* absent parts may have parameters that follow */
    run->values[pin.slot] = pin.value;
    if (!followers->function || machine_run(run->machine, followers->program, followers->function))
        return true;
    fault_report(&run->machine->fault, followers->ir, DIAG_WRONG_REQUEST, "", run->diags);
    copy_doubles(run->values, run->before, run->slot_count);
    return false;
}

bool run_can_change(const Run *run, Slot slot)
{
    Arena *arena = arena_new(run->arena);
    Followers followers;
    bool can =
        compile_followers(arena, run, with_pin(arena, run->pins, (SlotValue){slot, 0}), &followers);
    arena_free(arena);
    return can;
}

RunStatus run_change(Run *run, SlotValue pin, const LoggedEvent *entry)
{
    Arena *arena = arena_new(run->arena);
    SlotValues pins = with_pin(arena, run->pins, pin);
    Followers followers;
    if (compile_followers(arena, run, pins, &followers) && apply(run, &followers, pin)) {
        keep_pins(run, pins);
        if (entry && run->sink->event && !run->sink->event(run->sink, entry))
            run->status = RUN_REFUSED;
        else
            event_after_change(run);
    }
    arena_free(arena);
    return run_until(run, run->time);
}

RunStatus run_supply(Run *run, SlotValues pins)
{
    if (!run->stage) {
        VEC_EACH (pin, pins)
            VEC_PUSH(run->arena, run->supplied, *pin);
        return run->status;
    }
    copy_doubles(run->before, run->values, run->slot_count);
    bool is_new = false;
    VEC_EACH (pin, pins) {
        is_new |= run->values[pin->slot] != pin->value;
        run->values[pin->slot] = pin->value;
    }
    if (is_new)
        event_after_change(run);
    return run_until(run, run->time);
}
