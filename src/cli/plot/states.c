/* The states of recording.h. */
#include "cli/plot/recording.h"
#include "cli/plot/view.h"

#include <string.h>

#define STATE_SUFFIX ".active"

enum {
    MOST_STATES = 64
};

/* As a share of the run. Thinning may make shorter ones. */
static const double LEAST_OVERLAP = 0.01;

bool signal_is_state(const Signal *signal)
{
    const char *dot = strrchr(signal->name, '.');
    return dot && strcmp(dot, STATE_SUFFIX) == 0 && strchr(signal->name, '.') != dot;
}

void recording_add_states(Recording *recording, Signals states)
{
    Arena *arena = recording->figure.arena;
    VEC_EACH (state, states)
        if (signal_is_state(state) && recording->states.count < MOST_STATES)
            VEC_PUSH(
                arena, recording->states,
                (Curve){NULL, ARENA_COPY(arena, Signal, state, 1), track_new(arena, TRACK_SIGNAL)});
}

char *state_path(Arena *arena, const Curve *state)
{
    const char *name = state->y->name;
    return text_format(arena, "%.*s", (int)(strlen(name) - strlen(STATE_SUFFIX)), name);
}

static bool is_within(const Curve *inner, const Curve *outer)
{
    size_t stem = (size_t)(strrchr(outer->y->name, '.') + 1 - outer->y->name);
    return inner != outer && strncmp(inner->y->name, outer->y->name, stem) == 0;
}

bool state_has_substates(const Recording *recording, const Curve *state)
{
    VEC_EACH (other, recording->states)
        if (is_within(other, state))
            return true;
    return false;
}

static bool is_always_on(const Track *track)
{
    VEC_EACH (point, track->points)
        if (point->y == 0 && point->x > track->points.items[0].x)
            return false;
    return true;
}

static size_t parent_length(const Curve *state)
{
    const char *name = state->y->name;
    return (size_t)((const char *)memrchr(name, '.', strlen(name) - strlen(STATE_SUFFIX)) - name);
}

/* Charts in a component, and the regions of a chart, have nothing to show but their substates. */
static bool is_lane_telling(const Recording *recording, const Curve *state)
{
    size_t length = parent_length(state);
    VEC_EACH (other, recording->states)
        if (parent_length(other) == length &&
            strncmp(other->y->name, state->y->name, length) == 0 &&
            !(state_has_substates(recording, other) && is_always_on(other->track)))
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
static void add_band(Figure *figure, const Curve *state, const Scale *scale)
{
    char *parent = state_path(figure->arena, state);
    char *dot = strrchr(parent, '.');
    *dot = '\0';
    Series band = {.label = dot + 1, .track = state->track};
    Lane *lane = NULL;
    VEC_EACH (candidate, figure->lanes)
        if (!lane && strcmp((*candidate)->label, parent) == 0 && has_room(*candidate, &band, scale))
            lane = *candidate;
    lane = lane ? lane : figure_add_lane(figure, parent);
    band.colour = lane->bands.count;
    VEC_PUSH(figure->arena, lane->bands, band);
}

void recording_add_lanes(const Recording *recording, Figure *figure)
{
    VEC_EACH (state, recording->states) {
        const Track *track = state->track;
        if (track->points.count > 0 && is_lane_telling(recording, state))
            add_band(figure, state, &(Scale){track->points.items[0].x, recording->time, false});
    }
}
