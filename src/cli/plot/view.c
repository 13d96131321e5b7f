#include "cli/plot/view.h"

#include <stdlib.h>
#include <string.h>

/* Data that vary by less than this share of their size are drawn as constant: it is rounding. */
static const double FLAT = 1e-11;
static const double TINY = 1e-300;

/* A share may miss the range by this much and still count as inside. */
static const double SLACK = 1e-9;

static double position(bool is_logarithmic, double value)
{
    if (!is_logarithmic)
        return value;
    return value > 0 ? log10(value) : NAN;
}

double scale_share(const Scale *scale, double value)
{
    return (position(scale->is_logarithmic, value) - scale->low) / (scale->high - scale->low);
}

static bool is_inside(double share)
{
    return share >= -SLACK && share <= 1 + SLACK;
}

/* ---- Ranges */

static Scale empty_scale(const Axis *axis)
{
    return (Scale){INFINITY, -INFINITY, axis->is_logarithmic};
}

static void include(Scale *scale, double value)
{
    double at = position(scale->is_logarithmic, value);
    scale->low = fmin(scale->low, at);
    scale->high = fmax(scale->high, at);
}

static void include_all_x(Scale *scale, SeriesList list)
{
    VEC_EACH (series, list)
        VEC_EACH (point, series->track->points)
            include(scale, point->x);
}

static bool is_flat(const Scale *scale)
{
    return !(scale->high - scale->low > fmax(FLAT * fabs(scale->high), TINY));
}

static Scale finish(Scale data, const Axis *axis, double margin)
{
    if (data.low > data.high)
        data.low = data.high = 0;
    double room = margin * (data.high - data.low);
    if (is_flat(&data))
        room = fabs(data.high) > 100 * TINY && !data.is_logarithmic ? fabs(data.high) / 10 : 1;
    data.low -= room;
    data.high += room;

    Scale asked = data;
    if (axis->has_min)
        asked.low = position(data.is_logarithmic, axis->min);
    if (axis->has_max)
        asked.high = position(data.is_logarithmic, axis->max);
    return is_flat(&asked) || !isfinite(asked.high - asked.low) ? data : asked;
}

Scale view_shared_scale(const Figure *figure)
{
    Scale scale = empty_scale(&figure->x);
    VEC_EACH (panel, figure->panels)
        if ((*panel)->kind == PANEL_STACKED)
            include_all_x(&scale, (*panel)->series);
    VEC_EACH (lane, figure->lanes)
        include_all_x(&scale, (*lane)->bands);
    return finish(scale, &figure->x, 0);
}

static Scale own_scale(const Panel *panel, double margin)
{
    Scale scale = empty_scale(&panel->x);
    include_all_x(&scale, panel->series);
    return finish(scale, &panel->x, margin);
}

View panel_view(const Figure *figure, const Panel *panel, double margin)
{
    Scale x = panel->kind == PANEL_STACKED ? view_shared_scale(figure) : own_scale(panel, margin);
    Scale y = empty_scale(&panel->y);
    VEC_EACH (series, panel->series)
        VEC_EACH (point, series->track->points)
            if (is_inside(scale_share(&x, point->x)))
                include(&y, point->y);
    return (View){x, finish(y, &panel->y, margin)};
}

static void widen_to(Scale *scale, double length)
{
    double room = fmax(0, length - (scale->high - scale->low)) / 2;
    scale->low -= room;
    scale->high += room;
}

void view_equalize(View *view, double aspect)
{
    widen_to(&view->x, (view->y.high - view->y.low) * aspect);
    widen_to(&view->y, (view->x.high - view->x.low) / aspect);
}

/* ---- Clipping, after Liang and Barsky */

static Point shares_of(const View *view, Point point)
{
    return (Point){scale_share(&view->x, point.x), scale_share(&view->y, point.y)};
}

bool view_place(const View *view, Point point, Point *place)
{
    *place = shares_of(view, point);
    return is_inside(place->x) && is_inside(place->y);
}

/* Narrows the part [*enter, *leave] of a line to where one of its coordinates is inside. */
static bool clip(double from, double to, double *enter, double *leave)
{
    if (is_inside(from) && is_inside(to))
        return true;
    if (from == to)
        return false;
    double at_zero = from / (from - to);
    double at_one = (from - 1) / (from - to);
    *enter = fmax(*enter, fmin(at_zero, at_one));
    *leave = fmin(*leave, fmax(at_zero, at_one));
    return *enter <= *leave;
}

