#include "cli/linear/margins.h"

#include <math.h>
#include <stdlib.h>

enum {
    POINTS_PER_DECADE = 50,
    SPARE_DECADES = 3,
    FARTHEST_DECADE = 30,
    FINEST_OFFSET = 36, /* beside a resonance, as a power of 1/2 */
    BISECTIONS = 60
};

/* In degrees or dB. Beyond it a change of sign is a jump, at a root on the imaginary axis. */
static const double RESIDUE = 1e-3;

typedef double Measure(const Transfer *loop, double frequency);

/* Zero at a phase crossover; smooth, unlike the wrapped phase. */
static double phase_gap(const Transfer *loop, double frequency)
{
    double gap = cos(transfer_degrees(loop, frequency) * M_PI / 360);
    return fabs(gap) < 1e-14 ? 0 : gap;
}

/* Far from the roots the gain is a straight line, which may cross over further out. */
static double extend(const Transfer *loop, double decade, double direction)
{
    decade += SPARE_DECADES * direction;
    double gain = transfer_decibels(loop, exp10(decade));
    double slope = transfer_decibels(loop, exp10(decade + direction)) - gain;
    double further = fabs(slope) > 10 ? fmin(ceil(-gain / slope) + 1, FARTHEST_DECADE) : 0;
    return decade + direction * fmax(further, 0);
}

static void add_resonances(Arena *arena, Roots roots, Numbers *grid)
{
    VEC_EACH (root, roots)
        for (int i = 4; cimag(*root) > 0 && i <= FINEST_OFFSET; i++) {
            double offset = ldexp(cimag(*root), -i);
            if (offset < fabs(creal(*root)) / 16)
                break;
            VEC_PUSH(arena, *grid, cimag(*root) - offset);
            VEC_PUSH(arena, *grid, cimag(*root) + offset);
        }
}

static int rising(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static Numbers grid_for(Arena *arena, const Transfer *loop)
{
    Decades decades = {0, 0};
    transfer_cover(loop, &decades);
    double low = extend(loop, decades.low, -1), high = extend(loop, decades.high, 1);
    Numbers grid = {0};
    for (int i = 0; i < (high - low) * POINTS_PER_DECADE; i++)
        VEC_PUSH(arena, grid, exp10(low + (i + 0.5) / POINTS_PER_DECADE));
    add_resonances(arena, loop->poles, &grid);
    add_resonances(arena, loop->zeros, &grid);
    if (grid.count > 0)
        qsort(grid.items, grid.count, sizeof *grid.items, rising);
    return grid;
}

static double bisect(const Transfer *loop, Measure *measure, double low, double high)
{
    bool starts_below = measure(loop, low) < 0;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        if ((measure(loop, middle) < 0) == starts_below)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static Numbers crossovers(Arena *arena, const Transfer *loop, Measure *measure, Numbers grid)
{
    Numbers found = {0};
    double earlier = 0, value_then = 0;
    VEC_EACH (frequency, grid) {
        double value = measure(loop, *frequency);
        if (value * value_then < 0) {
            double crossover = bisect(loop, measure, earlier, *frequency);
            if (fabs(measure(loop, crossover)) < RESIDUE)
                VEC_PUSH(arena, found, crossover);
        }
        if (value != 0) {
            earlier = *frequency;
            value_then = value;
        }
    }
    return found;
}

Margins margins_of(Arena *arena, const Transfer *loop)
{
    Margins margins = {0};
    if (loop->mantissa == 0)
        return margins;
    if (isfinite(transfer_decibels(loop, 0)) && phase_gap(loop, 0) == 0)
        VEC_PUSH(arena, margins.gain, (Margin){0, -transfer_decibels(loop, 0)});
    Numbers grid = grid_for(arena, loop);
    Numbers of_phase = crossovers(arena, loop, phase_gap, grid);
    VEC_EACH (at, of_phase)
        VEC_PUSH(arena, margins.gain, (Margin){*at, -transfer_decibels(loop, *at)});
    Numbers of_gain = crossovers(arena, loop, transfer_decibels, grid);
    VEC_EACH (at, of_gain)
        VEC_PUSH(arena, margins.phase,
                 (Margin){*at, remainder(transfer_degrees(loop, *at) + 180, 360)});
    return margins;
}
