/* outset.h: pivots that vanish just where a run begins. A pendulum that is let go from the
 * horizontal cannot have x as a state then, though it could almost anywhere else. */
#ifndef MINIMO_DAE_INDEX_OUTSET_H
#define MINIMO_DAE_INDEX_OUTSET_H

#include "dae/index/dummies.h"
#include "dae/structure/valuer.h"

/* Sets `starts_at_zero` in the factors of the constraint that a row makes. */
void outset_mark(const Planner *planner, Valuer *starts, Constraint *constraint, uint32_t row);

/* `anywhere`, unless that is singular at the start, and another has states with as good a claim. */
Selection outset_select(Arena *arena, const Choice *choice, Selection anywhere);

/* The states that a fixed dummy would determine, but for such a pivot: where y = 0,
 * `x*vx + y*vy = 0` cannot pass a fixed vx on to vy. */
SlotList outset_unreached(const Planner *planner, const Choice *choice);

#endif
