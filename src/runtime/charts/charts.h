/* charts.h: the interpreter of statecharts: which states are active, which transitions are enabled,
 * and what it means to take one. It solves no equation.
 * What runs actions is false, as trouble, when one of them fails. */
#ifndef MINIMO_RUNTIME_CHARTS_CHARTS_H
#define MINIMO_RUNTIME_CHARTS_CHARTS_H

#include "runtime/run.h"

typedef struct {
    uint32_t transition;
    uint64_t departures; /* from its FROM, when it was picked */
} Pick;
typedef VEC(Pick) PickList;

struct Interpreter *interpreter_new(Run *run);

/* Each of these concerns the charts of one part, not those of the parts within it. */

bool charts_enter(Run *run, PartId part);

/* No state is active, and none has a history. No exit action runs. */
void charts_reset(Run *run, PartId part);

/* timeInState() has stood still for so long. */
void charts_postpone(Run *run, PartId part, double lapse);

/* What the present charts and their regions pick for an event, in the order of their declarations.
 * For NO_INDEX, the first transition that needs none. Valid until the next call. */
PickList charts_pick(Run *run, uint32_t event);

/* Whether its FROM has not been left since. */
bool pick_stands(const Run *run, Pick pick);

bool charts_take(Run *run, const Transition *transition);

/* Forgets the transitions that were taken with an understudy. The caller restores the values. */
void charts_retract(Run *run);

/* For people: `den.Switch`, and `off: On -> Off`. */
const char *transition_chart(const Run *run, uint32_t transition);
const char *transition_text(Run *run, uint32_t transition);

#endif
