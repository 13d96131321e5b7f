/* zeno.h: carries a run on where events pile up or chatter, or else ends it there.
 * The danger is not only a hang. A bounce too small to resolve leaves its relation true, so that no
 * further bounce follows, and the ball would fall through the floor.
 *
 * While the model rests or slides on the surface of a relation, the run `is_held`. The relation is
 * then forced, and its gap shows how far the hold is from ending, so that the end is located like
 * any other event. zeno/surface.h has the map of the parts. */
#ifndef MINIMO_RUNTIME_ZENO_ZENO_H
#define MINIMO_RUNTIME_ZENO_ZENO_H

#include "runtime/run.h"

struct Zeno *zeno_new(Run *run);

/* Between events. What is false has left `trouble`. */

/* In a held run: takes back what zeno_evaluate has shown, before the equations see it. */
void zeno_unveil(Run *run);

/* In a held run: the derivatives of the states, reactions included. */
bool zeno_slopes(Run *run, double *slopes);

/* Runs `outputs` or `crossings` at a point of the solution, which it first puts on the surfaces. */
bool zeno_evaluate(Run *run, FunctionId function);

/* The run moves on to that point. */
void zeno_accept(Run *run);

/* The integrator's states were so far from the surfaces there that it should start afresh. */
bool zeno_has_drifted(const Run *run);

/* How far the next step may go and still resolve the bounces in flight. */
double zeno_step_limit(const Run *run);

/* At an event. What is false has ended the run. */

typedef struct {
    bool is_start;
    bool has_reinit;
    bool has_swerved; /* a state or a derivative has changed */
} Upheaval;

/* Once the equations have settled: begins and ends holds, which may settle them again. Sets
 * `needs_restart` if that or a hold concerns the integrator. */
bool zeno_settle(Run *run, Upheaval upheaval, bool *needs_restart);

/* Before crossings_resume: ends the run if events still pile up. */
bool zeno_count_event(Run *run, bool has_reinit);

/* Events from outside the model are no pile, however many come at one instant. */
void zeno_forget_pile(Run *run);

/* At a pause, for what knows only the equations and not the reactions: true, and the end of the
 * run, if it is held. `request` is a noun, as "the linearisation". */
bool zeno_refuse_hold(Run *run, const char *request);

#endif
