/* measure.h: what can be read off one signal. It is a straight line between its rows, and jumps
 * where a time repeats. Each function gives NaN where there is no answer. */
#ifndef MINIMO_API_MEASURE_H
#define MINIMO_API_MEASURE_H

#include <stdint.h>

typedef struct {
    const double *times, *values;
    uint32_t count; /* at least 1 */
} Waveform;

double measure_final(Waveform signal);

/* After the jump, where there is one. */
double measure_at(Waveform signal, double time);

/* These pass over the rows in which the signal has no value. */
double measure_min(Waveform signal);
double measure_max(Waveform signal);

double measure_integral(Waveform signal);
double measure_mean(Waveform signal);

/* These read the signal as a step from its first value to `target`. */

/* In per cent of the step. */
double measure_overshoot(Waveform signal, double target);

/* From 10 % of the step to 90 %. */
double measure_rise_time(Waveform signal, double target);

/* From the start until it stays within `band`, a share of the step, around the target. */
double measure_settling_time(Waveform signal, double target, double band);

#endif
