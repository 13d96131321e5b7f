/* rational.h: exact fractions of 64-bit integers. An operation that overflows gives the invalid
 * fraction, whose denominator is 0, and so does any operation on that. */
#ifndef MINIMO_DAE_CLOCKS_RATIONAL_H
#define MINIMO_DAE_CLOCKS_RATIONAL_H

#include <stdbool.h>
#include <stdint.h>

/* It is in lowest terms, and its denominator is not negative. */
typedef struct {
    int64_t numerator, denominator;
} Rational;

static inline int64_t greatest_common_divisor(int64_t a, int64_t b)
{
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

/* The denominator must not be negative. */
static inline Rational rational(int64_t numerator, int64_t denominator)
{
    if (denominator == 0 || numerator == INT64_MIN)
        return (Rational){0, 0};
    int64_t divisor = greatest_common_divisor(numerator, denominator);
    return (Rational){numerator / divisor, denominator / divisor};
}

static inline bool rational_is_valid(Rational a)
{
    return a.denominator != 0;
}

static inline bool rational_equal(Rational a, Rational b)
{
    return a.numerator == b.numerator && a.denominator == b.denominator;
}

static inline double rational_value(Rational a)
{
    return (double)a.numerator / (double)a.denominator;
}

static inline Rational rational_negate(Rational a)
{
    return (Rational){-a.numerator, a.denominator};
}

static inline Rational rational_multiply(Rational a, Rational b)
{
    Rational left = rational(a.numerator, b.denominator);
    Rational right = rational(b.numerator, a.denominator);
    int64_t numerator, denominator;
    if (__builtin_mul_overflow(left.numerator, right.numerator, &numerator) ||
        __builtin_mul_overflow(left.denominator, right.denominator, &denominator))
        return (Rational){0, 0};
    return rational(numerator, denominator);
}

/* `b` must not be negative. */
static inline Rational rational_divide(Rational a, Rational b)
{
    return rational_multiply(a, (Rational){b.denominator, b.numerator});
}

static inline Rational rational_add(Rational a, Rational b)
{
    Rational ratio = rational(a.denominator, b.denominator);
    int64_t left, right, numerator, denominator;
    if (__builtin_mul_overflow(a.numerator, ratio.denominator, &left) ||
        __builtin_mul_overflow(b.numerator, ratio.numerator, &right) ||
        __builtin_add_overflow(left, right, &numerator) ||
        __builtin_mul_overflow(a.denominator, ratio.denominator, &denominator))
        return (Rational){0, 0};
    return rational(numerator, denominator);
}

#endif
