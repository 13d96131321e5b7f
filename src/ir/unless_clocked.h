/* unless_clocked.h: faults that are none in a clocked equation.
 *
 * A Real counts as continuous until the clocks have been inferred. So flatten/ cannot yet tell
 * whether `x == 0` or `Boolean b = f(x)` may change between events, and leaves the verdict to
 * dae/clocks/. */
#ifndef MINIMO_IR_UNLESS_CLOCKED_H
#define MINIMO_IR_UNLESS_CLOCKED_H

#include "base/diag.h"
#include "ir/ir.h"

typedef struct {
    ExprId value; /* there is no fault if this is clocked */
    Span span;
    bool is_clear; /* as for diag_tolerate_if */
    const char *text, *hint;
} FaultUnlessClocked;

static inline void fault_unless_clocked_report(const FaultUnlessClocked *fault, Diags *diags)
{
    diag_tolerate_if(diags, fault->is_clear, fault->span, "%s", fault->text);
    diag_hint(diags, "%s", fault->hint);
}

#endif
