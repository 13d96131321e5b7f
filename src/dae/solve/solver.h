/* solver.h: matched rows, written as the statements that solve them.
 * loop.c builds on coupling.h and tear.h; reach.h finds the sparsity of Jacobians. */
#ifndef MINIMO_DAE_SOLVE_SOLVER_H
#define MINIMO_DAE_SOLVE_SOLVER_H

#include "dae/graph/groups.h"
#include "dae/planner.h"
#include "dae/solve/reach.h"

typedef struct {
    Planner *planner;
    System *system;
    const Matching *matching;
    bool *is_held;      /* by slot: taken as known, whichever row computes it */
    uint32_t *position; /* by row: its place in the list being sorted, plus 1; else 0 */
    Reach *reach;
    bool keeps_signs; /* the unknowns hold a solution, whose branch is to be followed */
    Map loops;        /* those written so far, by their first row and their size */
} Solver;

Solver solver_of(Planner *planner, System *system, const Matching *matching);

/* The row that computes a slot which is not held; or NO_INDEX. */
uint32_t solver_source(const Solver *solver, Slot slot);

/* The slots that these rows compute, but for the held ones. */
SlotList solver_unknowns(const Solver *solver, Arena *arena, IndexList rows);

/* sort.c: the rows as blocks that must be solved together, each after those that it needs. Rows
 * that do not need each other keep their order, so those of one body end up side by side. */
Groups solver_sort(Solver *solver, Arena *arena, IndexList rows);

/* Appends what solves the rows, given all else. Errors go to the planner's diagnostics. */
void solver_write(Solver *solver, IndexList rows, StatementList *statements);

/* loop.c: the number of the AlgebraicLoop for rows whose unknowns are all Real. */
uint32_t loop_write(Solver *solver, IndexList rows);

/* mixed.c: the discrete unknowns that must be guessed, if any; and the number of their MixedLoop.
 */
SlotList mixed_loop_guesses(const Solver *solver, IndexList rows);
uint32_t mixed_loop_write(Solver *solver, IndexList rows, SlotList guesses);

/* readers.c: sets the plan's `readers`. `blocks` are all that is solved between events, in order,
 * and `watched` are the slots that the run finds its events by. */
void readers_write(Solver *solver, const Groups *blocks, SlotList watched);

/* roll.c: rows of one body, with one solution and consecutive points, as for-statements. */
typedef struct {
    uint32_t row; /* the first */
    uint32_t count;
    bool is_falling;
    Solution solution;
} Streak;

/* False where the row does not continue the streak. */
bool streak_extend(Streak *streak, const System *system, uint32_t row, Solution solution);

/* Also empties it. The list grows in `arena`. */
void streak_write(Streak *streak, const System *system, Arena *arena, StatementList *statements);

/* fuse.c */

/* Moves the one assignment of `next` into the loop before it; false where that cannot be done. */
bool loops_join(Ir *ir, Statement *loop, const Statement *next);

/* Has the sums of one length in a loop's assignments added up in one inner loop. */
void sums_join(Ir *ir, Statement *loop);

#endif
