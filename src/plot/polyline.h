/* polyline.h: the points of one curve, which are thinned as they come.
 * Promises: the memory that a curve takes is bounded, and thinning loses no peak. */
#ifndef MINIMO_PLOT_POLYLINE_H
#define MINIMO_PLOT_POLYLINE_H

#include "base/vec.h"

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} PlotPoint;

typedef enum {
    POLYLINE_SIGNAL, /* x never falls */
    POLYLINE_PATH    /* the points may go in any direction */
} PolylineKind;

typedef struct {
    Arena *arena;
    PolylineKind kind;
    VEC(PlotPoint) points; /* a gap is one point whose y is NaN; it never comes first or twice */
} Polyline;

Polyline *polyline_new(Arena *arena, PolylineKind kind);

/* A point that is not finite begins a gap. */
void polyline_add(Polyline *polyline, PlotPoint point);

/* Drops the points of a signal that are not needed to draw it from `x` on. */
void polyline_forget_before(Polyline *polyline, double x);

static inline bool is_gap(PlotPoint point)
{
    return isnan(point.y);
}

/* Returns the last point that is not a gap. The polyline must not be empty. */
static inline PlotPoint polyline_last(const Polyline *polyline)
{
    uint32_t from_end = is_gap(VEC_LAST(polyline->points)) ? 2 : 1;
    return polyline->points.items[polyline->points.count - from_end];
}

#endif
