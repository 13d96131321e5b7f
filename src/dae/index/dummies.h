/* dummies.h: which variables the constraints determine, so that they are no states and their
 * derivatives are dummies, solved for like any unknown (Mattsson and Söderlind, 1993).
 * The constraints are the rows that have been differentiated, and the candidates the slots that
 * have a derivative. Any regular basis of that one Jacobian will do. The paper's nested choice per
 * order of differentiation is the special case in which every derivative is that of the function's
 * body, which `noDerivative` annotations are not. */
#ifndef MINIMO_DAE_INDEX_DUMMIES_H
#define MINIMO_DAE_INDEX_DUMMIES_H

#include "dae/plan.h"

typedef struct {
    Slot derivative;
    Slot value, nominal; /* which give its scale; either may be NO_INDEX */
    double weight;       /* how welcome it is as a dummy */
    bool insists;        /* on being a state */
    bool is_dummy;
} Candidate;

typedef enum {
    FACTOR_LITERAL,
    FACTOR_PARAMETRIC,
    FACTOR_VARYING
} FactorKind;

typedef struct {
    uint32_t candidate;
    FactorKind kind;
    double number; /* of a literal; else 1 or -1, times `expr` */
    ExprId expr;
    Slot slot;           /* where the plan's `pivots` leaves `expr` */
    bool starts_at_zero; /* the start values satisfy its constraint, and make it vanish */
} Factor;

typedef struct {
    VEC(Factor) factors;
    Span span;
    uint32_t defines; /* see dummies_defer_definitions; else NO_INDEX */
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
    bool is_at_start;   /* of the made-up ones, those that start at zero are zero */
    bool keeps_dummies; /* pick among the present dummies alone */
} Trial;

typedef struct {
    bool *is_dummy; /* by candidate */
    double log_determinant;
    const Constraint *redundant; /* the one that found no dummy, or NULL */
} Selection;

/* definitions.c. Each constraint takes its best pivot in turn. One such as z = sin(y) must wait
 * until the others have taken y, or it would leave z as a state that does not determine y. Such a
 * one `defines` z, and so do those that build on it. */
void dummies_defer_definitions(Arena *arena, Choice *choice);

Selection dummies_select(Arena *arena, const Choice *choice, const Trial *trial);

/* In rising order. */
SlotList dummies_list(Arena *arena, const Choice *choice, const bool *is_dummy);

#endif
