/* transfer.h: the transfer function of one channel, in zero-pole-gain form:
 *
 *     G(s) = gain (s - z1) (s - z2) ... / ((s - p1) (s - p2) ...)
 *
 * In discrete time, with the period T, z = exp(s T) takes the place of s. */
#ifndef MINIMO_ANALYSIS_LINEAR_TRANSFER_H
#define MINIMO_ANALYSIS_LINEAR_TRANSFER_H

#include "analysis/linear/delayed.h"
#include "analysis/linear/eigenvalues.h"

/* The gain is mantissa * 2^exponent. The two are kept apart, because the gain of a long chain of
 * lags does not fit into a double. */
typedef struct {
    double mantissa; /* 0 if no signal passes */
    int exponent;
    RootList zeros, poles;
    double period; /* 0 in continuous time */

    /* If this is set, the roots only approximate it, and the frequency response comes from here. */
    const DelayedSystem *exact;
} TransferFunction;

/* A zero and a pole that coincide are both left out. `poles` has what poles_of gives for the
 * channel, or is NULL. Returns false after an error. */
bool transfer_of(Call *call, StateSpace channel, double period, const RootList *poles,
                 TransferFunction *transfer);

/* Finds the eigenvalues of A in continuous or in discrete time. Returns false after an error. */
bool poles_of(Call *call, MatrixView a, double period, RootList *poles);

/* Returns a root as one in s, which for z = 0 is minus infinity. */
double complex root_in_s(double complex root, double period);

/* The frequency beyond which a response in discrete time repeats itself, or else infinity. */
double nyquist_frequency(double period);

double transfer_gain(const TransferFunction *transfer);

/* Returns the coefficients of the polynomial that has these roots, from the highest power down. */
NumberList polynomial_of(Arena *arena, RootList roots, double leading);

/* These two give the frequency response at a frequency in rad/s. The phase is continuous. At
 * frequency 0 it is -90 degrees for each integrator, and 180 degrees less for a negative gain. With
 * delays, it jumps by whole turns where the approximation has fallen half a turn behind. */
double transfer_decibels(Arena *scratch, const TransferFunction *transfer, double frequency);
double transfer_degrees(Arena *scratch, const TransferFunction *transfer, double frequency);

/* The frequencies from 10^low to 10^high. The range is empty while `low` is above `high`. */
typedef struct {
    double low, high;
} DecadeRange;

/* Widens the range by whole decades, until it holds the magnitudes of all roots other than 0. */
void transfer_cover_roots(const TransferFunction *transfer, DecadeRange *decades);

/* A lightly damped root makes a peak or a notch that a regular grid would miss. This adds
 * frequencies on both sides of each, from the fraction `widest` of its frequency away from it down
 * to well within its width. An undamped root has no width, and gets points only `with_undamped`. */
void transfer_add_resonances(Arena *arena, const TransferFunction *transfer, double widest,
                             bool with_undamped, NumberList *grid);

#endif
