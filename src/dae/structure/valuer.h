/* valuer.h: what expressions come to before any run, for decisions that depend on numbers. */
#ifndef MINIMO_DAE_STRUCTURE_VALUER_H
#define MINIMO_DAE_STRUCTURE_VALUER_H

#include "dae/planner.h"

typedef struct Valuer Valuer;

/* Parameters stand for their bindings and, if `reads_starts`, variables for what an initial
 * equation sets them to, or else for their start values. */
Valuer *valuer_new(Planner *planner, bool reads_starts);

/* NaN where only a run can tell. */
double valuer_number(Valuer *valuer, ExprId id);

#endif
