/* Fills a figure from rows: it sorts signals into panels by their units, names the axes, and puts
 * the states of charts into lanes. */
#include "plot/recording.h"

#include "plot/viewport.h"

#include <string.h>

#define STATE_SUFFIX ".active"
static const char MACHINE_PREFIX[] = "activeState(";

/* A figure with more than these could not be read. */
enum {
    MOST_CURVES = 100,
    MOST_PANELS = 12,
    MOST_STATES = 64
};

/* A path without units is probably geometric if its two ranges differ by less than this factor, and
 * so it gets equal axes. */
static const double SIMILAR_RANGES = 4;

/* Two states count as active together if they overlap for this fraction of the run. Thinning can
 * make shorter overlaps between states that only follow each other. */
static const double LEAST_OVERLAP = 0.01;

Recording recording_start(Arena *arena, SignalSource *source)
{
    Polyline *marks = polyline_new(arena, POLYLINE_SIGNAL);
    return (Recording){.figure = {.arena = arena,
                                  .x = {.name = "time", .unit = "s"},
                                  .marks = {.label = "event", .polyline = marks}},
                       .source = source,
                       .marks = marks,
                       .time = NAN,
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
        *axis = (FigureAxis){.name = signal->name, .unit = signal->unit};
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
        if (is_same(recording->groups.items[i], group) && is_same(panel->y.unit, y->unit) &&
            (panel->kind == PANEL_STACKED ? !x : x && is_same(panel->x.unit, x->unit)))
            return panel;
    }
    if (figure->panels.count == recording->most_panels)
        return NULL;
    VEC_PUSH(figure->arena, recording->groups, group);
    if (!x)
        return figure_add_panel(figure, PANEL_STACKED);
    return figure_add_panel(figure,
                            x->unit && is_same(x->unit, y->unit) ? PANEL_EQUAL : PANEL_FREE);
}

/* A path of ball.y over ball.x is labelled `ball`, and any other path `(x, y)`. */
static const char *label_of(Arena *arena, const PlotSignal *x, const PlotSignal *y)
{
    const char *label = y->name;
    int stem = (int)(last_part(y->name) - y->name);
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
        if (!curve->x && curve->y->index == y->index)
            return true;
    return false;
}

Panel *recording_add(Recording *recording, const char *group, const PlotSignal *x,
                     const PlotSignal *y, const char *label)
{
    Arena *arena = recording->figure.arena;
    Panel *panel =
        recording->curves.count < MOST_CURVES ? find_panel(recording, group, x, y) : NULL;
    if (!panel) {
        recording->has_left_out = true;
        return NULL;
    }
    name_axis(&panel->y, y, panel->series.count == 0);
    if (x)
        name_axis(&panel->x, x, panel->series.count == 0);
    Polyline *polyline =
        figure_add_series(&recording->figure, &panel->series, label ? label : label_of(arena, x, y),
                          STROKE_LINE, x ? POLYLINE_PATH : POLYLINE_SIGNAL);
    VEC_PUSH(arena, recording->curves,
             (RecordedCurve){x ? ARENA_COPY(arena, PlotSignal, x, 1) : NULL,
                             ARENA_COPY(arena, PlotSignal, y, 1), polyline});
    return panel;
}

bool recording_add_signals(Recording *recording, const char *const *patterns, bool panel_per_item)
{
    for (; patterns && *patterns; patterns++) {
        PlotSignals found = {0};
        if (!recording->source->find(recording->source, *patterns, &found))
            return false;
        VEC_EACH (signal, found)
            if (!signal_is_state(signal) && !is_drawn(recording, signal))
                recording_add(recording, panel_per_item && !signal->unit ? *patterns : NULL, NULL,
                              signal, NULL);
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
        if (!source->find(source, x, &xs) || !source->find(source, colon + 1, &ys) ||
            !add_pairs(recording, pair, xs, ys, diags))
            return false;
    }
    return true;
}

/* ---- States */

/* A state of a clocked state machine is drawn like one of a chart that is called "states". */
static const char *name_as_in_chart(Arena *arena, const char *name)
{
    size_t prefix = strlen(MACHINE_PREFIX);
    if (strncmp(name, MACHINE_PREFIX, prefix) != 0)
        return name;
    return text_format(arena, "states.%.*s%s", (int)(strlen(name) - prefix - 1), name + prefix,
                       STATE_SUFFIX);
}

bool signal_is_state(const PlotSignal *signal)
{
    if (strncmp(signal->name, MACHINE_PREFIX, strlen(MACHINE_PREFIX)) == 0)
        return signal->name[strlen(signal->name) - 1] == ')';
    const char *dot = strrchr(signal->name, '.');
    return dot && strcmp(dot, STATE_SUFFIX) == 0 && strchr(signal->name, '.') != dot;
}

