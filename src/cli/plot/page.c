#include "cli/plot/page_parts.h"

static const double DATA_MARGIN = 0.05;

enum {
    MOST_FULL_MARKS = 40,     /* more would hide the curves, and are drawn short */
    SEGMENTS_PER_STROKE = 256 /* cairo's time grows with the crossings within one stroke */
};

/* ---- Data */

static void draw_dot(Page *page, Rectangle area, const View *view, const Series *series,
                     Point point, double radius)
{
    Point place;
    if (view_place(view, point, &place))
        canvas_disc(page->canvas, page_place(area, place), radius, series_tint(series, 1));
}

/* A path ends in a dot, which shows its direction. */
static void draw_line(Page *page, Rectangle area, const View *view, const Series *series)
{
    const Track *track = series->track;
    for (uint32_t i = 0; i < track->points.count; i++) {
        Point ends[2];
        if (view_segment(view, track, i, ends))
            canvas_line(page->canvas, page_place(area, ends[0]), page_place(area, ends[1]));
        if ((i + 1) % SEGMENTS_PER_STROKE == 0 || i + 1 == track->points.count)
            canvas_stroke(page->canvas, series_pen(series));
    }
    if (track->kind == TRACK_PATH && track->points.count > 0)
        draw_dot(page, area, view, series, track_last(track), 2.6);
}

static void draw_series(Page *page, Rectangle area, const View *view, const Series *series)
{
    if (series->stroke != STROKE_DOTS) {
        draw_line(page, area, view, series);
        return;
    }
    VEC_EACH (point, series->track->points)
        draw_dot(page, area, view, series, *point, 1.8);
}

static void draw_marks(Page *page, Rectangle area, const Scale *scale)
{
    uint32_t count = figure_count_marks(page->figure);
    double length = count <= MOST_FULL_MARKS ? area.height : TICK;
    double drawn = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        double share = scale_share(scale, page->figure->marks.track->points.items[i].x);
        Point head = page_place(area, (Point){share, 1});
        if (!(share >= 0 && share <= 1) || fabs(head.x - drawn) < MARK.width)
            continue;
        canvas_line(page->canvas, head, (Point){head.x, head.y + length});
        drawn = head.x;
    }
    canvas_stroke(page->canvas, count <= MOST_FULL_MARKS ? MARK : (Pen){GREY, MARK.width, 0});
}

static void draw_bands(Page *page, Rectangle area, const Scale *scale, const Lane *lane,
                       bool is_backdrop)
{
    VEC_EACH (band, lane->bands) {
        double from, to;
        for (uint32_t at = 0; band_next(band, scale, &at, &from, &to);) {
            Rectangle part = {area.left + from * area.width, area.top, (to - from) * area.width,
                              area.height};
            canvas_fill(page->canvas, part, series_tint(band, is_backdrop ? 0.07 : 0.35));
            if (!is_backdrop && band->label &&
                canvas_text_width(page->canvas, SMALL, band->label) + 4 < part.width)
                canvas_text(page->canvas, SMALL, page_place(part, (Point){0.5, 0.5}), 0.5,
                            band->label);
        }
    }
}

/* ---- The whole */

static Rectangle area_below(const Page *page, double height)
{
    return (Rectangle){page->left, page->bottom, RIGHT - page->left, height};
}

static void draw_lane(Page *page, const Scale *scale, const Lane *lane)
{
    double x = page->left;
    legend_write_lead(page, &x, TEXT, lane->label);
    VEC_EACH (band, lane->bands) {
        Point key = legend_write_entry(page, &x, band->label ? band->label : "");
        canvas_fill(page->canvas, (Rectangle){key.x - KEY / 2, key.y - 4, KEY, 8},
                    series_tint(band, 0.35));
    }
    page->bottom += LINE + 2;
    Rectangle area = area_below(page, LINE + 2);
    draw_bands(page, area, scale, lane, false);
    axes_draw_frame(page, area);
    page->bottom += area.height;
}

static Rectangle plan_panel(const Page *page, const Panel *panel, View *view)
{
    unsigned count = page->figure->panels.count;
    *view = panel_view(page->figure, panel, DATA_MARGIN);
    Rectangle area = area_below(page, count == 1 ? 230 : count == 2 ? 140 : 105);
    if (panel->kind == PANEL_FREE)
        area.height = count == 1 ? 290 : 200;
    if (panel->kind == PANEL_EQUAL) {
        double slope = (view->y.high - view->y.low) / (view->x.high - view->x.low);
        area.height = fmax(140, fmin(count == 1 ? 340 : 260, area.width * slope));
        view_equalize(view, area.width / area.height);
    }
    return area;
}

static void draw_panel(Page *page, const Panel *panel)
{
    const Figure *figure = page->figure;
    legend_draw(page, panel);
    View view;
    Rectangle area = plan_panel(page, panel, &view);
    Ticks ticks = axes_x_ticks(page, &view.x, area);
    if (panel->kind == PANEL_STACKED && figure->lanes.count == 1)
        draw_bands(page, area, &view.x, figure->lanes.items[0], true);
    axes_draw_x_grid(page, area, ticks);
    axes_draw_y(page, area, axes_y_ticks(page, &view.y, area), &panel->y);
    if (panel->kind == PANEL_STACKED)
        draw_marks(page, area, &view.x);
    axes_draw_frame(page, area);
    VEC_EACH (series, panel->series)
        draw_series(page, area, &view, series);
    page->bottom += area.height;
    if (panel->kind != PANEL_STACKED)
        axes_label_x(page, area, ticks, &panel->x);
}

static void draw_panels(Page *page, bool stacked)
{
    VEC_EACH (panel, page->figure->panels) {
        if (((*panel)->kind == PANEL_STACKED) != stacked)
            continue;
        page->bottom += BORDER;
        draw_panel(page, *panel);
    }
}

static void draw_stack(Page *page)
{
    Scale scale = view_shared_scale(page->figure);
    VEC_EACH (lane, page->figure->lanes) {
        page->bottom += BORDER / 2;
        draw_lane(page, &scale, *lane);
    }
    draw_panels(page, true);
    Rectangle area = area_below(page, 0);
    axes_label_x(page, area, axes_x_ticks(page, &scale, area), &page->figure->x);
}

/* All panels begin after the widest of their labels. */
static double common_left(Page *page)
{
    double widest = LINE;
    VEC_EACH (panel, page->figure->panels) {
        View view;
        Rectangle area = plan_panel(page, *panel, &view);
        widest = fmax(widest, axes_widest_label(page, axes_y_ticks(page, &view.y, area)));
    }
    return BORDER + LINE + widest + 3 * TICK;
}

Point page_draw(Canvas *canvas, const Figure *figure)
{
    Page page = {canvas, arena_new(figure->arena), figure, WIDTH / 10, 0, false};
    page.left = common_left(&page);
    if (figure->title) {
        page_write_within(&page, (Font){BLACK, 11, true, false},
                          (Point){page.left, BORDER + LINE / 2}, 0, RIGHT - page.left,
                          figure->title);
        page.bottom = BORDER + LINE;
    }
    if (figure->lanes.count > 0 || figure_count_stacked(figure) > 0)
        draw_stack(&page);
    draw_panels(&page, false);
    arena_free(page.arena);
    return (Point){WIDTH, ceil(page.bottom + BORDER / 2)};
}
