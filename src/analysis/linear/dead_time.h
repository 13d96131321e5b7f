/* dead_time.h: delays in a sampled system. */
#ifndef MINIMO_ANALYSIS_LINEAR_DEAD_TIME_H
#define MINIMO_ANALYSIS_LINEAR_DEAD_TIME_H

#include "api/jacobian.h"

/* Turns each delay of the Jacobian into further memory and further stages, and takes it out of the
 * inputs and the outputs. Returns false after an error. */
bool dead_times_absorb(Call *call, Arena *arena, ModelJacobian *jacobian);

#endif
