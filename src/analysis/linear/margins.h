/* margins.h: the gain and phase margins of a loop L, which is closed by negative feedback. */
#ifndef MINIMO_ANALYSIS_LINEAR_MARGINS_H
#define MINIMO_ANALYSIS_LINEAR_MARGINS_H

#include "analysis/linear/transfer.h"

typedef VEC(mm_margin) MarginList;

/* Each list has one margin for each crossover, in the order of rising frequency. */
typedef struct {
    MarginList gain, phase;
} StabilityMargins;

StabilityMargins margins_of(Arena *arena, const TransferFunction *loop);

#endif
