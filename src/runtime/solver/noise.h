/* noise.h: measures the rounding errors of the derivatives. */
#ifndef MINIMO_RUNTIME_SOLVER_NOISE_H
#define MINIMO_RUNTIME_SOLVER_NOISE_H

#include "runtime/solver/solver.h"

/* Gives the size of each derivative's rounding error near this point, in `errors`. `work` has room
 * for two vectors. Returns false if the equations fail there. */
bool noise_measure(const Integration *integration, double time, const double *states,
                   double *errors, double *work);

#endif
