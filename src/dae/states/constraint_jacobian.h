/* constraint_jacobian.h: the Jacobian of the constraints that index reduction has found. It has
 * a row for each equation that was differentiated, and a column for each variable in those that
 * has a derivative. */
#ifndef MINIMO_DAE_STATES_CONSTRAINT_JACOBIAN_H
#define MINIMO_DAE_STATES_CONSTRAINT_JACOBIAN_H

#include "dae/structure/static_evaluator.h"
#include "dae/system/dynamic_system.h"

/* A column: a variable that is either a state, or has a dummy derivative. */
typedef struct {
    Slot derivative;
    Slot value, nominal; /* these give its scale during a run; either may be NO_INDEX */
    double weight;       /* the greater, the more its derivative should be a dummy */
    bool is_derivative;
    bool must_be_state;
    bool is_dummy; /* in the current choice */
} DummyCandidate;

typedef enum {
    ENTRY_LITERAL,
    ENTRY_PARAMETRIC, /* it reads only parameters */
    ENTRY_VARYING
} ConstraintEntryKind;

/* The partial derivative of a constraint by one candidate. */
typedef struct {
    uint32_t candidate;
    ConstraintEntryKind kind;
    double number; /* the value of a literal; else 1 or -1, which multiplies `expr` */
    ExprId expr;
    Slot slot;             /* where the plan's `pivots` leaves the value of `expr` */
    bool is_zero_at_start; /* the start values satisfy the constraint, and make this entry zero */
} ConstraintEntry;

/* A row. */
typedef struct {
    VEC(ConstraintEntry) entries;
    Span span;
    uint32_t defines; /* the candidate that it merely defines, as z = sin(y) does z; or NO_INDEX */
} StateConstraint;

typedef struct ConstraintJacobian {
    VEC(DummyCandidate) candidates;
    VEC(StateConstraint) constraints; /* in the order in which they are to take their pivots */
} ConstraintJacobian;

/* The result lives as long as the plan. `starts` evaluates with the start values. If it is NULL,
 * no entry is marked as zero at the start. */
ConstraintJacobian *constraint_jacobian_build(const PassContext *context,
                                              const DynamicSystem *dynamic,
                                              StaticEvaluator *starts);

#endif
