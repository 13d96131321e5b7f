/* transfer.h: one channel as gain * (s - zero)... / (s - pole)... */
#ifndef MINIMO_CLI_LINEAR_TRANSFER_H
#define MINIMO_CLI_LINEAR_TRANSFER_H

#include "cli/linear/spectrum.h"

typedef struct {
    double mantissa; /* of the gain; 0 where nothing passes */
    int exponent;    /* apart, since a long chain of lags takes the gain beyond a double */
    Roots zeros, poles;
} Transfer;

typedef VEC(double) Numbers;

/* A zero and a pole that coincide are both left out. False after a message. */
bool transfer_of(Arena *arena, System channel, Transfer *transfer, mm_reporter *reporter);

double transfer_gain(const Transfer *transfer);

/* The coefficients, the highest power first. */
Numbers polynomial_of(Arena *arena, Roots roots, double leading);

/* At a frequency in rad/s. The phase is continuous, and starts at -90 for each integrator, or 180
 * below that for a negative gain. */
double transfer_decibels(const Transfer *transfer, double frequency);
double transfer_degrees(const Transfer *transfer, double frequency);

/* The powers of ten between which the roots lie; `low` is above `high` while there are none. */
typedef struct {
    double low, high;
} Decades;

void transfer_cover(const Transfer *transfer, Decades *decades);

#endif
