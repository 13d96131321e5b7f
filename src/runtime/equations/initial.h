/* initial.h: solves the initial system. */
#ifndef MINIMO_RUNTIME_EQUATIONS_INITIAL_H
#define MINIMO_RUNTIME_EQUATIONS_INITIAL_H

#include "runtime/equations/equations.h"

/* Solves that of the active mode, whose `bind` must have run. On false, `failure` says why. */
bool initial_solve(Equations *eq);

#endif
