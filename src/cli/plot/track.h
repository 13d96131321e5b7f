/* track.h: the points of one curve, thinned as they stream in.
 * Promises: memory is bounded. Of the points that follow each other within one cell of a grid finer
 *           than a picture shows, the first, the last and the extremes stay, so no peak is lost
 *           (Jugel and others, "M4: a visualization-oriented time series data aggregation"). */
#ifndef MINIMO_CLI_PLOT_TRACK_H
#define MINIMO_CLI_PLOT_TRACK_H

#include "api/toolkit.h"

#include <math.h>

typedef struct {
    double x, y;
} Point;

typedef enum {
    TRACK_SIGNAL, /* x rises */
    TRACK_PATH    /* it may go anywhere */
} TrackKind;

typedef struct {
    Arena *arena;
    TrackKind kind;
    VEC(Point) points; /* a gap is one point whose y is NaN */
} Track;

Track *track_new(Arena *arena, TrackKind kind);

/* A point that is not finite begins a gap. */
void track_add(Track *track, Point point);

/* Drops what a signal's line does not need from `x` on. */
void track_forget_before(Track *track, double x);

static inline bool is_gap(Point point)
{
    return isnan(point.y);
}

/* The last point that is no gap, of a track that has any. */
static inline Point track_last(const Track *track)
{
    return track->points.items[track->points.count - (is_gap(VEC_LAST(track->points)) ? 2 : 1)];
}

#endif
