/* The location of a zero crossing by the Illinois algorithm (Dowell and Jarratt, "A modified
 * regula falsi method for computing the root of an equation", 1971), safeguarded by bisection.
 *
 * The invariant is that no function has crossed at the left end of the bracket, and that one has
 * at the right end. Each iteration draws the secant of every function that has crossed by more
 * than its tolerance, samples the earliest time at which a secant meets the target, and moves
 * one end there. Plain regula falsi may move the same end again and again, and converges slowly
 * then. So whenever that happens, the weight of the other end's values is halved. Bisection
 * takes over where a function jumps or cannot be computed.
 *
 * A function that crosses zero twice between two samples is not seen. The caller has to sample a
 * long step in several places. */
#include "numerics/nonlinear/roots.h"

#include "numerics/doubles.h"

enum {
    SECANT_ITERATIONS = 8, /* after these, every other iteration is a bisection */
    MAX_ITERATIONS =
        300 /* ends the search near time 0, where the doubles lie far closer together */
};

/* The secants aim at the middle of the accepted values, which run from -1 to 0. */
static const double TARGET = -0.5;

bool root_any_negative(const double *values, uint32_t count)
{
    bool is_negative = false;
    for (uint32_t i = 0; i < count; i++)
        is_negative |= values[i] < 0;
    return is_negative;
}

static bool is_within_tolerance(const RootSearch *search)
{
    if (!search->right.is_valid)
        return false;
    for (uint32_t i = 0; i < search->count; i++)
        if (search->right.values[i] < -1)
            return false;
    return true;
}

/* Returns the fraction of the bracket at which the first of the secants meets the target. */
static double earliest_secant_fraction(const RootSearch *search, double left_weight)
{
    double earliest = 1;
    for (uint32_t i = 0; i < search->count; i++) {
        if (!(search->right.values[i] < -1))
            continue;
        double above = left_weight * (search->left.values[i] - TARGET);
        double fraction = above <= 0 ? 0 : above / (above + TARGET - search->right.values[i]);
        earliest = lesser(earliest, isnan(fraction) ? 0.5 : fraction);
    }
    return earliest;
}

/* Samples the functions at `time`, and moves one end of the bracket there. Returns true if that
 * was the right end. */
static bool move_one_end(RootSearch *search, double time)
{
    RootSample trial = {time, search->trial.values, false};
    trial.is_valid = search->evaluate(search, time, trial.values);
    bool moved_right = !trial.is_valid || root_any_negative(trial.values, search->count);
    RootSample *end = moved_right ? &search->right : &search->left;
    search->trial = *end;
    *end = trial;
    return moved_right;
}

void root_search_narrow(RootSearch *search)
{
    double left_weight = 1;
    bool moved_right_before = false;
    for (int iteration = 0; iteration < MAX_ITERATIONS && !is_within_tolerance(search);
         iteration++) {
        double left = search->left.time, right = search->right.time;
        double min_distance = rounding_error_of(greater(fabs(left), fabs(right))) / 2;
        if (right - left <= 2 * min_distance)
            return;
        bool bisects =
            !search->right.is_valid || (iteration >= SECANT_ITERATIONS && iteration % 2 == 0);
        double fraction = bisects ? 0.5 : earliest_secant_fraction(search, left_weight);
        bool moved_right = move_one_end(search, clamp(left + fraction * (right - left),
                                                      left + min_distance, right - min_distance));
        if (iteration > 0 && moved_right == moved_right_before)
            left_weight *= moved_right ? 0.5 : 2;
        else
            left_weight = 1;
        moved_right_before = moved_right;
    }
}
