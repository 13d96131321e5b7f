/* interpreter.h: which states of the statecharts are active, which transitions are enabled, and
 * what it means to take one. It solves no equation. A function that runs actions is false if one of
 * them fails, and the equations' `failure` then says why. */
#ifndef MINIMO_RUNTIME_CHARTS_INTERPRETER_H
#define MINIMO_RUNTIME_CHARTS_INTERPRETER_H

#include "runtime/equations/archive.h"

typedef struct Interpreter Interpreter;

/* A transition that was found enabled. */
typedef struct {
    uint32_t transition;
    uint64_t exits; /* how often its source state had been left by then */
} EnabledTransition;
typedef VEC(EnabledTransition) EnabledList;

Interpreter *interpreter_new(Equations *eq);
void interpreter_archive(Interpreter *charts, Archive *archive);

/* The next three concern the charts of one part, and not those of the parts within it. */

/* Enters the initial states. */
bool interpreter_enter(Interpreter *charts, PartId part);

/* Leaves no state active, and none with a history. No exit action runs. */
void interpreter_reset(Interpreter *charts, PartId part);

/* Takes into account that timeInState() has stood still for so long. */
void interpreter_postpone(Interpreter *charts, PartId part, double duration);

/* Lists the transitions that the present charts and their regions select for an event, in the order
 * of their declarations. For NO_INDEX, it lists the first transition that needs no event. The list
 * is valid until the next call. */
EnabledList interpreter_select(Interpreter *charts, uint32_t event);

/* Whether its source state has not been left since it was selected. */
bool interpreter_is_still_enabled(const Interpreter *charts, EnabledTransition enabled);

bool interpreter_take(Interpreter *charts, uint32_t transition);

/* Undoes the transitions that a trial impact has taken. The caller restores the values. */
void interpreter_undo_trial(Interpreter *charts);

/* Names for messages and the log: `den.Switch`, and `off: On -> Off`. */
const char *transition_chart(const Interpreter *charts, uint32_t transition);
const char *transition_text(Interpreter *charts, uint32_t transition);

#endif
