#include "numerics/nonlinear/roots.h"
#include "unit.h"

#include <math.h>

typedef struct {
    RootSearch search;
    bool (*formula)(double time, double *values);
    double values[3][2];
    int evaluations;
} Problem;

static bool evaluate(RootSearch *search, double time, double *values)
{
    Problem *problem = (Problem *)search;
    problem->evaluations++;
    return problem->formula(time, values);
}

/* Searches two functions between the times 0 and 2. */
static const Problem *narrowed(bool (*formula)(double, double *))
{
    Problem *problem = ARENA_NEW(unit_arena(), Problem);
    problem->formula = formula;
    problem->search = (RootSearch){.count = 2,
                                   .evaluate = evaluate,
                                   .left = {0, problem->values[0], formula(0, problem->values[0])},
                                   .right = {2, problem->values[1], formula(2, problem->values[1])},
                                   .trial.values = problem->values[2]};
    root_search_narrow(&problem->search);
    return problem;
}

static bool curve_and_line(double time, double *values)
{
    values[0] = 1e11 * (1.2 - time);
    values[1] = 1e11 * cos(2 * time);
    return true;
}

START_TEST(the_earliest_root_is_found_in_a_few_evaluations)
{
    const Problem *problem = narrowed(curve_and_line);
    ck_assert_double_eq_tol(problem->search.right.time, atan(1), 1e-11);
    ck_assert_double_lt(problem->search.right.values[1], 0);
    ck_assert_int_le(problem->evaluations, 10);
}

static bool jump(double time, double *values)
{
    values[0] = time < 0.7 ? 1e3 : -1e11;
    values[1] = NAN;
    return true;
}

START_TEST(a_jump_is_bracketed_to_rounding)
{
    const RootSearch *search = &narrowed(jump)->search;
    ck_assert_double_lt(search->left.time, 0.7);
    ck_assert_double_ge(search->right.time, 0.7);
    ck_assert_double_le(search->right.time - search->left.time, 1e-15);
}

static bool edge_of_domain(double time, double *values)
{
    values[0] = values[1] = 1;
    return time <= 1.25;
}

START_TEST(the_edge_of_the_domain_counts_as_a_root)
{
    const RootSearch *search = &narrowed(edge_of_domain)->search;
    ck_assert(!search->right.is_valid);
    ck_assert_double_eq_tol(search->left.time, 1.25, 1e-14);
}

static bool root_before_edge(double time, double *values)
{
    values[0] = time < 0.1 ? NAN : 1e11 * (0.3 - time);
    values[1] = 1;
    return time <= 0.4;
}

START_TEST(a_root_before_the_edge_wins)
{
    const RootSearch *search = &narrowed(root_before_edge)->search;
    ck_assert(search->right.is_valid);
    ck_assert_double_eq_tol(search->right.time, 0.3, 1e-11);
}

UNIT_SUITE("roots", the_earliest_root_is_found_in_a_few_evaluations,
           a_jump_is_bracketed_to_rounding, the_edge_of_the_domain_counts_as_a_root,
           a_root_before_the_edge_wins)
