#include "cli/plot/track.h"

#include <string.h>

/* Differences of such numbers are still finite. */
static const double LARGEST = 1e300;

enum {
    MOST_CELLS = 2048 /* along an axis */
};

/* A path needs more, since it may cross a cell any number of times. */
static const uint32_t capacities[] = {[TRACK_SIGNAL] = 1 << 14, [TRACK_PATH] = 1 << 17};

typedef struct {
    Point origin, size;
} Mesh;

/* A power of two, so that the cells of a signal's later meshes are unions of earlier ones. */
static double cell_size(double extent, double cells)
{
    return extent / cells > 0 ? ldexp(2, ilogb(extent / cells)) : INFINITY;
}

static Mesh mesh_over(const Track *track, double cells)
{
    Point low = {INFINITY, INFINITY};
    Point high = {-INFINITY, -INFINITY};
    VEC_EACH (point, track->points) {
        low = (Point){fmin(low.x, point->x), fmin(low.y, point->y)};
        high = (Point){fmax(high.x, point->x), fmax(high.y, point->y)};
    }
    double height = track->kind == TRACK_PATH ? cell_size(high.y - low.y, cells) : INFINITY;
    return (Mesh){low, {cell_size(high.x - low.x, cells), height}};
}

static Point cell_of(const Mesh *mesh, Point point)
{
    return (Point){floor((point.x - mesh->origin.x) / mesh->size.x),
                   floor((point.y - mesh->origin.y) / mesh->size.y)};
}

/* The end of the points that stay in the cell of the one at `first`, which is no gap. */
static uint32_t end_of_visit(const Track *track, const Mesh *mesh, uint32_t first)
{
    const Point *points = track->points.items;
    Point cell = cell_of(mesh, points[first]);
    uint32_t end = first + 1;
    for (; end < track->points.count; end++) {
        Point next = cell_of(mesh, points[end]);
        if (!is_gap(points[end]) && (next.x != cell.x || next.y != cell.y))
            break;
    }
    return end;
}

/* Moves what is worth keeping of the points [first, end) down to `kept`, and returns its end. */
static uint32_t keep_extremes(Point *points, uint32_t first, uint32_t end, uint32_t kept)
{
    uint32_t left = first, right = first, low = first, high = first;
    for (uint32_t i = first; i < end; i++) {
        if (is_gap(points[i]))
            continue;
        left = points[i].x < points[left].x ? i : left;
        right = points[i].x >= points[right].x ? i : right;
        low = points[i].y < points[low].y ? i : low;
        high = points[i].y > points[high].y ? i : high;
    }
    for (uint32_t i = first; i < end; i++)
        if (i == first || i == end - 1 || i == left || i == right || i == low || i == high)
            points[kept++] = points[i];
    return kept;
}

static void thin_on(Track *track, Mesh mesh)
{
    uint32_t kept = 0;
    for (uint32_t first = 0, end; first < track->points.count; first = end) {
        end = end_of_visit(track, &mesh, first);
        kept = keep_extremes(track->points.items, first, end, kept);
    }
    track->points.count = kept;
}

/* It ends at the latest with one cell, which keeps six points. */
static void thin(Track *track)
{
    uint32_t target = capacities[track->kind] / 4 * 3;
    for (unsigned cells = MOST_CELLS; track->points.count > target; cells /= 2)
        thin_on(track, mesh_over(track, cells));
}

Track *track_new(Arena *arena, TrackKind kind)
{
    Track *track = ARENA_NEW(arena, Track);
    *track = (Track){.arena = arena, .kind = kind};
    return track;
}

static double bounded(double value)
{
    return fabs(value) > LARGEST ? copysign(LARGEST, value) : value;
}

void track_add(Track *track, Point point)
{
    if (isfinite(point.x) && isfinite(point.y))
        point = (Point){bounded(point.x), bounded(point.y)};
    else if (track->points.count > 0 && !is_gap(VEC_LAST(track->points)))
        point = (Point){VEC_LAST(track->points).x, NAN};
    else
        return;
    if (track->points.count == capacities[track->kind])
        thin(track);
    VEC_PUSH(track->arena, track->points, point);
}

void track_forget_before(Track *track, double x)
{
    Point *points = track->points.items;
    uint32_t first = 0;
    for (uint32_t i = 1; i < track->points.count && points[i].x < x; i++)
        first = is_gap(points[i]) ? first : i;
    if (first == 0)
        return;
    track->points.count -= first;
    memmove(points, points + first, track->points.count * sizeof *points);
}
