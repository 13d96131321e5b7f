/* connection_sets.h: what connections.c, streams.c and spanning_trees.c share. */
#ifndef MINIMO_DAE_CONNECT_CONNECTION_SETS_H
#define MINIMO_DAE_CONNECT_CONNECTION_SETS_H

#include "dae/connect/connections.h"
#include "dae/graph/partition.h"

/* A scalar, as an inside or an outside connector has it. */
typedef struct {
    Port port;
    const Connection *connection; /* the first to mention it */
    uint32_t next;                /* in its set, in rising order; or NO_INDEX */
} SetMember;

typedef struct {
    Arena *scratch;
    const Model *model;
    Ir *ir;
    Diags *diags;
    Arena *arena; /* for the result */
    Connections *result;
    VEC(SetMember) members;
    Map places; /* in `members`, by slot and side */
    Partition sets;
} ConnectionSets;

typedef struct ConnectionFacts {
    Map cardinalities;         /* by connector */
    bool *is_root, *is_rooted; /* by graph node */
} ConnectionFacts;

/* NO_INDEX where no connect mentions the slot from that side. */
uint32_t sets_find_member(const ConnectionSets *sets, Slot slot, bool is_outside);

/* An equation between scalars that stems from `connection`. */
void sets_equate(ConnectionSets *sets, const Connection *connection, ExprId left, ExprId right);

void streams_add_equations(ConnectionSets *sets);
void spanning_trees_add_equations(ConnectionSets *sets);

#endif
