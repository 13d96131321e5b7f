/* zero_factors.h: finds and drops the terms that vanish because a parameter is zero. */
#ifndef MINIMO_DAE_SYSTEM_ZERO_FACTORS_H
#define MINIMO_DAE_SYSTEM_ZERO_FACTORS_H

#include "dae/system/dynamic_system.h"

/* If the matching divides by something that the parameters make zero, adds all such factors of
 * the equations to `zero_factors`. Returns true if one of them is new, and the analysis must
 * then start again. The parameters behind them are marked VAR_EVALUATED, so that they can no
 * longer change. The matching is that of the dynamic system, or else that of the initial system. */
bool find_zero_factors(const PassContext *context, const DynamicSystem *dynamic,
                       EquationSystem *system, const Matching *matching, Map *zero_factors);

/* Replaces the Dae's zero factors by 0. */
void drop_zero_terms(const PassContext *context, EquationList *equations);

#endif
