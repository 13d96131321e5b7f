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
 * the roots of a polynomial are very sensitive to errors in its coefficients.
 *
 * In discrete time the slow roots crowd around z = 1. So they are found from A - I, in which they
 * keep their digits and an integrator is exactly 0, and 1 is added afterwards. */
#include "analysis/linear/transfer.h"

#include <math.h>

/* A sum that is this much smaller than its terms is taken to be their rounding error. */
static const double CANCELLED = 1e-12;

/* A zero and a pole are taken to be equal within this fraction. They come from two different
 * matrices, so they agree less well than the terms of one sum. */
static const double COINCIDENT = 1e-9;

/* No point lies nearer to a resonance than this fraction of its frequency, or of its width. */
static const double FINEST_OFFSET = 0x1p-36, FINEST_SHARE = 0x1p-4;

/* Sets `derivative` to C [A B], which has the coefficients of dy/dt. */
static void differentiate(Arena *scratch, StateSpace system, double *derivative)
{
    size_t n = system.a.rows;
    double *sizes = ARENA_ARRAY(scratch, double, n + 1);
    for (size_t i = 0; i < n; i++) {
        double weight = *view_entry(system.c, 0, i);
        for (size_t j = 0; weight != 0 && j <= n; j++) {
            double term = weight * *view_entry(system.whole, i, j);
            derivative[j] += term;
            sizes[j] += fabs(term);
        }
    }
    for (size_t j = 0; j <= n; j++)
        derivative[j] = fabs(derivative[j]) > CANCELLED * sizes[j] ? derivative[j] : 0;
}

/* Solves `output` = 0 for the unknown of column `pivot`, and substitutes that in all other rows. */
static void substitute(MatrixView m, const double *output, size_t pivot)
{
    for (size_t i = 0; i < m.rows; i++) {
        double multiplier = i == pivot ? 0 : *view_entry(m, i, pivot) / output[pivot];
        for (size_t j = 0; multiplier != 0 && j < m.columns; j++)
            *view_entry(m, i, j) = clean_difference(*view_entry(m, i, j), multiplier * output[j]);
    }
}

/* The first state takes its place, so that only one row and one column have to move. */
static StateSpace without_state(StateSpace system, size_t state)
{
    MatrixView m = system.whole;
    for (size_t j = 0; j < m.columns; j++)
        *view_entry(m, state, j) = *view_entry(m, 0, j);
    for (size_t i = 0; i < m.rows; i++)
        *view_entry(m, i, state) = *view_entry(m, i, 0);
    return state_space_of((MatrixView){view_entry(m, 1, 1), m.rows - 1, m.columns - 1, m.stride},
                          system.a.rows - 1);
}

/* Takes step 2, with the largest entry of C as the pivot. The new output is divided by that entry,
 * which is returned, since it is a factor of the gain. */
