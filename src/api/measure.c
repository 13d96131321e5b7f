#include "api/measure.h"

#include <math.h>

double measure_final(Waveform signal)
{
    return signal.values[signal.count - 1];
}

double measure_at(Waveform signal, double time)
{
    const double *times = signal.times, *values = signal.values;
    if (!(time >= times[0] && time <= times[signal.count - 1]))
        return NAN;
    uint32_t row = 0; /* the last that is no later */
    for (uint32_t end = signal.count; end - row > 1;) {
        uint32_t middle = row + (end - row) / 2;
        if (times[middle] <= time)
            row = middle;
        else
            end = middle;
    }
    if (times[row] == time)
        return values[row];
    double share = (time - times[row]) / (times[row + 1] - times[row]);
    return values[row] + share * (values[row + 1] - values[row]);
}

double measure_min(Waveform signal)
{
    double least = NAN;
    for (uint32_t row = 0; row < signal.count; row++)
        if (signal.values[row] < least || isnan(least))
            least = signal.values[row];
    return least;
}

double measure_max(Waveform signal)
{
    double greatest = NAN;
    for (uint32_t row = 0; row < signal.count; row++)
        if (signal.values[row] > greatest || isnan(greatest))
            greatest = signal.values[row];
    return greatest;
}

double measure_integral(Waveform signal)
{
    double twice = 0;
    for (uint32_t row = 1; row < signal.count; row++)
        twice += (signal.times[row] - signal.times[row - 1]) *
                 (signal.values[row] + signal.values[row - 1]);
    return twice / 2;
}

double measure_mean(Waveform signal)
{
    double span = signal.times[signal.count - 1] - signal.times[0];
    return span > 0 ? measure_integral(signal) / span : measure_final(signal);
}

/* How much of the step a value has made: 0 at its foot, and 1 at the target. */
static double progress(Waveform signal, double target, double value)
{
    double step = target - signal.values[0];
    return step != 0 ? (value - signal.values[0]) / step : NAN;
}

/* When the line from the row before to `row` has made that much of the step. */
static double crossing(Waveform signal, double target, uint32_t row, double level)
{
    double before = progress(signal, target, signal.values[row - 1]);
    double share = (level - before) / (progress(signal, target, signal.values[row]) - before);
    return signal.times[row - 1] + share * (signal.times[row] - signal.times[row - 1]);
}

static double first_reaching(Waveform signal, double target, double level)
{
    for (uint32_t row = 1; row < signal.count; row++)
        if (progress(signal, target, signal.values[row]) >= level)
            return crossing(signal, target, row, level);
    return NAN;
}

double measure_overshoot(Waveform signal, double target)
{
    double peak = target > signal.values[0] ? measure_max(signal) : measure_min(signal);
    double beyond = progress(signal, target, peak) - 1;
    return beyond < 0 ? 0 : 100 * beyond;
}

double measure_rise_time(Waveform signal, double target)
{
    return first_reaching(signal, target, 0.9) - first_reaching(signal, target, 0.1);
}

double measure_settling_time(Waveform signal, double target, double band)
{
    uint32_t row = signal.count; /* the first of those that stay within the band */
    while (row > 0 && fabs(progress(signal, target, signal.values[row - 1]) - 1) <= band)
        row--;
    if (row == signal.count)
        return NAN;
    if (row == 0)
        return 0;
    double edge = 1 + copysign(band, progress(signal, target, signal.values[row - 1]) - 1);
    return crossing(signal, target, row, edge) - signal.times[0];
}
