#include "cli/linear/spectrum.h"

#include "cli/messages.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* The last two are the lengths that Fortran expects beside its strings. */
typedef struct {
    void (*dgeev)(const char *left, const char *right, const int *size, double *matrix,
                  const int *stride, double *real, double *imaginary, double *left_vectors,
                  const int *left_stride, double *right_vectors, const int *right_stride,
                  double *work, const int *work_size, int *info, size_t, size_t);
} Lapack;

static const char *const names[] = {"dgeev_", NULL};
static const DynamicLibrary library = {soname_lapack, names};

/* The error of an eigenvalue that stands alone, as a share of the greatest. */
static const double NOISE = 32 * DBL_EPSILON;

enum {
    WORK_PER_ROW = 64,
    LONGEST_CHAIN = 8 /* of integrators that is recognised as such */
};

static int by_magnitude(const void *first, const void *second)
{
    double complex a = *(const double complex *)first, b = *(const double complex *)second;
    if (cabs(a) != cabs(b))
        return cabs(a) < cabs(b) ? -1 : 1;
    return (cimag(a) < cimag(b)) - (cimag(a) > cimag(b));
}

/* Rounding scatters a k-fold root by the k-th root of the noise, but leaves the coefficients of the
 * polynomial that has those roots within the noise. */
static uint32_t count_at_origin(Roots roots, double scale)
{
    double complex coefficients[LONGEST_CHAIN + 1] = {1};
    uint32_t count = 0;
    for (uint32_t k = 1; k <= roots.count && k <= LONGEST_CHAIN; k++) {
        double greatest = 0;
        for (uint32_t j = k; j > 0; j--) {
            coefficients[j] -= roots.items[k - 1] / scale * coefficients[j - 1];
            greatest = fmax(greatest, cabs(coefficients[j]));
        }
        if (greatest <= NOISE)
            count = k;
    }
    return count;
}

static void remove_noise(Roots roots)
{
    double scale = cabs(VEC_LAST(roots));
    uint32_t at_origin = scale > 0 ? count_at_origin(roots, scale) : roots.count;
    for (uint32_t i = 0; i < roots.count; i++) {
        double real = creal(roots.items[i]), imaginary = cimag(roots.items[i]);
        imaginary = fabs(imaginary) > sqrt(NOISE) * fabs(real) ? imaginary : 0;
        real = fabs(real) > NOISE * scale ? real : 0;
        roots.items[i] = i < at_origin ? 0 : real + imaginary * I;
    }
}

static bool load(Lapack *lapack, mm_reporter *reporter)
{
    DynamicFailure failure;
    return dynamic_load(&library, lapack, &failure) ||
           complain(reporter, failure.hint, "%s", failure.text);
}

bool spectrum_is_available(mm_reporter *reporter)
{
    return load(&(Lapack){0}, reporter);
}

/* LAPACK reads the matrix as its transpose, which has the same eigenvalues. It ends the process at
 * the sight of a NaN. */
bool eigenvalues(Arena *arena, Block matrix, Roots *roots, mm_reporter *reporter)
{
    *roots = (Roots){0};
    size_t n = matrix.rows;
    if (n == 0)
        return true;
    Lapack lapack;
    if (!load(&lapack, reporter))
        return false;

    Arena *scratch = arena_new(arena);
    Block copy = block_new(scratch, n, n), parts = block_new(scratch, 2, n);
    int size = (int)n, work_size = WORK_PER_ROW * size, one = 1, info = 0;
    for (size_t i = 0; i < n * n; i++) {
        copy.first[i] = *entry(matrix, i / n, i % n);
        info |= !isfinite(copy.first[i]);
    }
    if (info == 0)
        lapack.dgeev("N", "N", &size, copy.first, &size, entry(parts, 0, 0), entry(parts, 1, 0),
                     NULL, &one, NULL, &one, ARENA_ARRAY(scratch, double, WORK_PER_ROW *n),
                     &work_size, &info, 1, 1);
    for (size_t i = 0; i < n; i++)
        VEC_PUSH(arena, *roots, *entry(parts, 0, i) + *entry(parts, 1, i) * I);
    arena_free(scratch);
    qsort(roots->items, n, sizeof *roots->items, by_magnitude);
    remove_noise(*roots);
    return info == 0 || complain(reporter, NULL, "LAPACK cannot find the eigenvalues");
}
