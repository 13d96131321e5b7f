/* pass.h: what one pass over the equations hands on to the next: pre values, and reinits. */
#ifndef MINIMO_RUNTIME_EVENTS_PASS_H
#define MINIMO_RUNTIME_EVENTS_PASS_H

#include "runtime/run.h"

/* Copies the continuous variables to their pre values, or all. */
void pass_remember(Run *run, bool discrete_too);

static inline bool memory_has_changed(const Run *run, const PreVariable *memory)
{
    double value = run->values[memory->value], pre = run->values[memory->pre];
    return memory->is_discrete && value != pre && !(isnan(value) && isnan(pre));
}

/* Whether any discrete variable differs from its pre. */
bool pass_has_changed(const Run *run);

/* Tells whether that has changed any state. */
bool pass_apply_reinits(Run *run);

#endif
