/* page_parts.h: what page.c lays out, from the top down. Lengths are in points. */
#ifndef MINIMO_CLI_PLOT_PAGE_PARTS_H
#define MINIMO_CLI_PLOT_PAGE_PARTS_H

#include "cli/plot/page.h"
#include "cli/plot/view.h"

static const double WIDTH = 480; /* 17 cm */
static const double BORDER = 8;
static const double RIGHT = 464; /* of the panels, leaving room for half a tick's label */
static const double LINE = 13;   /* of text */
static const double TICK = 3;
static const double KEY = 14; /* the sample of a series in a legend */

enum {
    BLACK = 0x222222,
    GREY = 0x8A8A8A
};

static const Font TEXT = {BLACK, 9, false, false};
static const Font SMALL = {BLACK, 8, false, false};
static const Pen FRAME = {0x555555, 0.6, 0};
static const Pen MARK = {GREY, 0.5, 2};

typedef struct {
    Canvas *canvas;
    Arena *arena;
    const Figure *figure;
    double left;   /* of the panels */
    double bottom; /* of what has been drawn */
    bool has_named_marks;
} Page;

/* ---- page_ink.c */

Point page_place(Rectangle area, Point share);
void page_rule(Page *page, Point from, Point to, Pen pen);

/* A series' colour, of which `strength` is mixed with white. */
uint32_t series_tint(const Series *series, double strength);

/* Where the colours begin again, dashes tell the series apart. */
Pen series_pen(const Series *series);

/* In a smaller size if it would be longer than `room`. */
void page_write_within(Page *page, Font font, Point at, double anchor, double room,
                       const char *text);

/* ---- page_legend.c */

void legend_write_lead(Page *page, double *x, Font font, const char *text);

/* Returns the middle of the key's place. */
Point legend_write_entry(Page *page, double *x, const char *label);
void legend_draw(Page *page, const Panel *panel);

/* ---- page_axes.c */

double axes_widest_label(Page *page, Ticks ticks);
Ticks axes_x_ticks(Page *page, const Scale *scale, Rectangle area);
Ticks axes_y_ticks(Page *page, const Scale *scale, Rectangle area);
void axes_draw_x_grid(Page *page, Rectangle area, Ticks ticks);
void axes_label_x(Page *page, Rectangle area, Ticks ticks, const Axis *axis);
void axes_draw_y(Page *page, Rectangle area, Ticks ticks, const Axis *axis);
void axes_draw_frame(Page *page, Rectangle area);

#endif
