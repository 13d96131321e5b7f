/* limits.h: relations whose own branch holds their function at zero, as in a limiter. */
#ifndef MINIMO_RUNTIME_EVENTS_LIMITS_H
#define MINIMO_RUNTIME_EVENTS_LIMITS_H

#include "runtime/events/zero_crossings.h"

/* Lets the relation keep this value at z = 0, until limits_release is called for its loop. */
void limit_engage(ZeroCrossings *crossings, uint32_t number, bool value);
void limits_release(ZeroCrossings *crossings, const MixedLoop *loop);

/* Call it after the zero-crossing functions have been computed. It replaces those of the engaged
 * limits by what they would be on the other branch. */
void limits_show_functions(const ZeroCrossings *crossings);

#endif
