/* connect/: lowers connect-equations to links between scalar variables (specification, chapters 9
 * and 15). The connection sets and their equations are made by dae/, because they differ from one
 * structure of the model to another. A function returns false only after it has reported an error.
 *
 *   connect.c          matches the two sides of a connect, member by member: start here
 *   side.c             finds the connectors that one argument of connect names
 *   connector.c        the restrictions on a connector by itself
 *   surroundings.c     connects a component that is checked by itself
 *   expandable.c       expandable connectors, called buses for short
 *   objects.c          external objects in connectors
 *   overconstrained.c  the nodes, branches and roots of the connection graph
 *   semi_linear.c      semiLinear equations at unconnected connectors */
#ifndef MINIMO_FLATTEN_CONNECT_CONNECT_H
#define MINIMO_FLATTEN_CONNECT_CONNECT_H

#include "flatten/component/component.h"
#include "flatten/expression/lower.h"

/* An end is one scalar connector that an argument of connect names. */
typedef struct {
    Instance *instance; /* is NULL for an undeclared member of an expandable connector */
    uint32_t offset;    /* selects the scalar, if the instance is of a predefined type */
    const char *signal; /* its full name if it lies in an expandable connector, and else NULL */
    bool is_absent; /* The path ends early at `instance`, a conditional component that is absent. */
} ConnectEnd;

/* A side is one argument of connect: an array of ends, in row-major order. */
typedef struct {
    VEC(ConnectEnd) ends;
    IndexList sizes;
    bool is_outside;
    bool is_outer;
} ConnectSide;

/* Two external objects that a connect pairs. */
typedef struct {
    Slot a, b;
    Span span;
} ObjectLink;

struct Connectors {
    Map numbers; /* from an instance's id to its number as a connector */
    Map nodes;   /* from an instance's id to its number as a graph node */
    struct Buses *buses;
    VEC(ObjectLink) objects;
};

/* connect.c */

struct Connectors *connectors_new(Arena *arena);

/* Lowers one connect. The asserts that connected parameters are equal are appended to `checks`. */
bool lower_connect(const LowerContext *context, const AstClause *clause, StatementList *checks);

/* Returns the number that identifies a connector in the ir. */
uint32_t connector_number(Flattener *fl, Instance *connector);

/* These return the port, or the slot, of one scalar of a component, and create its variable if need
 * be. The slot is NO_INDEX after an error. */
Port component_port(Flattener *fl, Component *component, uint32_t offset, bool is_outside);
Slot component_slot(Flattener *fl, Component *component, uint32_t offset);

/* side.c */

bool resolve_side(const LowerContext *context, const AstPath *path, ConnectSide *side);

/* Returns whether a component has a size `:` and no binding, which only an expandable connector
 * allows. */
bool has_unknown_size(const InstanceContents *contents);

/* Returns a text such as "[2,1]" for the element at a row-major offset, or "" for a scalar. */
const char *offset_label(Arena *arena, const uint32_t *sizes, uint32_t rank, uint32_t offset);

/* connector.c */

/* Returns the elements of an array of composites, whose sizes must be known, or the present members
 * of a scalar composite. */
InstanceList present_children(Flattener *fl, Instance *instance);

/* Checks a connector whose variables have been created, and tells each stream variable its flow
 * variable. */
bool check_connector(Flattener *fl, Instance *connector, bool is_nested);

/* surroundings.c */

/* Gives each flow in the root's public connectors an equation in place of `flow = 0`. */
void add_surroundings(Flattener *fl);

/* expandable.c */

bool is_expandable(Flattener *fl, Instance *instance);
bool is_potentially_present(Flattener *fl, Instance *member);

/* Records the signals that an expandable connector declares. */
bool bus_declare(Flattener *fl, Instance *bus);

/* Makes the signals of an end present, if it is a declared member of an expandable connector. */
bool bus_make_present(Flattener *fl, const ConnectEnd *end);

/* Links each scalar of `other` to a signal under the name `signal`, which is created if it is
 * new. */
bool bus_connect_undeclared(Flattener *fl, const char *signal, bool signal_is_outside,
                            const ConnectEnd *other, bool other_is_outside, Connection *connection);

/* Connects two expandable connectors, so that each gets every signal of the other. */
void bus_join(Flattener *fl, const char *a, bool a_is_outside, const char *b, bool b_is_outside,
              uint32_t connection);

/* Propagates and checks the signals, after the last connect. */
void finish_connections(Flattener *fl);

/* objects.c */

bool link_objects(Flattener *fl, Link link, Span span);

/* Whether the variable is an external object that must come through its connector. */
bool is_borrowed_object(Flattener *fl, const Component *component);

/* Binds each of those to the object that it is connected to. All links must have been made. */
void share_objects(Flattener *fl);

/* semi_linear.c */

/* Replaces the semiLinear equations that unconnected flows reduce to 0 = 0. All links must have
 * been made. */
void replace_singular_semi_linear(Flattener *fl);

/* overconstrained.c */

/* Returns the function equalityConstraint of the component's class, or NULL. */
Instance *equality_constraint(Flattener *fl, const InstanceContents *contents);

/* These recognise and lower Connections.branch, Connections.root and Connections.potentialRoot. */
bool is_graph_fact(const AstExpr *call);
bool lower_graph_fact(const LowerContext *context, const AstExpr *call);

/* Finds the number of the component's node in the connection graph, and adds the node if it is
 * new. */
bool graph_node_number(Flattener *fl, Instance *component, Span use, uint32_t *number);

/* Finds the size of the residual that equalityConstraint returns for the component. */
bool count_residuals(Flattener *fl, Instance *component, uint32_t *count);

#endif
