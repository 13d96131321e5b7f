/* runtime/: runs a plan: integrators, algebraic loops, events, and rows of results.
 * Promises: an Executable is never changed, so runs on many threads may share it. Rows stream out,
 *           and memory does not grow with a run's length. No row holds a NaN. A failure gives the
 *           time, the place in the source and the values involved.
 *
 * The course of a run:
 *   run.h         its state; run.c is the front, and services.c the host of the machine
 *   start.h       initialisation
 *   advance.h     the walk along the solution, which finds the events
 *   progress.h    taking steps, and getting unstuck; stall.h tells why that has failed
 *   poles.h       infinite derivatives that a step has passed
 *   scales.h      what the errors of states are measured against
 *   stage.h       the structure that is running; cache.h has those met before
 *   loops.h       algebraic loops; mixed.c has those through Booleans
 *   variation.h   directional derivatives of the equations; operating_point.c uses them at a pause
 *   rows.h        the grid and the rows
 *   failure.h     messages
 * What interrupts it:
 *   events/       event.h is one instant, and pass.h one turn within it. Its causes: crossings.h
 *                 for relations, clock.h for times, inputs.h for tables, change.c from outside
 *   charts/       reaction.h orders what statecharts do: charts.h, queue.h for their events,
 *                 parts.h for dynamic components, switching.h for the structure that results
 *   zeno/         zeno.h: events that pile up, resting contact and sliding
 *   delays/       delays.h: delay() on history.h, and spatialDistribution() on profile.h
 * Numerics, which know nothing of models:
 *   integrators/  integrator.h is the seam to cvode.c, ida.c (both on implicit.h and nvector.h),
 *                 dormand_prince.c and fixed_step.c; automatic.c chooses among them
 *   algebra/      newton.h solves systems, on matrix.h, band.h, dense.h and pattern.h; roots.h
 *                 finds the time of a crossing */
#ifndef MINIMO_RUNTIME_RUNTIME_H
#define MINIMO_RUNTIME_RUNTIME_H

#include "codegen/codegen.h"
#include "dae/dae.h"
#include "numerics/ode/integrator.h"

typedef struct {
    const Model *model;
    const Dae *dae;
    const Plan *plan;       /* of the structure that a run starts with */
    const Program *program; /* of plan->functions */
} Executable;

/* All are given and valid: start <= stop, and the others positive. */
typedef struct {
    double start, stop, interval, tolerance;
    double step;     /* of rk4 and euler */
    double max_step; /* may be infinite */
    SolverKind solver;
    bool event_rows;
    bool stops_at_zeno;           /* where it could rest or slide */
    const atomic_bool *interrupt; /* or NULL */
} RunSettings;

typedef struct {
    double time;
    const char *kind; /* such as "when", "transition" or "contact" */
    const char *name;
    const char *detail;
} LoggedEvent;

/* Where results go. Embed it as the first member of the receiver's struct. False stops the run. */
typedef struct Sink {
    /* Both are by slot. `absent` is NULL for a model that has only one structure. */
    bool (*row)(struct Sink *self, const double *values, const bool *absent);
    bool (*event)(struct Sink *self, const LoggedEvent *event); /* or NULL */
    void (*print)(struct Sink *self, const char *text); /* what the model itself prints; or NULL */
    void (*alert)(struct Sink *self); /* a diagnostic cannot wait for the next row; or NULL */
} Sink;

typedef enum {
    RUN_PAUSED,   /* at the time asked for, and able to go on */
    RUN_FINISHED, /* at the stop time, or by terminate() */
    RUN_FAILED,   /* with a diagnostic */
    RUN_INTERRUPTED,
    RUN_REFUSED /* by the sink */
} RunStatus;

typedef struct {
    const char *method; /* what ran */
    uint64_t steps, rejected_steps, evaluations, jacobians;
    uint64_t state_events, time_events, structures, rows;
} RunStats;

typedef struct Run Run;

/* The run lives in `arena`, and releases the solver and the external objects with it. */
Run *run_new(Arena *arena, const Executable *executable, const RunSettings *settings, Sink *sink,
             Diags *diags);

/* The first call initialises the model. Sends the rows up to `time`, or the stop time if sooner. */
RunStatus run_until(Run *run, double time);

/* Sets slots that nothing in the model computes, and on which no parameter that is already bound
 * depends: for the start if that is still to come, else as an event that the log does not show. */
RunStatus run_supply(Run *run, SlotValues pins);

/* False, with a diagnostic, if something that depends on this parameter is fixed for the run. */
bool run_can_change(const Run *run, Slot parameter);

/* Sets a parameter of a paused run that has started, as an event, which `entry` describes for the
 * log unless it is NULL. The parameters that are bound to it follow, but for those set earlier.
 * If they cannot, there is a diagnostic and the run stays as it was. */
RunStatus run_change(Run *run, SlotValue pin, const LoggedEvent *entry);

/* A row has a cell for each SUPPLIED_COLUMN of the model, the time first. Times do not fall. */
typedef struct {
    const double *cells;
    size_t rows; /* at least one */
    size_t columns;
} InputTable;

/* Before the start of a model with such inputs. The cells must last as long as the run. */
void run_set_table(Run *run, InputTable table);

/* Moves the states of a paused run to where their derivatives are zero, as an event. */
RunStatus run_find_rest(Run *run);

/* At a pause: the derivative of each effect by each cause, a row for each effect. */
RunStatus run_differentiate(Run *run, SlotList causes, SlotList effects, double *matrix);

/* Of the structure that a started run is in. */
const Plan *run_plan(const Run *run);

/* By slot, as of the latest row or pause; valid until the run goes on. */
const double *run_values(const Run *run);
const char *run_string(const Run *run, double value);
RunStats run_stats(const Run *run);

#endif
