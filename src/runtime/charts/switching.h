/* switching.h: from what actions have left to the structure that they ask for.
 * Each call is false, with a diagnostic, if the run has failed. */
#ifndef MINIMO_RUNTIME_CHARTS_SWITCHING_H
#define MINIMO_RUNTIME_CHARTS_SWITCHING_H

#include "runtime/run.h"

struct Switching *switching_new(Run *run);

/* After a transition: initialises the instances that it has first added, and enters their charts.
 * The run may be left in a stage that serves only for this. */
bool switching_start_instances(Run *run);

/* After that, and before the equations are solved again: enters the stage for the switches. */
bool switching_follow(Run *run);

/* Once they are solved: has every variable under der() kept the value that the actions left? */
bool switching_check(Run *run);

#endif
