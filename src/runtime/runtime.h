/* runtime/: simulates a translated model.
 * Promises: an Executable is never changed, so runs on many threads may share it. Rows stream out,
 *           and memory does not grow with the length of a run. No row holds a NaN. A failure gives
 *           the time, the place in the source and the values involved.
 *
 * A run has the shape of FMI's model exchange: a model instance, a solver that drives it, and a
 * recorder. Start at simulation.c, which has the loop.
 *
 *   simulation.c       the simulation loop, and the order of the work at an event
 *   start.c            the start of a run: as initialised, resumed, or steady
 *   run.c              making a run, reading it, and values from outside
 *   segments.c         the solution between the rows, for reports
 *   snapshot.c         saving a run as bytes, and restoring it
 *   saved_state.c      saving it for another translation, and resuming it there
 *   operating_point.c  the steady state near a paused run, and its partial derivatives
 *   importer.c         a run whose events and steps the importer of an FMU commands
 *
 * The sub-folders, each of which includes only types.h and those above it. The header that is
 * named like a sub-folder maps its files.
 *
 *   equations/  the values, the compiled modes, algebraic loops, directional derivatives
 *   delays/     delay() and spatialDistribution()
 *   events/     what causes events: zero crossings, and the schedule of time events
 *   charts/     statecharts and dynamic components
 *   instance/   the model instance, which joins all of the above, and the event iteration
 *   diagnose/   Zeno points, poles and stalls
 *   contact/    resting contact and sliding modes, as a wrapper around the instance
 *   solver/     integration steps, absolute tolerances, and event location
 *   recorder/   the output grid and the rows
 *   sampled/    the partial derivatives of a sampled system, over one of its periods */
#ifndef MINIMO_RUNTIME_RUNTIME_H
#define MINIMO_RUNTIME_RUNTIME_H

#include "runtime/instance/saved_variables.h"
#include "runtime/sampled/sampled.h"
#include "runtime/types.h"

typedef struct Run Run;

/* The run lives in `arena`, unless run_free ends it sooner. Its external objects go with it. */
Run *run_new(Arena *arena, const Executable *executable, const RunSettings *settings, Sink *sink,
             Diags *diags);
void run_free(Run *run);

/* Sends the rows up to `time`, or up to the stop time if that is sooner. The first call initialises
 * the model. */
RunStatus run_until(Run *run, double time);

/* ---- Values from outside */

/* Is called before the start. It sets helpers: slots that nothing in the model computes. */
void run_supply(Run *run, SlotValues values);

/* Is false, with a diagnostic, if something that depends on this parameter is fixed for the run. */
bool run_can_change(const Run *run, Slot parameter);

typedef VEC(LoggedEvent) LoggedEventList;

/* Sets helpers and parameters of a paused run that has started, as one event, which the entries
 * describe for the log. No parameter may depend on those helpers. The parameters that are bound to
 * the given ones follow, but for those set earlier. If they cannot, there is a diagnostic and the
 * run stays as it was. */
RunStatus run_change(Run *run, SlotValues helpers, SlotValues parameters, LoggedEventList entries);

/* Is called before the start of a model with tabled inputs. The cells must outlast the run. */
void run_set_table(Run *run, InputTable table);

/* ---- Snapshots */

typedef struct {
    const unsigned char *bytes;
    size_t size;
} Snapshot;

/* Saves a run that has started and is paused. The bytes live in `arena`. Is false, with a
 * diagnostic, for a model that keeps state in C code. */
bool run_save(Run *run, Arena *arena, Snapshot *snapshot);

/* Checks the format version and the checksum. On false there is a diagnostic. */
bool snapshot_check(Snapshot snapshot, Diags *diags);

/* Makes a run in the saved state, with the settings, the sink and the table of `original`. Is NULL,
 * with a diagnostic, if the snapshot is of another model or its time lies outside the run. */
Run *run_restore(Arena *arena, const Run *original, Snapshot snapshot);

/* ---- Saved states */

/* Is false, with a diagnostic, for a model that keeps state in C code. */
bool run_can_be_saved(const Run *run);

/* Saves a run that is paused, or that has finished and `will_be_resumed`. The list of the modifiers
 * of its translation ends with NULL. The bytes live in `arena`. */
