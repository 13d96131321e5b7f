/* solver/: advances a HybridSystem through continuous time. It stops at events, and leaves them to
 * its caller.
 *
 *   solver.h          takes the integrator's steps, and gives the solution within them
 *   progress.h        watches for a stall, and recovers from it
 *   defect.h          checks that a step has not passed over something in the derivatives
 *   event_location.h  follows the zero-crossing functions along a step, and finds the first event
 *   crossing_scan.h   tells it where something narrow may lie in those functions
 *   scan.h            the rules by which both of these checks choose their samples
 *   scan_interval.h   compares the traces of two samples for those rules
 *   trace_pairs.h     pairs the entries of two traces
 *   scales.h          the absolute tolerances of the states, with drives.c, floors.c and waking.c
 *   scale_history.h   what those four know of the states
 *   noise.h           measures the rounding errors that bound them from below
 *   state_groups.h    finds the states that share a scale */
#ifndef MINIMO_RUNTIME_SOLVER_SOLVER_H
#define MINIMO_RUNTIME_SOLVER_SOLVER_H

#include "runtime/instance/instance.h"

/* What the solver keeps for each mode. */
typedef struct Integration {
    Ode ode;
    struct Solver *solver;
    Integrator *integrator;                      /* is NULL until the mode first runs */
    double *scales, *least_errors, *most_errors; /* by state, like the next two; `ode` reads them */
    double *states;                              /* room for one point */
    double *step_start;                          /* the states at the start of the latest step */
    struct StateScales *scaling;
    bool has_traced_derivatives, has_traced_crossings, has_traced_outputs; /* they need a scan */
} Integration;

typedef struct Solver {
    HybridSystem *system; /* the caller may replace it at an event */
    Equations *eq;
    IntegratorSettings settings;
    IntegratorStats stats;
    double restart_time; /* of the latest event that restarted the integrator */
    double step_begin;
    double step_end; /* the integrator knows the states from the equations' time up to this one */
    double likely_event; /* no step passes this time, since an event from outside may come there */
    struct Progress *progress;
    struct DefectControl *defect;
    bool is_step_cut;        /* the integrator has gone beyond `step_end`, and must restart there */
    bool states_have_jumped; /* since the latest restart */
} Solver;

Solver *solver_new(ModelInstance *model);
void solver_archive(Solver *solver, Archive *archive);

/* Starts the integrator of the active mode at the equations' time, from their values. */
void solver_restart(Solver *solver);

/* Tells the solver, for its next restart, whether an event has changed states, and whether a
 * relation is beginning to chatter. */
void solver_note_event(Solver *solver, bool has_reinit, bool is_chattering);

typedef enum {
    STEP_TAKEN,
    STEP_NONE,     /* the integrator was restarted for another try, or the run has failed */
    STEP_AT_FAULT, /* no step can pass the edge of a domain: an EVENT_BEYOND_FAULT must follow */
    STEP_FAILED    /* the run has failed, and `before_event` has the last valid values */
} StepResult;

/* Takes one step from the equations' time, which must be the end of the step before. */
StepResult solver_step(Solver *solver);

/* Is called at a point where the equations fail. If the integrator's errors alone have caused that,
 * it corrects the states and returns true. An EVENT_BEYOND_FAULT must follow. */
bool solver_undo_spurious_fault(Solver *solver);

/* Dense output. The first puts a time within the latest step, and the states then, into the values.
 * The second also computes every variable there, and is false if the equations fail. */
void solver_interpolate(Solver *solver, double time);
bool solver_compute_outputs(Solver *solver, double time);

/* The time within which the solver cannot place a jump that makes no event, at the end of the
 * latest step. */
double solver_hop_size(const Solver *solver);

/* Evaluates the derivatives at a point that is no trial of the integrator, so that a fault there
 * says nothing about its progress. */
bool solver_probe(Solver *solver, double time, const double *states, double *derivatives);

/* After an event that has changed no state and no derivative, tells whether the rest of the latest
 * step is still valid. */
bool solver_step_survives_event(Solver *solver);

#endif
