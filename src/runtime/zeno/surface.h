/* surface.h: what the parts of zeno/ share. A surface is where the gap of a relation is zero. On
 * it, g is the gap with the sign that makes it positive where a body flies, or on the side whose
 * discrete values a sliding model shows.
 *
 *   review.c     at an event: what begins and ends; contact.c and relay.c have the two rules
 *   surface.c    phases, and the relations that they force
 *   flight.c     watching a surface that has been left, in case the model sinks through it
 *   hold.c       the reactions that keep the model on its surfaces, and the projection onto them
 *   show.c       what the rest of the run sees of that
 *   jump.c       the direction of a contact's reaction, from rehearsal.c, which tries an impact
 *   steady.c     spares measuring many contacts whose directions do not change
 *   sides.c      the two sides of the sliding relations, and their combination
 *   gauge.h      derivatives of the gaps
 *   piles.c      events that pile up all the same
 *   report.c     notes, the log, and errors
 *
 * A function that gives a bool is false, as trouble, when the equations fail. */
#ifndef MINIMO_RUNTIME_ZENO_SURFACE_H
#define MINIMO_RUNTIME_ZENO_SURFACE_H

#include "numerics/linear/dense.h"
#include "runtime/events/crossings.h"
#include "runtime/zeno/gauge.h"
#include "runtime/zeno/zeno.h"

typedef enum {
    PHASE_NONE,
    PHASE_FLYING,  /* after an impact; the relation goes its own way */
    PHASE_LEAVING, /* after a hold; it is forced until g is beyond the integrator's errors */
    PHASE_RESTING,
    PHASE_SLIDING
} Phase;

/* What an impact at a vanishing speed does. */
typedef enum {
    JUMP_NONE,      /* it does not stop the approach */
    JUMP_IRREGULAR, /* it does not vanish with the speed, or it moves g */
    JUMP_ELASTIC,   /* its restitution is 1 or more */
    JUMP_DAMPED
} JumpKind;

/* One of the relations that have the same surface, as `v > 0` and `v < 0` do. */
typedef struct {
    uint32_t crossing;
    double sign; /* of its gap where that of the surface's own relation is positive */
    Forced kept; /* during a trial */
} Twin;

typedef struct {
    double start, duration; /* as foreseen */
    double patience;        /* after this, the body is no longer expected back */
    double depth;           /* at which it has sunk through */
    bool is_small;          /* the integrator's error control would not resolve it */
    bool is_tentative;      /* no bounce was seen to start it */
    bool has_left;
} Flight;

typedef struct {
    uint32_t crossing;
    Phase phase;
    bool is_relay;     /* sliding applies to it, not resting */
    bool is_successor; /* the impacts on it come from a relation that has no gap meanwhile */
    bool is_listed, is_announced;
    uint32_t order;    /* of the first derivative of g that its reaction changes */
    uint32_t attempts; /* to rest, in this event */
    double side;       /* g is this times the gap */
    double magnitude;  /* of the gap, which a hold hides from the watch */
    double resolution; /* a smaller g counts as zero */
    VEC(Twin) twins;   /* its own relation comes first */
    Flight flight;

    /* As last measured. The rate of a hold is that without any reaction. */
    double g, rate, bend;
    double held_g; /* what rounding left after the latest projection */

    /* The reaction adds `force` times `push` to the derivatives. For a contact, `force` is in units
     * of the bend; for a relay it is the share of the side that is not shown. */
    uint64_t serial; /* of the gauge whose states these go by */
    Vector push;
    Vector shift; /* what `push` does to the derivatives: the direction in which g moves */
    double grip;  /* what `push` does to the derivative of g of that order */
    double force, peak_force;

    JumpKind jump;
    double restitution;
    uint32_t lever;  /* the state that is changed to try an impact; NO_INDEX if none will do */
    double leverage; /* what it did to the rate of g when it was chosen */
    double speed;    /* of that impact */
} Surface;
typedef VEC(Surface *) SurfaceList;

typedef struct Zeno {
    Surface **by_crossing; /* each made when first needed */
    SurfaceList surfaces;  /* those with a phase, and those that have just lost it */
    SurfaceList holds;     /* those that rest or slide */
    uint64_t gauges;       /* made so far */

    DenseLu grips; /* the factors of what each hold's push does to each hold */
    uint32_t most_holds;
    Vector amounts;  /* by hold */
    SlotValues veil; /* the equations' own values, where others are shown */
    bool has_drifted;

    struct Sides *sides;
    struct Steady *steady;
    struct Piles *piles;
    Map noted; /* places */
} Zeno;

/* Of a step of the review. */
typedef enum {
    OUTCOME_SAME,
    OUTCOME_CHANGED, /* the equations must settle again */
    OUTCOME_ENDED    /* the run has */
} Outcome;

static inline bool surface_holds(const Surface *surface)
{
    return surface->phase >= PHASE_RESTING;
}

/* surface.c */

/* The record of a relation that is not forced, without a phase and with the given side. */
Surface *surface_open(Run *run, uint32_t crossing, double side);
void surface_enter(Run *run, Surface *surface, Phase phase);

/* Forces its relations to the values that they have where g has this sign. */
void surface_force(Run *run, const Surface *surface, double sign);

