/* surface.h: what the files of contact/ share.
 *
 * A surface is where the zero-crossing function z of a relation is zero. Its gap g is z with the
 * sign that makes it positive where a body flies, or for a sliding mode on the side whose discrete
 * values the model shows. A surface is active while the model rests or slides on it. Its relation
 * is then forced, and its z is replaced by how far it is from being released, so that the release
 * is located like any other event.
 *
 * A function that returns a bool is false if the equations fail, unless it says otherwise. */
#ifndef MINIMO_RUNTIME_CONTACT_SURFACE_H
#define MINIMO_RUNTIME_CONTACT_SURFACE_H

#include "runtime/contact/contact.h"
#include "runtime/contact/sensitivities.h"

/* An effect below this share of the one that it is compared with counts as none. The two are
 * differences of evaluations, so only about half of their digits can be trusted. */
static const double NEGLIGIBLE = 1e-8;

/* What an impact shows at a small but finite speed may miss its limit by this share. */
static const double TRIAL_ERROR = 1e-3;

/* This share of the resolution is clearly on one side of a surface, beyond the hysteresis of its
 * relations. A flight may sink by so much, and a trial impact is made at such a distance. */
static const double CLEARANCE = 1.0 / 64;

typedef enum {
    SURFACE_UNTRACKED,
    SURFACE_FLYING,  /* after an impact; the relation is not forced */
    SURFACE_LEAVING, /* after a release; it is forced until g is beyond the integrator's errors */
    SURFACE_STUCK,   /* on a branch of the model that keeps z = 0; it is forced, but has no reaction
                      */
    SURFACE_RESTING,
    SURFACE_SLIDING
} SurfacePhase;

/* What an impact does as its speed goes to zero. */
typedef enum {
    IMPACT_NONE,      /* it does not stop the approach */
    IMPACT_IRREGULAR, /* its jump does not vanish with the speed, or it moves g */
    IMPACT_ELASTIC,   /* its coefficient of restitution is 1 or more */
    IMPACT_DAMPED     /* that coefficient is from 0 to below 1, so the body can come to rest */
} ImpactKind;

/* One of the relations that have the same surface, as `v > 0` and `v < 0` do. */
typedef struct {
    uint32_t crossing;
    double sign;      /* of its z where that of the surface's own relation is positive */
    ForcedValue kept; /* during a trial */
} SurfaceRelation;

/* The time from an impact or a release until the body is clear of the surface, or back. */
typedef struct {
    double start, duration; /* as foreseen */
    double patience;        /* after so long, the body is no longer expected back */
    double depth;           /* at which it counts as having sunk through */
    bool is_small;          /* the integrator's error control would not resolve it */
    bool is_tentative;      /* no bounce was seen to start it */
    bool has_left;          /* the relation has changed back */
} Flight;

typedef struct {
    uint32_t crossing;
    SurfacePhase phase;
    bool is_switching; /* the equations switch on it, so sliding applies and not resting */
    bool is_successor; /* its impacts come from another relation, which is inactive meanwhile */
    bool is_listed;    /* in Contacts.tracked */
    bool is_announced; /* the user has been told that it is active */
    uint32_t order;    /* of the first derivative of g that its reaction changes: 1 or 2 */
    uint32_t attempts; /* to rest, in this event */
    uint32_t impacts;  /* in a row, between which g has stayed within the resolution */
    double side;       /* g = side * z */
    double branch;     /* on which it sticks: 0 for the surface's own, else the sign of g there */
    double magnitude;  /* of z, which is kept here while z is replaced */
    double resolution; /* a smaller g counts as zero */
    VEC(SurfaceRelation) relations; /* its own comes first */
    Flight flight;

    /* g, g' and g'' as last measured. For an active surface they are without any reaction. */
    double gap, velocity, acceleration;
    double residual_gap; /* what rounding left of g after the latest projection */

    /* The reaction adds `force` times `reaction` to x'. For a contact, `force` is in units of g''.
     * For a sliding mode it is the share of the side that is not shown. */
    uint64_t mode;           /* the id of the mode by whose states the two directions go */
    uint64_t cleared_mode;   /* that in which they are known to be zero outside its cluster */
    DoubleList reaction;     /* the direction d */
    DoubleList displacement; /* (df/dx) d: a direction in which the states change g itself */
    double delassus;         /* its diagonal entry in the Delassus matrix */
    double force, peak_force;
    double last_share; /* the force of a sliding mode as of the latest complementarity problem */

    ImpactKind impact;
    double restitution;
    uint32_t probe_state; /* the state that is changed to try an impact; NO_INDEX if none will do */
    double probe_effect;  /* what it did to g' when it was chosen */
    double probe_speed;   /* of the trial impact */
} Surface;
typedef VEC(Surface *) SurfaceList;

