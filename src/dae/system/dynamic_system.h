/* dynamic_system.h: the system of equations that holds while time passes, as opposed to the
 * initial system. */
#ifndef MINIMO_DAE_SYSTEM_DYNAMIC_SYSTEM_H
#define MINIMO_DAE_SYSTEM_DYNAMIC_SYSTEM_H

#include "dae/structure/structure.h"
#include "dae/system/matching.h"

/* dynamic_system_build makes the rows, index reduction adds the derived rows and matches the
 * highest derivatives, and state selection replaces that matching by one of all rows. */
typedef struct {
    SimplifiedModel model;
    EquationSystem *system; /* body i is model.equations.items[i]; derived bodies follow them */
    Matching *matching;
    SlotList derivatives; /* by slot: its derivative, if the system has that; else NO_INDEX */
    ReinitTargets reinits;

    /* Row first_derived_row + i is the time derivative of row differentiated_rows.items[i]. */
    uint32_t first_derived_row;
    IndexList differentiated_rows;
} DynamicSystem;

/* Makes the rows of the model's equations, and finds the derivatives that they read. The slots
 * in `promoted` get a derivative too. There is no matching yet. Returns false after errors. */
bool dynamic_system_build(const PassContext *context, const SimplifiedModel *model,
                          SlotList promoted, DynamicSystem *dynamic);

/* Returns the slot of der(slot), or NO_INDEX if the system does not have that derivative. */
Slot derivative_slot(const DynamicSystem *dynamic, Slot slot);
Slot add_derivative_slot(const PassContext *context, Slot slot, DynamicSystem *dynamic);

/* Whether the slot has a derivative, and no row computes the slot itself. */
bool slot_is_state(const DynamicSystem *dynamic, Slot slot);

/* Returns the model's unknowns in the order of their declarations, without derivatives and
 * without the variables that alias elimination has removed. */
SlotList model_variable_slots(const PassContext *context, const SimplifiedModel *model);

/* Returns, by slot, whether an equation of the model reads its derivative. */
const bool *find_slots_under_der(const PassContext *context, const SimplifiedModel *model);

/* Which of x, der(x), der(der(x)) and so on are the unknowns of a matching. */
typedef enum {
    UNKNOWNS_HIGHEST_DERIVATIVES, /* only the highest; the lower ones count as known */
    UNKNOWNS_MERGED_DERIVATIVES,  /* all, but together as one unknown */
    UNKNOWNS_ALL                  /* each by itself */
} UnknownSet;

/* Makes a matching with these unknowns, in which only the causal rows are assigned. */
PassOutcome dynamic_matching_new(const PassContext *context, const DynamicSystem *dynamic,
                                 UnknownSet unknowns, Matching **result);

/* Reports that the row needs the derivative of a slot which an algorithm computes, and returns
 * PASS_NEEDS_SPLIT. */
PassOutcome refuse_algorithm_derivative(const PassContext *context, const EquationSystem *system,
                                        uint32_t row, Slot slot);

#endif
