/* charts/: what statecharts and dynamic components do at an event. A model without charts has no
 * Statecharts, and none of this is called.
 *
 *   charts.h       the order of transitions at one instant
 *   interpreter.h  active states, and taking one transition
 *   queue.h        the variables declared `event` that wait to be handled
 *   parts.h        the life cycle of dynamic components
 *   switching.h    the change of structure that follows from the actions */
#ifndef MINIMO_RUNTIME_CHARTS_CHARTS_H
#define MINIMO_RUNTIME_CHARTS_CHARTS_H

#include "runtime/charts/switching.h"

typedef struct {
    Equations *eq;
    Interpreter *interpreter;
    EventQueue *queue;
    Parts *parts;
    Switching *switching;

    bool has_acted;        /* actions have run since the latest pass over the equations */
    IndexList just_taken;  /* the transitions that have been taken since then */
    uint32_t on_tick;      /* the transition that the latest ticks have enabled, or NO_INDEX */
    uint64_t taken;        /* how many have been taken in the whole run */
    uint64_t *last_taken;  /* by transition: what `taken` became when it was last taken */
    double instant;        /* the time of the latest transition */
    uint64_t taken_before; /* that instant */
} Statecharts;

/* Is called while all variables have their start values. */
Statecharts *charts_new(Equations *eq, EventCauses *causes);
void charts_archive(Statecharts *charts, Archive *archive);

/* After initialisation, lets the charts enter their initial states. Is false if the run has failed.
 */
bool charts_start(Statecharts *charts);

/* Takes the next transitions, once the event iteration has converged. Is true if the equations must
 * be solved again, and false if the charts are at rest or the run has failed. */
bool charts_step(Statecharts *charts);

/* Is called after each pass over the equations, even a failed one. Is false if the run has failed.
 */
bool charts_after_pass(Statecharts *charts);

/* Is called after the pass in which ticks of sample() are true. */
void charts_note_ticks(Statecharts *charts);

#endif
