/* null_space.h: the null space of a dense square matrix, whatever the units of its rows and
 * columns.
 */
#ifndef MINIMO_NUMERICS_LINEAR_NULL_SPACE_H
#define MINIMO_NUMERICS_LINEAR_NULL_SPACE_H

#include "base/vec.h"

#include <stdint.h>

/* Its element at `pivot` is 1, and the other vectors of its basis have 0 there. An element that
 * only rounding errors keep from 0 is exactly 0. */
typedef struct {
    uint32_t pivot;
    const double *elements;
} NullVector;

typedef VEC(NullVector) NullSpace;

/* Returns a basis. The entry in row i and column j is entries[i * row_stride + j * column_stride],
 * so exchanging the strides gives the left null space. All entries must be finite. */
NullSpace null_space_of(Arena *arena, const double *entries, uint32_t size, size_t row_stride,
                        size_t column_stride);

#endif
