/* Delays in a linear model: approximately in its matrices, and exactly in its frequency response.
 *
 * The Pade approximant of exp(-p) of the even order N is d(-p) / d(p), where the coefficient of p^k
 * in d is (2N - k)! / (k! (N - k)!). It is realised in companion form, in the variable q = p / c.
 * The scale c makes the first and the last coefficient 1.
 *
 * At the frequency w, a delay by T multiplies by e = exp(-i w T). With v for the delayed signals
 * and u = 1 for the input, the states and v then solve
 *
 *     i w x = A x + B (v, u),    v = e (C x + D (v, u)). */
#include "analysis/linear/delayed.h"

#include <math.h>

/* Returns the scale c, and stores the coefficients of d in q below the highest. */
static double pade_coefficients(double *coefficients)
{
    double coefficient = 1;
    for (int k = PADE_ORDER; k-- > 0;) {
        coefficient *= (2.0 * PADE_ORDER - k) * (k + 1) / (PADE_ORDER - k);
        coefficients[k] = coefficient;
    }
    double scale = pow(coefficient, 1.0 / PADE_ORDER);
    for (int k = 0; k < PADE_ORDER; k++)
        coefficients[k] /= pow(scale, PADE_ORDER - k);
    return scale;
}

/* `port` is the row that holds the input of the delay, and becomes that of its output. */
static void add_approximant(MatrixView m, size_t first, size_t port, double time)
{
    double coefficients[PADE_ORDER];
    double rate = pade_coefficients(coefficients) / time;
    size_t last = first + PADE_ORDER - 1;
    for (size_t j = 0; j < m.columns; j++)
        *view_entry(m, last, j) = rate * *view_entry(m, port, j);
    for (size_t k = 0; k < PADE_ORDER; k++) {
        if (first + k < last)
            *view_entry(m, first + k, first + k + 1) = rate;
        *view_entry(m, last, first + k) = -rate * coefficients[k];
        *view_entry(m, port, first + k) = k % 2 ? -2 * coefficients[k] : 0;
    }
}

/* Moves a row or a column so that the new states follow the old ones, and the delays come last. */
static size_t new_position(size_t old, size_t count, size_t states, size_t delays, size_t added)
{
    if (old < states)
        return old;
    return old < states + delays ? old - states + count - delays + added : old - delays + added;
}

bool delayed_approximate(Arena *arena, DelayedSystem delayed, StateSpace *result)
{
    MatrixView old = delayed.system.whole;
    size_t n = delayed.system.a.rows, delays = delayed.times.count, added = 0;
    VEC_EACH (time, delayed.times)
        added += *time > 0 ? PADE_ORDER : 0;
    MatrixView m = view_new(arena, old.rows + added, old.columns + added);
    for (size_t i = 0; i < old.rows; i++)
        for (size_t j = 0; j < old.columns; j++)
            *view_entry(m, new_position(i, old.rows, n, delays, added),
                        new_position(j, old.columns, n, delays, added)) = *view_entry(old, i, j);
    for (size_t k = 0, first = n; k < delays; k++)
        if (delayed.times.items[k] > 0) {
            add_approximant(m, first, m.rows - delays + k, delayed.times.items[k]);
            first += PADE_ORDER;
        }
    for (size_t k = 0; k < delays; k++, m.rows--, m.columns--)
        if (!state_space_feed_back(state_space_of(m, n + added), 1))
            return false;
    *result = state_space_of(m, n + added);
    return true;
}

/* The offset w at a bridge is v - y, where v is the delayed signal and y = c z + d w the delay's
 * input. So w = (v - c z) / (1 + d), which is substituted in all rows, and in that of y last. */
bool delayed_remove_bridges(DelayedSystem delayed)
{
    MatrixView m = delayed.system.whole;
    for (size_t port = delayed.system.a.rows, end = port + delayed.times.count; port < end;
         port++) {
        double divisor = clean_difference(1, -*view_entry(m, port, port));
        if (divisor == 0)
            return false;
        for (size_t k = 1; k <= m.rows; k++) {
            size_t i = (port + k) % m.rows;
            double gain = *view_entry(m, i, port) /= divisor;
            for (size_t j = 0; j < m.columns; j++)
                if (j != port)
                    *view_entry(m, i, j) =
                        clean_difference(*view_entry(m, i, j), gain * *view_entry(m, port, j));
        }
    }
    return true;
}

const DelayedSystem *delayed_channel(Arena *arena, DelayedSystem delayed, size_t input,
                                     size_t output)
{
    if (delayed.times.count == 0)
        return NULL;
    size_t n = delayed.system.a.rows, size = n + delayed.times.count;
    MatrixView m = view_new(arena, size + 1, size + 1);
    for (size_t i = 0; i <= size; i++)
        for (size_t j = 0; j <= size; j++)
            *view_entry(m, i, j) = *view_entry(delayed.system.whole, i < size ? i : size + output,
                                               j < size ? j : size + input);
    DelayedSystem channel = {state_space_of(m, n), delayed.times};
    channel.times.items = ARENA_COPY(arena, double, delayed.times.items, delayed.times.count);
    return ARENA_COPY(arena, DelayedSystem, &channel, 1);
}

/* Eliminates the first `size` unknowns of a square matrix that has one more row and column, by
 * partial pivoting, and returns what is left in its last entry. */
static double complex schur_complement(double complex *m, size_t size)
{
    size_t width = size + 1;
    for (size_t k = 0; k < size; k++) {
        size_t pivot = k;
        for (size_t i = k + 1; i < size; i++)
            if (cabs(m[i * width + k]) > cabs(m[pivot * width + k]))
                pivot = i;
        for (size_t j = k; j < width; j++) {
            double complex kept = m[k * width + j];
            m[k * width + j] = m[pivot * width + j];
            m[pivot * width + j] = kept;
        }
        for (size_t i = k + 1; i < width; i++) {
            double complex multiplier = m[i * width + k] / m[k * width + k];
            for (size_t j = k + 1; multiplier != 0 && j < width; j++)
                m[i * width + j] -= multiplier * m[k * width + j];
        }
    }
    return m[width * width - 1];
}

double complex delayed_response(Arena *scratch, const DelayedSystem *channel, double frequency)
{
    size_t n = channel->system.a.rows, size = n + channel->times.count, width = size + 1;
    Arena *arena = arena_new(scratch);
    double complex *m = arena_alloc(arena, width * width, sizeof *m);
    for (size_t i = 0; i < width; i++) {
        double complex factor =
            i < n || i == size ? 1 : cexp(-frequency * channel->times.items[i - n] * I);
        for (size_t j = 0; j < width; j++)
            m[i * width + j] = factor * *view_entry(channel->system.whole, i, j);
        m[i * width + i] -= i < n ? frequency * I : i < size;
    }
    double complex response = schur_complement(m, size);
    arena_free(arena);
    return response;
}
