/* delayed.h: a linear system with delays. */
#ifndef MINIMO_ANALYSIS_LINEAR_DELAYED_H
#define MINIMO_ANALYSIS_LINEAR_DELAYED_H

#include "analysis/linear/state_space.h"

#include <complex.h>

/* With this order, the error of the phase is below 1 degree until the delay lags by 400. */
enum {
    PADE_ORDER = 6
};

/* Each of the first `times.count` inputs is the output of the same number, delayed by that time. */
typedef struct {
    StateSpace system;
    NumberList times;
} DelayedSystem;

/* Takes away, in place, the bridges by which the output of each delay is added to its input.
 * Returns false if the equations have no solution without them. */
bool delayed_remove_bridges(DelayedSystem delayed);

/* Closes each delay through a Pade approximant, whose PADE_ORDER states follow the others. Returns
 * false if that makes an algebraic loop without a solution. */
bool delayed_approximate(Arena *arena, DelayedSystem delayed, StateSpace *result);

/* Returns a copy that has only one of the other inputs and outputs, which are counted without the
 * delays. Returns NULL if there are no delays. */
const DelayedSystem *delayed_channel(Arena *arena, DelayedSystem delayed, size_t input,
                                     size_t output);

/* Returns the exact response of such a channel at a frequency in rad/s. */
double complex delayed_response(Arena *scratch, const DelayedSystem *channel, double frequency);

#endif
