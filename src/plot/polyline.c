/* Keeps the points of a curve within a fixed capacity, by the M4 aggregation (Jugel, Jerzak,
 * Hackenbroich and Markl, "M4: A Visualization-Oriented Time Series Data Aggregation", 2014).
 *
 * When a polyline is full, a mesh is laid over it whose cells are smaller than a pixel. Of each run
 * of consecutive points within one cell, only the first, the last, and those with the least and the
 * greatest x and y are kept. The drawn line therefore reaches the same extremes as before. For a
 * signal the cells are columns of unlimited height. If this frees less than a quarter of the
 * capacity, it is repeated with cells that are twice as large.
 *
 * Not handled: a path that circles thousands of times needs a coarse mesh, and then shows corners.
 */
#include "plot/polyline.h"

#include <string.h>

/* Coordinates are limited to this, so that their differences stay finite. */
static const double LARGEST = 1e300;

enum {
    MOST_CELLS = 2048 /* along one axis; a picture has fewer pixels than that */
};

/* A signal keeps up to four points for each cell, and has room for twice as many. A path needs
 * more, since it may cross a cell any number of times. */
static const uint32_t capacities[] = {[POLYLINE_SIGNAL] = 1 << 14, [POLYLINE_PATH] = 1 << 17};

typedef struct {
    PlotPoint origin, size;
} Mesh;

/* The size is a power of two, so that each cell of a later mesh is a union of earlier cells. */
static double cell_size(double extent, double cells)
{
    return extent / cells > 0 ? ldexp(2, ilogb(extent / cells)) : INFINITY;
}

static Mesh mesh_over(const Polyline *polyline, double cells)
{
    PlotPoint low = {INFINITY, INFINITY};
    PlotPoint high = {-INFINITY, -INFINITY};
    VEC_EACH (point, polyline->points) {
        low = (PlotPoint){fmin(low.x, point->x), fmin(low.y, point->y)};
        high = (PlotPoint){fmax(high.x, point->x), fmax(high.y, point->y)};
    }
    double height = polyline->kind == POLYLINE_PATH ? cell_size(high.y - low.y, cells) : INFINITY;
    return (Mesh){low, {cell_size(high.x - low.x, cells), height}};
}

static PlotPoint cell_of(const Mesh *mesh, PlotPoint point)
{
    return (PlotPoint){floor((point.x - mesh->origin.x) / mesh->size.x),
                       floor((point.y - mesh->origin.y) / mesh->size.y)};
}

/* Returns the end of the run of points that stay in the cell of the point at `first`. */
static uint32_t end_of_run(const Polyline *polyline, const Mesh *mesh, uint32_t first)
{
    const PlotPoint *points = polyline->points.items;
    PlotPoint cell = cell_of(mesh, points[first]);
    uint32_t end = first + 1;
    for (; end < polyline->points.count; end++) {
        PlotPoint next = cell_of(mesh, points[end]);
        if (!is_gap(points[end]) && (next.x != cell.x || next.y != cell.y))
            break;
    }
    return end;
}

/* Moves the points of [first, end) that are to stay down to `kept`, and returns their new end. */
static uint32_t keep_extremes(PlotPoint *points, uint32_t first, uint32_t end, uint32_t kept)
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

static void thin_on(Polyline *polyline, Mesh mesh)
{
    uint32_t kept = 0;
    for (uint32_t first = 0, end; first < polyline->points.count; first = end) {
        end = end_of_run(polyline, &mesh, first);
        kept = keep_extremes(polyline->points.items, first, end, kept);
    }
    polyline->points.count = kept;
}

/* The loop ends at the latest with a single cell, which keeps six points. */
static void thin(Polyline *polyline)
{
    uint32_t target = capacities[polyline->kind] / 4 * 3;
    for (unsigned cells = MOST_CELLS; polyline->points.count > target; cells /= 2)
        thin_on(polyline, mesh_over(polyline, cells));
}

Polyline *polyline_new(Arena *arena, PolylineKind kind)
{
    Polyline *polyline = ARENA_NEW(arena, Polyline);
    *polyline = (Polyline){.arena = arena, .kind = kind};
    return polyline;
}

static double bounded(double value)
{
    return fabs(value) > LARGEST ? copysign(LARGEST, value) : value;
}

void polyline_add(Polyline *polyline, PlotPoint point)
{
    if (isfinite(point.x) && isfinite(point.y))
        point = (PlotPoint){bounded(point.x), bounded(point.y)};
    else if (polyline->points.count > 0 && !is_gap(VEC_LAST(polyline->points)))
        point = (PlotPoint){VEC_LAST(polyline->points).x, NAN};
    else
        return;
    if (polyline->points.count == capacities[polyline->kind])
        thin(polyline);
    VEC_PUSH(polyline->arena, polyline->points, point);
}

void polyline_forget_before(Polyline *polyline, double x)
{
    PlotPoint *points = polyline->points.items;
    uint32_t first = 0;
    for (uint32_t i = 1; i < polyline->points.count && points[i].x < x; i++)
        first = is_gap(points[i]) ? first : i;
    if (first == 0)
        return;
    polyline->points.count -= first;
    memmove(points, points + first, polyline->points.count * sizeof *points);
}
