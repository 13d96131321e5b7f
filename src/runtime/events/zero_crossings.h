/* zero_crossings.h: the relations that keep their values between events, and their zero-crossing
 * functions. solver/event_location.h searches for the time at which one crosses zero. */
#ifndef MINIMO_RUNTIME_EVENTS_ZERO_CROSSINGS_H
#define MINIMO_RUNTIME_EVENTS_ZERO_CROSSINGS_H

#include "runtime/equations/archive.h"

typedef enum {
    FORCED_NOT,
    FORCED_FALSE,
    FORCED_TRUE
} ForcedValue;

/* What is known of one zero-crossing function z, as of the latest accepted point. */
typedef struct {
    double z;
    double slope;          /* of the secant from the point before; NaN after a jump */
    double magnitude;      /* the typical size of z */
    double hysteresis;     /* how far beyond zero z must go to change the relation */
    double noise;          /* changes of z below this have proved to be rounding errors */
    double excursion;      /* the largest |z| since the relation last changed */
    double knee_widths[2]; /* by the relation's value: it stands while |z| is less (knees.c) */
    uint64_t events;       /* how many it has caused */
    bool is_true;          /* the relation */
    bool is_due;           /* it is a cause of the event in progress */
    bool is_ignored;       /* no equation reads it, so it causes no event (relevance.h) */
    bool is_limit;         /* it stands at z = 0, where its own branch holds it (limits.c) */

    /* These two are set by contact/. */
    ForcedValue forced; /* the value that events give the relation, whatever z is */
    bool is_tracked;    /* the motion near its surface is being followed */
} CrossingState;

typedef struct {
    Equations *eq;
    CrossingState *states;      /* by ZeroCrossing */
    double relative_hysteresis; /* as a share of the magnitude */
    uint64_t ignoring_mode;     /* the id of the mode whose code has ignored relations; or 0 */
    bool is_constrained;        /* a contact or a sliding mode holds some functions at zero */
    bool has_limits;            /* some relation has been a limit */
} ZeroCrossings;

ZeroCrossings crossings_new(Equations *eq);
void crossings_archive(ZeroCrossings *crossings, Archive *archive);

/* Starts afresh with one that a change of structure has brought. */
void crossing_forget(ZeroCrossings *crossings, uint32_t number);

/* The service RELATION: the value of a relation whose function is `z`. */
bool crossing_decide(const ZeroCrossings *crossings, uint32_t number, double z);

/* Gives a margin for each active crossing, as numerics/nonlinear/roots.h defines them: at `values`,
 * or for NULL at the latest accepted point. */
void crossings_margins(const ZeroCrossings *crossings, const double *values, double *margins);

/* Each of these reads the functions from the present values. */

/* The event indicator of FMI: the function, shifted so that it changes its sign where the margin
 * does. It is constant while the relation is in a branch that is not taken. */
double crossing_indicator(const ZeroCrossings *crossings, uint32_t number);

/* Whether some margin is negative. */
bool crossings_any_due(const ZeroCrossings *crossings);

/* Widens the hysteresis of those that have grown since the latest accepted point. */
void crossings_rescale(ZeroCrossings *crossings);

/* Accepts a point at which no relation has changed. The equations' `time` is still the old one. */
void crossings_accept(ZeroCrossings *crossings);

/* These go before an event and after it. */
void crossings_mark_due(ZeroCrossings *crossings);
void crossings_resume(ZeroCrossings *crossings, bool has_restarted);

static inline const ZeroCrossing *crossing_of(const Equations *eq, uint32_t number)
{
    return &eq->sources->crossings.items[number];
}

/* The function and the relation, in the present values. */
static inline double crossing_value(const Equations *eq, uint32_t number)
{
    return eq->values[crossing_of(eq, number)->function];
}

static inline bool relation_value(const Equations *eq, uint32_t number)
{
    Slot relation = crossing_of(eq, number)->relation;
    return relation != NO_INDEX && eq->values[relation] != 0;
}

#endif
