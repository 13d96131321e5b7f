/* tear.h: shrinks an algebraic loop to a few guessed unknowns, from which the others follow one by
 * one. Greedy: each guess is the one that lets the most follow. */
#ifndef MINIMO_DAE_SOLVE_TEAR_H
#define MINIMO_DAE_SOLVE_TEAR_H

#include "dae/solve/coupling.h"

typedef struct {
    uint32_t row;
    Slot slot;
} Step;

typedef struct {
    SlotList guesses;
    VEC(Step) steps;
    IndexList residual_rows;
} Tearing;

typedef enum {
    GUESS_IF_USEFUL,
    GUESS_GLADLY, /* it has a start value, which would be lost on an unknown that follows */
    GUESS_ALWAYS
} GuessWish;

/* `wishes` is by unknown. A loop that stays large is left whole, for a sparse solver. */
Tearing tear(Arena *arena, const Coupling *coupling, const GuessWish *wishes);

#endif
