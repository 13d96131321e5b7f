#include "cli/plot/page.h"

#include "cli/plot/view.h"

static const double WIDTH = 480; /* 17 cm */
static const double BORDER = 8;
static const double RIGHT = 464; /* of the panels, leaving room for half a tick's label */
static const double LINE = 13;   /* of text */
static const double TICK = 3;
static const double KEY = 14; /* the sample of a series in a legend */
static const double DATA_MARGIN = 0.05;

enum {
    BLACK = 0x222222,
    GREY = 0x8A8A8A,
    MOST_FULL_MARKS = 40, /* more would hide the curves, and are drawn short */
    MOST_LEGEND_ENTRIES = 24,
    SEGMENTS_PER_STROKE = 256 /* cairo's time grows with the crossings within one stroke */
};

/* Those of Okabe and Ito, which the colour-blind can tell apart, with a violet for the yellow. */
static const uint32_t colours[FIGURE_COLOURS] = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                                 0xE69F00, 0x56B4E9, 0x6A3D9A, 0x444444};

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

static Point place_in(Rectangle area, Point share)
{
    return (Point){area.left + share.x * area.width, area.top + (1 - share.y) * area.height};
}

static void rule(Page *page, Point from, Point to, Pen pen)
{
    canvas_line(page->canvas, from, to);
    canvas_stroke(page->canvas, pen);
}

/* A series' colour, of which `strength` is mixed with white. */
static uint32_t tint(const Series *series, double strength)
{
    uint32_t mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        uint32_t channel = colours[series->colour % FIGURE_COLOURS] >> shift & 0xFF;
        mixed |= (uint32_t)(255 - strength * (255 - channel)) << shift;
    }
    return mixed;
}

/* Where the colours begin again, dashes tell the series apart. */
static Pen pen_of(const Series *series)
{
    bool is_dashed = series->stroke == STROKE_DASHES || series->colour / FIGURE_COLOURS == 1;
    return (Pen){tint(series, 1), 1.2, is_dashed ? 3.5 : 0};
}

/* In a smaller size if it would be longer than `room`. */
static void write_within(Page *page, Font font, Point at, double anchor, double room,
                         const char *text)
{
    font.size *= fmax(0.5, fmin(1, room / canvas_text_width(page->canvas, font, text)));
    canvas_text(page->canvas, font, at, anchor, text);
}

/* ---- Legends: lines above a panel, where they hide no data */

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

static void write_lead(Page *page, double *x, Font font, const char *text)
{
    if (text && *text)
        write_within(page, font, take_room(page, x, canvas_text_width(page->canvas, font, text)), 0,
                     RIGHT - page->left, text);
}

/* Returns the middle of the key's place. */
static Point write_entry(Page *page, double *x, const char *label)
{
    Point at = take_room(page, x, KEY + 4 + canvas_text_width(page->canvas, TEXT, label));
    write_within(page, TEXT, (Point){at.x + KEY + 4, at.y}, 0, RIGHT - at.x - KEY, label);
    return (Point){at.x + KEY / 2, at.y};
}

static void write_series_entry(Page *page, double *x, const Series *series)
{
    Point key = write_entry(page, x, series->label);
    if (series->stroke == STROKE_DOTS)
        canvas_disc(page->canvas, key, 1.8, tint(series, 1));
    else
        rule(page, (Point){key.x - KEY / 2, key.y}, (Point){key.x + KEY / 2, key.y},
             pen_of(series));
}

static void draw_legend(Page *page, const Panel *panel)
{
    double x = page->left;
    unsigned entries = 0;
    write_lead(page, &x, (Font){BLACK, 9, true, false}, panel->title);
    VEC_EACH (series, panel->series)
        if (series->label && entries++ < MOST_LEGEND_ENTRIES)
            write_series_entry(page, &x, series);
    if (entries > MOST_LEGEND_ENTRIES)
        write_lead(page, &x, TEXT,
                   text_format(page->arena, "and %u more", entries - MOST_LEGEND_ENTRIES));

    const Figure *figure = page->figure;
    if (panel->kind == PANEL_STACKED && !page->has_named_marks && figure->marks.label &&
        figure_count_marks(figure) > 0) {
        Point key = write_entry(page, &x, figure->marks.label);
        rule(page, (Point){key.x + 4, key.y - 5}, (Point){key.x + 4, key.y + 5}, MARK);
        page->has_named_marks = true;
    }
    page->bottom += x > page->left ? LINE + 2 : 0;
}

/* ---- Axes */

static const char *typeset(Page *page, const char *number)
{
    Text text = {.arena = page->arena};
    for (; *number; number++)
        text_add_bytes(&text, *number == '-' ? "−" : number, *number == '-' ? sizeof "−" - 1 : 1);
    return text_string(&text);
}

static double widest_label(Page *page, Ticks ticks)
{
    double widest = 0;
    VEC_EACH (tick, ticks)
        if (tick->label)
            widest =
                fmax(widest, canvas_text_width(page->canvas, SMALL, typeset(page, tick->label)));
    return widest;
}

static Ticks x_ticks(Page *page, const Scale *scale, Rectangle area)
{
    Ticks ticks = scale_ticks(page->arena, scale, area.width / 40);
    double room = widest_label(page, ticks) + LINE;
    return room > 40 ? scale_ticks(page->arena, scale, area.width / room) : ticks;
}

static Ticks y_ticks(Page *page, const Scale *scale, Rectangle area)
{
    return scale_ticks(page->arena, scale, fmin(area.height / 17, 10));
}

static Pen grid_pen(const Tick *tick)
{
    return (Pen){tick->label ? 0xDDDDDD : 0xF0F0F0, 0.5, 0};
}

