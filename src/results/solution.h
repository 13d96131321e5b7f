/* solution.h: signals as functions of time, which are as accurate between their rows as at them.
 * A solution is built from left to right, from a function that can be evaluated at any time within
 * one segment after another, such as the dense output of an integrator's steps.
 * Promises: between two rows, each signal is a monotonic polynomial. So its extrema lie at rows,
 * and base/waveform.h measures it exactly. */
#ifndef MINIMO_RESULTS_SOLUTION_H
#define MINIMO_RESULTS_SOLUTION_H

#include "base/waveform.h"
#include "results/results.h"

/* Embed it as the first member of the struct that knows the signals. */
typedef struct TimeFunction {
    /* Gives a value for each signal, which is NaN where it has none. */
    void (*evaluate)(struct TimeFunction *self, double time, double *values);
} TimeFunction;

typedef struct {
    NumberList values;
    VEC(WaveformBend) bends;
    double magnitude; /* the largest so far */
    double noise;     /* errors of this size have proved to be no sign of a feature */
} SolutionSignal;

typedef struct {
    Arena *arena;
    double tolerance; /* relative to each signal's magnitude */
    NumberList times;
    SolutionSignal *signals;
    uint32_t signal_count;
    struct SolutionWork *work;
} Solution;

/* `known_rows` is NULL, or has a list of times and then one of values for each signal. The lists
 * may grow. The solution is refined until it also meets these rows. */
Solution *solution_new(Arena *arena, uint32_t signal_count, double tolerance,
                       const NumberList *known_rows);

/* Appends a row, which is a jump if it has the time of the last one. */
void solution_add_row(Solution *solution, double time, const double *values);

/* Extends a solution that has a row to the time `end`. It evaluates the source only between its
 * last row and that time. The solution also meets the source at the rising `probe_times` between
 * them, where a narrow feature may lie. */
void solution_extend(Solution *solution, TimeFunction *source, double end,
                     const double *probe_times, uint32_t probe_count);

Waveform solution_waveform(const Solution *solution, uint32_t signal);

#endif
