/* page.h: a figure laid out for a report: as wide as a page's text, and as high as it needs. */
#ifndef MINIMO_CLI_PLOT_PAGE_H
#define MINIMO_CLI_PLOT_PAGE_H

#include "cli/plot/canvas.h"
#include "cli/plot/figure.h"

/* Returns its size. So draw it once to measure it, and once more to show it. */
Point page_draw(Canvas *canvas, const Figure *figure);

#endif
