/* pre_assignments.h: what the when-statements of an algorithm leave at the start. */
#ifndef MINIMO_DAE_INITIAL_PRE_ASSIGNMENTS_H
#define MINIMO_DAE_INITIAL_PRE_ASSIGNMENTS_H

#include "dae/pass.h"

/* Removes each `x := pre(x)` that is the algorithm's only assignment to x, and appends it to
 * `pre_equations`. */
void extract_pre_assignments(const PassContext *context, Equation *algorithm,
                             EquationList *pre_equations);

#endif
