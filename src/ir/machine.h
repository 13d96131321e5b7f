/* machine.h: the state machines of the specification's chapter 17, as the modeller wrote them.
 * Their states are blocks, and dae/clocks/ lowers them to clocked equations. They have nothing in
 * common with the statecharts of chart.h. */
#ifndef MINIMO_IR_MACHINE_H
#define MINIMO_IR_MACHINE_H

#include "ir/ir.h"

/* A block that transition(), initialState() or activeState() names. Its equations and variables are
 * those whose owners and names begin with its name. */
typedef struct {
    const char *name;
    Span span;    /* where it is first named */
    VarId active; /* the value of activeState() */
    bool is_initial;
} BlockState;

typedef struct {
    uint32_t from, to;
    ExprId condition;
    bool is_immediate, resets, synchronizes;
    double priority;
    uint32_t when; /* the When that writes it to the event log */
    Span span;
    const char *owner;
} MachineTransition;

/* One variable of an `outer output` declaration. */
typedef struct {
    const char *owner; /* the component that declares it */
    VarId outer;       /* the variable that it refers to */
    VarId inner;       /* its own variable if it is `inner` too, and else VAR_NONE */
} OuterOutput;

typedef struct {
    VEC(BlockState) states;
    VEC(MachineTransition) transitions;
    VEC(OuterOutput) outputs; /* is empty if there are no states */
} StateMachines;

#endif
