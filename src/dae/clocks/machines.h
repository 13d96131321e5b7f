/* machines.h: what the two files share that lower state machines (specification, chapter 17). */
#ifndef MINIMO_DAE_CLOCKS_MACHINES_H
#define MINIMO_DAE_CLOCKS_MACHINES_H

#include "dae/clocks/partitions.h"

typedef struct LoweredState LoweredState;

/* The states that transitions join. Each ExprId is one of its variables, which machines.c
 * explains. */
typedef struct {
    LoweredState *parent; /* the state that contains it, or NULL */
    LoweredState *initial;
    IndexList states;
    IndexList transitions; /* from the lowest priority to the highest */
    ExprId clock, current, fired, delayed, is_entered, ticks, since;
} LoweredMachine;

struct LoweredState {
    const BlockState *written;
    LoweredMachine *machine;
    IndexList submachines;
    bool is_final; /* no transition leaves it */
    ExprId number, is_active, is_entered, is_reset;
};

typedef struct {
    ClockAnalysis *analysis;
    Ir *ir;
    Arena *scratch;
    Names *names;
    Map state_by_name; /* by the id of a name in `names` */
    LoweredState *states;
    VEC(LoweredMachine) machines;
    Map aliases; /* by VarId: the outermost variable that an `inner outer output` stands for */
    EquationList equations;
} MachineLowering;

/* machines.c */

/* Returns the innermost state that a component or a variable is, or is part of; or NULL. */
LoweredState *state_around(const MachineLowering *lowering, const char *name);

bool state_contains(const LoweredState *outer, const LoweredState *inner);

/* state_equations.c */

/* Adds the model's own equations, each under the condition that its state is active, and those that
 * merge the outputs of states. */
void state_equations_lower(MachineLowering *lowering);

/* Rewrites the condition of a transition of this machine. */
ExprId transition_condition_lower(MachineLowering *lowering, const LoweredMachine *machine,
                                  const MachineTransition *transition);

#endif
