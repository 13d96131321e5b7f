/* initial.h: initialisation as a system of its own (specification, 8.6). Its unknowns are those of
 * the dynamics, the states, the pre values and the open parameters. */
#ifndef MINIMO_DAE_INITIAL_INITIAL_H
#define MINIMO_DAE_INITIAL_INITIAL_H

#include "dae/planner.h"

typedef struct {
    Planner *planner;
    System *system;
    Matching *matching;
    Phase phase;  /* of the fresh parts */
    Phase steady; /* of the others, which are held */
    StatementList holds;
    EquationList released; /* from algorithms */
    SlotList memories;     /* the pre values that some row reads */
    SlotList assumed;      /* the states that begin at their start values for want of a condition */
    Map start_bodies;      /* by VarId */
    StatementList checks;
} Initial;

void initial_add_equation(Initial *initial, const Equation *equation);

bool initial_is_open_parameter(const Initial *initial, VarId var);
bool initial_is_fresh(const Initial *initial, Slot slot);
bool initial_is_held(const Initial *initial, uint32_t row);

/* conditions.c: completes the matching. False after an error. */
bool initial_impose_conditions(Initial *initial);

/* idle.c: moves what an algorithm leaves at its pre value to equations of their own. */
void initial_release_idle(Planner *planner, Equation *algorithm, EquationList *released);

/* guesses.c: adds to `bind`, once the loops are written. */
void initial_pass_guesses(Planner *planner, System *system);

/* assumed.c */

SlotList initial_ranked_starts(const Planner *planner);
void initial_report_assumed(Planner *planner, DiagKind kind, SlotList slots);

/* Gives that report a better hint where one of the states passes over another's start value. */
void initial_hint_at_guess(Planner *planner, SlotList assumed);

/* rivals.c: once the loops are written. */
void initial_warn_of_rivals(Planner *planner, SlotList assumed);

#endif
