/* loops.h: solves the algebraic loops of the active mode. */
#ifndef MINIMO_RUNTIME_EQUATIONS_LOOPS_H
#define MINIMO_RUNTIME_EQUATIONS_LOOPS_H

#include "runtime/equations/equations.h"

/* The services SOLVE_LOOP, SOLVE_TANGENT and SOLVE_MIXED_LOOP of dae/plan.h. */
bool loop_solve(Equations *eq, uint32_t number);
bool loop_solve_tangent(Equations *eq, uint32_t number);
bool mixed_loop_solve(Equations *eq, uint32_t number);

/* Takes the latest solutions as points of the trajectory, from which later guesses are made. */
void loops_accept(Equations *eq);

/* Forgets all solutions but the present values. It is called after an event or a change of mode. */
void loops_restart(Equations *eq);

#endif
