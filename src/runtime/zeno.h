/* zeno.h: notices where events pile up or chatter, and ends the run there.
 * The danger is not only a hang. A bounce too small to resolve leaves its relation true, so that no
 * further bounce follows, and the ball would fall through the floor. */
#ifndef MINIMO_RUNTIME_ZENO_H
#define MINIMO_RUNTIME_ZENO_H

#include "runtime/run.h"

struct Zeno *zeno_new(Run *run);

/* After an event has settled, before crossings_resume. False, with a diagnostic, to end the run. */
bool zeno_review_event(Run *run, bool has_reinit);

/* Events from outside the model are no pile, however many come at one instant. */
void zeno_forget_pile(Run *run);

/* With the gaps at a later time in the run's values: false, with a diagnostic, if one has sunk
 * through the surface that it last bounced off. */
bool zeno_review_gaps(Run *run);

/* How far the next step may go and still resolve the bounces in flight. */
double zeno_step_limit(const Run *run);

#endif
