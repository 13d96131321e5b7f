/* initial.h: writes the functions that start a run, or that start the new parts of a structure
 * (specification, 8.6).
 *
 *   parameters.c       computes what is known before any equation is solved
 *   initial_system.c   builds the initial system, and chooses its initial conditions
 *   pre_assignments.h  makes equations of what inactive when-statements assign
 *   redundant.h        checks the conditions that are not needed
 *   start_values.h     ranks the start values, passes them on as guesses, and warns about them
 *   steady_start.h     rewrites der(x) = 0 as a step in pseudo-time, for a start that has failed */
#ifndef MINIMO_DAE_INITIAL_INITIAL_H
#define MINIMO_DAE_INITIAL_INITIAL_H

#include "dae/system/dynamic_system.h"

/* Writes the plan's `bind` and, for the first plan, its `part_initializers` and `finalize`. It
 * adds to `open_parameters` the VarIds of the parameters that only the initial system can
 * compute. Returns false after errors. */
bool write_parameters(const PassContext *context, const SimplifiedModel *model, Plan *plan,
                      Map *open_parameters);

/* Writes `initialize` and `check_start` into a plan that has its dynamics and its `bind`.
 * `undetermined_states` is that of the DummyDerivatives. Unless `zero_factors` is NULL, it is
 * passed to find_zero_factors. */
PassOutcome write_initial_system(const PassContext *context, const DynamicSystem *dynamic,
                                 const Map *open_parameters, SlotList undetermined_states,
                                 StatementList alias_assignments, Plan *plan, Map *zero_factors);

#endif
