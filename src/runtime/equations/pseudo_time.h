/* pseudo_time.h: moves the guesses of the initial system to a steady state. */
#ifndef MINIMO_RUNTIME_EQUATIONS_PSEUDO_TIME_H
#define MINIMO_RUNTIME_EQUATIONS_PSEUDO_TIME_H

#include "runtime/equations/equations.h"

/* In the forms START_HELD and START_IN_PSEUDO_TIME, makes `initialize` take the shortest step from
 * the present values. */
bool pseudo_time_begin(Equations *eq);

/* In the latter form, takes steps until the values are as good as steady, and tells whether they
 * are. The present values must satisfy the dynamic equations. With `is_simplified`, the steps
 * follow the simplified side of homotopy(). */
bool pseudo_time_follow(Equations *eq, bool is_simplified);

#endif
