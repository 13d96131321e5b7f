/* alias_sets.h: the inside of Aliases: a union-find over slots, with signs. */
#ifndef MINIMO_DAE_STRUCTURE_ALIAS_SETS_H
#define MINIMO_DAE_STRUCTURE_ALIAS_SETS_H

#include "dae/structure/alias.h"

typedef struct {
    Slot parent;
    bool is_negated; /* against its parent */
    bool is_fixed;
    uint8_t claim; /* StateClaim */
    ExprId value;  /* of a root whose set is constant */
    Slot start_from, nominal_from;
    uint32_t reason; /* its place among the used equations */
} Member;

struct Aliases {
    Rewriter rewriter;
    Arena *arena;
    const Dae *dae;
    const bool *is_present;
    const bool *is_kept;
    Member *members;  /* by slot; zeroed until its variable is touched */
    bool *is_touched; /* by VarId */
    bool *is_pinned;  /* by VarId: not all of its uses can be rewritten, so it must stay */
    uint32_t variable_count;
    SlotList removed;
    EquationList used;
};

/* ±slot */
typedef struct {
    Slot slot;
    bool is_negated;
} Signed;

/* A variable's elements are members only once it has been taken in. */
bool sets_hold(const Aliases *aliases, VarId var);
void sets_take_in(Aliases *aliases, VarId var);

Signed sets_root(const Aliases *aliases, Slot slot);
bool slot_is_pinned(const Aliases *aliases, Slot slot);

/* Records that two roots add up to zero; false where neither can give way. */
bool sets_join(Aliases *aliases, Signed a, Signed b);

#endif
