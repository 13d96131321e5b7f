/* viewport.h: the part of the plane that a panel shows, and the ticks along its edges.
 * A position in a viewport is a pair of fractions, from (0, 0) at the lower left to (1, 1) at the
 * upper right. The page and the terminal each turn those into their own coordinates. */
#ifndef MINIMO_PLOT_VIEWPORT_H
#define MINIMO_PLOT_VIEWPORT_H

#include "plot/plot.h"

/* The range of an axis, with low < high. On a logarithmic axis the two are logarithms to base 10.
 */
typedef struct {
    double low, high;
    bool is_logarithmic;
} Scale;

typedef struct {
    Scale x, y;
} Viewport;

/* Returns the range of the x axis that the stacked panels and the lanes share. */
Scale figure_shared_scale(const Figure *figure);

/* Returns a viewport that holds all of the panel's data, except where its axes have limits. An end
 * that comes from the data is moved outwards by `margin` times their range. */
Viewport panel_viewport(const Figure *figure, const Panel *panel, double margin);

/* Widens one of the scales, so that a unit is equally long on both. `aspect` is the ratio of width
 * to height of the area that the viewport is drawn in. */
void viewport_equalize(Viewport *viewport, double aspect);

/* Finds the visible part of the segment that ends at point `index`. After a gap, that is just the
 * point itself. Returns false if nothing of it is visible. */
bool viewport_segment(const Viewport *viewport, const Polyline *polyline, uint32_t index,
                      PlotPoint ends[2]);

/* Finds the position of a point. Returns false if it is not visible. */
bool viewport_position(const Viewport *viewport, PlotPoint point, PlotPoint *position);

/* Returns how far along the scale a value lies, or NaN if a logarithmic scale lacks that value. */
double scale_fraction(const Scale *scale, double value);

/* Finds the next visible interval of a band, as fractions of the scale. Start with `*at` as 0. */
bool band_next(const Series *band, const Scale *scale, uint32_t *at, double *from, double *to);

typedef struct {
    double fraction;
    const char *label; /* NULL for a minor tick */
} AxisTick;

typedef VEC(AxisTick) AxisTicks;

/* Returns the smallest number that is 1, 2 or 5 times a power of ten and is at least `length`. */
double round_step(double length);

/* Places ticks at round values, with up to about `most` labels. */
AxisTicks scale_ticks(Arena *arena, const Scale *scale, double most);

/* Places ticks at the multiples of `step`. */
AxisTicks scale_ticks_by(Arena *arena, const Scale *scale, double step);

#endif
