/* crossing_scan.h: names the times within a step at which the zero-crossing functions must be
 * sampled, because an operation in them may do something narrow there. */
#ifndef MINIMO_RUNTIME_SOLVER_CROSSING_SCAN_H
#define MINIMO_RUNTIME_SOLVER_CROSSING_SCAN_H

#include "runtime/solver/solver.h"

typedef struct CrossingScan CrossingScan;

CrossingScan *crossing_scan_new(Solver *solver);

/* Is called after each event. */
void crossing_scan_restart(CrossingScan *crossings, bool states_have_jumped);

typedef struct {
    double time;       /* is infinite if nothing needs a sample */
    bool is_evaluated; /* the present values are those of the functions at that time */
} ScannedSample;

/* Returns the next such time, or the end of the step. It overwrites the present values. */
ScannedSample crossing_scan_next(CrossingScan *crossings);

#endif
