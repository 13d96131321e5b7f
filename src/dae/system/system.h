/* system.h: equations as scalar rows, and which slots each row reads.
 * A for- or array equation stays one body: its rows differ only in a point of its domain, and share
 * whatever is worked out symbolically. */
#ifndef MINIMO_DAE_SYSTEM_SYSTEM_H
#define MINIMO_DAE_SYSTEM_SYSTEM_H

#include "base/diag.h"
#include "dae/access.h"
#include "dae/equations.h"

typedef struct {
    Equation equation;   /* with its calls inlined */
    ExprId left, right;  /* with them kept, to be differentiated */
    uint32_t order;      /* how often it has been differentiated */
    uint32_t derivative; /* the body of the next order, or NO_INDEX */
} Body;

typedef struct {
    Slot slot;
    ExprId via; /* the access in the body that reaches it; EXPR_NONE where several do */
} Edge;

/* Parameters have no edges. `time` has one, also from a row that calls anything impure. */
typedef struct {
    uint32_t body;
    uint32_t point;
    uint32_t first_edge;
    uint32_t edge_count;
    uint32_t candidates; /* the first so many edges are those that it might be solved for */
} Row;

/* target := value, in the body's iterators where `is_rolled`. */
typedef struct {
    ExprId target, value;
    bool is_rolled;
} Solution;

typedef struct {
    Ir *ir;
    Arena *arena;
    Diags *diags;
    VEC(Body) bodies;
    VEC(Row) rows;
    VEC(Edge) edges;
    Rewriter *inliner;
    struct Scanner *scanner;
    Map solved;
    VEC(Solution) solutions;
} System;

/* `open_parameters` has the VarIds of the parameters that are unknowns here; or is NULL. */
System *system_new(Arena *arena, Ir *ir, const Map *open_parameters, Diags *diags);

uint32_t system_add_body(System *system, const Equation *equation);

/* A subscript that is certain to be out of range is reported. */
uint32_t system_add_row(System *system, uint32_t body, uint32_t point);

/* A body with all its rows. */
void system_add(System *system, const Equation *equation);

static inline const Equation *row_equation(const System *system, uint32_t row)
{
    return &system->bodies.items[system->rows.items[row].body].equation;
}

/* Valid until a row is added. */
typedef struct {
    const Edge *items;
    uint32_t count;
} Edges;

static inline Edges row_edges(const System *system, uint32_t row)
{
    Row at = system->rows.items[row];
    return (Edges){system->edges.items + at.first_edge, at.edge_count};
}

static inline Edges row_candidates(const System *system, uint32_t row)
{
    return (Edges){row_edges(system, row).items, system->rows.items[row].candidates};
}

/* An algorithm or a definition computes what it names, and takes no part in matching. */
static inline bool row_is_causal(const System *system, uint32_t row)
{
    return row_equation(system, row)->kind != EQUATION_SOLVE;
}

bool row_may_solve(const System *system, uint32_t row, Slot slot);

/* Appends the slots that a causal row computes. */
void row_outputs(const System *system, uint32_t row, Arena *arena, SlotList *outputs);

/* An expression of the row's body, at the row's point. */
ExprId row_instance(const System *system, uint32_t row, ExprId expr);

/* left - right, at the row's point. */
ExprId row_residual(const System *system, uint32_t row);

/* The row solved for a slot that it reads. The value is EXPR_NONE where it has no closed form. */
Solution row_solve(System *system, uint32_t row, Slot slot);

/* A solution of the row, without iterators. */
Solution solution_at(const System *system, uint32_t row, Solution solution);

#endif
