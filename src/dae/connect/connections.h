/* connections.h: what the connects of a model come to (specification, chapters 9 and 15). */
#ifndef MINIMO_DAE_CONNECT_CONNECTIONS_H
#define MINIMO_DAE_CONNECT_CONNECTIONS_H

#include "base/diag.h"
#include "ir/model.h"

typedef struct {
    /* Scalar equations without specials: equal potentials, flows that sum to zero, unconnected
     * flows, the outflow of outside stream connectors, the constraints of broken edges, and one for
     * each element of every COMPANION_IN_STREAM variable that exists. Each has the span of a
     * connect, or of the flow variable that none mentions. A constraint without residuals is an
     * algorithm without outputs. */
    EquationList equations;
    SlotList unconnected_flows;
    struct ConnectionFacts *facts;
} Connections;

/* False after errors, such as a graph without a root. */
bool connections_resolve(Arena *arena, const Model *model, Ir *ir, Connections *connections,
                         Diags *diags);

/* The literal for a CARDINALITY, IS_ROOT or ROOTED. */
ExprId connections_answer(const Connections *connections, Ir *ir, ExprId question);

#endif
