/* The secant method, kept inside the bracket by the weights of the Illinois algorithm (Dowell and
 * Jarratt, 1971), and by bisection where margins jump or cannot be computed. */
#include "numerics/nonlinear/roots.h"

#include "numerics/doubles.h"

enum {
    SECANT_TURNS = 8, /* after these, every other turn is a bisection */
    MOST_TURNS = 300  /* near time 0, a rounding error is a thousand bisections away */
};

/* The middle of the margins that are used up and close enough. */
static const double AIM = -0.5;

bool any_margin_negative(const double *margins, uint32_t count)
{
    bool used_up = false;
    for (uint32_t i = 0; i < count; i++)
        used_up |= margins[i] < 0;
    return used_up;
}

static bool is_close_enough(const RootSearch *search)
{
    if (!search->right.is_valid)
        return false;
    for (uint32_t i = 0; i < search->count; i++)
        if (search->right.margins[i] < -1)
            return false;
    return true;
}

/* The share of the bracket at which the first secant meets the aim. */
static double first_secant(const RootSearch *search, double left_weight)
{
    double first = 1;
    for (uint32_t i = 0; i < search->count; i++) {
        if (!(search->right.margins[i] < -1))
            continue;
        double above = left_weight * (search->left.margins[i] - AIM);
        double share = above <= 0 ? 0 : above / (above + AIM - search->right.margins[i]);
        first = lesser(first, isnan(share) ? 0.5 : share);
    }
    return first;
}

/* Sounds `time`, and tells whether it became the right end. */
static bool sound(RootSearch *search, double time)
{
    RootSample trial = {time, search->trial.margins, false};
    trial.is_valid = search->evaluate(search, time, trial.margins);
    bool is_beyond = !trial.is_valid || any_margin_negative(trial.margins, search->count);
    RootSample *end = is_beyond ? &search->right : &search->left;
    search->trial = *end;
    *end = trial;
    return is_beyond;
}

void root_search_narrow(RootSearch *search)
{
    double left_weight = 1;
    bool was_beyond = false;
    for (int turn = 0; turn < MOST_TURNS && !is_close_enough(search); turn++) {
        double left = search->left.time, right = search->right.time;
        double least = rounding_of(greater(fabs(left), fabs(right))) / 2;
        if (right - left <= 2 * least)
            return;
        bool bisects = !search->right.is_valid || (turn >= SECANT_TURNS && turn % 2 == 0);
        double share = bisects ? 0.5 : first_secant(search, left_weight);
        bool is_beyond =
            sound(search, clamp(left + share * (right - left), left + least, right - least));
        if (turn > 0 && is_beyond == was_beyond)
            left_weight *= is_beyond ? 0.5 : 2;
        else
            left_weight = 1;
        was_beyond = is_beyond;
    }
}
