/* sketch.h: the parts of a figure on a grid. terminal.c decides where they go. */
#ifndef MINIMO_CLI_PLOT_SKETCH_H
#define MINIMO_CLI_PLOT_SKETCH_H

#include "cli/plot/grid.h"
#include "plot/viewport.h"

enum {
    SKETCH_AXIS_ROWS = 3,  /* the line, the ticks' labels and its own */
    SKETCH_LANE_ROWS = 2,  /* the legend and the strip */
    SKETCH_PANEL_ROWS = 4, /* at least, with the legend */
    SKETCH_MARGIN = 6      /* at least, for the labels of y */
};

/* The ends of the viewport lie in the middle of the outermost rows, where their ticks are. */
typedef struct {
    const Panel *panel;
    Box area; /* of the curves */
    Viewport viewport;
    AxisTicks ticks; /* of y */
} Sketch;

/* The area begins after the labels. That of a stacked panel may be narrowed further. */
Sketch sketch_plan(Arena *arena, const Figure *figure, const Panel *panel, Box box);

void sketch_draw(Grid *grid, const Sketch *sketch);

void sketch_lane(Grid *grid, Box box, const Scale *scale, const Lane *lane);

/* These two go below the area. */
void sketch_x_axis(Grid *grid, Box area, const Scale *scale, const FigureAxis *axis);
void sketch_marks(Grid *grid, Box area, const Scale *scale, const Figure *figure);

#endif