static double differentiate_output(Arena *arena, StateSpace *system)
{
    size_t n = system->a.rows, pivot = 0;
    double *output = view_entry(system->whole, n, 0);
    for (size_t j = 0; j < n; j++)
        if (fabs(output[j]) > fabs(output[pivot]))
            pivot = j;
    double factor = output[pivot];
    if (factor == 0)
        return 0;
    Arena *scratch = arena_new(arena);
    double *previous = ARENA_COPY(scratch, double, output, n + 1);
    double *derivative = ARENA_ARRAY(scratch, double, n + 1);
    differentiate(scratch, *system, derivative);
    for (size_t j = 0; j <= n; j++)
        output[j] = derivative[j] / factor;
    substitute(system->whole, previous, pivot);
    *system = without_state(*system, pivot);
    arena_free(scratch);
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

static void subtract_identity(MatrixView a)
{
    for (size_t i = 0; i < a.rows; i++)
        *view_entry(a, i, i) = clean_difference(*view_entry(a, i, i), 1);
}

static void add_one(RootList roots)
{
    VEC_EACH (root, roots)
        *root = clean_difference(1, -creal(*root)) + cimag(*root) * I;
}

bool poles_of(Call *call, MatrixView a, double period, RootList *poles)
{
    if (period == 0)
        return eigenvalues_of(call, a, poles);
    MatrixView shifted = view_new(call->arena, a.rows, a.rows);
    for (size_t i = 0; i < a.rows; i++)
        for (size_t j = 0; j < a.rows; j++)
            *view_entry(shifted, i, j) = *view_entry(a, i, j);
    subtract_identity(shifted);
    if (!eigenvalues_of(call, shifted, poles))
        return false;
    add_one(*poles);
    return true;
}

double complex root_in_s(double complex root, double period)
{
    if (period == 0)
        return root;
    return log(cabs(root)) / period + carg(root) / period * I;
}

double nyquist_frequency(double period)
{
    return period > 0 ? M_PI / period : INFINITY;
}

bool transfer_of(Call *call, StateSpace channel, double period, const RootList *poles,
                 TransferFunction *transfer)
{
    Arena *arena = call->arena;
    *transfer = (TransferFunction){.mantissa = 1, .period = period};
    if (period > 0) {
        channel = state_space_channel(arena, channel, 0, 0);
        subtract_identity(channel.a);
    }
    StateSpace rest = state_space_channel(arena, channel, 0, 0);
    while (*rest.d.first == 0 && rest.a.rows > 0 && transfer->mantissa != 0)
        multiply_gain(transfer, differentiate_output(arena, &rest));
    multiply_gain(transfer, *rest.d.first);
    if (transfer->mantissa == 0)
        return true;
    substitute(rest.whole, view_entry(rest.whole, rest.a.rows, 0), rest.a.rows);
    bool has_poles = poles && period == 0; /* in discrete time they have lost digits */
    for (uint32_t i = 0; has_poles && i < poles->count; i++)
        VEC_PUSH(arena, transfer->poles, poles->items[i]);
    if (!eigenvalues_of(call, rest.a, &transfer->zeros) ||
        !(has_poles || eigenvalues_of(call, channel.a, &transfer->poles)))
        return false;
    cancel_common_roots(transfer);
    if (period > 0) {
        add_one(transfer->zeros);
        add_one(transfer->poles);
    }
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

double transfer_decibels(Arena *scratch, const TransferFunction *transfer, double frequency)
{
    if (transfer->exact && frequency > 0)
        return 20 * log10(cabs(delayed_response(scratch, transfer->exact, frequency)));
    double complex at =
        transfer->period > 0 ? cexp(frequency * transfer->period * I) : frequency * I;
    double sum = log10(fabs(transfer->mantissa)) + transfer->exponent * log10(2);
    VEC_EACH (zero, transfer->zeros)
        sum += log10(cabs(at - *zero));
    VEC_EACH (pole, transfer->poles)
        sum -= log10(cabs(at - *pole));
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

/* The same for the factors z - root, at z = exp(i theta). Each is written as z (1 - root/z) inside
 * the unit circle and as -root (1 - z/root) outside it, where the bracket stays to the right of 0
 * and so has a continuous angle. */
static double angle_in_z(RootList roots, double theta, bool *is_negative)
{
    double complex z = cexp(theta * I);
    double sum = 0;
    VEC_EACH (root, roots) {
        bool is_inside = cabs(*root) <= 1;
        sum += *root == 1  ? M_PI_2 + theta / 2
               : is_inside ? theta + carg(1 - *root / z)
                           : carg(1 - z / *root);
        *is_negative ^= !is_inside && cimag(*root) == 0 && creal(*root) > 0;
    }
    return sum * 180 / M_PI;
}

double transfer_degrees(Arena *scratch, const TransferFunction *transfer, double frequency)
{
    bool is_negative = transfer->mantissa < 0;
    double (*sum_angles)(RootList, double, bool *) = transfer->period > 0 ? angle_in_z : angle_of;
    double at = transfer->period > 0 ? frequency * transfer->period : frequency;
    double angle = sum_angles(transfer->zeros, at, &is_negative);
    angle -= sum_angles(transfer->poles, at, &is_negative);
    angle -= is_negative ? 180 : 0;
    if (!transfer->exact || frequency == 0)
        return angle;
    double exact = carg(delayed_response(scratch, transfer->exact, frequency)) * 180 / M_PI;
    return angle + remainder(exact - angle, 360);
}

static void cover(double frequency, DecadeRange *decades)
{
    if (frequency != 0 && isfinite(frequency))
        *decades = (DecadeRange){fmin(decades->low, floor(log10(frequency))),
                                 fmax(decades->high, ceil(log10(frequency)))};
}

void transfer_cover_roots(const TransferFunction *transfer, DecadeRange *decades)
{
    VEC_EACH (zero, transfer->zeros)
        cover(cabs(root_in_s(*zero, transfer->period)), decades);
    VEC_EACH (pole, transfer->poles)
        cover(cabs(root_in_s(*pole, transfer->period)), decades);
    cover(nyquist_frequency(transfer->period), decades);
}

void transfer_add_resonances(Arena *arena, const TransferFunction *transfer, double widest,
                             bool with_undamped, NumberList *grid)
{
    RootList lists[] = {transfer->poles, transfer->zeros};
    for (size_t k = 0; k < COUNT_OF(lists); k++)
        VEC_EACH (root, lists[k]) {
            double complex in_s = root_in_s(*root, transfer->period);
            double frequency = cimag(in_s), width = fabs(creal(in_s));
            if (frequency <= 0 || (width == 0 && !with_undamped))
                continue;
            double finest = fmax(FINEST_OFFSET * frequency, FINEST_SHARE * width);
            for (int i = 0; ldexp(widest * frequency, -i) >= finest; i++) {
                VEC_PUSH(arena, *grid, frequency - ldexp(widest * frequency, -i));
                VEC_PUSH(arena, *grid, frequency + ldexp(widest * frequency, -i));
            }
        }
}
