/* states.h: state selection. After index reduction, not every variable that has a derivative can
 * be a state, and these passes choose which ones are.
 *
 *   dummy_derivatives.c    chooses the states, at translation and again during a run
 *   constraint_jacobian.h  builds the matrix on which that choice rests
 *   preferred_states.c     lets StateSelect.prefer act on a variable that stands under no der()
 *   states.c               matches all rows, lists the states, and checks them against the model */
#ifndef MINIMO_DAE_STATES_STATES_H
#define MINIMO_DAE_STATES_STATES_H

#include "dae/system/dynamic_system.h"

typedef struct {
    bool has_dummies; /* as in Structure */
    SlotList slots;   /* the dummy derivatives, in rising order; they live as long as the plan */

    /* If a run must review the choice, this is the matrix, and the statements compute its entries.
     * Else it is NULL. */
    const struct ConstraintJacobian *jacobian;
    StatementList pivot_statements;
    bool pivots_vary; /* as in Plan */

    /* The states that a fixed start value of another variable would determine, if a pivot did not
     * vanish at the start. Their own start values are used instead. */
    SlotList undetermined_states;
} DummyDerivatives;

/* Chooses the dummy derivatives, unless the structure gives them or no row was differentiated.
 * Returns false after an error. */
bool select_dummy_derivatives(const PassContext *context, const DynamicSystem *dynamic,
                              DummyDerivatives *dummies);

/* From worst to best. */
typedef enum {
    STATE_CHOICE_SINGULAR, /* the constraints repeat each other, so there is no choice */
    STATE_CHOICE_DYNAMIC,  /* a run may have to choose again */
    STATE_CHOICE_STATIC    /* one choice holds for a whole run */
} StateChoiceQuality;

/* Tells what select_dummy_derivatives would come to, and reports nothing. */
StateChoiceQuality predict_state_choice(const PassContext *context, const DynamicSystem *dynamic);

/* Returns the variables that should be states by their StateSelect, have no derivative, and
 * could take the place of a state with less priority. */
SlotList find_promotable_states(const PassContext *context, const DynamicSystem *dynamic);

/* Lists the states that these dummy derivatives leave, and changes the system's matching into
 * one that has an unknown for every row. Returns false after an error. */
bool match_with_states(const PassContext *context, SlotList dummies, DynamicSystem *dynamic,
                       StateVariableList *states);

/* Reports each reinit whose target is no state, and returns true if there is none. */
bool check_reinits(const PassContext *context, const DynamicSystem *dynamic);

/* Reports a StateSelect.never or StateSelect.always that no choice of states could obey.
 * `is_constant` tells that the slot is computed from nothing that changes between events. */
void check_state_select(const PassContext *context, const DynamicSystem *dynamic, Slot slot,
                        bool is_constant);

#endif
