/* Gaussian elimination without pivoting on a band matrix (Golub and Van Loan, "Matrix
 * Computations", section 4.3).
 *
 * With n rows and the half-bandwidth p, factoring takes O(n p^2) operations and solving O(n p).
 * Each row is stored as 2 p + 1 numbers with the diagonal in the middle. The positions that lie
 * outside the matrix, in the first and last rows, hold zeros.
 *
 * Elimination without pivoting is stable only while the multipliers stay small, as they do for a
 * diagonally dominant matrix. So they are checked, and a matrix that fails the check is refused. */
#include "numerics/linear/band.h"

#include "numerics/doubles.h"

static uint32_t at_most(uint32_t number, uint32_t limit)
{
    return number < limit ? number : limit;
}

/* The result is at least 1, because `substitute` always reads the two neighbours of the
 * diagonal. */
static uint32_t half_bandwidth_of(SparsityPattern pattern)
{
    uint32_t half_bandwidth = 1;
    for (uint32_t column = 0; column < pattern.size; column++)
        for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++) {
            uint32_t row = pattern.rows[entry],
                     distance = row > column ? row - column : column - row;
            half_bandwidth = distance > half_bandwidth ? distance : half_bandwidth;
        }
    return half_bandwidth;
}

static size_t entry_count(const BandLu *band)
{
    return band->pattern.size * (2 * (size_t)band->half_bandwidth + 1);
}

BandLu *band_new(Arena *arena, SparsityPattern pattern)
{
    BandLu band = {.pattern = pattern, .half_bandwidth = half_bandwidth_of(pattern)};
    if (entry_count(&band) > 2 * (size_t)pattern_entries(pattern))
        return NULL;
    band.entries = ARENA_ARRAY(arena, double, entry_count(&band));
    return ARENA_COPY(arena, BandLu, &band, 1);
}

/* Returns the address of a row's diagonal entry. The entry in column j is at the offset j - row. */
static double *diagonal_of(const BandLu *band, uint32_t row)
{
    return band->entries + row * (2 * (size_t)band->half_bandwidth + 1) + band->half_bandwidth;
}

static void load_values(BandLu *band, const double *values)
{
    SparsityPattern pattern = band->pattern;
    memset(band->entries, 0, entry_count(band) * sizeof *band->entries);
    for (uint32_t column = 0; column < pattern.size; column++)
        for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++) {
            uint32_t row = pattern.rows[entry];
            diagonal_of(band, row)[(int64_t)column - row] = values[entry];
        }
}

/* Eliminates the entries below pivot k, and returns the magnitude of the largest multiplier. */
static double eliminate(BandLu *band, uint32_t k)
{
    uint32_t half_bandwidth = at_most(band->half_bandwidth, band->pattern.size - 1 - k);
    double *pivot = diagonal_of(band, k), inverse = 1 / *pivot, largest = 0;
    for (uint32_t i = 1; i <= half_bandwidth; i++) {
        double *below = diagonal_of(band, k + i) - i, multiplier = *below *= inverse;
        largest = greater(largest, fabs(multiplier));
        for (uint32_t j = 1; j <= half_bandwidth; j++)
            below[j] -= multiplier * pivot[j];
    }
    *pivot = inverse;
    for (uint32_t j = 1; j <= half_bandwidth; j++)
        pivot[j] *= inverse;
    return largest;
}

double band_factor(BandLu *band, const double *values, double threshold)
{
    double smallest = INFINITY;
    load_values(band, values);
    for (uint32_t k = 0; k < band->pattern.size; k++) {
        double pivot = fabs(*diagonal_of(band, k));
        if (!(pivot >= DBL_MIN) || threshold * eliminate(band, k) > 1)
            return 0;
        smallest = lesser(smallest, pivot);
    }
    return smallest;
}

/* Does the forward and the back substitution. Each unknown depends on the one computed just
 * before it, and that dependence limits the speed. So the previous unknown is kept in a
 * register, and its term is subtracted last. */
static inline void substitute(const BandLu *band, uint32_t half_bandwidth, double *vector)
{
    uint32_t size = band->pattern.size;
    double previous = 0;
    for (uint32_t i = 0; i < size; i++) {
        const double *diagonal = diagonal_of(band, i);
        double sum = vector[i];
        for (uint32_t k = at_most(half_bandwidth, i); k > 1; k--)
            sum -= *(diagonal - k) * vector[i - k];
        vector[i] = previous = sum - diagonal[-1] * previous;
    }
    previous = 0;
    for (uint32_t i = size; i-- > 0;) {
        const double *diagonal = diagonal_of(band, i);
        double sum = vector[i] * *diagonal;
        for (uint32_t k = at_most(half_bandwidth, size - 1 - i); k > 1; k--)
            sum -= diagonal[k] * vector[i + k];
        vector[i] = previous = sum - diagonal[1] * previous;
    }
}

void band_solve(const BandLu *band, double *vector)
{
    if (band->half_bandwidth == 1) /* for a tridiagonal matrix the compiler drops the inner loops */
        substitute(band, 1, vector);
    else
        substitute(band, band->half_bandwidth, vector);
}
