#include "plot/viewport.h"
#include "unit.h"

enum {
    MANY = 1000000
};

static bool holds(const Polyline *polyline, PlotPoint wanted)
{
    VEC_EACH (point, polyline->points)
        if (point->x == wanted.x && point->y == wanted.y)
            return true;
    return false;
}

START_TEST(a_thinned_signal_keeps_every_lone_peak)
{
    Polyline *polyline = polyline_new(unit_arena(), POLYLINE_SIGNAL);
    for (int i = 0; i < MANY; i++)
        polyline_add(polyline, (PlotPoint){i, i % 5003 == 77 ? (i % 2 ? 9 : -9) : sin(i)});
    ck_assert_uint_le(polyline->points.count, 1 << 14);
    for (int i = 77; i < MANY; i += 5003)
        ck_assert(holds(polyline, (PlotPoint){i, i % 2 ? 9 : -9}));
    ck_assert(holds(polyline, (PlotPoint){0, 0}));
    ck_assert_double_eq(polyline_last(polyline).x, MANY - 1);
}
END_TEST

START_TEST(a_thinned_circle_stays_round)
{
    Polyline *polyline = polyline_new(unit_arena(), POLYLINE_PATH);
    for (int i = 0; i < MANY; i++)
        polyline_add(polyline, (PlotPoint){cos(i * 1e-3), sin(i * 1e-3)});
    ck_assert_uint_le(polyline->points.count, 1 << 17);
    const PlotPoint *points = polyline->points.items;
    double nearest = 1;
    for (uint32_t i = 1; i < polyline->points.count; i++)
        nearest =
            fmin(nearest, hypot(points[i].x + points[i - 1].x, points[i].y + points[i - 1].y) / 2);
    ck_assert_double_gt(nearest, 0.999);
}
END_TEST

START_TEST(a_gap_outlasts_thinning_and_is_not_drawn)
{
    Polyline *polyline = polyline_new(unit_arena(), POLYLINE_SIGNAL);
    for (int i = 0; i <= MANY; i++)
        polyline_add(polyline, (PlotPoint){i, i > MANY / 4 && i < MANY / 2 ? NAN : 1});
    Viewport viewport = {{0, MANY, false}, {0, 2, false}};
    double drawn = 0;
    for (uint32_t i = 0; i < polyline->points.count; i++) {
        PlotPoint ends[2];
        if (viewport_segment(&viewport, polyline, i, ends))
            drawn += ends[1].x - ends[0].x;
    }
    ck_assert_double_eq_tol(drawn, 0.75, 1e-9);
}
END_TEST

START_TEST(a_line_is_clipped_to_the_view)
{
    Polyline *polyline = polyline_new(unit_arena(), POLYLINE_PATH);
    polyline_add(polyline, (PlotPoint){-2, -1});
    polyline_add(polyline, (PlotPoint){6, 3});
    PlotPoint ends[2];
    ck_assert(viewport_segment(&(Viewport){{0, 2, false}, {0, 4, false}}, polyline, 1, ends));
    ck_assert(ends[0].x == 0 && ends[0].y == 0 && ends[1].x == 1 && ends[1].y == 0.25);
    ck_assert(!viewport_segment(&(Viewport){{0, 2, false}, {2, 4, false}}, polyline, 1, ends));
}
END_TEST

static const char *labels(Scale scale, double most)
{
    Text text = {.arena = unit_arena()};
    AxisTicks ticks = scale_ticks(text.arena, &scale, most);
    VEC_EACH (tick, ticks)
        if (tick->label)
            text_addf(&text, "%s ", tick->label);
    return text_string(&text);
}

START_TEST(ticks_are_round)
{
    ck_assert_str_eq(labels((Scale){0, 10, false}, 5), "0 2 4 6 8 10 ");
    ck_assert_str_eq(labels((Scale){-0.13, 0.31, false}, 5), "-0.1 0 0.1 0.2 0.3 ");
    ck_assert_str_eq(labels((Scale){293.14, 293.16, false}, 2), "293.14 293.15 293.16 ");
    ck_assert_str_eq(labels((Scale){0, 1.6e-9, false}, 4), "0 5e-10 1.0e-9 1.5e-9 ");
    ck_assert_str_eq(labels((Scale){-2, 2, true}, 8), "0.01 0.1 1 10 100 ");
    ck_assert_str_eq(labels((Scale){-12, 0, true}, 2), "1e-12 1e-6 1 ");
}
END_TEST

START_TEST(a_constant_and_a_logarithmic_range)
{
    Figure figure = {.arena = unit_arena(), .x.is_logarithmic = true};
    Panel *panel = figure_add_panel(&figure, PANEL_STACKED);
    Polyline *polyline =
        figure_add_series(&figure, &panel->series, "y", STROKE_LINE, POLYLINE_SIGNAL);
    for (int x = 0; x <= 1000; x += 10)
        polyline_add(polyline, (PlotPoint){x, 5});
    Viewport viewport = panel_viewport(&figure, panel, 0.05);
    ck_assert(viewport.x.low == 1 && viewport.x.high == 3);
    ck_assert_double_eq(scale_fraction(&viewport.x, 100), 0.5);
    ck_assert_double_eq(scale_fraction(&viewport.y, 5), 0.5);
}
END_TEST

START_TEST(equal_axes_only_widen)
{
    Viewport viewport = {{0, 2, false}, {0, 2, false}};
    viewport_equalize(&viewport, 3);
    ck_assert(viewport.x.low == -2 && viewport.x.high == 4 && viewport.y.low == 0 &&
              viewport.y.high == 2);
}
END_TEST

UNIT_SUITE("figure", a_thinned_signal_keeps_every_lone_peak, a_thinned_circle_stays_round,
           a_gap_outlasts_thinning_and_is_not_drawn, a_line_is_clipped_to_the_view, ticks_are_round,
           a_constant_and_a_logarithmic_range, equal_axes_only_widen)
