/* recording.h: a figure that fills as rows come. Signals become curves, over time or over each
 * other; the states of charts become lanes; and events become marks.
 * First choose the signals, then call recording_take for each row, and then recording_figure. */
#ifndef MINIMO_PLOT_RECORDING_H
#define MINIMO_PLOT_RECORDING_H

#include "base/diag.h"
#include "plot/plot.h"

typedef struct {
    const char *name;
    const char *unit;   /* or NULL */
    const char *origin; /* the result that it comes from, if several are drawn; else NULL */
    uint32_t index;     /* the number by which its source knows it */
} PlotSignal;

typedef VEC(PlotSignal) PlotSignals;

/* Where the rows come from: a run, files, or the prompt. Embed it as the first member of a struct.
 */
typedef struct SignalSource {
    /* Adds the signals that a list of patterns names. Returns false after reporting an error. */
    bool (*find)(struct SignalSource *self, const char *patterns, PlotSignals *found);

    /* Returns the signal's value in the present row, or NaN if it has none. */
    double (*value)(struct SignalSource *self, const PlotSignal *signal);
} SignalSource;

typedef struct {
    const PlotSignal *x; /* NULL stands for the time */
    const PlotSignal *y;
    Polyline *polyline;
} RecordedCurve;

typedef struct {
    Figure figure; /* it has no lanes; recording_figure adds them */
    SignalSource *source;
    VEC(RecordedCurve) curves;
    VEC(RecordedCurve) states;
    VEC(const char *) groups; /* the group of each panel, as given to recording_add */
    Polyline *marks;
    double time; /* of the latest row; NaN before the first */
    uint32_t most_panels;
    bool has_left_out; /* some curves found no room */
} Recording;

Recording recording_start(Arena *arena, SignalSource *source);

/* Adds a curve of y over x, or over the time if x is NULL. Curves share a panel if they have the
 * same units and the same `group`, which may be NULL. Without a `label`, it gets one from the names
 * of the signals. Returns the panel, or NULL if the figure is full. */
Panel *recording_add(Recording *recording, const char *group, const PlotSignal *x,
                     const PlotSignal *y, const char *label);

/* Adds the curves over time that --y asks for. The list ends with NULL, or is NULL itself. Signals
 * without a unit share one panel, or with `panel_per_item` have one for each item of the list.
 * Returns false after an error. */
bool recording_add_signals(Recording *recording, const char *const *patterns, bool panel_per_item);

/* Adds the paths that --xy asks for. Each item of the list reads "X:Y". */
bool recording_add_paths(Recording *recording, const char *const *pairs, Diags *diags);

/* Tells whether the signal is named like `Chart.State.active`. */
bool signal_is_state(const PlotSignal *signal);

/* Records those of the signals that are states, and ignores the others. */
void recording_add_states(Recording *recording, PlotSignals signals);

/* Takes the present row of the source. A time that repeats is marked as an event. */
void recording_take(Recording *recording, double time);

/* Marks an event. */
void recording_mark(Recording *recording, double time);

/* Returns the figure so far. Its lanes, and whatever drawing it takes, use memory from `arena`. */
Figure recording_figure(Recording *recording, Arena *arena);

/* These two are for an item of `states`. The path reads `Chart.State`. */
char *state_path(Arena *arena, const RecordedCurve *state);
bool state_has_substates(const Recording *recording, const RecordedCurve *state);

#endif
