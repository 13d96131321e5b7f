/* for_loops.h: writes the solved rows of one body as for-statements, so that the code does not
 * grow with the size of an array. */
#ifndef MINIMO_DAE_SOLVE_FOR_LOOPS_H
#define MINIMO_DAE_SOLVE_FOR_LOOPS_H

#include "dae/system/system.h"

/* Rows of one body that have the same solution and consecutive points. It starts as all zeros. */
typedef struct {
    uint32_t row; /* the first one */
    uint32_t count;
    bool is_descending;
    RowSolution solution;
} RowRange;

/* Adds the row to the range. Returns false if it does not continue the range. */
bool row_range_extend(RowRange *range, const EquationSystem *system, uint32_t row,
                      RowSolution solution);

/* Appends the statements for the range, and empties it. `statements` grows in `arena`. */
void row_range_write(RowRange *range, const EquationSystem *system, Arena *arena,
                     StatementList *statements);

/* Moves the one assignment in the loop `next` into the loop before it. Returns false if that
 * cannot be done. */
bool fuse_loops(Ir *ir, Statement *loop, const Statement *next);

/* Computes the sums of equal length in a loop's assignments in one common inner loop. */
void fuse_sums(Ir *ir, Statement *loop);

#endif
