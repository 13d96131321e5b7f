/* Fills a figure from rows: it sorts signals into panels by their units, and names the axes. */
#include "plot/recording.h"

#include "plot/viewport.h"

#include <string.h>

/* A figure with more than these could not be read. */
enum {
    MOST_CURVES = 100,
    MOST_PANELS = 12
};

enum {
    MOST_OFFERS = 1000 /* each takes time for as long as too few before it are other than zero */
};

/* A path without units is probably geometric if its two ranges differ by less than this factor, and
 * so it gets equal axes. */
static const double SIMILAR_RANGES = 4;

Recording recording_start(Arena *arena, SignalSource *source)
{
    Polyline *marks = polyline_new(arena, POLYLINE_SIGNAL);
    return (Recording){.figure = {.arena = arena,
                                  .x = {.name = "time", .unit = "s"},
                                  .marks = {.label = "event", .polyline = marks}},
                       .source = source,
                       .marks = marks,
                       .begin = -INFINITY,
                       .end = INFINITY,
                       .time = NAN,
                       .most_offers = MOST_CURVES,
                       .most_panels = MOST_PANELS};
}

static bool is_same(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* ---- Curves */

static const char *last_part(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && !strchr(dot, ')') ? dot + 1 : name;
}

/* An axis gets the part of the name that its signals share, such as `x` for ball1.x and ball2.x. */
static void name_axis(FigureAxis *axis, const PlotSignal *signal, bool is_first)
{
    if (is_first)
        *axis = (FigureAxis){.name = signal->name, .unit = signal_shown_unit(signal)};
    else if (signal->formula && !is_same(axis->name, signal->name))
        axis->name = NULL;
    else if (axis->name && !is_same(axis->name, signal->name))
        axis->name =
            is_same(last_part(axis->name), last_part(signal->name)) ? last_part(axis->name) : NULL;
}

static Panel *find_panel(Recording *recording, const char *group, const PlotSignal *x,
                         const PlotSignal *y)
{
    Figure *figure = &recording->figure;
    for (uint32_t i = 0; i < figure->panels.count; i++) {
        Panel *panel = figure->panels.items[i];
        if (is_same(recording->groups.items[i], group) &&
            is_same(panel->y.unit, signal_shown_unit(y)) &&
            (panel->kind == PANEL_STACKED ? !x : x && is_same(panel->x.unit, signal_shown_unit(x))))
            return panel;
    }
    if (figure->panels.count == recording->most_panels)
        return NULL;
    VEC_PUSH(figure->arena, recording->groups, group);
    if (!x)
        return figure_add_panel(figure, PANEL_STACKED);
    return figure_add_panel(figure, x->unit && is_same(signal_shown_unit(x), signal_shown_unit(y))
                                        ? PANEL_EQUAL
                                        : PANEL_FREE);
}

/* A path of ball.y over ball.x is labelled `ball`, and any other path `(x, y)`. */
static const char *label_of(Arena *arena, const PlotSignal *x, const PlotSignal *y)
{
    const char *label = y->name;
    int stem = y->formula ? 0 : (int)(last_part(y->name) - y->name);
    if (x && stem > 0 && last_part(x->name) == x->name + stem &&
        strncmp(x->name, y->name, (size_t)stem) == 0)
        label = text_format(arena, "%.*s", stem - 1, y->name);
    else if (x)
        label = text_format(arena, "(%s, %s)", x->name, y->name);
    return y->origin ? text_format(arena, "%s: %s", y->origin, label) : label;
}

static bool is_drawn(const Recording *recording, const PlotSignal *y)
{
    VEC_EACH (curve, recording->curves)
        if (!curve->x && !y->formula && curve->y->index == y->index)
            return true;
    return false;
}

static RecordedCurve curve_of(Arena *arena, const char *group, const PlotSignal *x,
                              const PlotSignal *y)
{
    return (RecordedCurve){x ? signal_keep(arena, x) : NULL, signal_keep(arena, y),
                           polyline_new(arena, x ? POLYLINE_PATH : POLYLINE_SIGNAL),
                           .group = group};
}

static Panel *add_curve(Recording *recording, RecordedCurve curve, const char *label)
{
    Arena *arena = recording->figure.arena;
    const PlotSignal *x = curve.x, *y = curve.y;
    Panel *panel =
        recording->curves.count < MOST_CURVES ? find_panel(recording, curve.group, x, y) : NULL;
    if (!panel) {
        recording->has_left_out = true;
        return NULL;
    }
    name_axis(&panel->y, y, panel->series.count == 0);
    if (x)
        name_axis(&panel->x, x, panel->series.count == 0);
    Series series = {label ? label : label_of(arena, x, y), curve.polyline,
                     .colour = panel->series.count, .own_colour = y->colour};
    VEC_EACH (earlier, panel->series) /* two variables of one component must still be told apart */
        series.own_colour = earlier->own_colour == y->colour ? 0 : series.own_colour;
    VEC_PUSH(arena, panel->series, series);
    VEC_PUSH(arena, recording->curves, curve);
    return panel;
}

Panel *recording_add(Recording *recording, const char *group, const PlotSignal *x,
                     const PlotSignal *y, const char *label)
{
    return add_curve(recording, curve_of(recording->figure.arena, group, x, y), label);
}

/* Returns whether the signal is recorded as a state, which then remembers that it was wanted. */
static bool is_left_to_lane(Recording *recording, const char *group, const PlotSignal *signal)
{
    VEC_EACH (state, recording->states)
        if (strcmp(state->y->name, signal->name) == 0) {
            state->is_wanted = true;
            state->group = group;
            return true;
        }
    return false;
}

bool recording_add_signals(Recording *recording, const char *const *patterns, bool panel_per_item,
                           Diags *diags)
{
    for (; patterns && *patterns; patterns++) {
        PlotSignals found = {0};
        if (!signals_find(recording->figure.arena, recording->source, *patterns, &found, diags))
            return false;
        VEC_EACH (signal, found) {
            const char *group =
                (panel_per_item || signal->formula) && !signal->unit ? *patterns : NULL;
            if (!is_left_to_lane(recording, group, signal) && !is_drawn(recording, signal))
                recording_add(recording, group, NULL, signal, NULL);
        }
    }
    return true;
}

/* If there is one x, every y is drawn over it. Otherwise the two lists are paired in order. */
static bool add_pairs(Recording *recording, const char *pair, PlotSignals xs, PlotSignals ys,
                      Diags *diags)
{
    for (uint32_t i = 0; i < ys.count; i++) {
        const PlotSignal *x = xs.count == 1 ? xs.items : xs.count == ys.count ? &xs.items[i] : NULL;
        if (!x || x->origin != ys.items[i].origin)
            return diag_refuse(diags, "give one --xy for each path",
                               "--xy %s finds %u signal%s for x and %u for y, which make no pairs",
                               pair, xs.count, plural(xs.count), ys.count);
        recording_add(recording, NULL, x, &ys.items[i], NULL);
    }
    return true;
}

bool recording_add_paths(Recording *recording, const char *const *pairs, Diags *diags)
{
    SignalSource *source = recording->source;
    for (; pairs && *pairs; pairs++) {
        const char *pair = *pairs;
        const char *colon = pair;
        for (bool is_quoted = false; *colon && (*colon != ':' || is_quoted); colon++)
            is_quoted ^= *colon == '\'';
        if (colon == pair || !*colon || !colon[1])
            return diag_refuse(diags, "as in --xy ball.x:ball.y",
                               "--xy takes two names with a colon between them, not '%s'", pair);
        const char *x = text_format(recording->figure.arena, "%.*s", (int)(colon - pair), pair);
        PlotSignals xs = {0}, ys = {0};
        if (!signals_find(recording->figure.arena, source, x, &xs, diags) ||
            !signals_find(recording->figure.arena, source, colon + 1, &ys, diags) ||
            !add_pairs(recording, pair, xs, ys, diags))
            return false;
    }
    return true;
}

/* ---- Offers */

static void add_offer(Recording *recording, RecordedCurve offer)
{
    if (recording->curves.count < recording->most_offers)
        add_curve(recording, offer, NULL);
    else
        recording->has_left_out = true;
}

void recording_offer(Recording *recording, const char *group, const PlotSignal *signal)
{
    if (recording->offers.count == MOST_OFFERS || is_left_to_lane(recording, group, signal))
        return;
    Arena *arena = recording->figure.arena;
    VEC_PUSH(arena, recording->offers, curve_of(arena, group, NULL, signal));
    add_offer(recording, VEC_LAST(recording->offers));
}

/* A signal that is zero in one result is still drawn beside the same of another. */
static bool is_worth_drawing(const Recording *recording, const RecordedCurve *offer)
{
    VEC_EACH (other, recording->offers)
        if (other->is_nonzero &&
            (other == offer || (offer->y->origin && is_same(other->y->name, offer->y->name))))
            return true;
    return false;
}

static void drop_zeros(Recording *recording)
{
    bool has_nonzero = false;
    VEC_EACH (offer, recording->offers)
        has_nonzero |= offer->is_nonzero;
    if (!has_nonzero)
        return;
    recording->curves.count = recording->groups.count = recording->figure.panels.count = 0;
    recording->has_left_out = recording->offers.count == MOST_OFFERS;
    uint32_t needed = recording->most_offers;
    VEC_EACH (offer, recording->offers) {
        if (needed == 0 || is_worth_drawing(recording, offer))
            add_offer(recording, *offer);
        needed -= needed > 0 && offer->is_nonzero;
    }
}

/* A file has no types, so a Real such as `grid.power.active` is known only by its values. */
static void drop_false_states(Recording *recording)
{
    uint32_t kept = 0;
    VEC_EACH (state, recording->states) {
        if (!state->is_number)
            recording->states.items[kept++] = *state;
        else if (state->is_wanted)
            add_curve(recording, *state, NULL);
    }
    recording->states.count = kept;
}

void recording_finish(Recording *recording)
{
    drop_zeros(recording);
    drop_false_states(recording);
}

/* ---- Rows */

void recording_mark(Recording *recording, double time)
{
    Polyline *marks = recording->marks;
    if (time >= recording->begin && time <= recording->end &&
        (marks->points.count == 0 || VEC_LAST(marks->points).x != time))
        polyline_add(marks, (PlotPoint){time, 0});
}

/* Adds the point at which the line from the row before crosses a time, if it does. */
static void add_crossing(const Recording *recording, const RecordedCurve *curve, PlotPoint point,
                         double time, double limit)
{
    if (!(recording->time < limit && limit < time))
        return;
    double part = (limit - recording->time) / (time - recording->time);
    PlotPoint from = curve->latest;
    polyline_add(curve->polyline, (PlotPoint){curve->x ? from.x + part * (point.x - from.x) : limit,
                                              from.y + part * (point.y - from.y)});
}

static void extend(const Recording *recording, RecordedCurve *curve, double time)
{
    PlotPoint point = {curve->x ? signal_value(recording->source, curve->x, time) : time,
                       signal_value(recording->source, curve->y, time)};
    add_crossing(recording, curve, point, time, recording->begin);
    add_crossing(recording, curve, point, time, recording->end);
    if (time >= recording->begin && time <= recording->end) {
        polyline_add(curve->polyline, point);
        curve->is_nonzero |= fabs(point.y) > 0;
    }
    curve->latest = point;
}

/* An offer can no longer be drawn once enough before it have been other than zero. */
void recording_take(Recording *recording, double time)
{
    uint32_t needed = recording->most_offers;
    for (uint32_t i = 0; i < recording->offers.count && needed > 0; i++) {
        extend(recording, &recording->offers.items[i], time);
        needed -= recording->offers.items[i].is_nonzero;
    }
    for (uint32_t i = 0; i < recording->curves.count && recording->offers.count == 0; i++)
        extend(recording, &recording->curves.items[i], time);
    VEC_EACH (state, recording->states) {
        extend(recording, state, time);
        state->is_number |= fabs(state->latest.y) > 0 && state->latest.y != 1;
    }
    if (time == recording->time)
        recording_mark(recording, time);
    recording->time = time;
}

bool recording_check_times(const Recording *recording, Diags *diags)
{
    if (!(recording->begin < recording->end))
        return diag_refuse(diags, NULL, "the stop time, %g, is not after the start time, %g",
                           recording->end, recording->begin);
    bool has_points = isinf(recording->begin) && isinf(recording->end);
    VEC_EACH (curve, recording->curves)
        has_points |= curve->polyline->points.count > 0;
    return has_points || diag_refuse(diags, NULL, "there is nothing to draw from time %g to %g",
                                     recording->begin, recording->end);
}

static void choose_axes_kind(const Figure *figure, Panel *panel)
{
    Viewport viewport = panel_viewport(figure, panel, 0);
    double slope = (viewport.y.high - viewport.y.low) / (viewport.x.high - viewport.x.low);
    panel->kind = slope < SIMILAR_RANGES && slope > 1 / SIMILAR_RANGES ? PANEL_EQUAL : PANEL_FREE;
}

Figure recording_figure(Recording *recording, Arena *arena)
{
    Figure figure = recording->figure;
    figure.arena = arena;
    VEC_EACH (panel, figure.panels)
        if ((*panel)->kind != PANEL_STACKED && !(*panel)->x.unit && !(*panel)->y.unit)
            choose_axes_kind(&figure, *panel);

    if (figure_count_stacked(&figure) > 0 || figure.panels.count == 0)
        recording_add_lanes(recording, &figure);
    return figure;
}
