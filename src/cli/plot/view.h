/* view.h: the part of the plane that a panel shows, and the ticks along its edges. A place in a
 * view is a pair of shares: from (0, 0) at the lower left to (1, 1). */
#ifndef MINIMO_CLI_PLOT_VIEW_H
#define MINIMO_CLI_PLOT_VIEW_H

#include "cli/plot/figure.h"

/* Always low < high. They are powers of ten where it is logarithmic. */
typedef struct {
    double low, high;
    bool is_logarithmic;
} Scale;

typedef struct {
    Scale x, y;
} View;

/* The x axis that the stacked panels and the lanes share. */
Scale view_shared_scale(const Figure *figure);

/* Holds all of the panel's data, unless its axes say otherwise. An end that the data decide gets
 * `margin` times the range beyond them. */
View panel_view(const Figure *figure, const Panel *panel, double margin);

/* Widens one scale, so that units are equally long in a box of this width to its height. */
void view_equalize(View *view, double aspect);

/* What can be seen of the line to point `index` from the one before, or else of that point. */
bool view_segment(const View *view, const Track *track, uint32_t index, Point ends[2]);
bool view_place(const View *view, Point point, Point *place);

/* NaN for a value that a logarithmic scale does not have. */
double scale_share(const Scale *scale, double value);

/* The shares of a band's next stretch within the scale. `*at` starts as 0. */
bool band_next(const Series *band, const Scale *scale, uint32_t *at, double *from, double *to);

typedef struct {
    double share;
    const char *label; /* NULL for a minor one */
} Tick;

typedef VEC(Tick) Ticks;

/* The least of 1, 2 and 5 times a power of ten that is at least `length`. */
double round_step(double length);

/* At round values, with about `most` labels and no more; or at the multiples of `step`. */
Ticks scale_ticks(Arena *arena, const Scale *scale, double most);
Ticks scale_ticks_by(Arena *arena, const Scale *scale, double step);

#endif
