/* matching.h: assigns to each row the unknown that it will be solved for. */
#ifndef MINIMO_DAE_SYSTEM_MATCHING_H
#define MINIMO_DAE_SYSTEM_MATCHING_H

#include "dae/system/system.h"

/* In every table, NO_INDEX means "none". */
typedef struct {
    const EquationSystem *system;
    Arena *arena;

    /* By slot: the unknown that it counts as, which is usually the slot itself. It is NO_INDEX for
     * a slot that is known, or that a causal row computes. */
    IndexList column;

    IndexList row_of;  /* by slot: the row that computes it */
    SlotList slot_of;  /* by row: its unknown, unless the row is causal */
    IndexList visited; /* by row: the value of `search` when a search last reached it */
    uint32_t search;
    IndexList reached; /* the rows that the last call of matching_augment went through */
    VEC(struct AugmentingStep) path;
} Matching;

/* Returns a matching that has no unknowns yet. */
Matching *matching_new(Arena *arena, const EquationSystem *system);

/* Makes room for the rows and slots that have been added since the last call. */
void matching_grow(Matching *matching);

void matching_add_unknown(Matching *matching, Slot slot);
void matching_pair(Matching *matching, uint32_t row, Slot slot);

/* Gives each causal row its outputs, which no other row can then take. Returns false, with an
 * error, if a slot is computed twice. */
bool matching_assign_causal_rows(Matching *matching);

/* Reports that both the row and an action give the slot a value. */
void report_action_conflict(const EquationSystem *system, uint32_t row, Slot slot);

/* Searches for an augmenting path from an unmatched row, and returns whether the row has got an
 * unknown. The rows that a failed search has reached stay marked, and later searches skip them,
 * since no free unknown lies behind them. */
bool matching_augment(Matching *matching, uint32_t row);

/* Clears those marks. This is needed when unknowns have been added. */
void matching_clear_marks(Matching *matching);

/* Matches as many rows as possible, and returns the rows that are left without an unknown. */
IndexList matching_maximize(Matching *matching);

/* Returns the slot that a row computes, or NO_INDEX if it is unmatched or an algorithm. */
Slot matching_unknown(const Matching *matching, uint32_t row);

/* Returns the unknowns that no row computes. */
SlotList matching_free_unknowns(const Matching *matching);

#endif
