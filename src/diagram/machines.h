/* machines.h: describes a clocked state machine as a statechart, so that one view draws both. */
#ifndef MINIMO_DIAGRAM_MACHINES_H
#define MINIMO_DIAGRAM_MACHINES_H

#include "browse/browse.h"
#include "instance/states.h"

/* Returns a state whose substates are those that the transition() and initialState() equations of a
 * class name, or NULL if it has none. The machines in those states are drawn within them. Each
 * class is described only once, which `seen` records. */
StateNode *machines_as_chart(const Browser *browser, Instance *instance, Map *seen);

#endif
