/* reach.h: which of some source slots each computed slot depends on: a Jacobian's sparsity.
 * It gives up, and calls the matrix full, once the sets outgrow a linear budget. */
#ifndef MINIMO_DAE_SOLVE_REACH_H
#define MINIMO_DAE_SOLVE_REACH_H

#include "dae/plan.h"
#include "dae/system/system.h"

typedef struct Reach Reach;

Reach *reach_new(Arena *arena, const System *system);

/* Begins a matrix whose columns are the sources, in time that does not grow with the system. */
void reach_begin(Reach *reach, SlotList sources);

/* The number of the set of all that these rows depend on. */
uint32_t reach_rows(Reach *reach, IndexList rows);

void reach_assign(Reach *reach, Slot slot, uint32_t set);

/* NO_INDEX for the empty set. */
uint32_t reach_of_slot(const Reach *reach, Slot slot);

/* Of the matrix that has a row for each of the sets. */
Sparsity reach_sparsity(Arena *arena, Reach *reach, IndexList sets);

#endif
