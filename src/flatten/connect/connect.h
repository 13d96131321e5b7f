/* connect/: connects as links between scalars (specification, chapters 9 and 15). The sets and
 * their equations are made by dae/. False follows a reported error.
 *
 *   connect.c    one connect, as pairs of scalar connectors: start here
 *   side.c       the connectors that one argument names
 *   pair.c       what two connectors hold, as links
 *   connector.c  the rules on a connector by itself
 *   bus.h        expandable connectors: bus.c has their signals, and join.c spreads these
 *   graph.c      overdetermined connectors
 *   dead_end.c   equations that unconnected flows leave empty */
#ifndef MINIMO_FLATTEN_CONNECT_CONNECT_H
#define MINIMO_FLATTEN_CONNECT_CONNECT_H

#include "flatten/component/component.h"
#include "flatten/expression/lower.h"

/* One scalar connector that an argument of connect names. */
typedef struct {
    Instance *instance; /* NULL for what an expandable connector does not declare */
    uint32_t offset;    /* the scalar that is meant, where the instance is of a predefined type */
    const char *signal; /* its full name, if it lies in an expandable connector; else NULL */
} End;

typedef struct {
    VEC(End) ends;
    IndexList sizes;
    bool is_outside;
    bool is_outer;
    bool is_absent; /* a conditional component on the way is */
} Side;

struct Connectors {
    Map numbers; /* of connectors, by instance */
    Map nodes;   /* likewise of graph nodes */
    struct Buses *buses;
};

/* connect.c */

struct Connectors *connectors_new(Arena *arena);

/* The asserts that connected parameters agree go to `checks`. */
bool lower_connect(const Context *context, const AstClause *clause, StatementList *checks);

/* The number by which the ir knows a connector. */
uint32_t connector_number(Flattener *fl, Instance *connector);

/* pair.c */

/* One connect of two scalar connectors, under way. */
typedef struct {
    Flattener *fl;
    Connection connection;
    bool a_is_outside, b_is_outside;
    bool through_bus; /* where what is neither input nor output may meet either */
    StatementList *checks;
} Pairing;

/* Adds their links to the pairing's connection. */
bool pair_ends(Pairing *pairing, End a, End b);

/* The slot is NO_INDEX after an error. */
Port component_port(Flattener *fl, Component *component, uint32_t offset, bool is_outside);
Slot component_slot(Flattener *fl, Component *component, uint32_t offset);

/* side.c */

bool resolve_side(const Context *context, const AstPath *path, Side *side);

/* Whether it is declared with `:` and no value, as only an expandable connector allows. */
bool is_sizeless(const Contents *contents);

/* "[2,1]" for the element at `offset` of an array with these sizes; "" for none. */
const char *offset_label(Arena *arena, const uint32_t *sizes, uint32_t rank, uint32_t offset);

/* connector.c */

/* The elements of an array of composites whose sizes are known, or else the members present. */
InstanceList present_parts(Flattener *fl, Instance *instance);

/* The rules on a connector whose variables exist, to which it gives their stream's flow. */
bool check_connector(Flattener *fl, Instance *connector, bool is_nested);

/* bus.c: expandable connectors */

bool is_expandable(Flattener *fl, Instance *instance);
bool is_potentially_present(Flattener *fl, Instance *member);

/* Notes what an expandable connector declares. */
bool bus_declare(Flattener *fl, Instance *bus);

/* Makes present what a connect names in an expandable connector that declares it. */
bool bus_use(Flattener *fl, const End *end);

/* Links each scalar of `other` to a signal of that name, which is made where it is new. */
bool bus_tap(Flattener *fl, const char *signal, bool signal_is_outside, const End *other,
             bool other_is_outside, Connection *connection);

/* join.c */

/* Whatever one of two expandable connectors comes to hold, the other holds too. */
void bus_join(Flattener *fl, const char *a, bool a_is_outside, const char *b, bool b_is_outside,
              uint32_t connection);

/* After the last connect. */
void finish_connections(Flattener *fl);

/* dead_end.c */

/* After the last link: mends the equations that unconnected flows leave empty. */
void close_dead_ends(Flattener *fl);

/* graph.c: overdetermined connectors */

/* The function equalityConstraint of the component's class, or NULL. */
Instance *equality_constraint(Flattener *fl, const Contents *contents);
bool is_graph_fact(const AstExpr *call);
bool lower_graph_fact(const Context *context, const AstExpr *call);

/* The number by which the ir knows such a component. */
bool graph_node_number(Flattener *fl, Instance *component, Span use, uint32_t *number);

/* How many equations stand for the equality of two such components. */
bool count_residuals(Flattener *fl, Instance *component, uint32_t *count);

#endif
