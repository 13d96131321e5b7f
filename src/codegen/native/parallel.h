/* parallel.h: loops of plain arithmetic on neighbouring items, whose turns do not depend on each
 * other except through sums. */
#ifndef MINIMO_CODEGEN_NATIVE_PARALLEL_H
#define MINIMO_CODEGEN_NATIVE_PARALLEL_H

#include "codegen/native/allocate.h"

enum {
    LANES = 4 /* turns that are taken side by side */
};

typedef struct {
    const Lifetime *lifetimes;
    uint32_t position;              /* of `begin` */
    const Instruction *begin, *end; /* without the step and the jump back */
    Operand iterator;
    int32_t last; /* its value in the last turn */
} ParallelLoop;

/* Whether such a loop begins at `position`. All that it sets are in the processor's registers. */
bool parallel_find(const Routine *routine, const Lifetime *lifetimes, uint32_t position,
                   ParallelLoop *loop);

/* Whether each turn computes this for itself. Else all turns share it, or add to it. */
bool parallel_is_own(const ParallelLoop *loop, Operand operand);

/* The operand that may be outside the instruction's domain; or NO_OPERAND. */
Operand parallel_checked(const Instruction *in);

#endif
