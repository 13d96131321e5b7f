#include "numerics/differences.h"
#include "unit.h"

#include <math.h>

/* Along a line */

/* The function (3 s^2 + 2 s, exp(s)), whose domain runs from `low` to `high`. */
typedef struct {
    LineFunction base;
    double low, high;
} Curve;

static bool evaluate_curve(LineFunction *function, double s, double *values)
{
    const Curve *curve = (const Curve *)function;
    bool is_inside = curve->low <= s && s <= curve->high;
    values[0] = is_inside ? 3 * s * s + 2 * s : NAN;
    values[1] = is_inside ? exp(s) : NAN;
    return is_inside;
}

static bool differentiate_curve(double low, double high, double step, double *derivative)
{
    Curve curve = {{2, evaluate_curve}, low, high};
    double work[2];
    return difference_central(&curve.base, step, work, derivative);
}

START_TEST(a_central_difference_is_exact_for_a_parabola)
{
    double derivative[2];
    ck_assert(differentiate_curve(-1, 1, 0.25, derivative));
    ck_assert_double_eq(derivative[0], 2);
    ck_assert_double_eq_tol(derivative[1], sinh(0.25) / 0.25, 1e-14);
}

START_TEST(a_difference_is_one_sided_at_the_edge_of_the_domain)
{
    double derivative[2];
    ck_assert(differentiate_curve(0, 1, 0.25, derivative));
    ck_assert_double_eq(derivative[0], 2 + 3 * 0.25);
    ck_assert(differentiate_curve(-1, 0, 0.25, derivative));
    ck_assert_double_eq(derivative[0], 2 - 3 * 0.25);
}

START_TEST(a_difference_needs_two_points_in_the_domain)
{
    double derivative[2];
    ck_assert(!differentiate_curve(0, 0, 0.25, derivative));
    ck_assert(!differentiate_curve(0.1, 1, 0.25, derivative));
    ck_assert(!differentiate_curve(2, 3, 0.25, derivative));
}

/* Jacobians */

enum {
    SIZE = 5,
    ENTRIES = 2 * SIZE - 1
};

static const uint32_t STARTS[SIZE + 1] = {0, 2, 4, 6, 8, 9};
static const uint32_t ROWS[ENTRIES] = {0, 1, 1, 2, 2, 3, 3, 4, 4};
static const double POINT[SIZE] = {1, 2, 3, 4, 5};

/* The function f_i = x_i^2 + 8 x_(i-1), whose domain has x_0 from `low` to `high`. Its Jacobian is
 * bidiagonal, so the even columns have one colour and the odd ones another. */
typedef struct {
    DifferenceJacobian base;
    double low, high;
    int evaluations;
    double values[SIZE], increments[SIZE], point[SIZE], work[SIZE], entries[ENTRIES];
} Chain;

static bool evaluate_chain(DifferenceJacobian *jacobian, const double *x, double *values)
{
    Chain *chain = (Chain *)jacobian;
    chain->evaluations++;
    for (int i = 0; i < SIZE; i++)
        values[i] = x[i] * x[i] + (i > 0 ? 8 * x[i - 1] : 0);
    return chain->low <= x[0] && x[0] <= chain->high;
}

/* Column j gets the increment (j + 1) * step. Returns the number of colours that failed. */
static int differentiate_chain(Chain *chain, double step)
{
    chain->base = (DifferenceJacobian){.evaluate = evaluate_chain,
                                       .point = POINT,
                                       .values = chain->values,
                                       .increments = chain->increments,
                                       .perturbed_point = chain->point,
                                       .perturbed_values = chain->work,
                                       .pattern = {SIZE, STARTS, ROWS},
                                       .entries = chain->entries};
    ck_assert(evaluate_chain(&chain->base, POINT, chain->values));
    chain->evaluations = 0;
    for (int j = 0; j < SIZE; j++) {
        chain->point[j] = POINT[j];
        chain->increments[j] = (j + 1) * step;
    }
    for (int entry = 0; entry < ENTRIES; entry++)
        chain->entries[entry] = NAN;

    int failures = 0;
    Colouring colouring = pattern_colour(unit_arena(), chain->base.pattern);
    VEC_EACH (colour, colouring) {
        failures += !difference_columns(&chain->base, *colour);
        ck_assert_mem_eq(chain->point, POINT, sizeof POINT);
    }
    return failures;
}

/* The difference quotient of x^2 with the increment h is 2 x + h. */
static void assert_column(const Chain *chain, int j, double direction)
{
    const double *column = chain->entries + STARTS[j];
    ck_assert_double_eq_tol(column[0], 2 * POINT[j] + direction * chain->increments[j], 1e-13);
    if (j + 1 < SIZE)
        ck_assert_double_eq_tol(column[1], 8, 1e-13);
}

START_TEST(a_jacobian_takes_one_evaluation_for_each_colour)
{
    Chain chain = {.low = 0, .high = 2};
    ck_assert_int_eq(differentiate_chain(&chain, 0.125), 0);
    ck_assert_int_eq(chain.evaluations, 2);
    for (int j = 0; j < SIZE; j++)
        assert_column(&chain, j, 1);
}

START_TEST(a_colour_that_leaves_the_domain_is_differenced_backwards)
{
    Chain chain = {.low = 0, .high = 1};
    ck_assert_int_eq(differentiate_chain(&chain, 0.125), 0);
    ck_assert_int_eq(chain.evaluations, 3);
    for (int j = 0; j < SIZE; j++)
        assert_column(&chain, j, j % 2 ? 1 : -1);
}

START_TEST(a_colour_that_leaves_the_domain_both_ways_is_zero)
{
    Chain chain = {.low = 1, .high = 1};
    ck_assert_int_eq(differentiate_chain(&chain, 0.125), 1);
    for (int j = 1; j < SIZE; j += 2)
        assert_column(&chain, j, 1);
    for (int j = 0; j < SIZE; j += 2)
        for (uint32_t entry = STARTS[j]; entry < STARTS[j + 1]; entry++)
            ck_assert_double_eq(chain.entries[entry], 0);
}

/* 1 + 1.25 * 2^-52 rounds to 1 + 2^-52, so dividing by the intended increment would give 1.6. */
START_TEST(the_divisor_is_the_increment_after_rounding)
{
    Chain chain = {.low = 0, .high = 2};
    ck_assert_int_eq(differentiate_chain(&chain, 1.25 * 0x1p-52), 0);
    ck_assert_double_eq(chain.entries[0], 2);
}

UNIT_SUITE("differences", a_central_difference_is_exact_for_a_parabola,
           a_difference_is_one_sided_at_the_edge_of_the_domain,
           a_difference_needs_two_points_in_the_domain,
           a_jacobian_takes_one_evaluation_for_each_colour,
           a_colour_that_leaves_the_domain_is_differenced_backwards,
           a_colour_that_leaves_the_domain_both_ways_is_zero,
           the_divisor_is_the_increment_after_rounding)
