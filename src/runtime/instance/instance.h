/* instance/: a model instance in the sense of FMI's model exchange. It holds the state of one
 * simulation, and computes what a solver asks of it: derivatives, zero-crossing functions, outputs
 * and the event update. It does not integrate, and writes no rows.
 *
 *   instance.h   the interface; directional derivatives are in equations/directional.h
 *   instance.c   initialisation, the services of the compiled code, and evaluation between events
 *   event.c      the event iteration
 *   idle_whens.c the warning of when-clauses whose conditions were true from the start
 *   supply.c     values that are set from outside
 *   state.c      saving and restoring all of its state
 *   saved_variables.h  its values by name, for another translation of the model
 *
 * The calls come in this order:
 *
 *     model_new, model_initialize
 *     for each event, the start being the first:
 *         model_begin_event, model_update_event, model_check_event, model_end_event
 *         until the next event: the functions of `system`
 *     model_finalize */
#ifndef MINIMO_RUNTIME_INSTANCE_INSTANCE_H
#define MINIMO_RUNTIME_INSTANCE_INSTANCE_H

#include "runtime/charts/charts.h"

typedef struct ModelInstance ModelInstance;

/* What a solver sees of a model between two events. An instance has one. contact/ has another,
 * which wraps it and adds the reactions of contacts. A function is false if the equations fail. */
typedef struct HybridSystem {
    ModelInstance *model;

    /* Computes x' = f(t, x) at a point that the integrator may reject. */
    bool (*derivatives)(struct HybridSystem *self, double time, const double *states,
                        double *derivatives);

    /* Moves to a point of the solution. There `evaluate` runs the plan's `crossings`, for the
     * zero-crossing functions, or its `outputs`, for all variables. */
    void (*set_states)(struct HybridSystem *self, double time, const double *states);
    bool (*evaluate)(struct HybridSystem *self, FunctionId function);

    /* Takes the point that was last evaluated as reached without an event. Is true if the states
     * had to be corrected so far there that the integrator should restart from them. */
    bool (*accept)(struct HybridSystem *self);

    /* The time beyond which the next step must not go. */
    double (*step_limit)(const struct HybridSystem *self);
} HybridSystem;

/* Is called before the transitions of charts that have just started, with the equations solved. It
 * is true if it has forced a relation, and it may end the run. */
typedef struct StartReview {
    bool (*force_relations)(struct StartReview *self);
} StartReview;

struct ModelInstance {
    HybridSystem system;
    Equations equations;
    EventCauses causes;
    Statecharts *charts;       /* is NULL in a model without any, and before initialisation */
    StartReview *start_review; /* or NULL */

    SlotValues supplied; /* before the start */
    SlotValues changed;  /* the parameters that were set during the run */
    bool *is_when_idle;  /* by When: its condition was true at the start, and it has not fired */
    uint64_t state_events, time_events;
    bool has_objects; /* its external objects exist */
    bool is_terminated;
};

/* The instance lives in `arena`, and its external objects are destroyed with that at the latest. */
ModelInstance *model_new(Arena *arena, const Executable *executable, const RunSettings *settings,
                         Sink *sink, Diags *diags);

/* Solves the initial system. Is false if the run has failed. */
bool model_initialize(ModelInstance *model);

/* Its first part alone: computes the parameters and the start values, and makes the charts. */
bool model_bind(ModelInstance *model);

/* The first is called after initialisation, and the second when the run has finished. */
void model_note_true_whens(ModelInstance *model);
void model_warn_of_idle_whens(ModelInstance *model);

/* Destroys the external objects, once. */
void model_finalize(ModelInstance *model);

/* Whether a contact or a sliding mode keeps the states on some surface. */
static inline bool model_is_constrained(const ModelInstance *model)
{
    return model->causes.crossings.is_constrained;
}

static inline double model_next_event_time(const ModelInstance *model)
{
    return model->causes.times.next;
}

/* ---- Events. A function is false if it has ended the run. */

/* How an event has come about, and with that, what the values hold when it begins. */
typedef enum {
    /* The values are those of the initial system. */
    EVENT_AT_START,

    /* A relation has changed, or a time has come. The values are those just before the event. */
    EVENT_LOCATED,

    /* The equations cannot be evaluated any further. `before_event` has the last valid values, and
     * the values have a time and states just beyond them. The event fails unless relations that
     * change there make the equations valid again, as in `if h > 0 then sqrt(h) else 0`. */
    EVENT_BEYOND_FAULT,

    /* `before_event` has the values of a pause, and some have been set from outside since. */
    EVENT_FROM_OUTSIDE
} EventOrigin;

/* What an event has done so far. */
typedef struct {
    EventOrigin origin;
    bool has_reinit;     /* a reinit or an action has assigned a state */
    bool changes_motion; /* a state or a derivative differs from what it was */
    bool needs_restart;  /* the integrator must restart in any case */
} EventSummary;

/* Takes the event's time from the values. */
EventSummary model_begin_event(ModelInstance *model, EventOrigin origin);

/* The event update: iterates the equations and the charts until nothing changes. */
bool model_update_event(ModelInstance *model, EventSummary *event);

/* Iterates again within the same event, after a relation has been forced or a state moved. */
bool model_iterate_event(ModelInstance *model);

/* Checks the asserts, and that all values are finite. */
bool model_check_event(ModelInstance *model);

/* Whether the run ends with the event in progress. */
bool model_is_at_end(const ModelInstance *model);

/* Whether a state or a derivative differs from what it was before the event. */
bool model_motion_differs(const ModelInstance *model);

/* Prepares for continuous time, and schedules the next time event. */
void model_end_event(ModelInstance *model, bool has_restarted);

/* ---- Values from outside */

/* Sets slots that nothing in the model computes, and on which no parameter depends that is already
 * bound. Is true if an EVENT_FROM_OUTSIDE must follow. Before the start it only notes them. */
bool model_supply(ModelInstance *model, SlotValues values);

/* Is false, with a diagnostic, if something that depends on the parameter is fixed for the run. */
bool model_can_change(const ModelInstance *model, Slot parameter);

/* Does what model_supply does with the helpers, and sets parameters of a paused run. Those that are
 * bound to them follow, unless they were set earlier. Is true if an EVENT_FROM_OUTSIDE must follow.
 * If they cannot follow, there is a diagnostic, and nothing has changed. */
bool model_change(ModelInstance *model, SlotValues helpers, SlotValues parameters);

/* Computes the bound parameters that model_bind leaves to the initial system or to `new`. `changes`
 * are the parameters that differ from when that was done. Is false after a diagnostic. */
bool model_bind_open(ModelInstance *model, SlotValues changes);

/* ---- Snapshots */

/* Is false, with a diagnostic, if the model keeps state in C code, where it cannot be saved. */
bool model_can_be_saved(const ModelInstance *model);

/* Saves an instance between two events, or restores that state into a new instance. Is false if the
 * bytes are damaged, or else if the run has failed. */
bool model_archive(ModelInstance *model, Archive *archive);

/* These three are parts of that. The first sets the common slots of a bound instance, and makes the
 * external objects whose value is not 0. The second leaves out the choice of states. */
bool model_restore_values(ModelInstance *model, const double *saved);
bool model_archive_structure(ModelInstance *model, Archive *archive);
void model_archive_random_state(ModelInstance *model, Archive *archive);

/* Completes the restoring, once the values are the equations' own again. It tells whether the table
 * of inputs disagrees with them. Is false if the equations fail. */
bool model_resume(ModelInstance *model, bool *inputs_differ);

#endif
