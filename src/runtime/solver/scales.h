/* scales.h: the scale of each state. One step may add an error of tolerance * (|x| + scale) to a
 * state x, so the scale sets its absolute tolerance. */
#ifndef MINIMO_RUNTIME_SOLVER_SCALES_H
#define MINIMO_RUNTIME_SOLVER_SCALES_H

#include "runtime/solver/solver.h"

typedef struct StateScales StateScales;

/* Makes the keeper of `integration->scales` for the active mode, in that mode's arena. */
StateScales *scales_new(Integration *integration);
void scales_archive(StateScales *scales, Archive *archive);

/* These are called at each restart of the integrator, and before each of its steps. The second may
 * evaluate the derivatives, as the step will. */
void scales_restart(StateScales *scales, const double *states);
void scales_follow(StateScales *scales, const double *states);

/* Gives up the small scales after the integrator has stalled: for a while, or for good if it has
 * stalled there before. */
void scales_after_stall(StateScales *scales, bool is_repeated);

#endif
