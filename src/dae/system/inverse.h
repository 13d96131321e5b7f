/* inverse.h: solves a row with the `inverse` annotation of a function that it calls. */
#ifndef MINIMO_DAE_SYSTEM_INVERSE_H
#define MINIMO_DAE_SYSTEM_INVERSE_H

#include "dae/system/system.h"

/* Returns the value of the unknown, or EXPR_NONE if no annotation gives it. `homotopy` is the slot
 * of the homotopy parameter, or NO_INDEX. */
ExprId row_invert(const EquationSystem *system, uint32_t row, Slot unknown, Slot homotopy);

#endif
