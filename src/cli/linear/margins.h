/* margins.h: how far a loop L is from 1 + L = 0, at each crossover. */
#ifndef MINIMO_CLI_LINEAR_MARGINS_H
#define MINIMO_CLI_LINEAR_MARGINS_H

#include "cli/linear/transfer.h"

typedef struct {
    double frequency, value;
} Margin;

typedef VEC(Margin) MarginList;

/* By rising frequency. */
typedef struct {
    MarginList gain;  /* in dB, where the phase is -180 degrees; negative for a fall of the gain */
    MarginList phase; /* in degrees, from -180 to 180, where the gain is 1 */
} Margins;

Margins margins_of(Arena *arena, const Transfer *loop);

#endif
