/* gauge.h: how the derivatives and the gaps of the running structure change with the states, at the
 * run's values. A direction goes by state, and what is found of the gaps by live crossing.
 * Each call leaves time and the states as they were, and is false, as trouble, on a fault. */
#ifndef MINIMO_RUNTIME_ZENO_GAUGE_H
#define MINIMO_RUNTIME_ZENO_GAUGE_H

#include "runtime/variation.h"

typedef VEC(double) Vector;

typedef struct Gauge {
    uint64_t serial;
    uint32_t size;
    uint32_t *places; /* by crossing: its place among the live ones */

    /* For the callers to fill. */
    double *free, *slopes; /* the derivatives without reactions, and with them */
    double *spares[5];     /* by state: room to work in, which no function here uses */
    double *rates, *bends, *changes;

    Variation *of_slopes, *of_gaps;
    double *direction; /* time, then the states */
    double *origin, *moved_slopes, *moved_rates;
    Vector kept; /* the run's values during a trial */
    bool was_muted;
    struct Rehearsal *rehearsal;
} Gauge;

/* The first call for a structure compiles code, and may move the run's values. */
Gauge *gauge_of(Run *run);

/* Makes it a vector of so many zeros. */
void vector_clear(Arena *arena, Vector *vector, uint32_t count);

static inline void vector_add(double *sum, double amount, Vector term)
{
    for (uint32_t i = 0; amount != 0 && i < term.count; i++)
        sum[i] += amount * term.items[i];
}

/* The change of the derivatives along a direction. */
bool gauge_response(Run *run, const double *direction, double *changes);

/* That of the gaps, while time goes on by `lapse`. Leaves the gaps in the run's values. */
bool gauge_gaps(Run *run, double lapse, const double *direction, double *changes);

/* The second derivatives of the gaps in time, if the states move at `slopes`. */
bool gauge_bends(Run *run, const double *slopes, double *bends);

/* Moves the states by `amount` times a direction. */
void gauge_move(Run *run, double amount, const double *direction);

/* The size against which a state's changes are small or large. */
double gauge_scale(const Run *run, uint32_t state);

/* The largest change of a state in a direction, against that. */
double gauge_length(const Run *run, const double *direction);

/* Between these, the model is muted and all values may change; afterwards they are as before. */
void gauge_try(Run *run);
void gauge_retract(Run *run);

#endif
