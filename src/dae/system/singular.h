/* singular.h: tells a system of high index from one that is structurally singular, and explains
 * the latter. */
#ifndef MINIMO_DAE_SYSTEM_SINGULAR_H
#define MINIMO_DAE_SYSTEM_SINGULAR_H

#include "dae/system/dynamic_system.h"

/* Returns true if differentiating some equations can make the system solvable. Else it reports
 * where equations are missing or too many (dulmage_mendelsohn.c). */
bool check_structurally_regular(const PassContext *context, const DynamicSystem *dynamic);

/* Adds a note to the last error if components that are unbalanced by themselves account for the
 * model's surplus of equations, which may be negative (local_balance.c). */
void note_unbalanced_component(const PassContext *context, const Configuration *config,
                               int64_t surplus);

#endif
