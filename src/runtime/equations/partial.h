/* partial.h: computes only the variables that a point between events needs. */
#ifndef MINIMO_RUNTIME_EQUATIONS_PARTIAL_H
#define MINIMO_RUNTIME_EQUATIONS_PARTIAL_H

#include "runtime/equations/equations.h"

/* Both need the sink's `columns`, the zero-crossing functions and the modeller's asserts. */
typedef enum {
    FOR_STEP, /* every min and max is checked */
    FOR_ROW,  /* only those of the columns are */
    PURPOSE_COUNT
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
