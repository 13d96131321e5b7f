/* Pre values (specification, 3.7.5). */
#include "runtime/equations/pre.h"

void pre_update(Equations *eq, bool discrete_too)
{
    VEC_EACH (i, eq->active->pre_variables) {
        const PreVariable *variable = &eq->sources->pre_variables.items[*i];
        if (discrete_too || !variable->is_discrete)
            eq->values[variable->pre] = eq->values[variable->value];
    }
}

bool pre_any_differs(const Equations *eq)
{
    VEC_EACH (i, eq->active->pre_variables)
        if (pre_differs(eq, &eq->sources->pre_variables.items[*i]))
            return true;
    return false;
}
