/* start_values.h: the use of start values that are not fixed, as default conditions and as
 * guesses. */
#ifndef MINIMO_DAE_INITIAL_START_VALUES_H
#define MINIMO_DAE_INITIAL_START_VALUES_H

#include "dae/system/dynamic_system.h"

/* Returns the variables whose start values may fill in for missing initial conditions, the most
 * trusted first. `initial` has matched the modeller's conditions. */
SlotList rank_default_starts(const PassContext *context, const DynamicSystem *dynamic,
                             const Plan *plan, const Matching *initial);

/* Tells the modeller that these variables begin at their start values for lack of a condition. */
void report_default_starts(const PassContext *context, DiagKind kind, SlotList slots);

/* Gives that report a better hint if one of these states has no start value, but a variable that
 * is computed from it has one. */
void hint_at_unused_start(const PassContext *context, const DynamicSystem *dynamic,
                          SlotList defaults);

/* Appends guesses for the tearing variables that have no start value to the plan's `bind`. The
 * plan's loops must be written. */
void propagate_start_guesses(const PassContext *context, const SimplifiedModel *model, Plan *plan,
                             EquationSystem *system);

/* Does the same for the relations of mixed loops. */
void guess_relations(const PassContext *context, const SimplifiedModel *model, Plan *plan,
                     const Matching *initial);

/* Warns where a start value that matters conflicts with that of an alias. The plan's loops must
 * be written. */
void warn_of_conflicting_starts(const PassContext *context, const SimplifiedModel *model,
                                const Plan *plan, SlotList defaults);

#endif
