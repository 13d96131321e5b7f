/* coupling.h: how the rows of an algebraic loop hold its unknowns, which are numbered from 0. */
#ifndef MINIMO_DAE_SOLVE_COUPLING_H
#define MINIMO_DAE_SOLVE_COUPLING_H

#include "dae/graph/groups.h"
#include "dae/system/system.h"

typedef struct {
    IndexList rows;
    SlotList unknowns;
    Map number_of; /* by slot */
    Groups uses;   /* by row: its unknowns */

    /* Beside `uses.members`: the unknown's factor where the row has it only as a literal multiple,
     * so that solving for it can never divide by zero; else 0. */
    VEC(double) factors;

    bool *is_nonlinear; /* by unknown: it stands in a term that is */
    bool is_linear;
} Coupling;

Coupling coupling_of(Arena *arena, const System *system, IndexList rows, SlotList unknowns);

#endif
