/* connection_sets.h: the connection sets, which connections.c forms and which streams.c and
 * spanning_trees.c read. */
#ifndef MINIMO_DAE_CONNECT_CONNECTION_SETS_H
#define MINIMO_DAE_CONNECT_CONNECTION_SETS_H

#include "dae/connect/connections.h"
#include "dae/graph/partition.h"

/* A scalar variable of a connector. It is one member when it is seen from inside, and another
 * when it is seen from outside. */
typedef struct {
    Port port;
    const Connection *connection; /* the first connect that mentions it */
    uint32_t next;                /* the next member of its set, in rising order; or NO_INDEX */
} ConnectionSetMember;

typedef struct {
    Arena *scratch;
    const Model *model;
    Ir *ir;
    Diags *diags;
    Arena *arena; /* for the result */
    Connections *result;
    VEC(ConnectionSetMember) members;
    Map index_of; /* from a slot and a side to an index of `members` */
    Partition sets;
} ConnectionSets;

typedef struct ConnectionFacts {
    Map cardinalities;         /* by connector */
    bool *is_root, *is_rooted; /* by graph node */
} ConnectionFacts;

/* Returns the index of the member, or NO_INDEX if no connect mentions the slot from that side. */
uint32_t connection_sets_find(const ConnectionSets *sets, Slot slot, bool is_outside);

/* Adds the scalar equation left = right, with the span and the owner of `connection`. */
void connection_sets_equate(ConnectionSets *sets, const Connection *connection, ExprId left,
                            ExprId right);

void streams_add_equations(ConnectionSets *sets);
void spanning_trees_add_equations(ConnectionSets *sets);

#endif
