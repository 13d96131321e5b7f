#include "cli/plot/recording.h"

#include "cli/messages.h"
#include "cli/plot/terminal.h"
#include "cli/plot/view.h"

#include <string.h>

enum {
    MOST_CURVES = 100,
    MOST_PANELS = 12
};

/* A path without units is on equal axes if its two ranges differ by less than this factor. */
static const double LIKE_RANGES = 4;

Recording recording_start(Arena *arena, Feed *feed, mm_reporter *reporter)
{
    Track *marks = track_new(arena, TRACK_SIGNAL);
    return (Recording){.figure = {.arena = arena,
                                  .x = {.name = "time", .unit = "s"},
                                  .marks = {.label = "event", .track = marks}},
                       .feed = feed,
                       .reporter = reporter,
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

/* An axis has the name that its signals share: `x` for ball1.x and ball2.x. */
static void name_axis(Axis *axis, const Signal *signal, bool is_first)
{
    if (is_first)
        *axis = (Axis){.name = signal->name, .unit = signal->unit};
    else if (axis->name && !is_same(axis->name, signal->name))
        axis->name =
            is_same(last_part(axis->name), last_part(signal->name)) ? last_part(axis->name) : NULL;
}

static Panel *find_panel(Recording *recording, const char *group, const Signal *x, const Signal *y)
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

static const char *label_of(Arena *arena, const Signal *x, const Signal *y)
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

static bool is_drawn(const Recording *recording, const Signal *y)
{
    VEC_EACH (curve, recording->curves)
        if (!curve->x && curve->y->index == y->index)
            return true;
    return false;
}

Panel *recording_add(Recording *recording, const char *group, const Signal *x, const Signal *y,
                     const char *label)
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
    Track *track =
        figure_add_series(&recording->figure, &panel->series, label ? label : label_of(arena, x, y),
                          STROKE_LINE, x ? TRACK_PATH : TRACK_SIGNAL);
    VEC_PUSH(arena, recording->curves,
             (Curve){x ? ARENA_COPY(arena, Signal, x, 1) : NULL, ARENA_COPY(arena, Signal, y, 1),
                     track});
    return panel;
}

bool recording_add_signals(Recording *recording, Words patterns, bool by_argument)
{
    for (size_t i = 0; i < patterns.count; i++) {
        Signals found = {0};
        if (!recording->feed->find(recording->feed, patterns.items[i], &found))
            return false;
        VEC_EACH (signal, found)
            if (!signal_is_state(signal) && !is_drawn(recording, signal))
                recording_add(recording, by_argument && !signal->unit ? patterns.items[i] : NULL,
                              NULL, signal, NULL);
    }
    return true;
}

/* Each y goes with the one x, or with the x in the same place. */
static bool add_pairs(Recording *recording, const char *pair, Signals xs, Signals ys)
{
    for (uint32_t i = 0; i < ys.count; i++) {
        const Signal *x = xs.count == 1 ? xs.items : xs.count == ys.count ? &xs.items[i] : NULL;
        if (!x || x->origin != ys.items[i].origin)
            return complain(recording->reporter, "give one --xy for each path",
                            "--xy %s finds %u signal%s for x and %u for y, which make no pairs",
                            pair, xs.count, plural(xs.count), ys.count);
        recording_add(recording, NULL, x, &ys.items[i], NULL);
    }
    return true;
}

bool recording_add_paths(Recording *recording, Words pairs)
{
    Feed *feed = recording->feed;
    for (size_t i = 0; i < pairs.count; i++) {
        const char *pair = pairs.items[i];
        const char *colon = pair;
        for (bool is_quoted = false; *colon && (*colon != ':' || is_quoted); colon++)
            is_quoted ^= *colon == '\'';
        if (colon == pair || !*colon || !colon[1])
            return complain(recording->reporter, "as in --xy ball.x:ball.y",
                            "--xy takes two names with a colon between them, not '%s'", pair);
        const char *x = text_format(recording->figure.arena, "%.*s", (int)(colon - pair), pair);
        Signals xs = {0}, ys = {0};
        if (!feed->find(feed, x, &xs) || !feed->find(feed, colon + 1, &ys) ||
            !add_pairs(recording, pair, xs, ys))
            return false;
    }
    return true;
}

/* ---- Rows */

void recording_mark(Recording *recording, double time)
{
    Track *marks = recording->marks;
    if (marks->points.count == 0 || VEC_LAST(marks->points).x != time)
        track_add(marks, (Point){time, 0});
}

void recording_take(Recording *recording, double time)
{
    Feed *feed = recording->feed;
    VEC_EACH (curve, recording->curves)
        track_add(curve->track, (Point){curve->x ? feed->value(feed, curve->x) : time,
                                        feed->value(feed, curve->y)});
    VEC_EACH (state, recording->states)
        track_add(state->track, (Point){time, feed->value(feed, state->y)});
    if (time == recording->time)
        recording_mark(recording, time);
    recording->time = time;
}

static void choose_equality(const Figure *figure, Panel *panel)
{
    View view = panel_view(figure, panel, 0);
    double slope = (view.y.high - view.y.low) / (view.x.high - view.x.low);
    panel->kind = slope < LIKE_RANGES && slope > 1 / LIKE_RANGES ? PANEL_EQUAL : PANEL_FREE;
}

Figure recording_figure(Recording *recording, Arena *arena)
{
    Figure figure = recording->figure;
    figure.arena = arena;
    VEC_EACH (panel, figure.panels)
        if ((*panel)->kind != PANEL_STACKED && !(*panel)->x.unit && !(*panel)->y.unit)
            choose_equality(&figure, *panel);

    if (figure_count_stacked(&figure) > 0 || figure.panels.count == 0)
        recording_add_lanes(recording, &figure);
    return figure;
}

bool recording_show(Recording *recording, Picture *picture, int spare_rows)
{
    Figure figure = recording_figure(recording, recording->figure.arena);
    if (!picture)
        terminal_print(&figure, spare_rows);
    else if (!picture_write(picture, &figure))
        return false;
    if (recording->has_left_out)
        advise(recording->reporter, MM_NOTE,
               "the figure has only the first signals; choose others with --y");
    return true;
}
