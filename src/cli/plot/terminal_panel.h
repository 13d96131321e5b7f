/* terminal_panel.h: draws the panels, lanes and axes of a figure on a grid. terminal.c decides
 * where they go. */
#ifndef MINIMO_CLI_PLOT_TERMINAL_PANEL_H
#define MINIMO_CLI_PLOT_TERMINAL_PANEL_H

#include "cli/plot/grid.h"
#include "plot/viewport.h"

enum {
    TERMINAL_AXIS_ROWS = 3,  /* the line, the labels of the ticks, and the axis's own label */
    TERMINAL_LANE_ROWS = 2,  /* the legend and the strip */
    TERMINAL_PANEL_ROWS = 4, /* the least number, with the legend */
    TERMINAL_MARGIN = 6      /* the least number of columns for the labels of y */
};

/* A panel with its place on the grid. The ends of its y range lie in the middle of the outermost
 * rows, where their ticks are drawn. */
typedef struct {
    const Panel *panel;
    GridBox area; /* the cells in which the curves are drawn */
    Viewport viewport;
    AxisTicks ticks; /* the ticks of the y axis */
} TerminalPanel;

/* Lays a panel out in the box. Its area begins to the right of the labels; the caller may narrow
 * that of a stacked panel further. */
TerminalPanel terminal_place_panel(Arena *arena, const Figure *figure, const Panel *panel,
                                   GridBox box);

void terminal_draw_panel(Grid *grid, const TerminalPanel *placed);

void terminal_draw_lane(Grid *grid, GridBox box, const Scale *scale, const Lane *lane);

/* These two draw below the area. */
void terminal_draw_x_axis(Grid *grid, GridBox area, const Scale *scale, const FigureAxis *axis);
void terminal_draw_marks(Grid *grid, GridBox area, const Scale *scale, const Figure *figure);

#endif
