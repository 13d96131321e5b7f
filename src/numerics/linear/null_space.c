/* The rows and then the columns are scaled to the largest entry 1, so that a small pivot means a
 * dependent column and not a small unit. Gaussian elimination with complete pivoting then leaves
 * some columns without a pivot. Each of those is a combination of the others, which gives one
 * vector of the basis. */
#include "numerics/linear/null_space.h"

#include "numerics/doubles.h"
#include "numerics/linear/dense.h"

/* The entries are at most 1, and have been through some hundreds of operations. */
static const double NEGLIGIBLE = 512 * DBL_EPSILON;

/* Divides `count` numbers by the largest of them, and returns that divisor. */
static double normalise(double *numbers, uint32_t count, size_t stride)
{
    double largest = 0;
    for (uint32_t i = 0; i < count; i++)
        largest = greater(largest, fabs(numbers[i * stride]));
    for (uint32_t i = 0; i < count && largest > 0; i++)
        numbers[i * stride] /= largest;
    return largest > 0 ? largest : 1;
}

/* Lists the columns in the order in which the factorisation has taken them. */
static const uint32_t *column_order(Arena *arena, const DenseLu *lu)
{
    uint32_t *order = ARENA_ARRAY(arena, uint32_t, lu->size);
    for (uint32_t k = 0; k < lu->size; k++)
        order[k] = k;
    for (uint32_t k = 0; k < lu->rank; k++) {
        uint32_t column = order[lu->column_swaps[k]];
        order[lu->column_swaps[k]] = order[k];
        order[k] = column;
    }
    return order;
}

NullSpace null_space_of(Arena *arena, const double *entries, uint32_t size, size_t row_stride,
                        size_t column_stride)
{
    Arena *scratch = arena_new(arena);
    DenseLu lu = dense_new(scratch, size);
    double *divisors = ARENA_ARRAY(scratch, double, size);
    for (uint32_t i = 0; i < size; i++) {
        for (uint32_t j = 0; j < size; j++)
            dense_column(&lu, j)[i] = entries[i * row_stride + j * column_stride];
        normalise(lu.entries + i, size, size);
    }
    for (uint32_t j = 0; j < size; j++)
        divisors[j] = normalise(dense_column(&lu, j), size, 1);
    const double *scaled = ARENA_COPY(scratch, double, lu.entries, (size_t)size *size);
    dense_factor_rank_deficient(&lu, NEGLIGIBLE);

    const uint32_t *order = column_order(scratch, &lu);
    NullSpace basis = {0};
    for (uint32_t k = lu.rank; k < size; k++) {
        uint32_t pivot = order[k];
        double *vector = ARENA_COPY(arena, double, scaled + (size_t)pivot * size, size);
        dense_solve(&lu, vector);
        for (uint32_t j = 0; j < size; j++)
            vector[j] =
                fabs(vector[j]) > NEGLIGIBLE ? -vector[j] * divisors[pivot] / divisors[j] : 0;
        vector[pivot] = 1;
        VEC_PUSH(arena, basis, (NullVector){pivot, vector});
    }
    arena_free(scratch);
    return basis;
}
