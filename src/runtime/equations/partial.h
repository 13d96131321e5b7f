/* partial.h: computes only the variables that a point between events needs. */
#ifndef MINIMO_RUNTIME_EQUATIONS_PARTIAL_H
#define MINIMO_RUNTIME_EQUATIONS_PARTIAL_H

#include "runtime/equations/equations.h"

/* Each purpose needs the zero-crossing functions and the modeller's asserts, and more besides. */
typedef enum {
    FOR_STEP = 1, /* the checks of every min and max */
    FOR_ROW = 2,  /* the sink's `columns`, and the checks of their min and max */
    FOR_STEP_AND_ROW = FOR_STEP | FOR_ROW
} PointPurpose;

/* What stands in for the plan's `outputs` and `check`. */
typedef struct PartialOutputs PartialOutputs;

/* Is called for each point with this purpose. Returns NULL where all variables should be
 * computed. */
const PartialOutputs *partial_outputs_for(Equations *eq, PointPurpose purpose);

/* These are false if the evaluation has failed. The first also fails if a column is not finite. */
bool partial_outputs_compute(Equations *eq, const PartialOutputs *partial);
bool partial_outputs_check(Equations *eq, const PartialOutputs *partial);

#endif
