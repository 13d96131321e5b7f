/* terminal.h: draws a figure with Unicode characters. Without colours, the curves are told apart by
 * letters on them. */
#ifndef MINIMO_CLI_PLOT_TERMINAL_H
#define MINIMO_CLI_PLOT_TERMINAL_H

#include "cli/plot/grid.h"
#include "plot/plot.h"

/* Fills the box. If it is wide enough, the stacked panels stand beside the others. Panels for which
 * it is too low are left out. */
void terminal_draw(Grid *grid, GridBox box, const Figure *figure);

/* Prints the figure to standard output, within the window's width. It tries to leave `spare_rows`
 * of the window free. */
void terminal_print(const Figure *figure, int spare_rows);

#endif
