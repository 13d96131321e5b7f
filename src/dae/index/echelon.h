/* echelon.h: picks linearly independent columns of a sparse matrix, by Gaussian elimination one
 * row at a time. */
#ifndef MINIMO_DAE_INDEX_ECHELON_H
#define MINIMO_DAE_INDEX_ECHELON_H

#include "base/vec.h"

#include <stdbool.h>

typedef struct {
    uint32_t column;
    double value;
    bool is_exact; /* it is a constant, and not a sample of a function */
} EchelonEntry;

typedef struct {
    const EchelonEntry *items;
    uint32_t count;
} EchelonEntries;

typedef struct Echelon Echelon;

/* A column of weight 0 is left out. With `compares_magnitudes`, the pivot of a row is the entry
 * with the largest magnitude times weight. Without it, the magnitudes hardly count, and an exact
 * entry is preferred because it can never vanish. */
Echelon *echelon_new(Arena *arena, uint32_t columns, const double *weights,
                     bool compares_magnitudes);

/* Adds a row and returns the column of its pivot, or NO_INDEX if the row depends linearly on
 * those before it. */
uint32_t echelon_add_row(Echelon *echelon, const EchelonEntry *entries, uint32_t count);

/* Returns the other entries of the last row that got a pivot, after elimination and divided by
 * that pivot. */
EchelonEntries echelon_last_row(const Echelon *echelon);

/* Returns the logarithm of the magnitude of the determinant, for the rows so far and their pivot
 * columns. */
double echelon_log_determinant(const Echelon *echelon);

#endif
