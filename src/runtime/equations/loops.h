/* loops.h: solves the algebraic loops of the active mode. */
#ifndef MINIMO_RUNTIME_EQUATIONS_LOOPS_H
#define MINIMO_RUNTIME_EQUATIONS_LOOPS_H

#include "runtime/equations/equations.h"

/* The services SOLVE_LOOP, SOLVE_TANGENT and SOLVE_MIXED_LOOP of dae/plan.h. */
bool loop_solve(Equations *eq, uint32_t number);
bool loop_solve_tangent(Equations *eq, uint32_t number);
bool mixed_loop_solve(Equations *eq, uint32_t number);

/* Whether the loop solves for a variable that has a derivative. */
bool loop_finds_states(const Equations *eq, const AlgebraicLoop *loop);

bool loop_was_solved(const Equations *eq, uint32_t number);

/* Takes the latest solutions as points of the trajectory, from which later guesses are made. */
void loops_accept(Equations *eq);

/* Forgets all solutions but the present values. It is called after an event or a change of mode. */
void loops_restart(Equations *eq);

/* The time by which all variables must be computed again, so that each loop keeps its branch. If an
 * evaluation fails and this then lies before its time, the point was only too far away. */
double loops_horizon(const Equations *eq);

/* The same for just the loops that the derivatives need. No step may go beyond it. */
double loops_step_limit(const Equations *eq);

/* Whether there is a branch that the integrator's evaluations do not follow. All variables must
 * then be computed at each point that the run moves to, since it cannot go back. */
bool loops_need_outputs(const Equations *eq);

#endif
