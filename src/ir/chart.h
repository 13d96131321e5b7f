/* chart.h: statecharts, and the dynamic components that their actions add and remove.
 *
 * A chart is data that the run interprets. Its guards and events are Boolean variables that
 * ordinary equations compute, and its actions are functions over the model's variables. */
#ifndef MINIMO_IR_CHART_H
#define MINIMO_IR_CHART_H

#include "ir/ir.h"

/* A part is one `dynamic` component, or one element of an array of them. Its variables and
 * equations carry its PartId. They are present while it and all parts that contain it are added.
 *
 * The modifiers of `new` are passed as data. An action stores their values in helper parameters,
 * which the part's bindings and start values read, and then executes SPECIAL_NEW. */
typedef struct {
    const char *name;
    Span span;
    PartId parent;
    Slot added;     /* the switch that isAdded reads */
    SlotList links; /* the switches of the connections that actions can make to it */
} Part;

/* States are numbered through the whole model in preorder, so each comes before its substates. */
typedef struct {
    const char *name; /* the full name, such as `den.Switch.On` */
    Span span;
    uint32_t parent; /* NO_INDEX for the outermost state of a chart */
    IndexList substates;
    PartId part;
    bool is_initial, is_final, is_concurrent, has_history;
    Slot active;
    Slot entered;           /* the time of entry, or NO_INDEX if no timeInState() needs it */
    FunctionId entry, exit; /* they include inherited actions; 0 if there is none */
    IndexList transitions;  /* those that leave it, in the order in which they are written */
} ChartState;

typedef struct {
    const char *label; /* or NULL */
    Span span;
    uint32_t from, to;
    uint32_t event; /* its position in Charts.events, or NO_INDEX */
    Slot guard;     /* NO_INDEX, or a Boolean that is kept current while `from` is active */
    FunctionId action;
} Transition;

/* While an initial pseudostate is active, the switches of the states that it leads to count as
 * true. There is one of these for each such switch. */
typedef struct {
    Slot active, stands_for;
} Pseudostate;

typedef struct {
    VEC(ChartState) states;
    VEC(Transition) transitions;
    IndexList charts; /* the outermost states, in the order of their declarations */
    SlotList events;  /* the variables declared `event`, in that order too */
    VEC(Part) parts;  /* by PartId; empty if the model has no dynamic component */

    /* A switch is a Boolean that charts set, and on which the presence of a part, an equation or a
     * connection depends. The values of all switches identify a structure. The slots are in
     * ascending order. */
    SlotList switches;
    SlotList initial_switches; /* those that are true in the structure that is initialised */
    VEC(Pseudostate) pseudostates;

    IndexList actions; /* the functions of all entry, exit and transition actions */
} Charts;

#endif
