/* In a sliding mode, a variable shows a mean of its values on the two sides, while the equations
 * compute it for one side. Whatever samples it must get the mean.
 *
 * An action computes no continuous variable, so the means are simply put in the values while it
 * runs. A when-clause is a part of the event function, which computes the variable just before it
 * is read. So a copy of that function is run, in which when-clauses read from slots of their own
 * (dae/derived/sampled_variables.c). */
#include "runtime/equations/substitutes.h"

#include "base/indices.h"
#include "runtime/equations/modes.h"

typedef struct SamplingCode {
    SamplingEvent event;
    const Program *program; /* is NULL if no when-clause reads a variable that could be a mean */
} SamplingCode;

static const SamplingCode *sampling_code_of(Equations *eq)
{
    CompiledMode *mode = eq->mode;
    if (mode->sampling)
        return mode->sampling;
    SamplingCode *code = mode->sampling = ARENA_NEW(mode->arena, SamplingCode);
    code->event = dae_sampling_event(modes_store(eq), mode->plan);
    if (code->event.function)
        code->program = modes_compile(eq, indices_of_one(&code->event.function));
    return code;
}

void substitutes_set(Equations *eq, SlotValues own)
{
    eq->substitutes.count = 0;
    VEC_EACH (entry, own)
        if (entry->value != eq->values[entry->slot])
            VEC_PUSH(eq->arena, eq->substitutes, (SlotValue){entry->slot, eq->values[entry->slot]});
    sampling_code_of(eq);
}

static bool run_sampling_event(Equations *eq, const SamplingCode *code)
{
    VEC_EACH (slot, code->event.slots)
        eq->values[*slot] = DBL_MAX;
    VEC_EACH (entry, eq->substitutes) {
        Slot slot = map_get(&code->event.by_original, entry->slot);
        if (slot != NO_INDEX)
            eq->values[slot] = entry->value;
    }
    return equations_run(eq, code->program, code->event.function);
}

bool equations_run_event(Equations *eq)
{
    const SamplingCode *code = eq->mode->sampling;
    if (eq->slices)
        return equations_run_slice(eq, eq->mode->plan->event);
    return eq->substitutes.count > 0 && code && code->program
               ? run_sampling_event(eq, code)
               : equations_evaluate_nested(eq, eq->mode->plan->event);
}

static void exchange(Equations *eq, SlotValue *entry)
{
    double own = eq->values[entry->slot];
    eq->values[entry->slot] = entry->value;
    entry->value = own;
}

/* The exchanges are undone in reverse, since a slot may be listed twice. */
bool equations_run_action(Equations *eq, FunctionId function)
{
    eq->kind = AT_EVENT;
    if (eq->slices)
        return equations_run_slice(eq, function);
    VEC_EACH (entry, eq->substitutes)
        exchange(eq, entry);
    bool is_valid = equations_run(eq, eq->executable->program, function);
    for (uint32_t i = eq->substitutes.count; i-- > 0;)
        exchange(eq, &eq->substitutes.items[i]);
    return is_valid;
}
