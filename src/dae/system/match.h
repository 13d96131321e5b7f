/* match.h: choose, for each row, the unknown that it will be solved for.
 * Augmenting paths with a look ahead, in phases that share their marks (Pothen and Fan, 1990).
 * It keeps its own stack, because one path can run through the whole model. */
#ifndef MINIMO_DAE_SYSTEM_MATCH_H
#define MINIMO_DAE_SYSTEM_MATCH_H

#include "dae/system/system.h"

/* NO_INDEX is "none" in every table. */
typedef struct {
    const System *system;
    Arena *arena;
    IndexList column;  /* by slot: the unknown that it counts as; usually itself */
    IndexList row_of;  /* by slot: the row that computes it */
    SlotList slot_of;  /* by row that is not causal */
    IndexList visited; /* by row: the latest search that reached it */
    uint32_t search;
    IndexList reached; /* the rows that the latest call of matching_augment went through */
    VEC(struct PathStep) path;
} Matching;

/* With no unknowns yet. */
Matching *matching_new(Arena *arena, const System *system);

/* Makes room for the rows and slots that have been added since. */
void matching_follow(Matching *matching);

void matching_open(Matching *matching, Slot slot);
void matching_pair(Matching *matching, uint32_t row, Slot slot);

/* Gives each causal row its outputs, which no other row can then take. False, with an error, where
 * two compute the same. */
bool matching_claim(Matching *matching);

/* The error for a slot that both the row and an action give a value. */
void row_report_contested(const System *system, uint32_t row, Slot slot);

/* Finds an unknown for the row, moving others if need be. Rows that a failed search reached are
 * passed by until matching_forget: nothing behind them is free. */
bool matching_augment(Matching *matching, uint32_t row);
void matching_forget(Matching *matching);

/* Matches as many rows as can be, and returns those that are left. */
IndexList matching_complete(Matching *matching);

/* What a row that is no algorithm computes, or NO_INDEX. */
Slot matching_unknown(const Matching *matching, uint32_t row);

/* The unknowns that no row computes. */
SlotList matching_open_slots(const Matching *matching);

#endif
