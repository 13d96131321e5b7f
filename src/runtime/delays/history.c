/* Stores samples of a signal, and interpolates between them.
 *
 * Between two samples, the signal is the cubic through the later one and the three before it. So a
 * piece is fixed once it is recorded, and differs from the extrapolation of the piece before it by
 * no more than at its end, where sampling.c has tested that. No cubic reaches back across a break,
 * such as an event; the first pieces after one have lower degrees.
 *
 * Invariant: the times of the samples rise, except that a break has two with the same time. */
#include "runtime/delays/history.h"

enum {
    STENCIL = 4,       /* the samples of one cubic */
    MOST_CHANGES = 16, /* in one step, which is more than an integrator covers of a smooth signal */
    LEAST_DROPPED = 64 /* fewer old samples are not worth moving the rest for */
};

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
    archive->is_damaged |= !is_in_order(history);
}

void history_clear(History *history)
{
    history->samples.count = history->jumps.count = history->passed = 0;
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

/* Returns the first sample of the polynomial that ends at the sample `last`. */
static uint32_t stencil_start(const History *history, uint32_t last)
{
    const HistorySample *samples = history->samples.items;
    uint32_t first = last;
    while (last - first + 1 < STENCIL && first > 0 && samples[first - 1].time < samples[first].time)
        first--;
    return first;
}

static double piece_at(const History *history, uint32_t last, double time)
{
    uint32_t first = stencil_start(history, last);
    return polynomial_through(history->samples.items + first, last - first + 1, time);
}

double history_extrapolate(const History *history, double time, uint32_t *order)
{
    uint32_t last = history->samples.count - 1;
    *order = last - stencil_start(history, last) + 1;
    return piece_at(history, last, time);
}

double history_read(const History *history, double time)
{
    double next_jump = history_next_jump(history);
    if (time >= next_jump)
        return history->samples.items[count_before(history, next_jump, false)].value;
    time = greater(time, history_last_jump(history));
    uint32_t before = count_before(history, time, true);
    if (before == 0)
        return history->samples.items[0].value;
    return piece_at(history, before - (before == history->samples.count), time);
}

/* The derivative of Neville's scheme. */
static double slope_through(const HistorySample *samples, uint32_t count, double time)
{
    if (count < 2)
        return 0;
    double early = slope_through(samples, count - 1, time);
    double late = slope_through(samples + 1, count - 1, time);
    double gap = polynomial_through(samples + 1, count - 1, time) -
                 polynomial_through(samples, count - 1, time);
    return early + (gap + (late - early) * (time - samples[0].time)) /
                       (samples[count - 1].time - samples[0].time);
}

double history_read_rate(const History *history, double time)
{
    double next_jump = history_next_jump(history);
    time = lesser(greater(time, history_last_jump(history)), next_jump);
    uint32_t before = count_before(history, time, time < next_jump);
    if (before == 0)
        return 0;
    uint32_t last = before - (before == history->samples.count);
    uint32_t first = stencil_start(history, last);
    return slope_through(history->samples.items + first, last - first + 1, time);
}

/* The next jump is an event, and ends the step anyway. */
double history_reach(const History *history, double time, double tolerance)
{
    Lookahead ahead = lookahead_start(history_read(history, time), tolerance, MOST_CHANGES);
    double next_jump = history_next_jump(history);
    for (uint32_t i = count_before(history, time, true); i < history->samples.count; i++) {
        HistorySample sample = history->samples.items[i];
        if (sample.time >= next_jump || !lookahead_add(&ahead, sample.time - time, sample.value))
            break;
    }
    return ahead.limit;
}

void history_record(History *history, HistorySample sample)
{
    if (history->samples.count == 0 || sample.time > VEC_LAST(history->samples).time)
        VEC_PUSH(history->arena, history->samples, sample);
}

void history_break(History *history, double value)
{
    uint32_t count = history->samples.count;
    double time = VEC_LAST(history->samples).time;
    if (count > 1 && history->samples.items[count - 2].time == time)
        history->samples.count--;
    VEC_PUSH(history->arena, history->samples, (HistorySample){time, value});
}

void history_mark_jump(History *history)
{
    double time = VEC_LAST(history->samples).time;
    if (history->jumps.count == 0 || VEC_LAST(history->jumps) < time)
        VEC_PUSH(history->arena, history->jumps, time);
    else if (history->passed == history->jumps.count)
        history->passed--; /* a second jump at one instant must come out too */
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
