/* scales.h: the scale of each state. One step may add an error of tolerance * (|x| + scale) to a
 * state x, so the scale sets its absolute tolerance. */
#ifndef MINIMO_RUNTIME_SOLVER_SCALES_H
#define MINIMO_RUNTIME_SOLVER_SCALES_H

#include "runtime/solver/solver.h"

typedef struct StateScales StateScales;

StateScales *scales_new(Equations *eq, const IntegratorStats *stats);
void scales_archive(StateScales *scales, Integration *integration, Archive *archive);

/* These are called at each restart of the integrator, and before each of its steps. */
void scales_restart(StateScales *scales, Integration *integration, const double *states);
void scales_follow(StateScales *scales, Integration *integration, const double *states);

/* States that are only rounding errors have no scale to keep to. These give up the finest scales:
 * after a step with rejections, if there have been many, and after the integrator has stalled. */
void scales_suspect_noise(StateScales *scales, Integration *integration);
void scales_after_stall(StateScales *scales, bool is_repeated);

#endif
