/* dummies.h: which derivatives the differentiated equations are solved for (Mattsson and
 * Söderlind, 1993). What such a dummy is the derivative of is then no state.
 * The rows that were differentiated at least once pick among the highest derivatives; those
 * differentiated twice pick among these picks, one order lower; and so on. All levels share one
 * Jacobian, since differentiating an equation leaves the factors of its highest terms alone. */
#ifndef MINIMO_DAE_DUMMIES_H
#define MINIMO_DAE_DUMMIES_H

#include "dae/plan.h"

typedef struct {
    Slot derivative;
    uint32_t lower; /* the candidate of one order less, or NO_INDEX */
    double weight;  /* how welcome it is as a dummy */
    bool is_dummy;
} Candidate;

typedef enum {
    FACTOR_LITERAL,
    FACTOR_PARAMETRIC,
    FACTOR_VARYING
} FactorKind;

typedef struct {
    uint32_t column; /* a candidate of the highest order */
    FactorKind kind;
    double number; /* of a literal; else 1 or -1, times `expr` */
    ExprId expr;
    Slot slot; /* where the plan's `pivots` leaves `expr` */
} Factor;

typedef struct {
    uint32_t order;
    VEC(Factor) factors;
    Span span;
} Constraint;

typedef struct Choice {
    VEC(Candidate) candidates;
    VEC(Constraint) constraints;
} Choice;

/* The factors' values: those of a run or, without one, made-up ones that stand for "almost any".
 * Equal expressions get equal values; another seed gives others. */
typedef struct {
    const double *values;
    uint64_t seeds[FACTOR_VARYING + 1];
    bool keeps_dummies; /* pick among the present dummies alone */
} Trial;

typedef struct {
    bool *is_dummy; /* by candidate */
    double log_determinant;
    const Constraint *redundant; /* the one that found no dummy, or NULL */
} Selection;

Selection dummies_select(Arena *arena, const Choice *choice, const Trial *trial);

/* In rising order. */
SlotList dummies_list(Arena *arena, const Choice *choice, const bool *is_dummy);

#endif