struct SurfaceGroup;

struct Contacts {
    HybridSystem wrapper;
    StartReview start_review;
    ModelInstance *model;
    Equations *eq;
    ZeroCrossings *crossings;
    const ZenoDetector *zeno;

    Surface **by_crossing; /* each is made when it is first needed */
    SurfaceList tracked;   /* those with a phase, and those that have just lost it */
    SurfaceList active;    /* those that rest or slide */

    bool *reviewed; /* by crossing: its relation, as the event's review of impacts saw it */

    struct SurfaceGrouping *grouping;
    struct ContactForces *forces;
    struct DirectionCache *cache;
    struct DormantClusters *dormant;
    VEC(DoubleList) spare_directions; /* the memory that dormant surfaces have given up */
    struct SlidingModes *sliding;
    SlotValues overwritten; /* the equations' own values, where others are shown */
    bool has_drifted;       /* at the point that was last evaluated */
    Map noted;              /* the places in the source that have had their note */
};

static inline bool surface_is_active(const Surface *surface)
{
    return surface->phase >= SURFACE_RESTING;
}

static inline CrossingState *crossing_state(const Contacts *contacts, uint32_t crossing)
{
    return &contacts->crossings->states[crossing];
}

/* Is NULL for a relation that depends on no state. */
static inline const Cluster *crossing_cluster(const Equations *eq, uint32_t crossing)
{
    return plan_cluster_at(eq->mode->plan, crossing_of(eq, crossing)->function);
}

/* The states of that cluster. */
static inline IndexList crossing_states(const Equations *eq, uint32_t crossing)
{
    const Cluster *cluster = crossing_cluster(eq, crossing);
    return cluster ? cluster->states : (IndexList){0};
}

/* Those of them that may jump when the relation changes. */
static inline IndexList crossing_jumps(const Equations *eq, uint32_t crossing)
{
    return eq->mode->plan->jumps ? eq->mode->plan->jumps[crossing] : (IndexList){0};
}

/* Adds a multiple of one of its directions to a vector of states. */
static inline void surface_add(const Equations *eq, const Surface *surface, double *sum,
                               double amount, DoubleList direction)
{
    IndexList states = crossing_states(eq, surface->crossing);
    for (uint32_t i = 0; amount != 0 && i < states.count; i++)
        sum[states.items[i]] += amount * direction.items[states.items[i]];
}

/* ---- surface.c */

/* Sets both directions to zero, for the states of the active mode. */
void surface_clear_directions(Contacts *contacts, Surface *surface);

/* Lets other surfaces use their memory. They must be measured again. */
void surface_give_up_directions(Contacts *contacts, Surface *surface);

/* The resolution that the surface of a relation has, or would get if it were opened now. */
double surface_resolution(const Contacts *contacts, uint32_t crossing);

/* Gives the record of a relation that is not forced, untracked and with the given side. */
Surface *surface_open(Contacts *contacts, uint32_t crossing, double side);
void surface_enter(Contacts *contacts, Surface *surface, SurfacePhase phase);

/* Raises the resolution to the rounding errors of g, which count on a floor far from the origin. */
void surface_allow_for_rounding(Contacts *contacts, Surface *surface);

/* Forces its relations to the values that they have where g has this sign, or is 0. */
void surface_force(Contacts *contacts, const Surface *surface, double sign);

/* Whether it is a relation that is neither forced nor already watched on this side. */
bool relation_is_free(const Contacts *contacts, uint32_t crossing);

/* Whether its relation now has the value for a negative g. */
bool surface_is_inside(const Contacts *contacts, const Surface *surface);

/* Reads g from the present values. */
double surface_gap(const Contacts *contacts, const Surface *surface);

/* Picks its entry, with the sign of g, from a result of sensitivities.h for all crossings. */
double surface_entry(const Contacts *contacts, const Surface *surface, const double *results);

bool surface_has_relation(const Surface *surface, uint32_t crossing);

/* Finds the other relations that have this surface. They are no longer tracked on their own. */
bool surface_find_relations(Contacts *contacts, Surface *surface);

/* Whether g, at its velocity, leaves the resolution before an acceleration of this size stops it.
 */
bool surface_is_fast(const Contacts *contacts, const Surface *surface, double acceleration);

/* A smaller acceleration counts as none. */
double surface_least_acceleration(const Contacts *contacts, const Surface *surface);

