#include "runtime/events/pass.h"

void pass_remember(Run *run, bool discrete_too)
{
    VEC_EACH (i, run->live->pre_variables) {
        const PreVariable *memory = &run->triggers->pre_variables.items[*i];
        if (discrete_too || !memory->is_discrete)
            run->values[memory->pre] = run->values[memory->value];
    }
}

bool pass_has_changed(const Run *run)
{
    VEC_EACH (i, run->live->pre_variables)
        if (memory_has_changed(run, &run->triggers->pre_variables.items[*i]))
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
