/* tearing.h: chooses the tearing variables of an algebraic loop. */
#ifndef MINIMO_DAE_SOLVE_TEARING_H
#define MINIMO_DAE_SOLVE_TEARING_H

#include "dae/system/loop_incidence.h"

/* The row is solved for the slot. */
typedef struct {
    uint32_t row;
    Slot slot;
} TearingStep;

typedef struct {
    SlotList variables;      /* the tearing variables */
    VEC(TearingStep) steps;  /* these compute the other unknowns from them, in this order */
    IndexList residual_rows; /* the rows that no step uses */
} Tearing;

typedef enum {
    TEAR_IF_USEFUL,
    TEAR_PREFERRED, /* it has a start value, which only a tearing variable can make use of */
    TEAR_ALWAYS     /* an algorithm computes it */
} TearingPreference;

/* `preferences` is by unknown. If the loop is too large to be torn, all its unknowns are tearing
 * variables. */
Tearing tear_loop(Arena *arena, const LoopIncidence *incidence,
                  const TearingPreference *preferences);

#endif