/* Makes the functions of its relations NaN, so that none of them causes an event. */
void surface_hide_crossings(Contacts *contacts, const Surface *surface);

/* Brings the list of active surfaces up to date. */
void surfaces_list_active(Contacts *contacts);

/* Stops tracking those whose relations have gone with a change of structure. */
void surfaces_drop_departed(Contacts *contacts);

/* Takes the untracked ones off the list. */
void surfaces_sweep(Contacts *contacts);

/* ---- The rules that active_set.c applies in its rounds, with g, g' and g'' measured */

typedef enum {
    ROUND_UNCHANGED,
    ROUND_CHANGED, /* the event must iterate again */
    ROUND_FAILED   /* the run has ended */
} RoundResult;

static inline RoundResult change_to(Contacts *contacts, Surface *surface, SurfacePhase phase)
{
    surface_enter(contacts, surface, phase);
    return ROUND_CHANGED;
}

/* These look at what the event has done to the motion at a surface. */
RoundResult resting_review_motion(Contacts *contacts, Surface *surface);
RoundResult sliding_review_motion(Contacts *contacts, Surface *surface);
RoundResult sticking_review(Contacts *contacts, Surface *surface);

/* Takes the impacts of all touching surfaces to their limit, if this one has had too many. */
RoundResult collapse_review(Contacts *contacts, const Surface *cause);

/* Lets a body rest if it is pressed against the surface. */
RoundResult resting_try(Contacts *contacts, Surface *surface);

void resting_release(Contacts *contacts, Surface *surface);
void sliding_release(Contacts *contacts, Surface *surface);

/* Finds the relations of a surface, and what an impact does. Is false if the run has ended. */
bool resting_examine(Contacts *contacts, Surface *surface);

/* ---- sliding.c and sticking.c */

/* Whether both sides drive the states back, by its share as last found. */
bool sliding_is_attracting(const Surface *surface);

/* Opens the record of a relation, with all relations of its surface. Is NULL if the equations fail.
 */
Surface *sliding_open(Contacts *contacts, uint32_t crossing);

/* These tell whether the model slides, or sticks, where a relation has just changed. `rebound` is
 * that of flight_rebound. */
bool sliding_try(Contacts *contacts, uint32_t crossing);
bool sticking_try(Contacts *contacts, uint32_t crossing, double rebound);

/* Tells whether the model sticks on one side of a relation that chatters. */
bool sticking_try_sides(Contacts *contacts, uint32_t crossing);

/* Does what sticking_try does for a surface that the model is about to leave. */
bool sticking_begins(Contacts *contacts, Surface *surface);

/* Is positive while the g' of a surface that sticks is zero. */
double sticking_reserve(const Surface *surface);

/* ---- placed.c */

/* The StartReview. It makes false the relations of the bodies that are leaving their surfaces. */
bool placed_let_go(StartReview *review);

/* Watches the relations that are on their surfaces, in case a body moves into one. */
void placed_watch(Contacts *contacts);

/* ---- flight.c */

/* Whether `z` is about as close to zero as the function was at its impact. */
bool flight_begins_at(const CrossingState *impact, double z);

/* Estimates cheaply how fast a function that has just crossed zero goes back after the event, as a
 * share of how fast it came. Is NaN if the event has moved the function. */
double flight_rebound(Contacts *contacts, uint32_t crossing);

/* Starts a flight, if need be, after a relation has changed and states have jumped. Is true if the
 * bounce may already be too small, so that the surface must be reviewed now. */
bool flight_after_impact(Contacts *contacts, uint32_t crossing, bool is_alone);

/* Starts one for a relation that is found on its surface. */
void flight_from_surface(Contacts *contacts, uint32_t crossing);

/* Does so for one that an event may have changed, if it is at its surface and not yet watched.
 * `reach` is the largest resolution of a tracked surface. */
void flight_after_change(Contacts *contacts, uint32_t crossing, double reach);

/* Starts one after a release or a review, in the phase FLYING or LEAVING. */
void flight_launch(Contacts *contacts, Surface *surface, SurfacePhase phase);

/* Whether the model is still at the surface, though that is not active. */
bool flight_is_close(const Surface *surface);
bool flight_has_sunk(const Surface *surface);

/* Whether a body that has sunk lay at the surface before something pressed it. */
bool flight_has_lain(const Contacts *contacts, const Surface *surface);

/* Changes z in the values, so that it crosses zero where the flight sinks through. */
void flight_show(Contacts *contacts, Surface *surface);

/* Follows a flight to an accepted point. */
void flight_accept(Contacts *contacts, Surface *surface);

