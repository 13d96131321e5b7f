/* Records the states of charts, and puts them into the lanes of a figure. */
#include "plot/recording.h"

#include "plot/viewport.h"
#include "results/name_pattern.h"

#include <string.h>

enum {
    MOST_STATES = 64 /* a figure with more could not be read */
};

/* Two states count as active together if they overlap for this fraction of the run. Thinning can
 * make shorter overlaps between states that only follow each other. */
static const double LEAST_OVERLAP = 0.01;

void recording_add_states(Recording *recording, PlotSignals signals)
{
    Arena *arena = recording->figure.arena;
    VEC_EACH (signal, signals)
        if (name_is_like_state(signal->name) && recording->states.count < MOST_STATES)
            VEC_PUSH(arena, recording->states,
                     (RecordedCurve){.y = signal_keep(arena, signal),
                                     .polyline = polyline_new(arena, POLYLINE_SIGNAL),
                                     .state = name_of_state(arena, signal->name)});
}

static bool is_substate(const RecordedCurve *inner, const RecordedCurve *outer)
{
    size_t length = strlen(outer->state);
    return strncmp(inner->state, outer->state, length) == 0 && inner->state[length] == '.';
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
    return (size_t)(strrchr(state->state, '.') - state->state);
}

/* A lane shows a state and its siblings. It is of no use if all of them are always active and have
 * substates, as the regions of a chart do. */
static bool is_lane_useful(const Recording *recording, const RecordedCurve *state)
{
    size_t length = parent_length(state);
    VEC_EACH (other, recording->states)
        if (parent_length(other) == length && strncmp(other->state, state->state, length) == 0 &&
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
    char *parent = text_copy(figure->arena, state->state);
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

void recording_add_lanes(const Recording *recording, Figure *figure)
{
    VEC_EACH (state, recording->states) {
        const Polyline *polyline = state->polyline;
        if (polyline->points.count > 0 && is_lane_useful(recording, state))
            add_band(figure, state,
                     &(Scale){polyline->points.items[0].x, fmin(recording->time, recording->end),
                              false});
    }
}
