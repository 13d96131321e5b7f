/* loop_incidence.h: how the rows of an algebraic loop depend on its unknowns. */
#ifndef MINIMO_DAE_SYSTEM_LOOP_INCIDENCE_H
#define MINIMO_DAE_SYSTEM_LOOP_INCIDENCE_H

#include "dae/graph/groups.h"
#include "dae/system/system.h"

/* Within a loop, rows and unknowns are numbered by their positions in `rows` and `unknowns`. */
typedef struct {
    IndexList rows;
    SlotList unknowns;
    Map number_of; /* from a slot to its position in `unknowns` */
    Groups uses;   /* by row: the unknowns that it reads */

    /* One for each of `uses.members`: the unknown's coefficient, if the row has the unknown only as
     * a literal multiple, and else 0. Solving for an unknown with a coefficient can never divide by
     * zero. */
    VEC(double) coefficients;

    Span *declarations;       /* by unknown */
    bool *is_nonlinear;       /* by unknown: it stands in a nonlinear term */
    bool *is_nonlinear_alone; /* by unknown: it is the only unknown of such a term, as in k*x^2 */
    bool is_periodic;         /* as in AlgebraicLoop */
    bool *has_own_row;        /* by unknown: a row has that term and a literal multiple of it too */
    bool is_linear;           /* all rows are linear in the unknowns */
} LoopIncidence;

LoopIncidence loop_incidence(Arena *arena, const EquationSystem *system, IndexList rows,
                             SlotList unknowns);

#endif
