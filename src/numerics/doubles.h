/* numeric.h: small helpers on doubles. */
#ifndef MINIMO_NUMERICS_DOUBLES_H
#define MINIMO_NUMERICS_DOUBLES_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* No model means a size beyond these, and their squares are still doubles. */
#define ASTRONOMICAL 1e100
#define INFINITESIMAL 1e-100

/* Two neighbours in an array, for the processor to work on at once. */
typedef double Pair __attribute__((vector_size(2 * sizeof(double)), aligned(8), may_alias));

/* Unlike fmin and fmax these are one instruction. They give `a` when `b` is NaN. */
static inline double lesser(double a, double b)
{
    return b < a ? b : a;
}

static inline double greater(double a, double b)
{
    return b > a ? b : a;
}

static inline double clamp(double value, double low, double high)
{
    return lesser(high, greater(low, value));
}

/* How far apart rounding alone can put two ways of computing this time. */
static inline double rounding_of(double time)
{
    return 4 * DBL_EPSILON * fabs(time);
}

/* By more than a few hundred operations can leave. */
static inline bool differ_beyond_rounding(double a, double b)
{
    return fabs(a - b) > 1e-13 * (fabs(a) + fabs(b));
}

static inline void copy_doubles(double *to, const double *from, uint32_t count)
{
    memcpy(to, from, count * sizeof *to);
}

static inline double largest_magnitude(const double *values, uint32_t count)
{
    double largest = 0;
    for (uint32_t i = 0; i < count; i++)
        largest = greater(largest, fabs(values[i]));
    return largest;
}

/* Zero times anything else is NaN. */
static inline bool all_finite(const double *values, uint32_t count)
{
    Pair sum = {0, 0};
    uint32_t i = 0;
    for (; i + 8 <= count; i += 8) {
        const Pair *pairs = (const Pair *)(values + i);
        sum += 0 * pairs[0] * pairs[1] * pairs[2] * pairs[3];
    }
    double total = sum[0] + sum[1];
    for (; i < count; i++)
        total += 0 * values[i];
    return total == 0;
}

#endif
