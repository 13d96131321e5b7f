/* crossings.h: watches the gaps of the relations that are held between events.
 * A relation turns once its gap is beyond zero by a band, far below the tolerance, that scales with
 * the gap itself. So rounding errors cannot turn it back, and a gap may rest at zero. */
#ifndef MINIMO_RUNTIME_EVENTS_CROSSINGS_H
#define MINIMO_RUNTIME_EVENTS_CROSSINGS_H

#include "runtime/run.h"

typedef enum {
    FORCED_NOT,
    FORCED_FALSE,
    FORCED_TRUE
} Forced;

/* What is known of one gap, as of the run's time. */
typedef struct {
    double gap;
    double slope; /* since the look before; NaN after a jump */
    double magnitude;
    double band;
    double noise;     /* changes below this have proved to be rounding errors */
    uint64_t turns;   /* the events that it has made */
    double excursion; /* the largest |gap| since the relation last turned */
    Forced forced;    /* the value that events give it, whatever its gap */
    bool holds;
    bool is_due; /* it is a cause of the event in progress */
} Watch;

typedef struct Crossings {
    Watch *watches;
    double relative_band;
    double stride;    /* in which straight lines follow the gaps fairly well */
    uint32_t haste;   /* by how many the very close looks have lately outnumbered the others */
    double next_look; /* by when they must be looked at, be the step ever so long */
} Crossings;

static inline const ZeroCrossing *crossing_of(const Run *run, uint32_t number)
{
    return &run->triggers->crossings.items[number];
}

static inline Watch *watch_of(const Run *run, uint32_t number)
{
    return &run->crossings->watches[number];
}

/* These two read the run's values. */
static inline double gap_of(const Run *run, uint32_t number)
{
    return run->values[crossing_of(run, number)->function];
}

static inline bool relation_holds(const Run *run, uint32_t number)
{
    Slot held = crossing_of(run, number)->relation;
    return held != NO_INDEX && run->values[held] != 0;
}

Crossings *crossings_new(Run *run);

/* For one that a change of structure brings. */
void crossing_forget(Run *run, uint32_t number);

/* The service. */
bool crossing_decide(const Run *run, uint32_t number, double gap);

/* Each of these reads the gaps from the run's values. */

/* Widens the bands to suit a gap that has grown since the run's time. */
void crossings_rescale(Run *run);

/* As roots.h has them: one for each that is live. */
void crossings_margins(const Run *run, double *margins);

/* No relation has turned, and the run moves on to `time`. */
void crossings_accept(Run *run, double time);

/* Before an event and after it. */
void crossings_mark_due(Run *run);
void crossings_resume(Run *run, bool has_restarted);

/* The margins as of the run's time. */
void crossings_accepted_margins(const Run *run, double *margins);

/* Positive on the side where the relation keeps its value. */
static inline double watch_clearance(const Watch *watch, double gap)
{
    return watch->holds ? -gap : gap;
}

#endif