static Point between(Point from, Point to, double part)
{
    return (Point){fmin(1, fmax(0, (1 - part) * from.x + part * to.x)),
                   fmin(1, fmax(0, (1 - part) * from.y + part * to.y))};
}

bool view_segment(const View *view, const Track *track, uint32_t index, Point ends[2])
{
    Point to = shares_of(view, track->points.items[index]);
    Point from = index > 0 ? shares_of(view, track->points.items[index - 1]) : to;
    if (!isfinite(from.x + from.y))
        from = to;
    double enter = 0, leave = 1;
    if (!isfinite(to.x + to.y) || !clip(from.x, to.x, &enter, &leave) ||
        !clip(from.y, to.y, &enter, &leave))
        return false;
    ends[0] = between(from, to, enter);
    ends[1] = between(from, to, leave);
    return true;
}

static bool is_on(Point point)
{
    return !is_gap(point) && point.y != 0;
}

bool band_next(const Series *band, const Scale *scale, uint32_t *at, double *from, double *to)
{
    const Point *points = band->track->points.items;
    uint32_t count = band->track->points.count;
    for (; *at < count; ++*at) {
        if (!is_on(points[*at]))
            continue;
        *from = fmax(0, scale_share(scale, points[*at].x));
        while (*at < count && is_on(points[*at]))
            ++*at;
        *to = fmin(1, scale_share(scale, points[*at < count ? *at : count - 1].x));
        if (*from <= *to)
            return true;
    }
    return false;
}

/* ---- Ticks */

double round_step(double length)
{
    double power = pow(10, floor(log10(length)));
    double factor = length / power * (1 - SLACK);
    return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

static int magnitude(double value)
{
    return (int)floor(log10(fabs(value)) + SLACK);
}

/* With the digits that tell multiples of `step` apart, in one form for all up to `largest`. */
static const char *tick_label(Arena *arena, double value, double step, double largest)
{
    if (value == 0)
        return "0";
    if (magnitude(largest) >= -3 && magnitude(largest) < 6)
        return text_format(arena, "%.*f", magnitude(step) < 0 ? -magnitude(step) : 0, value);
    char *label = text_format(arena, "%.*e", magnitude(value) - magnitude(step), value);
    char *exponent = strchr(label, 'e') + 1;
    return text_format(arena, "%.*s%ld", (int)(exponent - label), label,
                       strtol(exponent, NULL, 10));
}

Ticks scale_ticks_by(Arena *arena, const Scale *scale, double step)
{
    Ticks ticks = {0};
    double largest = fmax(fabs(scale->low), fabs(scale->high));
    double first = ceil(scale->low / step - SLACK);
    for (unsigned i = 0; (first + i) * step <= scale->high + SLACK * step; i++) {
        double value = (first + i) * step;
        VEC_PUSH(arena, ticks,
                 (Tick){scale_share(scale, value), tick_label(arena, value, step, largest)});
    }
    return ticks;
}

/* Labels stand at powers of ten: at every few of them, or with room to spare at 2 and 5 too. */
static Ticks logarithmic_ticks(Arena *arena, const Scale *scale, double most)
{
    Ticks ticks = {0};
    double decades = scale->high - scale->low;
    int stride = (int)ceil(decades / most);
    for (int power = (int)floor(scale->low); power <= (int)ceil(scale->high); power++) {
        for (int digit = 1; digit <= (stride == 1 ? 9 : 1); digit++) {
            double unit = pow(10, power);
            double share = scale_share(scale, digit * unit);
            bool is_major = digit == 1 ? power % stride == 0
                                       : decades < 0.7 || (decades < 2 && 10 % digit == 0);
            const char *label = is_major ? tick_label(arena, digit * unit, unit, unit) : NULL;
            if (is_inside(share))
                VEC_PUSH(arena, ticks, (Tick){share, label});
        }
    }
    return ticks;
}

Ticks scale_ticks(Arena *arena, const Scale *scale, double most)
{
    most = fmax(most, 2);
    if (scale->is_logarithmic)
        return logarithmic_ticks(arena, scale, most);
    return scale_ticks_by(arena, scale, round_step((scale->high - scale->low) / most));
}