Snapshot run_save_state(Run *run, Arena *arena, const char *const *modifiers);

/* Returns NULL, or what is wrong with the bytes, as a clause. The state refers to them. */
const char *saved_state_read(Arena *arena, Snapshot bytes, SavedState *state);

/* ---- A paused run as an operating point */

/* Moves the states to the steady state that numerics/equilibrium.h defines, as an event. */
RunStatus run_find_steady_state(Run *run);

/* Computes the derivative of each output by each input, with a row for each output. */
RunStatus run_differentiate(Run *run, SlotList inputs, SlotList outputs, double *matrix);

/* Does the same through the ticks of a sampled system, and warns of those that it leaves out. */
RunStatus run_differentiate_sampled(Run *run, InputOffsets inputs, SlotList outputs,
                                    SampledJacobian *result);

/* ---- A run within an FMU. All but the first need a run that has started and is paused. */

/* Is called before the start, for model exchange. */
void run_use_foreign_solver(Run *run);

/* An event that is due at the time of the values, and that waits for run_update. */
typedef enum {
    HOLD_NONE,
    HOLD_LOCATED,     /* the values are those just before it */
    HOLD_BEYOND_FAULT /* only the time and the states are, since the equations fail there */
} EventHold;

/* Makes run_until pause before the first event at or after this time, and hold it. */
void run_hold_events(Run *run, double from);
void run_hold_event(Run *run, EventHold hold);
EventHold run_held_event(const Run *run);

/* Lets a step of the integrator end at this time, so that an event there wastes no work. */
void run_expect_event(Run *run, double time);

RunStatus run_status(const Run *run);

/* Whether its states are those of the executable's own plan. */
bool run_has_first_states(const Run *run);

/* The stop time counts as an event. */
double run_next_event_time(const Run *run);

/* Does what run_change does with these values, and carries out the held event, as one event. */
RunStatus run_update(Run *run, SlotValues helpers, SlotValues parameters);

/* The first gives the run a later stop time. The second ends it, if the model has terminal(). */
void run_move_stop(Run *run, double stop, double interval);
RunStatus run_stop_here(Run *run);

/* Sets a helper parameter of a continuous input, without an event. */
void run_set_continuous(Run *run, SlotValue helper);

/* These evaluate the equations at a point that the importer's solver has chosen. If they fail there
 * is a diagnostic, but the run can go on from another point. */
bool run_compute_derivatives(Run *run, double time, const double *states, double *derivatives);
bool run_compute_crossings(Run *run, double time, const double *states);
bool run_compute_outputs(Run *run, double time, const double *states);

/* Of one of the plan's active crossings, at the present values. It changes its sign at an event. */
double run_event_indicator(const Run *run, uint32_t index);

/* After run_compute_outputs: checks the asserts, and takes the point as reached. */
RunStatus run_accept_point(Run *run, bool *needs_event);

/* Multiplies the Jacobian of the outputs by the inputs with the seed, and changes no value. The
 * lists must be the same in each call. On false there is a diagnostic, and the run can go on. */
bool run_multiply_jacobian(Run *run, SlotList inputs, SlotList outputs, const double *seed,
                           double *product);

/* ---- Reading */

/* The plan of the mode that a started run is in. */
const Plan *run_plan(const Run *run);

/* Both are by slot, as of the latest row or pause, and are valid until the run goes on. The second
 * is NULL for a model that has only one structure. */
const double *run_values(const Run *run);
const bool *run_absent(const Run *run);

/* Only within Sink.segment: the values at a time in the segment, or NULL if the equations fail. */
const double *run_sample(Run *run, double time);

/* The text of a String's value. */
const char *run_string(const Run *run, double value);

typedef struct {
    const char *method; /* the name of what has run */
    uint64_t steps, rejected_steps, evaluations, jacobians;
    uint64_t state_events, time_events, structures, rows;
} RunStats;

RunStats run_stats(const Run *run);

/* The entries of one kind, the largest first. The run must be one that `is_profiled`. */
ProfileEntries run_profile(const Run *run, Arena *arena, ProfileKind kind);

#endif
