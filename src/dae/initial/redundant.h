/* redundant.h: the initial conditions that are not needed. */
#ifndef MINIMO_DAE_INITIAL_REDUNDANT_H
#define MINIMO_DAE_INITIAL_REDUNDANT_H

#include "dae/pass.h"
#include "dae/system/system.h"

/* Appends an assert that the row holds, unless it does so trivially. */
void check_redundant_row(const PassContext *context, EquationSystem *system, uint32_t row,
                         StatementList *checks);

#endif
