/* Finds the zeros, poles and gain of a system with one input and one output.
 *
 * The poles are the eigenvalues of A. The zeros are the eigenvalues of the zero dynamics, which is
 * what the states do while the input holds the output at 0.
 *   1. If D is not 0, then y = 0 gives u = -C x / D. The zeros are the eigenvalues of A - B C / D,
 *      and the gain is D.
 *   2. If D is 0, then y = C x = 0 determines one state from the others, and that state is
 *      eliminated. The derivative  dy/dt = C A x + C B u  must be 0 too, so it becomes the new
 *      output. This keeps the zeros, and is repeated until D is not 0.
 * Step 2 is taken as often as the relative degree says. No polynomial is formed on the way, because
 * the roots of a polynomial are very sensitive to errors in its coefficients. */
#include "analysis/linear/transfer.h"

#include <math.h>

/* A sum that is this much smaller than its terms is taken to be their rounding error. */
static const double CANCELLED = 1e-12;

/* A zero and a pole are taken to be equal within this fraction. They come from two different
 * matrices, so they agree less well than the terms of one sum. */
static const double COINCIDENT = 1e-9;

/* No point lies nearer to a resonance than this fraction of its frequency, or of its width. */
static const double FINEST_OFFSET = 0x1p-36, FINEST_SHARE = 0x1p-4;

/* Returns C times one column of [A B], which is the coefficient of that column in dy/dt. */
static double output_derivative(StateSpace system, size_t column)
{
    double sum = 0, size = 0;
    for (size_t i = 0; i < system.a.rows; i++) {
        double term = *view_entry(system.c, 0, i) * *view_entry(system.whole, i, column);
        sum += term;
        size += fabs(term);
    }
    return fabs(sum) > CANCELLED * size ? sum : 0;
}

/* Solves `output` = 0 for the unknown of column `pivot`, and substitutes that in all rows. The
 * column and the row of that number are removed. */
static void eliminate(MatrixView m, const double *output, size_t pivot)
{
    for (size_t i = 0; i < m.rows; i++) {
        if (i == pivot)
            continue;
        double multiplier = *view_entry(m, i, pivot) / output[pivot];
        for (size_t j = 0; j < m.columns; j++)
            if (j != pivot)
                *view_entry(m, i - (i > pivot), j - (j > pivot)) =
                    clean_difference(*view_entry(m, i, j), multiplier * output[j]);
    }
}

/* Takes step 2, with the largest entry of C as the pivot. The new output is divided by that entry,
 * which is returned, since it is a factor of the gain. */
static double differentiate_output(Arena *arena, StateSpace *system)
{
    MatrixView m = system->whole;
    size_t n = system->a.rows, pivot = 0;
    double *output = view_entry(m, n, 0);
    for (size_t j = 0; j < n; j++)
        if (fabs(output[j]) > fabs(output[pivot]))
            pivot = j;
    double factor = output[pivot];
    if (factor == 0)
        return 0;
    double *previous = ARENA_ARRAY(arena, double, n + 1),
           *derivative = ARENA_ARRAY(arena, double, n + 1);
    for (size_t j = 0; j <= n; j++)
        derivative[j] = output_derivative(*system, j) / factor;
    for (size_t j = 0; j <= n; j++) {
        previous[j] = output[j];
        output[j] = derivative[j];
    }
    eliminate(m, previous, pivot);
    *system = state_space_of((MatrixView){m.first, n, n, m.stride}, n - 1);
    return factor;
}

static void cancel_common_roots(TransferFunction *transfer)
{
    RootList zeros = transfer->zeros, *poles = &transfer->poles;
    transfer->zeros.count = 0;
    VEC_EACH (zero, zeros) {
        uint32_t i = 0;
        while (i < poles->count && cabs(poles->items[i] - *zero) > COINCIDENT * cabs(*zero))
            i++;
        if (i == poles->count)
            transfer->zeros.items[transfer->zeros.count++] = *zero;
        else
            for (poles->count--; i < poles->count; i++)
                poles->items[i] = poles->items[i + 1];
    }
}

static void multiply_gain(TransferFunction *transfer, double factor)
{
    int exponent;
    transfer->mantissa = frexp(transfer->mantissa * factor, &exponent);
    transfer->exponent += exponent;
}

