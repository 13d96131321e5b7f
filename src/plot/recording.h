/* recording.h: a figure that fills as rows come. Signals become curves, over time or over each
 * other; the states of charts become lanes; and events become marks.
 * First choose the signals, then call recording_take for each row, and then recording_figure. */
#ifndef MINIMO_PLOT_RECORDING_H
#define MINIMO_PLOT_RECORDING_H

#include "plot/plot.h"
#include "plot/signals.h"

typedef struct {
    const PlotSignal *x; /* NULL stands for the time */
    const PlotSignal *y;
    Polyline *polyline;
    const char *group; /* as given to recording_add */
    PlotPoint latest;  /* in the latest row */
    bool is_nonzero;   /* of an offer: in some row so far */

    /* These are for an item of `states`. */
    const char *state; /* as `Chart.State` */
    bool is_wanted;    /* it would be a curve, were it not taken for a state */
    bool is_number;    /* it has had another value than 0 and 1 */
} RecordedCurve;

typedef struct {
    Figure figure; /* it has no lanes; recording_figure adds them */
    SignalSource *source;
    VEC(RecordedCurve) curves;
    VEC(RecordedCurve) states;
    VEC(const char *) groups;  /* the group of each panel, as given to recording_add */
    VEC(RecordedCurve) offers; /* the first of them are among the curves too */
    uint32_t most_offers;      /* that are drawn */
    Polyline *marks;
    double begin, end; /* of the times that are drawn; they start as infinite */
    double time;       /* of the latest row; NaN before the first */
    uint32_t most_panels;
    bool has_left_out; /* some curves found no room */
} Recording;

Recording recording_start(Arena *arena, SignalSource *source);

/* Records those of the signals that are named like states, and ignores the others. It comes before
 * the choice of curves, since a state is not drawn as a curve too. */
void recording_add_states(Recording *recording, PlotSignals signals);

/* Adds a curve of y over x, or over the time if x is NULL. Curves share a panel if they have the
 * same units and the same `group`, which may be NULL. Without a `label`, it gets one from the names
 * of the signals. Returns the panel, or NULL if the figure is full. */
Panel *recording_add(Recording *recording, const char *group, const PlotSignal *x,
                     const PlotSignal *y, const char *label);

/* Offers a signal over time, for a figure that has no other curves. The first
 * `most_offers` become curves. recording_finish takes later ones for those that stay zero. */
void recording_offer(Recording *recording, const char *group, const PlotSignal *signal);

/* Is called after the last row, and draws by what the rows have shown. Later offers replace those
 * that have stayed zero, unless all have. A state that has proved to be no Boolean loses its lane.
 */
void recording_finish(Recording *recording);

/* Adds the curves over time that --y asks for. The list ends with NULL, or is NULL itself. Signals
 * without a unit share one panel, or with `panel_per_item` have one for each item of the list.
 * Returns false after an error. */
bool recording_add_signals(Recording *recording, const char *const *patterns, bool panel_per_item,
                           Diags *diags);

/* Adds the paths that --xy asks for. Each item of the list reads "X:Y". */
bool recording_add_paths(Recording *recording, const char *const *pairs, Diags *diags);

/* Takes the present row of the source. A time that repeats is marked as an event. */
void recording_take(Recording *recording, double time);

/* Returns false, after an error, if the rows so far have not met the times that are drawn. */
bool recording_check_times(const Recording *recording, Diags *diags);

/* Marks an event. */
void recording_mark(Recording *recording, double time);

/* Returns the figure so far. Its lanes, and whatever drawing it takes, use memory from `arena`. */
Figure recording_figure(Recording *recording, Arena *arena);

/* This is the part of that which adds the lanes. */
void recording_add_lanes(const Recording *recording, Figure *figure);

bool state_has_substates(const Recording *recording, const RecordedCurve *state);

#endif
