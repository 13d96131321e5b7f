/* terminal.h: a figure in Unicode. Without colours, curves are told apart by letters on them. */
#ifndef MINIMO_CLI_PLOT_TERMINAL_H
#define MINIMO_CLI_PLOT_TERMINAL_H

#include "cli/plot/grid.h"
#include "plot/plot.h"

/* Fills the box, with the stacked panels beside the others where it is wide enough. Panels for
 * which it is too low are left out. */
void terminal_draw(Grid *grid, Box box, const Figure *figure);

/* On standard output, within the window's width. It aims to leave `spare_rows` of the window. */
void terminal_print(const Figure *figure, int spare_rows);

#endif
