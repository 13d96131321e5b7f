/* states.h: a statechart as a tree of states, with inheritance and modifiers applied.
 * State classes and substates have names of their own, apart from those of classes and components,
 * so `State` in a chart is always the built-in one. Expressions stay as they are written. */
#ifndef MINIMO_INSTANCE_STATES_H
#define MINIMO_INSTANCE_STATES_H

#include "instance/instance.h"

/* The parameters of `State`. */
typedef enum {
    STATE_IS_INITIAL,
    STATE_IS_FINAL,
    STATE_IS_CONCURRENT,
    STATE_HAS_HISTORY,
    STATE_PARAMETER_COUNT
} StateParameter;

const char *state_parameter_spelling(StateParameter parameter);

typedef struct StateNode StateNode;
struct StateNode {
    Name name;
    const char *path; /* from the chart down: `Control.Heating` */
    Span span;
    StateNode *parent;
    VEC(StateNode *) substates;
    Map by_name;
    VEC(ScopedChart) lineage; /* its classes, the base first */
    ScopedExpr parameters[STATE_PARAMETER_COUNT];
    uint32_t number; /* the client's own */
};

/* One of the charts in an instance's contents. NULL follows a reported error. */
StateNode *chart_instantiate(Tree *tree, const ScopedChart *chart);

/* The substate that `part` names; NULL follows a reported error. */
StateNode *state_select(Tree *tree, const StateNode *state, const AstPart *part);

/* Likewise for each part of a dotted name in turn. */
const StateNode *state_follow(Tree *tree, const StateNode *state, const AstPath *path);

#endif
