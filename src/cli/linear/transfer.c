#include "cli/linear/transfer.h"

#include <math.h>

/* A sum that is this much smaller than its terms is taken for rounding. */
static const double CANCELLED = 1e-12;
static const double COINCIDENT = 1e-9;

/* The output times a column of [A B]: that column's share in the output's derivative. */
static double slope_of_output(System system, size_t column)
{
    double sum = 0, size = 0;
    for (size_t i = 0; i < system.a.rows; i++) {
        double term = *entry(system.c, 0, i) * *entry(system.whole, i, column);
        sum += term;
        size += fabs(term);
    }
    return fabs(sum) > CANCELLED * size ? sum : 0;
}

/* With the output held at zero, the unknown of one column follows from the others. It goes, and so
 * does the row of that number. */
static void eliminate(Block m, const double *output, size_t gone)
{
    for (size_t i = 0; i < m.rows; i++) {
        if (i == gone)
            continue;
        double share = *entry(m, i, gone) / output[gone];
        for (size_t j = 0; j < m.columns; j++)
            if (j != gone)
                *entry(m, i - (i > gone), j - (j > gone)) =
                    difference(*entry(m, i, j), share * output[j]);
    }
}

/* For D = 0: takes the derivative of the output for the output, which saves a state and keeps the
 * zeros. Returns the factor that the gain has lost. */
static double differentiate_output(Arena *arena, System *system)
{
    Block m = system->whole;
    size_t n = system->a.rows, pivot = 0;
    double *output = entry(m, n, 0);
    for (size_t j = 0; j < n; j++)
        if (fabs(output[j]) > fabs(output[pivot]))
            pivot = j;
    double factor = output[pivot];
    if (factor == 0)
        return 0;
    double *earlier = ARENA_ARRAY(arena, double, n + 1), *slope = ARENA_ARRAY(arena, double, n + 1);
    for (size_t j = 0; j <= n; j++)
        slope[j] = slope_of_output(*system, j) / factor;
    for (size_t j = 0; j <= n; j++) {
        earlier[j] = output[j];
        output[j] = slope[j];
    }
    eliminate(m, earlier, pivot);
    *system = system_of((Block){m.first, n, n, m.stride}, n - 1);
    return factor;
}

static void cancel(Transfer *transfer)
{
    Roots zeros = transfer->zeros, *poles = &transfer->poles;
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

static void amplify(Transfer *transfer, double factor)
{
    int exponent;
    transfer->mantissa = frexp(transfer->mantissa * factor, &exponent);
    transfer->exponent += exponent;
}

double transfer_gain(const Transfer *transfer)
{
    return ldexp(transfer->mantissa, transfer->exponent);
}

/* The zeros are the modes of what goes on inside while the output stays zero. */
bool transfer_of(Arena *arena, System channel, Transfer *transfer, mm_reporter *reporter)
{
    *transfer = (Transfer){.mantissa = 1};
    System rest = system_channel(arena, channel, 0, 0);
    while (*rest.d.first == 0 && rest.a.rows > 0 && transfer->mantissa != 0)
        amplify(transfer, differentiate_output(arena, &rest));
    amplify(transfer, *rest.d.first);
    if (transfer->mantissa == 0)
        return true;
    eliminate(rest.whole, entry(rest.whole, rest.a.rows, 0), rest.a.rows);
    if (!eigenvalues(arena, rest.a, &transfer->zeros, reporter) ||
        !eigenvalues(arena, channel.a, &transfer->poles, reporter))
        return false;
    cancel(transfer);
    return true;
}

Numbers polynomial_of(Arena *arena, Roots roots, double leading)
{
    double complex *coefficients = ARENA_ARRAY(arena, double complex, roots.count + 1);
    coefficients[0] = leading;
    for (uint32_t k = 1; k <= roots.count; k++)
        for (uint32_t j = k; j > 0; j--)
            coefficients[j] -= roots.items[k - 1] * coefficients[j - 1];
    Numbers real = {0};
    for (uint32_t j = 0; j <= roots.count; j++)
        VEC_PUSH(arena, real, creal(coefficients[j]));
    return real;
}

double transfer_decibels(const Transfer *transfer, double frequency)
{
    double sum = log10(fabs(transfer->mantissa)) + transfer->exponent * log10(2);
    VEC_EACH (zero, transfer->zeros)
        sum += log10(cabs(frequency * I - *zero));
    VEC_EACH (pole, transfer->poles)
        sum -= log10(cabs(frequency * I - *pole));
    return 20 * sum;
}

/* The angles of the factors 1 - s/root, which all start at 0; a root on the axis counts as stable.
 * Each real root on the right turns the sign of the gain. */
static double angle_of(Roots roots, double frequency, bool *is_negative)
{
    double sum = 0;
    VEC_EACH (root, roots) {
        double angle = atan2(frequency - cimag(*root), fabs(creal(*root)));
        sum += *root == 0 ? M_PI_2 : creal(*root) > 0 ? -angle : angle;
        *is_negative ^= creal(*root) > 0;
    }
    return sum * 180 / M_PI;
}

double transfer_degrees(const Transfer *transfer, double frequency)
{
    bool is_negative = transfer->mantissa < 0;
    double angle = angle_of(transfer->zeros, frequency, &is_negative);
    angle -= angle_of(transfer->poles, frequency, &is_negative);
    return is_negative ? angle - 180 : angle;
}

static void cover(Roots roots, Decades *decades)
{
    VEC_EACH (root, roots)
        if (*root != 0)
            *decades = (Decades){fmin(decades->low, floor(log10(cabs(*root)))),
                                 fmax(decades->high, ceil(log10(cabs(*root))))};
}

void transfer_cover(const Transfer *transfer, Decades *decades)
{
    cover(transfer->zeros, decades);
    cover(transfer->poles, decades);
}
