/* model.h: a flat model: equations and connections over the variables of a store.
 * It holds all that may ever be present, each part with its condition; dae/ picks one structure. */
#ifndef MINIMO_IR_MODEL_H
#define MINIMO_IR_MODEL_H

#include "ir/chart.h"
#include "ir/presentation.h"
#include "ir/supplied.h"

/* One level of a for- or array equation: the iterator runs from 1 to `count`. */
typedef struct {
    ExprId iterator;
    uint32_t count;
} Range;
typedef VEC(Range) Domain;

typedef enum {
    EQUATION_SOLVE,    /* left = right, to be solved for any of its unknowns */
    EQUATION_DEFINE,   /* left = right, for the access `left` alone: from a when-equation */
    EQUATION_ALGORITHM /* `body` computes `outputs`, of which there may be none */
} EquationKind;

/* An equation holds once for each point of its domain; an algorithm has no domain.
 *
 * `when c then x = e; end when` arrives as `b = c` and `x = if b and not pre(b) and not initial()
 * then e else pre(x)`; its reinit, assert and terminate as an algorithm under the same condition.
 * An algorithm begins by giving its outputs their start or pre values.
 * A subscript of a variable reads only iterators and literals, unless it varies during the run. */
typedef struct {
    EquationKind kind;
    ScalarType type; /* of both sides; Real if either is */
    Span span;
    const char *owner; /* the component that it belongs to: "" at the top */
    ExprId presence;   /* EXPR_NONE, or a Boolean of switches, CARDINALITY, IS_ROOT and ROOTED */
    ExprId watched; /* of a guard: its relations make events only while this holds; or EXPR_NONE */
    PartId part;
    Domain domain;
    ExprId left, right; /* scalars */
    StatementList body;
    ExprList outputs; /* accesses with literal subscripts, no two overlapping */
} Equation;
typedef VEC(Equation) EquationList;

/* A model or block within the model, for saying whose class is unbalanced. */
typedef struct {
    const char *name, *class_name;
    Span class_span;
} Submodel;

/* One branch of a when-clause, for the event log. */
typedef struct {
    Span span;
    const char *owner;
    const char *condition; /* as written */
} When;

/* Connections (specification, chapters 9 and 15) */

typedef struct {
    Slot slot;
    bool is_outside; /* its connector belongs to the class that holds the connect */
    bool is_source;  /* an output of an inside connector, or an input of a public outside one */
} Port;

/* Two scalars that a connect pairs. Their variables tell potential, flow and stream apart. */
typedef struct {
    Port a, b;
} Link;

/* An instance of an overdetermined type or record in a connector. */
typedef struct {
    const char *name;
    Span span;
    ExprList fields;       /* as equalityConstraint takes them */
    FunctionId constraint; /* of two such lists; gives one vector */
    uint32_t residuals;    /* that vector's size */
} GraphNode;

typedef struct {
    uint32_t a, b;
} NodePair;

/* One connect of two scalar connectors. It holds while both are present. */
typedef struct {
    uint32_t a, b; /* numbers of connectors: what CARDINALITY counts */
    Span span;
    Slot on;              /* the switch of one that actions make; else 0 */
    ExprId presence;      /* in a structural if-equation, a Boolean of switches; else EXPR_NONE */
    VEC(Link) links;      /* all but parameters, constants and the fields of graph nodes */
    VEC(NodePair) joints; /* optional edges between graph nodes */
    const char *owner;    /* the component that holds the connect */
} Connection;
typedef VEC(Connection) ConnectionList;

typedef enum {
    GRAPH_BRANCH,
    GRAPH_ROOT,
    GRAPH_POTENTIAL_ROOT
} GraphFactKind;

typedef struct {
    GraphFactKind kind;
    NodePair nodes; /* `b` for a branch only */
    double priority;
    Span span;
} GraphFact;

/* NaN where the annotation is silent. */
typedef struct {
    double start, stop, interval, tolerance;
} Experiment;

typedef struct {
    Ir *ir;
    const char *name;
    const char *description;
    Span span;
    EquationList equations;
    EquationList initial_equations;
    VEC(When) whens;
    VEC(Submodel) submodels;
    ConnectionList connections;
    VEC(GraphNode) graph_nodes;
    VEC(GraphFact) graph_facts;
    Charts charts;
    StatementList finalizers; /* the destructors of external objects, the last made first */
    Experiment experiment;
    ModelFigure figure;
    VEC(ModelKey) keys;
    SuppliedList supplied;
} Model;

/* How many scalar equations it stands for. */
uint64_t equation_size(const Ir *ir, const Equation *equation);

#endif
