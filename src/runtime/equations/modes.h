/* modes.h: the modes that a run has reached, and switching from one to another. */
#ifndef MINIMO_RUNTIME_EQUATIONS_MODES_H
#define MINIMO_RUNTIME_EQUATIONS_MODES_H

#include "runtime/equations/equations.h"

/* Gives the equations their values, all zero, and the mode of the executable's own plan. */
void modes_start(Equations *eq);

/* Enters the mode of a structure, and plans and compiles it at the first visit. All variables keep
 * their values, and the integrator must restart. A structure without a choice of states accepts a
 * mode with any choice. Is false, and fails the run, if the structure cannot be solved. */
bool modes_switch(Equations *eq, const Structure *structure);

/* Switches to another form of the initial system. If that cannot be planned, it is false and leaves
 * the run as it was. */
bool modes_switch_start_form(Equations *eq, Structure written, StartForm form);

/* Dynamic state selection. With all values computed, it switches to another choice of states if
 * that would do clearly better. Is false if the run has failed. */
bool modes_review_states(Equations *eq, bool *has_switched);

/* Whether that review would switch. This needs only the variables that the pivots read. */
bool modes_have_better_states(Equations *eq);

/* The store to which further functions for the active mode can be added, and their code, which
 * lasts as long as the mode. Compiling makes room for new slots, which may move the values. */
Ir *modes_store(Equations *eq);
const Program *modes_compile(Equations *eq, IndexList functions);

/* Compiling such a function takes roughly as long as so many evaluations of this cost. */
static inline double modes_evaluations_to_compile(double cost)
{
    const double evaluations = 100, nanoseconds = 1e5;
    return evaluations + nanoseconds / cost;
}

/* Makes that room without compiling. */
void modes_cover_store(Equations *eq);

/* How many modes have been planned, the first included. */
uint64_t modes_planned(const Equations *eq);

#endif
