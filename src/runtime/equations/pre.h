/* pre.h: pre values, which one pass of an event hands to the next. */
#ifndef MINIMO_RUNTIME_EQUATIONS_PRE_H
#define MINIMO_RUNTIME_EQUATIONS_PRE_H

#include "runtime/equations/equations.h"

/* Sets pre(x) to x, for the continuous variables and, if asked, for the discrete ones too. */
void pre_update(Equations *eq, bool discrete_too);

/* Whether it is a discrete variable that differs from its pre value. */
static inline bool pre_differs(const Equations *eq, const PreVariable *variable)
{
    double value = eq->values[variable->value], pre = eq->values[variable->pre];
    return variable->is_discrete && value != pre && !(isnan(value) && isnan(pre));
}

bool pre_any_differs(const Equations *eq);

#endif
