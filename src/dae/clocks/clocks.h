/* clocks/: clocked equations and state machines (specification, chapters 16 and 17).
 *
 * The equations of a model fall into partitions that share no variable, and that only operators
 * such as sample(), hold() and subSample() join. One is continuous-time. Each of the others has a
 * clock, and is evaluated once at each of its ticks. Between ticks its variables keep their values,
 * which before the first tick are their start values.
 *
 * The partitions do not depend on the structure of the model. So they are solved once, into one
 * function that all plans share, and the other passes take the clocked variables as known.
 *
 *   clocks.c              calls the following steps in order; partitions.h has what they share
 *   machines.c            lowers state machines to clocked equations, with state_equations.c
 *   operators.c           replaces each operator that joins two partitions by a variable
 *   partitions.c          finds the partitions
 *   mixed_arrays.c        takes apart the arrays of which only some elements are clocked
 *   inference.c           finds the period, the shift and the solver method of each partition, with
 *                         rational.h
 *   conflicts.c           explains why two clocks, or a clock and continuous time, have met
 *   split.c               sorts the equations into systems, and makes the schedule
 *   lowering.h            replaces the operators that remain in clocked equations
 *   inline_integration.c  turns der() into clocked equations where there is a state machine
 *   discretize.c          writes one step of any other partition that has differential equations
 *   event_iteration.c     carries out reinit() and sample() after such a step
 *   tick.c                solves the clocked equations, and writes the function that a tick runs
 *   schedule.h            what a run needs to know of the clocks */
#ifndef MINIMO_DAE_CLOCKS_CLOCKS_H
#define MINIMO_DAE_CLOCKS_CLOCKS_H

#include "dae/prepare/prepared.h"

/* Replaces the Dae's model by one that has only the continuous-time equations, and fills in its
 * `clocked` plan and the ClockSchedule of its sources. Returns false after errors. */
bool clocks_separate(Arena *arena, Dae *dae, Diags *diags);

/* Gives a plan that has no loops yet the loops and functions of the clocked equations. */
void clocks_add_to_plan(Arena *arena, const Dae *dae, Plan *plan);

#endif
