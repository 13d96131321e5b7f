/* advance.h: moves a run along the integrator's steps, from one look at the solution to the next.
 * It looks at the end of every step, at every point of the grid, and wherever the gaps or the
 * delays ask for it. Where something has happened since the last look, it finds out when. */
#ifndef MINIMO_RUNTIME_ADVANCE_H
#define MINIMO_RUNTIME_ADVANCE_H

#include "runtime/run.h"

struct Lookout *lookout_new(Run *run);

/* Goes on by one step, look or event, but not beyond `pause`. */
void advance(Run *run, double pause);

#endif
