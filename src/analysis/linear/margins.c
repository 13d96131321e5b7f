/* Gain and phase margins, at every crossover of a loop L.
 *
 * At a phase crossover the phase of L is an odd multiple of 180 degrees, and the gain margin is
 * -20 log |L|. At a gain crossover |L| is 1, and the phase margin is the phase plus 180 degrees.
 *
 * Each kind of crossover is the zero of a smooth function of the frequency. That function is
 * sampled on a logarithmic grid, and each change of sign is refined by bisection. The grid gets
 * further points around lightly damped roots, whose peaks are narrow. A curve that only touches the
 * crossover value is not found. */
#include "analysis/linear/margins.h"

#include <math.h>

enum {
    POINTS_PER_DECADE = 50, /* they are 5 % apart */
    SPARE_DECADES = 3,      /* this far from all roots, the response follows its asymptotes */
    FARTHEST_DECADE = 30,   /* the most by which the grid is extended along an asymptote */

    BISECTIONS = 60 /* more than the bits of a double */
};

/* The points around a resonance begin this fraction of its frequency away from it. */
static const double WIDEST_OFFSET = 0x1p-4;

/* Where the function is larger than this after bisection, its change of sign is a jump at a root on
 * the imaginary axis, and no crossover. */
static const double LARGEST_RESIDUAL = 1e-3;

/* The cosine of an exact multiple of 90 degrees has a rounding error below this. */
static const double COSINE_ERROR = 1e-14;

/* An asymptote changes by a multiple of 20 dB per decade, so one below this is level. */
static const double LEAST_SLOPE = 10;

/* In discrete time the grid ends this fraction below the Nyquist frequency. L is real there, as it
 * is at 0, so both ends are phase crossovers if it is negative. */
static const double NYQUIST_OFFSET = 1e-6;

typedef double CrossoverFunction(Arena *arena, const TransferFunction *loop, double frequency);

/* Returns the cosine of half the phase. That is 0 at each phase crossover, and unlike the phase
 * modulo 360 degrees it is smooth. */
static double phase_crossover(Arena *arena, const TransferFunction *loop, double frequency)
{
    double cosine = cos(transfer_degrees(arena, loop, frequency) * M_PI / 360);
    return fabs(cosine) < COSINE_ERROR ? 0 : cosine;
}

/* Returns where the grid ends in one direction. Far from the roots, the gain in dB is a straight
 * line, and the grid reaches to where that line crosses 0. */
static double outermost_decade(Arena *arena, const TransferFunction *loop, double decade,
                               double direction)
{
    decade += SPARE_DECADES * direction;
    double gain = transfer_decibels(arena, loop, exp10(decade));
    double slope = transfer_decibels(arena, loop, exp10(decade + direction)) - gain;
    double further = fabs(slope) > LEAST_SLOPE ? fmin(ceil(-gain / slope) + 1, FARTHEST_DECADE) : 0;
    return decade + direction * fmax(further, 0);
}

static NumberList frequency_grid(Arena *arena, const TransferFunction *loop)
{
    DecadeRange decades = {0, 0};
    transfer_cover_roots(loop, &decades);
    double low = outermost_decade(arena, loop, decades.low, -1),
           high = outermost_decade(arena, loop, decades.high, 1);
    NumberList grid = {0};
    for (int i = 0; i < (high - low) * POINTS_PER_DECADE; i++)
        VEC_PUSH(arena, grid, exp10(low + (i + 0.5) / POINTS_PER_DECADE));
    transfer_add_resonances(arena, loop, WIDEST_OFFSET, true, &grid);
    if (loop->period > 0)
        VEC_PUSH(arena, grid, nyquist_frequency(loop->period) * (1 - NYQUIST_OFFSET));
    number_list_sort(grid);
    while (VEC_LAST(grid) >= nyquist_frequency(loop->period))
        grid.count--;
    return grid;
}

static double bisect(Arena *arena, const TransferFunction *loop, CrossoverFunction *function,
                     double low, double high)
{
    bool starts_below = function(arena, loop, low) < 0;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        if ((function(arena, loop, middle) < 0) == starts_below)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static NumberList find_crossovers(Arena *arena, const TransferFunction *loop,
                                  CrossoverFunction *function, NumberList grid)
{
    NumberList found = {0};
    double earlier = 0, earlier_value = 0;
    VEC_EACH (frequency, grid) {
        double value = function(arena, loop, *frequency);
        if (value * earlier_value < 0) {
            double crossover = bisect(arena, loop, function, earlier, *frequency);
            if (fabs(function(arena, loop, crossover)) < LARGEST_RESIDUAL)
                VEC_PUSH(arena, found, crossover);
        }
        if (value != 0) {
            earlier = *frequency;
            earlier_value = value;
        }
    }
    return found;
}

/* A delay makes phase crossovers without end. Once the delays lag by two turns, a crossover is
 * listed only if its gain is clearly higher than at all earlier ones. */
static bool is_worth_listing(Arena *arena, const TransferFunction *loop, double frequency,
                             MarginList earlier)
{
    double lag = 0;
    for (uint32_t i = 0; loop->exact && i < loop->exact->times.count; i++)
        lag += frequency * loop->exact->times.items[i];
    bool is_least = true;
    VEC_EACH (margin, earlier)
        is_least &= -transfer_decibels(arena, loop, frequency) < margin->value - LARGEST_RESIDUAL;
    return lag <= 4 * M_PI || is_least;
}

static bool has_root_at_end(const TransferFunction *loop)
{
    RootList lists[] = {loop->poles, loop->zeros};
    for (size_t k = 0; k < COUNT_OF(lists); k++)
        VEC_EACH (root, lists[k])
            if (cabs(*root + 1) < NYQUIST_OFFSET)
                return true;
    return false;
}

StabilityMargins margins_of(Arena *arena, const TransferFunction *loop)
{
    StabilityMargins margins = {0};
    if (loop->mantissa == 0)
        return margins;
    if (isfinite(transfer_decibels(arena, loop, 0)) && phase_crossover(arena, loop, 0) == 0)
        VEC_PUSH(arena, margins.gain, (mm_margin){0, -transfer_decibels(arena, loop, 0)});
    NumberList grid = frequency_grid(arena, loop);
    NumberList of_phase = find_crossovers(arena, loop, phase_crossover, grid);
    VEC_EACH (at, of_phase)
        if (is_worth_listing(arena, loop, *at, margins.gain))
            VEC_PUSH(arena, margins.gain, (mm_margin){*at, -transfer_decibels(arena, loop, *at)});
    double end = nyquist_frequency(loop->period);
    if (isfinite(end) && fabs(phase_crossover(arena, loop, end)) < LARGEST_RESIDUAL &&
        !has_root_at_end(loop))
        VEC_PUSH(arena, margins.gain, (mm_margin){end, -transfer_decibels(arena, loop, end)});
    NumberList of_gain = find_crossovers(arena, loop, transfer_decibels, grid);
    VEC_EACH (at, of_gain)
        VEC_PUSH(arena, margins.phase,
                 (mm_margin){*at, remainder(transfer_degrees(arena, loop, *at) + 180, 360)});
    return margins;
}
