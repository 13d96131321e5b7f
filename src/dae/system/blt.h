/* blt.h: sorts matched rows into block lower triangular (BLT) form. */
#ifndef MINIMO_DAE_SYSTEM_BLT_H
#define MINIMO_DAE_SYSTEM_BLT_H

#include "dae/graph/groups.h"
#include "dae/system/matching.h"

/* The directed graph in which a row depends on the rows that compute what it reads. */
typedef struct {
    const EquationSystem *system;
    const Matching *matching;
    bool *is_known;     /* by slot: the caller treats it as known, although a row computes it */
    uint32_t *position; /* by row: work space for blt_sort, which is all zeros between calls */
} DependencyGraph;

/* No slot is marked as known yet. The matching must not grow while the graph is in use. */
DependencyGraph dependency_graph_new(Arena *arena, const Matching *matching);

/* Returns the row that computes the slot, or NO_INDEX if there is none or the slot is known. */
uint32_t computing_row(const DependencyGraph *graph, Slot slot);

/* Returns the slots that these rows compute, except for those that are known. */
SlotList block_unknowns(const DependencyGraph *graph, Arena *arena, IndexList rows);

/* Returns these rows as blocks, each after those that it depends on. What other rows compute
 * counts as known. The time is linear in the edges of these rows, whatever the size of the
 * system. */
Groups blt_sort(const DependencyGraph *graph, Arena *arena, IndexList rows);

#endif
