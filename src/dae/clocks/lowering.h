/* lowering.h: the rewriting of the operators in clocked equations, for split.c. */
#ifndef MINIMO_DAE_CLOCKS_LOWERING_H
#define MINIMO_DAE_CLOCKS_LOWERING_H

#include "dae/clocks/partitions.h"

/* A variable under der(), as one state or the equations outside all states see it. */
typedef struct {
    ExprId value, derivative;
    ExprId is_active, is_reset; /* of that state */
} InlineUse;

typedef struct {
    ExprId shared; /* the variable itself, of which each state may compute a copy */
    VEC(InlineUse) uses;
    ClockPartition *partition;
    Span span;
} InlineState;

typedef struct {
    Rewriter rewriter;
    ClockAnalysis *analysis;
    ClockPartition *partition; /* of the equation that is being rewritten */
    Span span;
    Map previous_copies, pre_copies; /* by VarId */
    VEC(InlineState) inline_states;
    Map inline_state_of; /* by `shared` */
} ClockedLowering;

/* lowering.c */

ClockedLowering clocked_lowering_new(ClockAnalysis *analysis);
Equation clocked_equation_lower(ClockedLowering *lowering, ClockPartition *partition,
                                const Equation *equation);

/* Whether the equation must be lowered row by row, since each row needs variables of its own. */
bool clocked_equation_needs_rows(const ClockAnalysis *analysis, const ClockPartition *partition,
                                 const Equation *equation);

/* Returns the lowered previous() of an expression that has no special operators. */
ExprId previous_of(ClockedLowering *lowering, ExprId id);

/* inline_integration.c */

/* Lowers der() in a partition that has a state machine. */
ExprId inline_derivative(ClockedLowering *lowering, Expr der);

/* Adds the equations that integrate those derivatives. */
void inline_steps_add(ClockedLowering *lowering);

#endif
