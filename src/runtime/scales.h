/* scales.h: the size below which a state's error is measured absolutely. That is its nominal, where
 * the modeller gave one. The others take it from the run:
 *
 * They share the largest magnitude that any of them has had, up to 1. That would leave a charge of
 * 1e-9 beside a temperature without any control, so a kind of state that stays far smaller has a
 * scale of its own. A kind is all that one declaration makes: an array, or one variable in all the
 * instances of a class. A scale for each single state would have the far end of a rod followed
 * through hundreds of powers of ten, as heat first reaches it. A kind that fades slowly takes its
 * scale down with it. */
#ifndef MINIMO_RUNTIME_SCALES_H
#define MINIMO_RUNTIME_SCALES_H

#include "runtime/run.h"

struct Scales *scales_new(Run *run);

/* At each restart of the integrator, and before each of its steps. */
void scales_restart(Run *run, const double *states);
void scales_follow(Run *run, const double *states);

/* States that are only rounding errors have no scale to keep to. These give up the finest scales,
 * after a step with rejections if there have been many, and where the integrator has stalled. */
void scales_suspect_noise(Run *run);
void scales_after_stall(Run *run, bool is_repeated);

/* The shared scale; 0 before the first restart. */
double scales_shared(const Run *run);

/* The same, with all states in the run's values counted in. */
double scales_shared_now(const Run *run);

#endif
