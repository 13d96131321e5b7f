/* echelon.h: picks independent columns of a sparse matrix, by Gaussian elimination a row at a time.
 * Each row takes the column whose entry, times the column's weight, is largest. Where the weights
 * dwarf the entries, that is the heaviest basis there is, whatever the order of the rows. */
#ifndef MINIMO_DAE_INDEX_ECHELON_H
#define MINIMO_DAE_INDEX_ECHELON_H

#include "base/vec.h"

#include <stdbool.h>

typedef struct {
    uint32_t column;
    double value;
    bool is_exact; /* a constant, where the others are samples of functions */
} Cell;

typedef struct {
    const Cell *items;
    uint32_t count;
} Cells;

typedef struct Echelon Echelon;

/* A column of weight 0 is left out. Unless `heeds_size`, an entry counts only as exact or not: an
 * exact pivot can never vanish. */
Echelon *echelon_new(Arena *arena, uint32_t columns, const double *weights, bool heeds_size);

/* The column that the row takes, or NO_INDEX where it depends on the rows before. */
uint32_t echelon_add(Echelon *echelon, const Cell *cells, uint32_t count);

/* What else was left of the row that last took a column, divided by its entry there. */
Cells echelon_latest(const Echelon *echelon);

/* Of the magnitude of the determinant, of the rows and columns so far. */
double echelon_log_determinant(const Echelon *echelon);

#endif