void recording_add_states(Recording *recording, PlotSignals signals)
{
    Arena *arena = recording->figure.arena;
    VEC_EACH (state, signals) {
        if (!signal_is_state(state) || recording->states.count == MOST_STATES)
            continue;
        PlotSignal *named = ARENA_COPY(arena, PlotSignal, state, 1);
        named->name = name_as_in_chart(arena, state->name);
        VEC_PUSH(arena, recording->states,
                 (RecordedCurve){NULL, named, polyline_new(arena, POLYLINE_SIGNAL)});
    }
}

char *state_path(Arena *arena, const RecordedCurve *state)
{
    const char *name = state->y->name;
    return text_format(arena, "%.*s", (int)(strlen(name) - strlen(STATE_SUFFIX)), name);
}

static bool is_substate(const RecordedCurve *inner, const RecordedCurve *outer)
{
    size_t stem = (size_t)(strrchr(outer->y->name, '.') + 1 - outer->y->name);
    return inner != outer && strncmp(inner->y->name, outer->y->name, stem) == 0;
}

bool state_has_substates(const Recording *recording, const RecordedCurve *state)
{
    VEC_EACH (other, recording->states)
        if (is_substate(other, state))
            return true;
    return false;
}

static bool is_always_active(const Polyline *polyline)
{
    VEC_EACH (point, polyline->points)
        if (point->y == 0 && point->x > polyline->points.items[0].x)
            return false;
    return true;
}

static size_t parent_length(const RecordedCurve *state)
{
    const char *name = state->y->name;
    return (size_t)((const char *)memrchr(name, '.', strlen(name) - strlen(STATE_SUFFIX)) - name);
}

/* A lane shows a state and its siblings. It is of no use if all of them are always active and have
 * substates, as the regions of a chart do. */
static bool is_lane_useful(const Recording *recording, const RecordedCurve *state)
{
    size_t length = parent_length(state);
    VEC_EACH (other, recording->states)
        if (parent_length(other) == length &&
            strncmp(other->y->name, state->y->name, length) == 0 &&
            !(state_has_substates(recording, other) && is_always_active(other->polyline)))
            return true;
    return false;
}

static bool overlap(const Series *a, const Series *b, const Scale *scale)
{
    uint32_t at_a = 0, at_b = 0;
    double from_a, to_a, from_b, to_b;
    bool has_both =
        band_next(a, scale, &at_a, &from_a, &to_a) && band_next(b, scale, &at_b, &from_b, &to_b);
    while (has_both && fmin(to_a, to_b) - fmax(from_a, from_b) < LEAST_OVERLAP)
        has_both = to_a < to_b ? band_next(a, scale, &at_a, &from_a, &to_a)
                               : band_next(b, scale, &at_b, &from_b, &to_b);
    return has_both;
}

static bool has_room(const Lane *lane, const Series *band, const Scale *scale)
{
    VEC_EACH (other, lane->bands)
        if (overlap(other, band, scale))
            return false;
    return true;
}

/* The substates of one state share a lane, unless they are active together. */
static void add_band(Figure *figure, const RecordedCurve *state, const Scale *scale)
{
    char *parent = state_path(figure->arena, state);
    char *dot = strrchr(parent, '.');
    *dot = '\0';
    Series band = {.label = dot + 1, .polyline = state->polyline};
    Lane *lane = NULL;
    VEC_EACH (candidate, figure->lanes)
        if (!lane && strcmp((*candidate)->label, parent) == 0 && has_room(*candidate, &band, scale))
            lane = *candidate;
    lane = lane ? lane : figure_add_lane(figure, parent);
    band.colour = lane->bands.count;
    VEC_PUSH(figure->arena, lane->bands, band);
}

static void add_lanes(const Recording *recording, Figure *figure)
{
    VEC_EACH (state, recording->states) {
        const Polyline *polyline = state->polyline;
        if (polyline->points.count > 0 && is_lane_useful(recording, state))
            add_band(figure, state, &(Scale){polyline->points.items[0].x, recording->time, false});
    }
}

/* ---- Rows */

void recording_mark(Recording *recording, double time)
{
    Polyline *marks = recording->marks;
    if (marks->points.count == 0 || VEC_LAST(marks->points).x != time)
        polyline_add(marks, (PlotPoint){time, 0});
}

void recording_take(Recording *recording, double time)
{
    SignalSource *source = recording->source;
    VEC_EACH (curve, recording->curves)
        polyline_add(curve->polyline, (PlotPoint){curve->x ? source->value(source, curve->x) : time,
                                                  source->value(source, curve->y)});
    VEC_EACH (state, recording->states)
        polyline_add(state->polyline, (PlotPoint){time, source->value(source, state->y)});
    if (time == recording->time)
        recording_mark(recording, time);
    recording->time = time;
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
        add_lanes(recording, &figure);
    return figure;
}
