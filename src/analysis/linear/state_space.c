/* Operations on a linear system in state-space form: feedback, the reduction to one channel, and
 * the response in time.
 *
 * The response comes from the matrix exponential. With the constant input as one more state, the
 * system is z' = M z with M = [A B; 0 0], so z(t + h) = exp(M h) z(t) holds exactly. The
 * exponential is computed by scaling and squaring with a Taylor series (Moler and Van Loan,
 * "Nineteen dubious ways to compute the exponential of a matrix"). All matrices are dense, so the
 * cost grows with the cube of the number of states. */
#include "analysis/linear/state_space.h"

#include "base/verify.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    TAYLOR_TERMS = 14 /* for a norm of up to 1/2, the next term is below the rounding error */
};

/* An entry has usually been through some dozens of operations, each with its rounding error. */
static const double ACCUMULATED_ROUNDING = 64 * DBL_EPSILON;

MatrixView view_new(Arena *arena, size_t rows, size_t columns)
{
    return (MatrixView){ARENA_ARRAY(arena, double, rows *columns), rows, columns, columns};
}

static MatrixView sub_view(MatrixView whole, size_t top, size_t left, size_t rows, size_t columns)
{
    return (MatrixView){rows && columns ? view_entry(whole, top, left) : NULL, rows, columns,
                        whole.stride};
}

StateSpace state_space_of(MatrixView whole, size_t states)
{
    size_t inputs = whole.columns - states, outputs = whole.rows - states;
    return (StateSpace){whole, sub_view(whole, 0, 0, states, states),
                        sub_view(whole, 0, states, states, inputs),
                        sub_view(whole, states, 0, outputs, states),
                        sub_view(whole, states, states, outputs, inputs)};
}

double clean_difference(double a, double b)
{
    return fabs(a - b) <= ACCUMULATED_ROUNDING * fabs(a) ? 0 : a - b;
}

/* The row of that output is solved for the output first, and is then substituted in the others. */
bool state_space_feed_back(StateSpace system, double gain)
{
    MatrixView m = system.whole;
    size_t output = m.rows - 1, input = m.columns - 1;
    double pivot = clean_difference(1, gain * *view_entry(m, output, input));
    if (pivot == 0)
        return false;
    for (size_t j = 0; j < m.columns; j++)
        *view_entry(m, output, j) /= pivot;
    for (size_t i = 0; i < output; i++) {
        double multiplier = -gain * *view_entry(m, i, input);
        for (size_t j = 0; j < m.columns; j++)
            *view_entry(m, i, j) =
                clean_difference(*view_entry(m, i, j), multiplier * *view_entry(m, output, j));
    }
    return true;
}

/* Marks the states that the input in column `origin` acts on, by any path through the nonzero
 * entries. If `is_forward` is false, it marks those that the output in row `origin` depends on. */
static const bool *connected_states(Arena *arena, StateSpace system, size_t origin, bool is_forward)
{
    bool *is_reached = ARENA_ARRAY(arena, bool, system.a.rows);
    VEC(size_t) pending = {0};
    VEC_PUSH(arena, pending, origin);
    while (pending.count > 0) {
        size_t at = VEC_POP(pending);
        for (size_t i = 0; i < system.a.rows; i++) {
            double coupling =
                is_forward ? *view_entry(system.whole, i, at) : *view_entry(system.whole, at, i);
            if (coupling != 0 && !is_reached[i]) {
                is_reached[i] = true;
                VEC_PUSH(arena, pending, i);
            }
        }
    }
    return is_reached;
}

StateSpace state_space_channel(Arena *arena, StateSpace system, size_t input, size_t output)
{
    size_t n = system.a.rows, count = 0;
    const bool *is_controllable = connected_states(arena, system, n + input, true);
    const bool *is_observable = connected_states(arena, system, n + output, false);
    size_t *kept = ARENA_ARRAY(arena, size_t, n);
    for (size_t i = 0; i < n; i++)
        if (is_controllable[i] && is_observable[i])
            kept[count++] = i;
    MatrixView whole = view_new(arena, count + 1, count + 1);
    for (size_t i = 0; i <= count; i++)
        for (size_t j = 0; j <= count; j++)
            *view_entry(whole, i, j) = *view_entry(system.whole, i < count ? kept[i] : n + output,
                                                   j < count ? kept[j] : n + input);
    return state_space_of(whole, count);
}

