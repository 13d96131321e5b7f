/* Legends: lines above a panel, where they hide no data. */
#include "cli/plot/page_parts.h"

enum {
    MOST_LEGEND_ENTRIES = 24
};

/* Takes room for an entry, on a new line if need be. Returns where it begins. */
static Point take_room(Page *page, double *x, double width)
{
    if (*x + width > RIGHT && *x > page->left) {
        page->bottom += LINE;
        *x = page->left;
    }
    Point at = {*x, page->bottom + LINE / 2};
    *x += width + LINE;
    return at;
}

void legend_write_lead(Page *page, double *x, Font font, const char *text)
{
    if (text && *text)
        page_write_within(page, font,
                          take_room(page, x, canvas_text_width(page->canvas, font, text)), 0,
                          RIGHT - page->left, text);
}

Point legend_write_entry(Page *page, double *x, const char *label)
{
    Point at = take_room(page, x, KEY + 4 + canvas_text_width(page->canvas, TEXT, label));
    page_write_within(page, TEXT, (Point){at.x + KEY + 4, at.y}, 0, RIGHT - at.x - KEY, label);
    return (Point){at.x + KEY / 2, at.y};
}

static void write_series_entry(Page *page, double *x, const Series *series)
{
    Point key = legend_write_entry(page, x, series->label);
    if (series->stroke == STROKE_DOTS)
        canvas_disc(page->canvas, key, 1.8, series_tint(series, 1));
    else
        page_rule(page, (Point){key.x - KEY / 2, key.y}, (Point){key.x + KEY / 2, key.y},
                  series_pen(series));
}

void legend_draw(Page *page, const Panel *panel)
{
    double x = page->left;
    unsigned entries = 0;
    legend_write_lead(page, &x, (Font){BLACK, 9, true, false}, panel->title);
    VEC_EACH (series, panel->series)
        if (series->label && entries++ < MOST_LEGEND_ENTRIES)
            write_series_entry(page, &x, series);
    if (entries > MOST_LEGEND_ENTRIES)
        legend_write_lead(page, &x, TEXT,
                          text_format(page->arena, "and %u more", entries - MOST_LEGEND_ENTRIES));

    const Figure *figure = page->figure;
    if (panel->kind == PANEL_STACKED && !page->has_named_marks && figure->marks.label &&
        figure_count_marks(figure) > 0) {
        Point key = legend_write_entry(page, &x, figure->marks.label);
        page_rule(page, (Point){key.x + 4, key.y - 5}, (Point){key.x + 4, key.y + 5}, MARK);
        page->has_named_marks = true;
    }
    page->bottom += x > page->left ? LINE + 2 : 0;
}
