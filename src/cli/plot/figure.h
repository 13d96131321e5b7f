/* plot/: figures, and two ways to draw them. A figure knows nothing of runs: fill one in, and give
 * it to terminal.h or picture.h.
 *
 *   figure.h     what a figure holds
 *   track.h      the points of a curve, thinned as they come
 *   view.h       the ranges of a panel, round ticks, and clipping
 *   glyph.h      users' text as characters that are safe to draw
 *   terminal.h   a figure in Unicode: the parts of sketch.h, on the cells of grid.h
 *   picture.h    a figure as PNG, SVG or PDF: page.h lays it out on the cairo of canvas.h
 * From rows to a figure:
 *   recording.h  signals as curves and events as marks; states.c has the charts
 *   choice.h     which signals of a run are drawn
 *   saved.c      the command `plot` */
#ifndef MINIMO_CLI_PLOT_FIGURE_H
#define MINIMO_CLI_PLOT_FIGURE_H

#include "cli/plot/track.h"

/* Any text may be NULL. A figure borrows its texts and its tracks. */

typedef struct {
    const char *name, *unit;
    bool is_logarithmic;
    bool has_min, has_max; /* else the data decide */
    double min, max;
} Axis;

typedef enum {
    STROKE_LINE,
    STROKE_DASHES,
    STROKE_DOTS /* each point by itself */
} Stroke;

typedef struct {
    const char *label; /* for the legend */
    const Track *track;
    Stroke stroke;
    unsigned colour; /* any number; the first FIGURE_COLOURS differ */
} Series;

typedef VEC(Series) SeriesList;

enum {
    FIGURE_COLOURS = 8
};

typedef enum {
    PANEL_STACKED, /* on the figure's x axis, which it shares with the others of this kind */
    PANEL_FREE,    /* on an x axis of its own */
    PANEL_EQUAL    /* likewise, and a unit is as long on one axis as on the other */
} PanelKind;

typedef struct {
    PanelKind kind;
    const char *title;
    Axis x; /* unless it is stacked */
    Axis y;
    SeriesList series;
} Panel;

/* A strip along the figure's x axis. Each series is a band wherever its y is not zero. */
typedef struct {
    const char *label;
    SeriesList bands;
} Lane;

/* Start one as `Figure figure = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    const char *title;
    Axis x;
    VEC(Panel *) panels;
    VEC(Lane *) lanes;
    Series marks; /* a line across the stacked panels at each x; its track may be NULL */
} Figure;

Panel *figure_add_panel(Figure *figure, PanelKind kind);
Lane *figure_add_lane(Figure *figure, const char *label);

/* Adds a series in the list's next colour, and returns its empty track. */
Track *figure_add_series(Figure *figure, SeriesList *list, const char *label, Stroke stroke,
                         TrackKind kind);

unsigned figure_count_stacked(const Figure *figure);
uint32_t figure_count_marks(const Figure *figure);

/* As in "height [m]"; never NULL. */
const char *axis_label(Arena *arena, const Axis *axis);

#endif