static void draw_x_grid(Page *page, Rectangle area, Ticks ticks)
{
    VEC_EACH (tick, ticks) {
        Point foot = place_in(area, (Point){tick->share, 0});
        rule(page, foot, (Point){foot.x, area.top}, grid_pen(tick));
        rule(page, foot, (Point){foot.x, foot.y + (tick->label ? TICK : TICK / 2)}, FRAME);
    }
}

static void label_x_axis(Page *page, Rectangle area, Ticks ticks, const Axis *axis)
{
    double y = page->bottom + TICK + LINE / 2;
    VEC_EACH (tick, ticks)
        if (tick->label)
            canvas_text(page->canvas, SMALL, (Point){area.left + tick->share * area.width, y}, 0.5,
                        typeset(page, tick->label));
    write_within(page, TEXT, (Point){area.left + area.width / 2, y + LINE}, 0.5, area.width,
                 axis_label(page->arena, axis));
    page->bottom = y + 1.5 * LINE;
}

static void draw_y_axis(Page *page, Rectangle area, Ticks ticks, const Axis *axis)
{
    VEC_EACH (tick, ticks) {
        Point foot = place_in(area, (Point){0, tick->share});
        rule(page, foot, (Point){area.left + area.width, foot.y}, grid_pen(tick));
        rule(page, foot, (Point){foot.x - (tick->label ? TICK : TICK / 2), foot.y}, FRAME);
        if (tick->label)
            canvas_text(page->canvas, SMALL, (Point){foot.x - 2 * TICK, foot.y}, 1,
                        typeset(page, tick->label));
    }
    write_within(page, (Font){BLACK, TEXT.size, false, true},
                 (Point){BORDER + LINE / 3, area.top + area.height / 2}, 0.5, area.height + LINE,
                 axis_label(page->arena, axis));
}

static void draw_frame(Page *page, Rectangle area)
{
    static const Point corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    for (size_t i = 1; i < COUNT_OF(corners); i++)
        canvas_line(page->canvas, place_in(area, corners[i - 1]), place_in(area, corners[i]));
    canvas_stroke(page->canvas, FRAME);
}

/* ---- Data */

static void draw_dot(Page *page, Rectangle area, const View *view, const Series *series,
                     Point point, double radius)
{
    Point place;
    if (view_place(view, point, &place))
        canvas_disc(page->canvas, place_in(area, place), radius, tint(series, 1));
}

/* A path ends in a dot, which shows its direction. */
static void draw_line(Page *page, Rectangle area, const View *view, const Series *series)
{
    const Track *track = series->track;
    for (uint32_t i = 0; i < track->points.count; i++) {
        Point ends[2];
        if (view_segment(view, track, i, ends))
            canvas_line(page->canvas, place_in(area, ends[0]), place_in(area, ends[1]));
        if ((i + 1) % SEGMENTS_PER_STROKE == 0 || i + 1 == track->points.count)
            canvas_stroke(page->canvas, pen_of(series));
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
        Point head = place_in(area, (Point){share, 1});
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
            canvas_fill(page->canvas, part, tint(band, is_backdrop ? 0.07 : 0.35));
            if (!is_backdrop && band->label &&
                canvas_text_width(page->canvas, SMALL, band->label) + 4 < part.width)
                canvas_text(page->canvas, SMALL, place_in(part, (Point){0.5, 0.5}), 0.5,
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
    write_lead(page, &x, TEXT, lane->label);
    VEC_EACH (band, lane->bands) {
        Point key = write_entry(page, &x, band->label ? band->label : "");
        canvas_fill(page->canvas, (Rectangle){key.x - KEY / 2, key.y - 4, KEY, 8},
                    tint(band, 0.35));
    }
    page->bottom += LINE + 2;
    Rectangle area = area_below(page, LINE + 2);
    draw_bands(page, area, scale, lane, false);
    draw_frame(page, area);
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
    draw_legend(page, panel);
    View view;
    Rectangle area = plan_panel(page, panel, &view);
    Ticks ticks = x_ticks(page, &view.x, area);
    if (panel->kind == PANEL_STACKED && figure->lanes.count == 1)
        draw_bands(page, area, &view.x, figure->lanes.items[0], true);
    draw_x_grid(page, area, ticks);
    draw_y_axis(page, area, y_ticks(page, &view.y, area), &panel->y);
    if (panel->kind == PANEL_STACKED)
        draw_marks(page, area, &view.x);
    draw_frame(page, area);
    VEC_EACH (series, panel->series)
        draw_series(page, area, &view, series);
    page->bottom += area.height;
    if (panel->kind != PANEL_STACKED)
        label_x_axis(page, area, ticks, &panel->x);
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
    label_x_axis(page, area, x_ticks(page, &scale, area), &page->figure->x);
}

/* All panels begin after the widest of their labels. */
static double common_left(Page *page)
{
    double widest = LINE;
    VEC_EACH (panel, page->figure->panels) {
        View view;
        Rectangle area = plan_panel(page, *panel, &view);
        widest = fmax(widest, widest_label(page, y_ticks(page, &view.y, area)));
    }
    return BORDER + LINE + widest + 3 * TICK;
}

Point page_draw(Canvas *canvas, const Figure *figure)
{
    Page page = {canvas, arena_new(figure->arena), figure, WIDTH / 10, 0, false};
    page.left = common_left(&page);
    if (figure->title) {
        write_within(&page, (Font){BLACK, 11, true, false}, (Point){page.left, BORDER + LINE / 2},
                     0, RIGHT - page.left, figure->title);
        page.bottom = BORDER + LINE;
    }
    if (figure->lanes.count > 0 || figure_count_stacked(figure) > 0)
        draw_stack(&page);
    draw_panels(&page, false);
    arena_free(page.arena);
    return (Point){WIDTH, ceil(page.bottom + BORDER / 2)};
}
