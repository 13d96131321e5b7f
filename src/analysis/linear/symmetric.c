/* The symmetric form of a matrix.
 *
 * S_ij = d_i A_ij / d_j is symmetric if and only if (d_j / d_i)^2 = A_ij / A_ji for all i and j.
 * Then S_ij^2 = A_ij A_ji. So a search through the graph of A gives each d_j from a neighbour, and
 * checks the entries that close a cycle. It works with logarithms, since d may grow exponentially
 * along a chain. */
#include "analysis/linear/symmetric.h"

#include <float.h>
#include <math.h>

typedef struct {
    MatrixView a;
    double *logarithms; /* of d^2; NaN for a state that has not been reached */
    IndexList pending;
    size_t half_bandwidth;
} ScalingSearch;

static bool scale_neighbours(Arena *arena, ScalingSearch *search, size_t i)
{
    for (size_t j = 0; j < search->a.rows; j++) {
        double forward = *view_entry(search->a, i, j), backward = *view_entry(search->a, j, i);
        if (j == i || (forward == 0 && backward == 0))
            continue;
        double wanted = search->logarithms[i] + log(forward / backward);
        if (isnan(search->logarithms[j])) {
            search->logarithms[j] = wanted;
            VEC_PUSH(arena, search->pending, (uint32_t)j);
        }
        if (!(fabs(search->logarithms[j] - wanted) <= 16 * DBL_EPSILON * (1 + fabs(wanted))))
            return false;
        if (j > i + search->half_bandwidth)
            search->half_bandwidth = j - i;
    }
    return true;
}

bool symmetric_band_of(Arena *arena, MatrixView a, MatrixView *band)
{
    size_t n = a.rows;
    ScalingSearch search = {.a = a, .logarithms = ARENA_ARRAY(arena, double, n)};
    for (size_t i = 0; i < n; i++)
        search.logarithms[i] = NAN;
    for (uint32_t first = 0; first < n; first++) {
        if (!isnan(search.logarithms[first]))
            continue;
        search.logarithms[first] = 0;
        VEC_PUSH(arena, search.pending, first);
        while (search.pending.count > 0)
            if (!scale_neighbours(arena, &search, VEC_POP(search.pending)))
                return false;
    }
    *band = view_new(arena, n, search.half_bandwidth + 1);
    for (size_t i = 0; i < n; i++)
        for (size_t j = i; j < n && j - i < band->columns; j++) {
            double forward = *view_entry(a, i, j), backward = *view_entry(a, j, i);
            *view_entry(*band, i, j - i) =
                forward == backward ? forward : forward * sqrt(backward / forward);
        }
    return true;
}