/* The longest step that still resolves it. */
double flight_step_size(const Contacts *contacts, const Surface *surface);

/* ---- forces.c */

struct ContactForces *forces_new(Arena *arena);

/* Finds the forces at the present time and states, and with them the sensitivities' `derivatives`.
 */
bool forces_solve(Contacts *contacts);

/* Does so, and then finds the `velocities` of all zero-crossing functions under those forces. */
bool forces_find_velocities(Contacts *contacts);

/* With the forces found, replaces those of a group by the solution of the complementarity problem,
 * in which each is within its bounds. Is false, and leaves them, if it finds none. */
bool forces_bound(Contacts *contacts, const struct SurfaceGroup *group);

/* Projects the states onto the active surfaces, and finds the forces there. `distance` tells how
 * far the states have moved, relative to their sizes. */
bool forces_project(Contacts *contacts, double *distance);

/* With the forces found, projects only the gaps, and leaves the velocities. */
void forces_close_gaps(Contacts *contacts);

/* Computes one column of the Delassus matrix: what a reaction does to each active surface. It also
 * gives that reaction's displacement, if any surface needs it. */
bool forces_column(Contacts *contacts, const double *reaction, double *displacement,
                   double *column);

/* ---- reuse.c */

struct DirectionCache *reuse_new(Arena *arena);

/* These are called after the active set has changed, and after its directions were measured. */
void reuse_forget(Contacts *contacts);
void reuse_prepare(Contacts *contacts);

/* With g and g' measured, tells whether those directions still hold. */
bool reuse_is_possible(Contacts *contacts);

/* ---- dormant.c */

struct DormantClusters *dormant_new(Arena *arena);

/* Their phases are those of active surfaces, but they are in neither of the lists. */
SurfaceList dormant_surfaces(const Contacts *contacts);

/* At the end of an event, with all values shown, sets aside the clusters that are at rest. */
void dormant_review(Contacts *contacts);

/* After an event update, wakes those that it has disturbed. */
void dormant_wake(Contacts *contacts, bool wakes_all);

void dormant_clear_derivatives(const Contacts *contacts, double *derivatives);

/* Shows their values, as show_instead does. */
void dormant_show(Contacts *contacts);

/* ---- impact.c */

/* With g and g' measured, sets `impact`, and sets the two directions for a `delassus` of 1. */
bool impact_measure(Contacts *contacts, Surface *surface);

/* Is false for a relation whose jumps could not change g' without moving g, like that of a limiter
 * which resets its state. */
bool impact_is_possible(Contacts *contacts, uint32_t crossing);

/* Whether the impact that was last measured takes away at least the speed of approach. */
bool impact_stops_approach(const Surface *surface);

/* Whether a record, which may be NULL, shows such an impact. */
static inline bool impact_is_known(const Surface *known)
{
    return known && impact_stops_approach(known);
}

/* Lets the model hit the surfaces at the present values, and gives the jumps of the states. It must
 * be called between trial_begin and trial_end. */
bool impact_try(Contacts *contacts, SurfaceList surfaces, double *jumps);

/* ---- filippov.c */

struct SlidingModes *sliding_new(Arena *arena);

/* Iterates the discrete equations at an event, but lets no when-clause act. */
bool iterate_without_whens(Equations *eq);

/* Is called after discrete values or the sliding surfaces have changed. */
void sliding_forget(Contacts *contacts);

/* With the free derivatives known, sets the reactions of the sliding surfaces. */
bool sliding_measure(Contacts *contacts);

/* With their forces known, adds their reactions to the derivatives. */
void sliding_add_reactions(Contacts *contacts, double *derivatives);

/* Runs a function of the plan, and shows Filippov's combination in the continuous variables. */
bool sliding_evaluate(Contacts *contacts, FunctionId function);

/* With the forces known, sets `coupled` to a sliding surface on which the switches do not add
 * up, or to NULL. */
bool sliding_find_coupling(Contacts *contacts, const Surface **coupled);

/* ---- wrapper.c */

/* Whether the force of an active surface is one that it cannot give. */
bool surface_must_release(const Surface *surface);

/* Shows another value in a slot, until the states are next set. */
void show_instead(Contacts *contacts, Slot slot, double value);

/* ---- report.c. Here, what is false has ended the run. */

/* Tells the user if the surface has become active or been released since the last call. */
bool report_change(Contacts *contacts, Surface *surface);

bool fail_at_impacts(Contacts *contacts, uint32_t crossing, ImpactKind impact);
bool fail_at_coupling(Contacts *contacts, uint32_t crossing);

#endif
