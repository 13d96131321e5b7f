/* assigned.h: which elements of a variable are certain to have been assigned, for unassigned.c. */
#ifndef MINIMO_FLATTEN_FUNCTION_ASSIGNED_H
#define MINIMO_FLATTEN_FUNCTION_ASSIGNED_H

#include "ir/ir.h"

/* A subscript `base + offset`. The base is EXPR_ZERO for a literal. */
typedef struct {
    ExprId base;
    double offset;
} SubscriptBound;

typedef struct {
    SubscriptBound low, high;
} SubscriptRange;

/* A block of elements has a range for each dimension of its array. */
typedef const SubscriptRange *ElementBlock;

/* A value of this type may be copied. No operation changes the list of another copy. */
typedef struct {
    bool is_whole;
    VEC(ElementBlock) blocks;
} AssignedElements;

/* The array, which may have no dimensions. Its sizes and all subscripts that are passed with it
 * must keep their values for as long as the AssignedElements is used. */
typedef struct {
    Arena *arena;
    Ir *ir;
    uint32_t rank;
    const ExprId *sizes;
    const Map *known_values; /* by local: an expression that always has the same value */
} ArrayShape;

/* `access` is the array with zero or more subscripts. */
void assigned_add(ArrayShape shape, AssignedElements *assigned, ExprId access);
bool assigned_has(ArrayShape shape, AssignedElements assigned, ExprId access);

/* Returns what is in both, as after an if-statement. */
AssignedElements assigned_in_both(ArrayShape shape, AssignedElements a, AssignedElements b);

/* Adds what a loop assigns that runs through all of its range, given what one iteration does. */
void assigned_add_loop(ArrayShape shape, AssignedElements *assigned, AssignedElements by_iteration,
                       const Statement *loop);

#endif
