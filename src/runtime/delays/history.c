/* Stores samples of a signal, and interpolates between them.
 *
 * A value is read from the cubic through the four nearest samples that lie between the same two
 * events, so no polynomial reaches across a kink or a jump. The distance between samples is adapted
 * as an integrator adapts its step size: each new sample is compared with the extrapolation of the
 * earlier ones, and that error is kept near the tolerance.
 *
 * Invariant: the times of the samples rise, except that an event has two with the same time. */
#include "runtime/delays/history.h"

#include "numerics/doubles.h"

enum {
    STENCIL = 4,       /* the samples of one cubic */
    LEAST_DROPPED = 64 /* fewer old samples are not worth moving the rest for */
};

/* A cubic errs about forty times less between its samples than one spacing beyond them. The rest
 * is kept in hand for a spacing that has grown too fast. */
static const double EXTRAPOLATION_ALLOWANCE = 8;

/* A change at an event that is below this share of the tolerance is no jump. */
static const double LEAST_JUMP = 1e-3;

/* A sample this much closer than the one before would only amplify rounding errors. */
static const double CROWDED = 1e-3;

/* The invariant, and that no jump lies beyond the last sample. */
static bool is_in_order(const History *history)
{
    for (uint32_t i = 1; i < history->samples.count; i++)
        if (!(history->samples.items[i - 1].time <= history->samples.items[i].time))
            return false;
    VEC_EACH (jump, history->jumps)
        if (history->samples.count == 0 || !(*jump <= VEC_LAST(history->samples).time))
            return false;
    return true;
}

void history_archive(History *history, Archive *archive)
{
    ARCHIVE_LENGTH(archive, history->samples);
    VEC_EACH (sample, history->samples) {
        archive_double(archive, &sample->time);
        archive_double(archive, &sample->value);
    }
    ARCHIVE_LENGTH(archive, history->jumps);
    archive_doubles(archive, history->jumps.items, history->jumps.count);
    archive_index(archive, &history->passed, history->jumps.count + 1);
    archive_double(archive, &history->magnitude);
    archive_double(archive, &history->spacing);
    archive->is_damaged |= !is_in_order(history);
}

void history_clear(History *history)
{
    History old = *history;
    old.samples.count = old.jumps.count = 0;
    *history = (History){old.arena, old.tolerance, .samples = old.samples, .jumps = old.jumps};
}

/* How many samples lie before `time`, or at it if `inclusive`. */
static uint32_t count_before(const History *history, double time, bool inclusive)
{
    uint32_t low = 0, high = history->samples.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        double found = history->samples.items[middle].time;
        if (found < time || (inclusive && found == time))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Neville's scheme, written in differences so that a constant stays exact. */
static double polynomial_through(const HistorySample *samples, uint32_t count, double time)
{
    double values[STENCIL] = {0};
    for (uint32_t i = 0; i < count; i++)
        values[i] = samples[i].value;
    for (uint32_t degree = 1; degree < count; degree++)
        for (uint32_t i = 0; i + degree < count; i++)
            values[i] += (values[i + 1] - values[i]) * (time - samples[i].time) /
                         (samples[i + degree].time - samples[i].time);
    return values[0];
}

static bool ends_in_event(const History *history)
{
    uint32_t count = history->samples.count;
    return count > 1 && history->samples.items[count - 2].time == VEC_LAST(history->samples).time;
}

static bool is_last_crowded(const History *history)
{
    if (history->samples.count < 3 || ends_in_event(history))
        return false;
    const HistorySample *last = &VEC_LAST(history->samples);
    return last[0].time - last[-1].time < CROWDED * (last[-1].time - last[-2].time);
}

static double interpolate_around(const History *history, uint32_t index, double time)
{
    const HistorySample *samples = history->samples.items;
    uint32_t count = history->samples.count - is_last_crowded(history);
    index -= index == count;
    uint32_t first = index, last = index;
    while (last - first + 1 < STENCIL) {
        bool can_precede = first > 0 && samples[first - 1].time < samples[first].time;
        bool can_follow = last + 1 < count && samples[last + 1].time > samples[last].time;
        if (can_follow && (!can_precede || last - index <= index - first))
            last++;
        else if (can_precede)
            first--;
        else
            break;
    }
    return polynomial_through(samples + first, last - first + 1, time);
}

double history_read(const History *history, double time)
{
    double next_jump = history_next_jump(history);
    if (time >= next_jump)
        return history->samples.items[count_before(history, next_jump, false)].value;
    time = greater(time, history_last_jump(history));
    uint32_t before = count_before(history, time, true);
    return before ? interpolate_around(history, before - 1, time) : history->samples.items[0].value;
}

/* The error of a cubic grows with the fourth power of the spacing. */
static void adapt_spacing(History *history, double time, double value)
{
    double taken = time - VEC_LAST(history->samples).time;
    double error = fabs(value - interpolate_around(history, history->samples.count - 1, time));
    double allowed = EXTRAPOLATION_ALLOWANCE * history->tolerance * history->magnitude;
    double factor = error > 0 ? clamp(0.9 * sqrt(sqrt(allowed / error)), 0.2, 2) : 2;
    history->spacing = factor < 1 ? factor * taken : greater(history->spacing, factor * taken);
}

void history_record(History *history, double time, double value)
{
    history->magnitude = greater(history->magnitude, fabs(value));
    if (history->samples.count && time <= VEC_LAST(history->samples).time)
        return;
    if (is_last_crowded(history))
        history->samples.count--;
    if (history->samples.count)
        adapt_spacing(history, time, value);
    VEC_PUSH(history->arena, history->samples, (HistorySample){time, value});
}

void history_record_event(History *history, double value)
{
    HistorySample before = VEC_LAST(history->samples);
    history->magnitude = greater(history->magnitude, fabs(value));
    bool is_known = history->jumps.count && VEC_LAST(history->jumps) == before.time;
    if (!is_known &&
        fabs(value - before.value) > LEAST_JUMP * history->tolerance * history->magnitude)
        VEC_PUSH(history->arena, history->jumps, before.time);
    if (is_last_crowded(history)) {
        history->samples.count--;
        VEC_LAST(history->samples) = before;
    } else if (ends_in_event(history)) {
        history->samples.count--;
    }
    VEC_PUSH(history->arena, history->samples, (HistorySample){before.time, value});
    history->spacing = 0;
}

double history_last_jump(const History *history)
{
    return history->passed ? history->jumps.items[history->passed - 1] : -INFINITY;
}

double history_next_jump(const History *history)
{
    return history->passed < history->jumps.count ? history->jumps.items[history->passed]
                                                  : INFINITY;
}

bool history_seek(History *history, double time)
{
    uint32_t passed = history->passed;
    while (history_next_jump(history) <= time)
        history->passed++;
    while (history_last_jump(history) > time)
        history->passed--;
    return history->passed != passed;
}

/* Waits until half of the samples are stale, so that each is moved about once. */
void history_forget(History *history, double time)
{
    uint32_t stale = history->samples.count / 2;
    if (stale < LEAST_DROPPED ||
        history->samples.items[stale + STENCIL].time >= lesser(time, history_next_jump(history)))
        return;
    history->samples.count -= stale;
    memmove(history->samples.items, history->samples.items + stale,
            history->samples.count * sizeof(HistorySample));
    uint32_t old = 0;
    while (old < history->passed && history->jumps.items[old] < history->samples.items[0].time)
        old++;
    if (old == 0)
        return;
    history->passed -= old;
    history->jumps.count -= old;
    memmove(history->jumps.items, history->jumps.items + old,
            history->jumps.count * sizeof(double));
}
