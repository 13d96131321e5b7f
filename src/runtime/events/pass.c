#include "runtime/events/pass.h"

void pass_remember(Run *run, bool discrete_too)
{
    VEC_EACH (i, run->live->memories) {
        const Memory *memory = &run->triggers->memories.items[*i];
        if (discrete_too || !memory->is_discrete)
            run->values[memory->pre] = run->values[memory->value];
    }
}

bool pass_has_changed(const Run *run)
{
    VEC_EACH (i, run->live->memories)
        if (memory_has_changed(run, &run->triggers->memories.items[*i]))
            return true;
    return false;
}

bool pass_apply_reinits(Run *run)
{
    bool has_changed = false;
    VEC_EACH (reinit, run->reinits) {
        has_changed |= run->values[reinit->slot] != reinit->value;
        run->values[reinit->slot] = reinit->value;
    }
    return has_changed;
}
