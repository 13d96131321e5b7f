/* Eigenvalues by LAPACK's dgeev, which balances the matrix and applies the QR algorithm.
 *
 * A user reads stability from the signs of the real parts, so an eigenvalue that is 0 or purely
 * imaginary must not come out as 1e-17. Whatever rounding errors alone can explain is therefore set
 * to exactly 0 afterwards. */
#include "analysis/linear/eigenvalues.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* The last two arguments are the lengths that Fortran expects for its strings. */
typedef struct {
    void (*dgeev)(const char *left, const char *right, const int *size, double *matrix,
                  const int *stride, double *real, double *imaginary, double *left_vectors,
                  const int *left_stride, double *right_vectors, const int *right_stride,
                  double *work, const int *work_size, int *info, size_t, size_t);
} Lapack;

static const char *const names[] = {"dgeev_", NULL};
static const DynamicLibrary library = {soname_lapack, names};

/* The rounding error of a simple eigenvalue, as a fraction of the largest eigenvalue. */
static const double RELATIVE_ERROR = 32 * DBL_EPSILON;

enum {
    WORK_PER_ROW = 64,   /* dgeev needs 3, and works in blocks if it has more */
    MOST_INTEGRATORS = 8 /* the longest chain of them that is recognised as a root at 0 */
};

static int by_magnitude(const void *first, const void *second)
{
    double complex a = *(const double complex *)first, b = *(const double complex *)second;
    if (cabs(a) != cabs(b))
        return cabs(a) < cabs(b) ? -1 : 1;
    return (cimag(a) < cimag(b)) - (cimag(a) > cimag(b));
}

/* Counts how many of the smallest roots are really 0. An error of e moves a root of multiplicity k
 * by the k-th root of e, which is far. But it moves the coefficients of the polynomial that has
 * those roots only by about e. So the k smallest count as 0 if their polynomial is s^k within e. */
static uint32_t count_at_origin(RootList roots, double scale)
{
    double complex coefficients[MOST_INTEGRATORS + 1] = {1};
    uint32_t count = 0;
    for (uint32_t k = 1; k <= roots.count && k <= MOST_INTEGRATORS; k++) {
        double greatest = 0;
        for (uint32_t j = k; j > 0; j--) {
            coefficients[j] -= roots.items[k - 1] / scale * coefficients[j - 1];
            greatest = fmax(greatest, cabs(coefficients[j]));
        }
        if (greatest <= RELATIVE_ERROR)
            count = k;
    }
    return count;
}

/* A double real root can split into a conjugate pair, by the square root of the error. */
static void remove_rounding_errors(RootList roots)
{
    double scale = cabs(VEC_LAST(roots));
    uint32_t at_origin = scale > 0 ? count_at_origin(roots, scale) : roots.count;
    for (uint32_t i = 0; i < roots.count; i++) {
        double real = creal(roots.items[i]), imaginary = cimag(roots.items[i]);
        imaginary = fabs(imaginary) > sqrt(RELATIVE_ERROR) * fabs(real) ? imaginary : 0;
        real = fabs(real) > RELATIVE_ERROR * scale ? real : 0;
        roots.items[i] = i < at_origin ? 0 : real + imaginary * I;
    }
}

bool eigenvalues_are_available(Call *call)
{
    return call_load_library(call, &library, &(Lapack){0});
}

/* LAPACK stores matrices by columns, so it sees the transpose, which has the same eigenvalues. It
 * would end the process if an entry were not finite. */
bool eigenvalues_of(Call *call, MatrixView matrix, RootList *roots)
{
    Arena *arena = call->arena;
    *roots = (RootList){0};
    size_t n = matrix.rows;
    if (n == 0)
        return true;
    Lapack lapack;
    if (!call_load_library(call, &library, &lapack))
        return false;

    Arena *scratch = arena_new(arena);
    MatrixView copy = view_new(scratch, n, n), parts = view_new(scratch, 2, n);
    int size = (int)n, work_size = WORK_PER_ROW * size, one = 1, info = 0;
    for (size_t i = 0; i < n * n; i++) {
        copy.first[i] = *view_entry(matrix, i / n, i % n);
        info |= !isfinite(copy.first[i]);
    }
    if (info == 0)
        lapack.dgeev("N", "N", &size, copy.first, &size, view_entry(parts, 0, 0),
                     view_entry(parts, 1, 0), NULL, &one, NULL, &one,
                     ARENA_ARRAY(scratch, double, WORK_PER_ROW *n), &work_size, &info, 1, 1);
    for (size_t i = 0; i < n; i++)
        VEC_PUSH(arena, *roots, *view_entry(parts, 0, i) + *view_entry(parts, 1, i) * I);
    arena_free(scratch);
    qsort(roots->items, n, sizeof *roots->items, by_magnitude);
    remove_rounding_errors(*roots);
    if (info != 0)
        diag_report(&call->diags, DIAG_RUN_FAILED, (Span){0}, "LAPACK cannot find the eigenvalues");
    return info == 0;
}
