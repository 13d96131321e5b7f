/* doubles.h: small helpers on doubles and on arrays of them. */
#ifndef MINIMO_NUMERICS_DOUBLES_H
#define MINIMO_NUMERICS_DOUBLES_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* No physical quantity has a magnitude outside these bounds, and their squares neither overflow
 * nor underflow. */
#define HUGE_MAGNITUDE 1e100
#define TINY_MAGNITUDE 1e-100

/* Two adjacent elements of an array, which one SIMD instruction works on at once. */
typedef double DoublePair __attribute__((vector_size(2 * sizeof(double)), aligned(8), may_alias));

/* Four of them. A function with the mark FOR_WIDE_VECTORS is also compiled for AVX2, which has
 * instructions for these, and the loader picks the version. Both give the same bits. The sanitizers
 * are not ready when the loader does that. */
typedef double DoubleQuad __attribute__((vector_size(4 * sizeof(double)), aligned(8), may_alias));

/* The bits of a DoubleQuad, as a comparison of two gives them. */
typedef int64_t QuadMask __attribute__((vector_size(sizeof(DoubleQuad)), aligned(8), may_alias));

/* These are macros, since a function could take a DoubleQuad only with AVX. */
#define QUAD_CHOOSE(mask, a, b) ((DoubleQuad)(((QuadMask)(a) & (mask)) | ((QuadMask)(b) & ~(mask))))
#define QUAD_ABS(a) ((DoubleQuad)((QuadMask)(a)&INT64_MAX))

#if defined __x86_64__ && defined __GLIBC__ && !defined __clang__ && \
    !defined __SANITIZE_THREAD__ && !defined __SANITIZE_ADDRESS__
#define FOR_WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define FOR_WIDE_VECTORS
#endif

/* These return the minimum and the maximum. Unlike fmin and fmax, each compiles to one
 * instruction. They return `a` if either argument is NaN. */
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

/* Returns how far apart rounding alone can put two ways of computing this time, each of which
 * takes a few operations. */
static inline double rounding_error_of(double time)
{
    return 4 * DBL_EPSILON * fabs(time);
}

/* Tells whether two numbers differ by more than the rounding errors of a few hundred operations. */
static inline bool differ_beyond_rounding(double a, double b)
{
    return fabs(a - b) > 1e-13 * (fabs(a) + fabs(b));
}

/* A few elements are copied one by one. They have mostly just been stored so, and a wider load
 * would have to wait for those stores. */
static inline void copy_doubles(double *to, const double *from, uint32_t count)
{
    if (count > 4) {
        memcpy(to, from, count * sizeof *to);
        return;
    }
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 4; i++)
        if (i < count)
            to[i] = from[i];
}

/* sum = a + factor b. The sum may be `a` itself. */
__attribute__((always_inline)) static inline void
add_multiple(double *sum, const double *a, double factor, const double *b, uint32_t count)
{
    uint32_t i = 0;
    for (; i + 4 <= count; i += 4)
        *(DoubleQuad *)(sum + i) =
            *(const DoubleQuad *)(a + i) + factor * *(const DoubleQuad *)(b + i);
    for (; i < count; i++)
        sum[i] = a[i] + factor * b[i];
}

/* Two maxima take turns, so that a comparison does not have to wait for the one before it. */
static inline double largest_magnitude(const double *values, uint32_t count)
{
    double even = 0, odd = 0;
    for (uint32_t i = 1; i < count; i += 2) {
        even = greater(even, fabs(values[i - 1]));
        odd = greater(odd, fabs(values[i]));
    }
    return greater(even, count % 2 ? greater(odd, fabs(values[count - 1])) : odd);
}

/* Zero times a finite number is zero, and zero times an infinity or a NaN is NaN. So a sum of
 * such products tests all the values without a branch for each. */
static inline bool all_finite(const double *values, uint32_t count)
{
    DoublePair sum = {0, 0};
    uint32_t i = 0;
    for (; i + 8 <= count; i += 8) {
        const DoublePair *pairs = (const DoublePair *)(values + i);
        sum += 0 * pairs[0] * pairs[1] * pairs[2] * pairs[3];
    }
    double total = sum[0] + sum[1];
    for (; i < count; i++)
        total += 0 * values[i];
    return total == 0;
}

#endif