double transfer_gain(const TransferFunction *transfer)
{
    return ldexp(transfer->mantissa, transfer->exponent);
}

bool transfer_of(Call *call, StateSpace channel, TransferFunction *transfer)
{
    Arena *arena = call->arena;
    *transfer = (TransferFunction){.mantissa = 1};
    StateSpace rest = state_space_channel(arena, channel, 0, 0);
    while (*rest.d.first == 0 && rest.a.rows > 0 && transfer->mantissa != 0)
        multiply_gain(transfer, differentiate_output(arena, &rest));
    multiply_gain(transfer, *rest.d.first);
    if (transfer->mantissa == 0)
        return true;
    eliminate(rest.whole, view_entry(rest.whole, rest.a.rows, 0), rest.a.rows);
    if (!eigenvalues_of(call, rest.a, &transfer->zeros) ||
        !eigenvalues_of(call, channel.a, &transfer->poles))
        return false;
    cancel_common_roots(transfer);
    return true;
}

NumberList polynomial_of(Arena *arena, RootList roots, double leading)
{
    double complex *coefficients = ARENA_ARRAY(arena, double complex, roots.count + 1);
    coefficients[0] = leading;
    for (uint32_t k = 1; k <= roots.count; k++)
        for (uint32_t j = k; j > 0; j--)
            coefficients[j] -= roots.items[k - 1] * coefficients[j - 1];
    NumberList real = {0};
    for (uint32_t j = 0; j <= roots.count; j++)
        VEC_PUSH(arena, real, creal(coefficients[j]));
    return real;
}

double transfer_decibels(const TransferFunction *transfer, double frequency)
{
    double sum = log10(fabs(transfer->mantissa)) + transfer->exponent * log10(2);
    VEC_EACH (zero, transfer->zeros)
        sum += log10(cabs(frequency * I - *zero));
    VEC_EACH (pole, transfer->poles)
        sum -= log10(cabs(frequency * I - *pole));
    return 20 * sum;
}

/* Returns the sum of the angles of the factors 1 - s/root, in degrees. That sum is 0 at frequency
 * 0, but for 90 degrees from each root at the origin. A root on the imaginary axis counts as
 * stable. Writing s - root in this form changes the sign of the gain for each root in the right
 * half-plane. */
static double angle_of(RootList roots, double frequency, bool *is_negative)
{
    double sum = 0;
    VEC_EACH (root, roots) {
        double angle = atan2(frequency - cimag(*root), fabs(creal(*root)));
        sum += *root == 0 ? M_PI_2 : creal(*root) > 0 ? -angle : angle;
        *is_negative ^= creal(*root) > 0;
    }
    return sum * 180 / M_PI;
}

double transfer_degrees(const TransferFunction *transfer, double frequency)
{
    bool is_negative = transfer->mantissa < 0;
    double angle = angle_of(transfer->zeros, frequency, &is_negative);
    angle -= angle_of(transfer->poles, frequency, &is_negative);
    return is_negative ? angle - 180 : angle;
}

static void cover(RootList roots, DecadeRange *decades)
{
    VEC_EACH (root, roots)
        if (*root != 0)
            *decades = (DecadeRange){fmin(decades->low, floor(log10(cabs(*root)))),
                                     fmax(decades->high, ceil(log10(cabs(*root))))};
}

void transfer_cover_roots(const TransferFunction *transfer, DecadeRange *decades)
{
    cover(transfer->zeros, decades);
    cover(transfer->poles, decades);
}

void transfer_add_resonances(Arena *arena, const TransferFunction *transfer, double widest,
                             bool with_undamped, NumberList *grid)
{
    RootList lists[] = {transfer->poles, transfer->zeros};
    for (size_t k = 0; k < COUNT_OF(lists); k++)
        VEC_EACH (root, lists[k]) {
            double frequency = cimag(*root), width = fabs(creal(*root));
            if (frequency <= 0 || (width == 0 && !with_undamped))
                continue;
            double finest = fmax(FINEST_OFFSET * frequency, FINEST_SHARE * width);
            for (int i = 0; ldexp(widest * frequency, -i) >= finest; i++) {
                VEC_PUSH(arena, *grid, frequency - ldexp(widest * frequency, -i));
                VEC_PUSH(arena, *grid, frequency + ldexp(widest * frequency, -i));
            }
        }
}
