/* switching.h: brings the equations into the structure that the actions have asked for.
 * Each function is false if the run has failed, with a diagnostic. */
#ifndef MINIMO_RUNTIME_CHARTS_SWITCHING_H
#define MINIMO_RUNTIME_CHARTS_SWITCHING_H

#include "runtime/charts/parts.h"
#include "runtime/events/events.h"

typedef struct Switching Switching;

Switching *switching_new(Equations *eq, EventCauses *causes, Interpreter *charts, Parts *parts);

/* After a snapshot has been restored, takes the active causes of events as known. */
void switching_resume(Switching *switching);

/* After a transition, initialises the instances that it has added for the first time, and enters
 * their charts. The equations may be left in a mode that serves only for this. */
bool switching_start_instances(Switching *switching);

/* After that, and before the equations are solved again, enters the mode for the switches. */
bool switching_follow(Switching *switching);

/* Once they are solved, checks that each variable under der() has the value that the actions left.
 */
bool switching_check(const Switching *switching);

#endif
