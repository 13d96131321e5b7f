/* recording.h: a figure that fills as rows come: signals as curves over time or over each other,
 * the states of charts as lanes, and events as marks. */
#ifndef MINIMO_CLI_PLOT_RECORDING_H
#define MINIMO_CLI_PLOT_RECORDING_H

#include "cli/options.h"
#include "cli/plot/picture.h"

typedef struct {
    const char *name;
    const char *unit;   /* or NULL */
    const char *origin; /* which of several results it is from; or NULL */
    uint32_t index;     /* for its feed */
} Signal;

typedef VEC(Signal) Signals;

/* Where rows come from. Embed it as the first member of the source's struct. */
typedef struct Feed {
    /* Adds the signals that the patterns name. False after a message. */
    bool (*find)(struct Feed *self, const char *patterns, Signals *found);

    /* In the present row; NaN for none. */
    double (*value)(struct Feed *self, const Signal *signal);
} Feed;

typedef struct {
    const Signal *x; /* NULL for the time */
    const Signal *y;
    Track *track;
} Curve;

typedef struct {
    Figure figure;
    Feed *feed;
    mm_reporter *reporter;
    VEC(Curve) curves;
    VEC(Curve) states;
    VEC(const char *) groups; /* by panel: what its curves have in common */
    Track *marks;
    double time; /* of the latest row; NaN before the first */
    uint32_t most_panels;
    bool has_left_out; /* curves, for want of room */
} Recording;

Recording recording_start(Arena *arena, Feed *feed, mm_reporter *reporter);

/* Draws y over x, or over the time for NULL, in the panel that has the same `group` and units.
 * Returns that, or NULL if the figure is full. */
Panel *recording_add(Recording *recording, const char *group, const Signal *x, const Signal *y,
                     const char *label);

/* What --y and --xy ask for. Signals without a unit share a panel, or with `by_argument` have one
 * for each argument. False after a message. */
bool recording_add_signals(Recording *recording, Words patterns, bool by_argument);
bool recording_add_paths(Recording *recording, Words pairs);

/* Takes the feed's present row. A time that repeats is an event. */
void recording_take(Recording *recording, double time);
void recording_mark(Recording *recording, double time);

/* The figure so far, which draws with memory from `arena`. */
Figure recording_figure(Recording *recording, Arena *arena);

/* Writes the picture or, for NULL, prints the figure as terminal_print does. False after a message.
 */
bool recording_show(Recording *recording, Picture *picture, int spare_rows);

/* ---- states.c */

/* Whether it is named like `Chart.State.active`. */
bool signal_is_state(const Signal *signal);

/* Passes over the signals that are none. */
void recording_add_states(Recording *recording, Signals states);
void recording_add_lanes(const Recording *recording, Figure *figure);

/* `Chart.State`, for one of a recording's states. */
char *state_path(Arena *arena, const Curve *state);
bool state_has_substates(const Recording *recording, const Curve *state);

#endif