/* Whether its relation now has the value for a negative g. */
bool surface_is_inside(const Run *run, const Surface *surface);

/* g, from the run's values. */
double surface_g(const Run *run, const Surface *surface);

/* Its share of what the gauge has found for all gaps, with the sign of g. */
double surface_share(Run *run, const Surface *surface, const double *changes);

bool surface_has_twin(const Surface *surface, uint32_t crossing);

/* The other relations lose their own phases. */
bool surface_find_twins(Run *run, Surface *surface);

/* Whether g, at its rate, leaves the resolution before an acceleration of this size stops it. */
bool surface_is_fast(const Run *run, const Surface *surface, double acceleration);

/* Less than this acceleration is taken for none. */
double surface_least_bend(const Run *run, const Surface *surface);

/* So that none of its relations makes an event. */
void surface_hide_gaps(Run *run, const Surface *surface);

/* Takes those without a phase off the list. */
void surfaces_sweep(Run *run);

/* flight.c */

/* Whether a gap is about as close to zero as that of the impact was. */
bool flight_begins_at(const Watch *impact, double gap);

/* How fast a gap that has just crossed zero goes back after the event, in units of how fast it
 * came. NaN if the event has moved it. It is a cheap estimate. */
double flight_rebound(Run *run, uint32_t crossing);

/* After a relation has turned and states have jumped. True if it needs a review now. */
bool flight_after_impact(Run *run, uint32_t crossing, bool is_alone);

/* For a relation that is found on its surface. */
void flight_from_surface(Run *run, uint32_t crossing);

/* From a hold or a review: PHASE_FLYING or PHASE_LEAVING. */
void flight_launch(Run *run, Surface *surface, Phase phase);

/* Whether the model is still at the surface, without a hold. */
bool flight_is_close(const Surface *surface);
bool flight_has_sunk(const Surface *surface);

/* Changes the gap so that it crosses zero where the flight sinks through. */
void flight_show(Run *run, Surface *surface);

/* hold.c */

/* At the run's time and states: measures the holds, and finds their forces and the gauge's
 * `slopes`. */
bool holds_balance(Run *run);

/* Puts the states on the surfaces, and balances there. Tells how far they moved, relatively. */
bool holds_project(Run *run, double *distance);

/* What a push does to each hold, and to the derivatives. */
bool holds_feel(Run *run, const double *push, double *shift, double *effects);

/* show.c */

/* Whether its reaction is no longer one that it can give. */
bool hold_is_lost(const Surface *hold);

/* Shows another value in a slot, until zeno_unveil. */
void show_instead(Run *run, Slot slot, double value);

/* jump.c: with g and its rate measured, sets `jump`, and `push` and `shift` with a grip of 1. */
bool jump_measure(Run *run, Surface *surface);

/* rehearsal.c: lets the model hit the surfaces at the run's values, as far as that assigns states,
 * and gives their jumps. Only within gauge_try. */
bool rehearse_impact(Run *run, SurfaceList surfaces, double *jumps);

/* steady.c: with g and the rates of the holds measured */

struct Steady *steady_new(Arena *arena);
void steady_forget(Run *run);

/* Once all pushes and grips have been measured; and whether they are still the same. */
void steady_record(Run *run);
bool steady_still_holds(Run *run);

/* sides.c */

struct Sides *sides_new(Arena *arena);

/* After discrete values or the sliding surfaces have changed. */
void sides_forget(Run *run);

/* With the gauge's `free` slopes: sets the pushes of those that slide. */
bool sides_measure(Run *run);

/* With their forces: adds their reactions to the slopes. */
void sides_add_reactions(Run *run, double *slopes);

/* Runs the function, and shows the combination in the continuous variables. */
bool sides_evaluate(Run *run, FunctionId function);

/* After a balance: sets `coupled` to a sliding surface that depends on another, or to NULL. */
bool sides_find_coupling(Run *run, const Surface **coupled);

/* contact.c and relay.c: with all surfaces measured */

/* Whether an event has taken it off the surface, or driven it in. */
Outcome contact_review_motion(Run *run, Surface *surface, bool has_reinit);

/* Whether a close flight comes to rest. */
Outcome contact_review_flight(Run *run, Surface *surface);
void contact_release(Run *run, Surface *surface);

/* Whether a relation that has just turned slides. It needs no measuring. */
bool relay_try_sliding(Run *run, uint32_t crossing);
Outcome relay_review_motion(Run *run, Surface *surface);
void relay_release(Run *run, Surface *surface);

/* piles.c */

struct Piles *piles_new(Run *run);

/* True now and then while a relation turns again and again, and its gap hardly leaves zero. */
bool piles_suspect(const Run *run, uint32_t crossing);

/* Whether a relation with another surface turns as often as this one. */
bool piles_has_company(const Run *run, const Surface *surface);

/* report.c. What is false has ended the run. */

/* Tells of a hold that has begun or ended since it was last called. */
bool report_change(Run *run, Surface *surface);
bool stop_at_bounces(Run *run, uint32_t crossing, JumpKind jump);
bool stop_at_chatter(Run *run, uint32_t crossing);
bool stop_at_coupling(Run *run, uint32_t crossing);

#endif
