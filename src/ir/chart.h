/* chart.h: statecharts, and the components that their actions add and remove.
 * A chart is data for the run to interpret. Its guards and events are Boolean variables that
 * ordinary equations compute, and its actions are functions over the model's variables. */
#ifndef MINIMO_IR_CHART_H
#define MINIMO_IR_CHART_H

#include "ir/ir.h"

/* One `dynamic` component, or one element of an array of them. Its variables and equations carry
 * its PartId, and are present while it and all parts around it are added.
 *
 * The modifiers of `new` are data: an action stores their values in helper parameters, which the
 * bindings and start values of the part read, and then calls NEW. */
typedef struct {
    const char *name;
    Span span;
    PartId parent;
    Slot added;     /* a switch: what isAdded reads */
    SlotList links; /* the switches of the connections that actions can make to it */
} Part;

/* States are numbered through the whole model, each before its substates. */
typedef struct {
    const char *name; /* in full: `den.Switch.On` */
    Span span;
    uint32_t parent; /* NO_INDEX for a chart itself */
    IndexList substates;
    PartId part;
    bool is_initial, is_final, is_concurrent, has_history;
    Slot active;
    Slot entered;           /* timeInState() is `time` less this; NO_INDEX where none asks */
    FunctionId entry, exit; /* those of its bases included; 0 where there is nothing to do */
    IndexList transitions;  /* those from it, in the order in which they are written */
} ChartState;

typedef struct {
    const char *label; /* or NULL */
    Span span;
    uint32_t from, to;
    uint32_t event; /* its place among the events, or NO_INDEX */
    Slot guard;     /* up to date after each pass while `from` is active; or NO_INDEX */
    FunctionId action;
} Transition;

typedef struct {
    VEC(ChartState) states;
    VEC(Transition) transitions;
    IndexList charts; /* their states, in the order of their declarations */
    SlotList events;  /* the variables declared `event`, likewise */
    VEC(Part) parts;  /* by PartId, so the first stands for the model; empty without any other */

    /* The driven Booleans that the presence of a part, an equation or a connection depends on, in
     * rising order. Their values are what tells one structure from another. */
    SlotList switches;

    IndexList actions; /* every entry, exit and transition's function */
} Charts;

#endif
