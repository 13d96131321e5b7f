#include "cli/linear/system.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    TAYLOR_TERMS = 14 /* the next is below the rounding error, for a norm of up to 1/2 */
};

Block block_new(Arena *arena, size_t rows, size_t columns)
{
    return (Block){ARENA_ARRAY(arena, double, rows *columns), rows, columns, columns};
}

static Block part(Block whole, size_t top, size_t left, size_t rows, size_t columns)
{
    return (Block){rows && columns ? entry(whole, top, left) : NULL, rows, columns, whole.stride};
}

System system_of(Block whole, size_t states)
{
    size_t inputs = whole.columns - states, outputs = whole.rows - states;
    return (System){whole, part(whole, 0, 0, states, states),
                    part(whole, 0, states, states, inputs), part(whole, states, 0, outputs, states),
                    part(whole, states, states, outputs, inputs)};
}

double difference(double a, double b)
{
    return fabs(a - b) <= 64 * DBL_EPSILON * fabs(a) ? 0 : a - b;
}

/* The row of that output is solved first, and then put into the others. */
bool system_feed_back(System system, double gain)
{
    Block m = system.whole;
    size_t output = m.rows - 1, input = m.columns - 1;
    double pivot = difference(1, gain * *entry(m, output, input));
    if (pivot == 0)
        return false;
    for (size_t j = 0; j < m.columns; j++)
        *entry(m, output, j) /= pivot;
    for (size_t i = 0; i < output; i++) {
        double share = -gain * *entry(m, i, input);
        for (size_t j = 0; j < m.columns; j++)
            *entry(m, i, j) = difference(*entry(m, i, j), share * *entry(m, output, j));
    }
    return true;
}

/* The states that a column of the whole acts on, or that a row of it depends on, by any path. */
static const bool *reach(Arena *arena, System system, size_t origin, bool is_forward)
{
    bool *is_reached = ARENA_ARRAY(arena, bool, system.a.rows);
    VEC(size_t) pending = {0};
    VEC_PUSH(arena, pending, origin);
    while (pending.count > 0) {
        size_t at = VEC_POP(pending);
        for (size_t i = 0; i < system.a.rows; i++) {
            double link = is_forward ? *entry(system.whole, i, at) : *entry(system.whole, at, i);
            if (link != 0 && !is_reached[i]) {
                is_reached[i] = true;
                VEC_PUSH(arena, pending, i);
            }
        }
    }
    return is_reached;
}

System system_channel(Arena *arena, System system, size_t input, size_t output)
{
    size_t n = system.a.rows, count = 0;
    const bool *is_driven = reach(arena, system, n + input, true);
    const bool *is_seen = reach(arena, system, n + output, false);
    size_t *kept = ARENA_ARRAY(arena, size_t, n);
    for (size_t i = 0; i < n; i++)
        if (is_driven[i] && is_seen[i])
            kept[count++] = i;
    Block whole = block_new(arena, count + 1, count + 1);
    for (size_t i = 0; i <= count; i++)
        for (size_t j = 0; j <= count; j++)
            *entry(whole, i, j) = *entry(system.whole, i < count ? kept[i] : n + output,
                                         j < count ? kept[j] : n + input);
    return system_of(whole, count);
}

/* result = scale * a * b + weight * c */
static void multiply_add(Block result, double scale, Block a, Block b, double weight, Block c)
{
    for (size_t i = 0; i < result.rows; i++) {
        double *row = entry(result, i, 0);
        for (size_t j = 0; j < result.columns; j++)
            row[j] = weight * *entry(c, i, j);
        for (size_t k = 0; k < a.columns; k++) {
            double factor = scale * *entry(a, i, k);
            for (size_t j = 0; factor != 0 && j < result.columns; j++)
                row[j] += factor * *entry(b, k, j);
        }
    }
}

static void swap(Block *a, Block *b)
{
    Block kept = *a;
    *a = *b;
    *b = kept;
}

/* exp(m * time) - I, by scaling and squaring. Without the I, slow modes keep their digits. */
static Block growth(Arena *arena, Block m, double time)
{
    double norm = 0;
    for (size_t i = 0; i < m.rows; i++) {
        double sum = 0;
        for (size_t j = 0; j < m.columns; j++)
            sum += fabs(*entry(m, i, j));
        norm = fmax(norm, sum * time);
    }
    int squarings = norm > 0.5 ? ilogb(fmin(norm, DBL_MAX)) + 2 : 0;
    double step = ldexp(time, -squarings);
    Block result = block_new(arena, m.rows, m.rows), next = block_new(arena, m.rows, m.rows);
    for (int term = TAYLOR_TERMS; term > 0; term--) {
        multiply_add(next, step / term, m, result, step / term, m);
        swap(&result, &next);
    }
    for (int i = 0; i < squarings; i++) {
        multiply_add(next, 1, result, result, 2, result);
        swap(&result, &next);
    }
    return result;
}

/* The input is one more state, which stays constant. */
double *system_respond(Arena *arena, System channel, bool to_step, double interval, size_t count)
{
    size_t n = channel.a.rows;
    Block m = block_new(arena, n + 1, n + 1);
    memcpy(m.first, channel.whole.first, n * (n + 1) * sizeof *m.first);
    Block change = growth(arena, m, interval);

    Block x = block_new(arena, n + 1, 1), next = block_new(arena, n + 1, 1);
    for (size_t i = 0; i < n && !to_step; i++)
        x.first[i] = *entry(channel.b, i, 0);
    x.first[n] = to_step;
    double *outputs = ARENA_ARRAY(arena, double, count);
    for (size_t k = 0; k < count; k++) {
        for (size_t i = 0; i <= n; i++)
            outputs[k] += *entry(channel.whole, n, i) * x.first[i];
        multiply_add(next, 1, change, x, 1, x);
        swap(&x, &next);
    }
    return outputs;
}
