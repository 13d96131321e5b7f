#include "numerics/linear/band.h"

#include "numerics/doubles.h"

static uint32_t at_most(uint32_t number, uint32_t limit)
{
    return number < limit ? number : limit;
}

/* At least 1, so that solving can count on a neighbour. */
static uint32_t reach_of(SparsityPattern pattern)
{
    uint32_t reach = 1;
    for (uint32_t column = 0; column < pattern.size; column++)
        for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++) {
            uint32_t row = pattern.rows[entry], away = row > column ? row - column : column - row;
            reach = away > reach ? away : reach;
        }
    return reach;
}

static size_t entry_count(const BandLu *band)
{
    return band->pattern.size * (2 * (size_t)band->reach + 1);
}

BandLu *band_new(Arena *arena, SparsityPattern pattern)
{
    BandLu band = {.pattern = pattern, .reach = reach_of(pattern)};
    if (entry_count(&band) > 2 * (size_t)pattern_entries(pattern))
        return NULL;
    band.entries = ARENA_ARRAY(arena, double, entry_count(&band));
    return ARENA_COPY(arena, BandLu, &band, 1);
}

/* The rest of the row is on both sides of it. */
static double *diagonal_of(const BandLu *band, uint32_t row)
{
    return band->entries + row * (2 * (size_t)band->reach + 1) + band->reach;
}

static void spread_out(BandLu *band, const double *values)
{
    SparsityPattern pattern = band->pattern;
    memset(band->entries, 0, entry_count(band) * sizeof *band->entries);
    for (uint32_t column = 0; column < pattern.size; column++)
        for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++) {
            uint32_t row = pattern.rows[entry];
            diagonal_of(band, row)[(int64_t)column - row] = values[entry];
        }
}

/* Returns the magnitude of the largest multiplier. */
static double eliminate(BandLu *band, uint32_t k)
{
    uint32_t reach = at_most(band->reach, band->pattern.size - 1 - k);
    double *pivot = diagonal_of(band, k), inverse = 1 / *pivot, largest = 0;
    for (uint32_t i = 1; i <= reach; i++) {
        double *below = diagonal_of(band, k + i) - i, multiplier = *below *= inverse;
        largest = greater(largest, fabs(multiplier));
        for (uint32_t j = 1; j <= reach; j++)
            below[j] -= multiplier * pivot[j];
    }
    *pivot = inverse;
    for (uint32_t j = 1; j <= reach; j++)
        pivot[j] *= inverse;
    return largest;
}

double band_factor(BandLu *band, const double *values, double threshold)
{
    double smallest = INFINITY;
    spread_out(band, values);
    for (uint32_t k = 0; k < band->pattern.size; k++) {
        double pivot = fabs(*diagonal_of(band, k));
        if (!(pivot >= DBL_MIN) || threshold * eliminate(band, k) > 1)
            return 0;
        smallest = lesser(smallest, pivot);
    }
    return smallest;
}

/* Each unknown waits for the one before it, which therefore comes last and stays in a register. */
static inline void substitute(const BandLu *band, uint32_t reach, double *vector)
{
    uint32_t size = band->pattern.size;
    double latest = 0;
    for (uint32_t i = 0; i < size; i++) {
        const double *diagonal = diagonal_of(band, i);
        double rest = vector[i];
        for (uint32_t k = at_most(reach, i); k > 1; k--)
            rest -= *(diagonal - k) * vector[i - k];
        vector[i] = latest = rest - diagonal[-1] * latest;
    }
    latest = 0;
    for (uint32_t i = size; i-- > 0;) {
        const double *diagonal = diagonal_of(band, i);
        double rest = vector[i] * *diagonal;
        for (uint32_t k = at_most(reach, size - 1 - i); k > 1; k--)
            rest -= diagonal[k] * vector[i + k];
        vector[i] = latest = rest - diagonal[1] * latest;
    }
}

void band_solve(const BandLu *band, double *vector)
{
    if (band->reach == 1) /* the compiler makes a copy without the inner loops */
        substitute(band, 1, vector);
    else
        substitute(band, band->reach, vector);
}
