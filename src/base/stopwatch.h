/* stopwatch.h: the time that passes in the real world, for statistics. No result depends on it. */
#ifndef MINIMO_BASE_STOPWATCH_H
#define MINIMO_BASE_STOPWATCH_H

#include <time.h>

/* From some fixed instant. */
static inline double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