/* Computes result = scale * a * b + weight * c. */
static void multiply_add(MatrixView result, double scale, MatrixView a, MatrixView b, double weight,
                         MatrixView c)
{
    for (size_t i = 0; i < result.rows; i++) {
        double *row = view_entry(result, i, 0);
        for (size_t j = 0; j < result.columns; j++)
            row[j] = weight * *view_entry(c, i, j);
        for (size_t k = 0; k < a.columns; k++) {
            double factor = scale * *view_entry(a, i, k);
            for (size_t j = 0; factor != 0 && j < result.columns; j++)
                row[j] += factor * *view_entry(b, k, j);
        }
    }
}

static void swap(MatrixView *a, MatrixView *b)
{
    MatrixView kept = *a;
    *a = *b;
    *b = kept;
}

/* Returns E = exp(m time) - I. Leaving out the identity keeps the digits of slow modes, for which
 * the exponential is very near 1. Squaring I + E then turns E into E^2 + 2 E. */
static MatrixView exponential_minus_identity(Arena *arena, MatrixView m, double time)
{
    double norm = 0;
    for (size_t i = 0; i < m.rows; i++) {
        double sum = 0;
        for (size_t j = 0; j < m.columns; j++)
            sum += fabs(*view_entry(m, i, j));
        norm = fmax(norm, sum * time);
    }
    int squarings = norm > 0.5 ? ilogb(fmin(norm, DBL_MAX)) + 2 : 0;
    double step = ldexp(time, -squarings);
    MatrixView result = view_new(arena, m.rows, m.rows), next = view_new(arena, m.rows, m.rows);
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

MatrixView view_product(Arena *arena, MatrixView a, MatrixView b)
{
    MatrixView product = view_new(arena, a.rows, b.columns);
    multiply_add(product, 1, a, b, 0, product);
    return product;
}

MatrixView view_advance(Arena *arena, MatrixView m, double time, MatrixView z)
{
    MatrixView result = view_new(arena, z.rows, z.columns);
    Arena *scratch = arena_new(arena);
    multiply_add(result, 1, exponential_minus_identity(scratch, m, time), z, 1, z);
    arena_free(scratch);
    return result;
}

/* A step starts with x = 0 and u = 1. Just after an impulse, x = B and u = 0. */
double *state_space_response(Arena *arena, StateSpace channel, bool to_step, double interval,
                             size_t count)
{
    size_t n = channel.a.rows;
    assert(channel.whole.rows == n + 1 && channel.whole.stride == n + 1);
    MatrixView m = view_new(arena, n + 1, n + 1);
    memcpy(m.first, channel.whole.first, n * (n + 1) * sizeof *m.first);
    MatrixView change = exponential_minus_identity(arena, m, interval);

    MatrixView x = view_new(arena, n + 1, 1), next = view_new(arena, n + 1, 1);
    for (size_t i = 0; i < n && !to_step; i++)
        x.first[i] = *view_entry(channel.b, i, 0);
    x.first[n] = to_step;
    double *outputs = ARENA_ARRAY(arena, double, count);
    for (size_t k = 0; k < count; k++) {
        for (size_t i = 0; i <= n; i++)
            outputs[k] += *view_entry(channel.whole, n, i) * x.first[i];
        multiply_add(next, 1, change, x, 1, x);
        swap(&x, &next);
    }
    return outputs;
}

double *state_space_sequence(Arena *arena, StateSpace channel, bool to_step, size_t count)
{
    size_t n = channel.a.rows;
    MatrixView z = view_new(arena, n + 1, 1), next = view_new(arena, n + 1, 1);
    double *outputs = ARENA_ARRAY(arena, double, count);
    for (size_t k = 0; k < count; k++) {
        z.first[n] = to_step || k == 0;
        multiply_add(next, 1, channel.whole, z, 0, z);
        outputs[k] = next.first[n];
        swap(&z, &next);
    }
    return outputs;
}
