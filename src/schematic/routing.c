/* Routes the wires that have no Line, along a grid.
 *
 * The ports that wires join, directly or through others, form a net. A net is drawn as a tree: its
 * wires are taken in an order in which each has one end in the tree already, and the other end is
 * then joined to any point of the tree. The cheapest way there is found by A* search (Hart, Nilsson
 * and Raphael, 1968). A state is a cell of the grid and a heading. Nothing is forbidden, so a way
 * always exists, but these have a price: a bend, an icon, a text, and crossing another net or
 * running along it. */
#include "base/limit.h"
#include "base/verify.h"
#include "schematic/sheet.h"

#include <stdlib.h>

enum {
    STEP_PRICE = 10,
    BEND_PRICE = 40,
    CROSSING_PRICE = 50,
    NEIGHBOUR_PRICE = 6, /* beside an icon or another net */
    TEXT_PRICE = 200,
    ICON_PRICE = 300,
    SHARING_PRICE = 3000, /* on another net's port, corner or line, where it would seem joined */

    /* Each step that is left is estimated a little too high, which spares most of the search. */
    ESTIMATED_STEP_PRICE = 11,

    /* After this many states, a search heads straight for its goal. */
    PATIENCE = 40000,
    LARGEST_OBSTACLE = 100000 /* in cells; a larger box is a background */
};

typedef struct {
    int32_t x, y;
} GridPoint;

static const GridPoint headings[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

typedef struct {
    uint32_t price;
    uint32_t nets[2]; /* the net that passes horizontally, and vertically; 0 for none */
    uint32_t tree;    /* the net that a wire may end on here, or 0 */
    bool is_port;
} GridCell;

typedef struct {
    GridPoint at;
    uint32_t heading;
    uint32_t cost;
    uint32_t previous; /* NO_INDEX at the start */
} RouteState;

typedef struct {
    Sheet *sheet;
    Arena *arena;
    Map cell_numbers;
    VEC(GridCell) cells;
    uint32_t net;        /* the one that is being routed */
    VEC(GridPoint) tree; /* its points so far */
    uint64_t steps;      /* the states of all searches so far */
} Router;

/* The grid */

static GridPoint grid_point(PlotPoint point)
{
    const double farthest = 1 << 24;
    return (GridPoint){(int32_t)lround(fmin(fmax(point.x / WIRE_PITCH, -farthest), farthest)),
                       (int32_t)lround(fmin(fmax(point.y / WIRE_PITCH, -farthest), farthest))};
}

static uint64_t key_of(GridPoint at)
{
    return map_pair((uint32_t)at.x, (uint32_t)at.y);
}

static uint32_t distance(GridPoint a, GridPoint b)
{
    return (uint32_t)(abs(a.x - b.x) + abs(a.y - b.y));
}

static GridPoint step_from(GridPoint at, uint32_t heading)
{
    return (GridPoint){at.x + headings[heading % 4].x, at.y + headings[heading % 4].y};
}

static GridCell cell_at(const Router *router, GridPoint at)
{
    uint32_t number = map_get(&router->cell_numbers, key_of(at));
    return number == NO_INDEX ? (GridCell){0} : router->cells.items[number];
}

/* The pointer is valid until the next call. */
static GridCell *cell_to_change(Router *router, GridPoint at)
{
    if (map_get(&router->cell_numbers, key_of(at)) == NO_INDEX) {
        map_put(router->arena, &router->cell_numbers, key_of(at), router->cells.count);
        VEC_PUSH(router->arena, router->cells, (GridCell){0});
    }
    return &router->cells.items[map_get(&router->cell_numbers, key_of(at))];
}

static void add_obstacle(Router *router, Box box, uint32_t price)
{
    if (box_is_empty(box) || (box_size(box).x + WIRE_PITCH) * (box_size(box).y + WIRE_PITCH) >
                                 LARGEST_OBSTACLE * WIRE_PITCH * WIRE_PITCH)
        return;
    GridPoint first = grid_point(box.first), last = grid_point(box.last);
    for (int32_t y = first.y; y <= last.y; y++)
        for (int32_t x = first.x; x <= last.x; x++) {
            GridCell *cell = cell_to_change(router, (GridPoint){x, y});
            cell->price = price > cell->price ? price : cell->price;
        }
}

static void add_obstacles(Router *router, const MarkGroup *group)
{
    Box icon = BOX_EMPTY;
    VEC_EACH (mark, group->marks) {
        Box bounds = mark_bounds(mark);
        if (mark->kind == MARK_TEXT)
            add_obstacle(router, bounds, TEXT_PRICE);
        else if (mark->kind == MARK_GROUP && mark->group->role == GROUP_COMPONENT)
            add_obstacles(router, mark->group);
        else if (group->role == GROUP_COMPONENT)
            icon = box_union(icon, bounds);
    }
    add_obstacle(router, box_widen(icon, -WIRE_PITCH / 4), ICON_PRICE);
    add_obstacle(router, box_widen(icon, WIRE_PITCH), 3 * NEIGHBOUR_PRICE);
}

/* The search */

static bool is_foreign(const Router *router, uint32_t net)
{
    return net != 0 && net != router->net;
}

static uint32_t price_of_step(const Router *router, const RouteState *from, uint32_t heading)
{
    GridPoint to = step_from(from->at, heading);
    GridCell cell = cell_at(router, to);
    uint32_t axis = heading % 2, price = STEP_PRICE + cell.price;
    if (from->previous != NO_INDEX && heading != from->heading)
        price += BEND_PRICE;
    if (is_foreign(router, cell.nets[axis]))
        price += SHARING_PRICE;
    else if (is_foreign(router, cell.nets[!axis]))
        price += CROSSING_PRICE;
    for (uint32_t side = 1; side < 4; side += 2)
        if (is_foreign(router, cell_at(router, step_from(to, heading + side)).nets[axis]))
            price += NEIGHBOUR_PRICE;
    return price;
}

typedef struct {
    Arena *arena;
    GridPoint goal;
    VEC(RouteState) states;
    Map costs[4];       /* by heading and cell, the least so far */
    VEC(uint64_t) heap; /* a binary heap of estimated totals, each paired with its state */
} RouteSearch;

/* A search that has lost patience ignores the costs. Cheaper states that it will never take up
 * again could otherwise close every way to the goal. */
static void push_state(RouteSearch *search, RouteState state)
{
    Map *costs = &search->costs[state.heading];
    bool is_patient = search->states.count < PATIENCE;
    if (is_patient && map_get(costs, key_of(state.at)) <= state.cost)
        return;
    map_put(search->arena, costs, key_of(state.at), state.cost);
    uint32_t rest = distance(state.at, search->goal);
    uint32_t total = is_patient ? INT32_MAX + state.cost + ESTIMATED_STEP_PRICE * rest : rest;
    uint64_t entry = map_pair(total, search->states.count);
    VEC_PUSH(search->arena, search->states, state);
    VEC_PUSH(search->arena, search->heap, entry);
    uint64_t *heap = search->heap.items;
    uint32_t at = search->heap.count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static uint32_t pop_state(RouteSearch *search)
{
    assert(search->heap.count > 0);
    uint64_t *heap = search->heap.items;
    uint64_t least = heap[0], last = VEC_POP(search->heap);
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < search->heap.count; at = child) {
        child += child + 1 < search->heap.count && heap[child + 1] < heap[child];
        if (last <= heap[child])
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (uint32_t)least;
}

static GridPoint nearest_in_tree(const Router *router, GridPoint start)
{
    GridPoint nearest = router->tree.items[0];
    VEC_EACH (point, router->tree)
        if (distance(start, *point) < distance(start, nearest))
            nearest = *point;
    return nearest;
}

/* Returns the last state of the way. */
static uint32_t search_way(const Router *router, RouteSearch *search, GridPoint start)
{
    push_state(search, (RouteState){start, 0, 0, NO_INDEX});
    for (;;) {
        uint32_t number = pop_state(search);
        RouteState state = search->states.items[number];
        if (cell_at(router, state.at).tree == router->net || distance(state.at, search->goal) == 0)
            return number;
        for (uint32_t heading = 0; heading < 4; heading++)
            if (state.previous == NO_INDEX || heading != (state.heading + 2) % 4)
                push_state(search, (RouteState){step_from(state.at, heading), heading,
                                                state.cost + price_of_step(router, &state, heading),
                                                number});
    }
}

/* Nets */

/* No wire may end on a crossing, where it would seem to join both nets. */
static void add_to_tree(Router *router, GridPoint at, uint32_t heading_in, uint32_t heading_out)
{
    GridCell *cell = cell_to_change(router, at);
    bool is_crossing = is_foreign(router, cell->nets[0]) || is_foreign(router, cell->nets[1]);
    cell->nets[heading_in % 2] = cell->nets[heading_out % 2] = router->net;
    if (is_crossing && !cell->is_port)
        return;
    cell->tree = router->net;
    VEC_PUSH(router->arena, router->tree, at);
}

/* Returns false if that would pass the limit. Each cell of the way takes three states at least. */
static bool route_to_tree(Router *router, Wire *wire, WireEnd end)
{
    GridPoint start = grid_point(wire_end_point(router->sheet, end));
    RouteSearch search = {arena_new(router->arena), .goal = nearest_in_tree(router, start)};
    if (router->steps + 3 * (uint64_t)distance(start, search.goal) > LIMIT_ROUTING_STEPS)
        return false;
    uint32_t last = search_way(router, &search, start);
    router->steps += search.states.count;
    wire->ends_in_junction = !cell_at(router, search.states.items[last].at).is_port;
    uint32_t heading_out = search.states.items[last].heading;
    for (uint32_t number = last; number != NO_INDEX;) {
        RouteState state = search.states.items[number];
        add_to_tree(router, state.at, state.heading, heading_out);
        if (number == last || state.previous == NO_INDEX || state.heading != heading_out)
            VEC_PUSH(router->sheet->arena, wire->route,
                     (PlotPoint){WIRE_PITCH * state.at.x, WIRE_PITCH * state.at.y});
        heading_out = state.heading;
        number = state.previous;
    }
    arena_free(search.arena);
    return true;
}

/* The ends of the unrouted wires, each once. */
typedef struct {
    WireEnd end;
    IndexList wires;
    uint32_t net;
} NetTerminal;

typedef struct {
    VEC(NetTerminal) list;
    Map numbers;
} NetTerminals;

static NetTerminal *terminal_of(Arena *arena, NetTerminals *terminals, WireEnd end)
{
    uint64_t key = map_pair(end.symbol, end.port);
    if (map_get(&terminals->numbers, key) == NO_INDEX) {
        map_put(arena, &terminals->numbers, key, terminals->list.count);
        VEC_PUSH(arena, terminals->list, (NetTerminal){.end = end});
    }
    return &terminals->list.items[map_get(&terminals->numbers, key)];
}

/* How one terminal is joined to its net. The first of each net has no wire. */
typedef struct {
    const NetTerminal *terminal;
    Wire *wire;
} NetBranch;

typedef VEC(NetBranch) NetBranches;

/* Lists the terminals net by net, each net in breadth-first order, and numbers the nets. */
static NetBranches list_branches(Router *router, NetTerminals *terminals)
{
    NetBranches branches = {0};
    uint32_t nets = 0, next = 0;
    VEC_EACH (first, terminals->list) {
        if (first->net)
            continue;
        first->net = ++nets;
        VEC_PUSH(router->arena, branches, (NetBranch){first, NULL});
        for (; next < branches.count; next++) {
            IndexList wires = branches.items[next].terminal->wires;
            for (uint32_t i = 0; i < 2 * wires.count; i++) {
                Wire *wire = &router->sheet->wires.items[wires.items[i / 2]];
                NetTerminal *other = terminal_of(router->arena, terminals, wire->ends[i % 2]);
                if (!other->net)
                    VEC_PUSH(router->arena, branches, (NetBranch){other, wire});
                other->net = nets;
            }
        }
    }
    return branches;
}

static bool route_branch(Router *router, const NetBranch *branch, Diags *diags)
{
    WireEnd end = branch->terminal->end;
    router->net = branch->terminal->net;
    if (!branch->wire) {
        router->tree.count = 0;
        add_to_tree(router, grid_point(wire_end_point(router->sheet, end)), 0, 1);
    } else if (!route_to_tree(router, branch->wire, end)) {
        diag_error(diags, branch->wire->connection->span,
                   "finding routes for the connections takes more than %d steps",
                   LIMIT_ROUTING_STEPS);
        diag_hint(diags, "give the connections a Line, or place their components closer together");
        return false;
    }
    return true;
}

bool sheet_route(Sheet *sheet, const MarkGroup *drawn, Diags *diags)
{
    Router router = {sheet, .arena = arena_new(sheet->arena)};
    NetTerminals terminals = {0};
    for (uint32_t i = 0; i < sheet->wires.count; i++)
        for (int end = 0; end < 2 && sheet->wires.items[i].is_unrouted; end++) {
            NetTerminal *terminal =
                terminal_of(router.arena, &terminals, sheet->wires.items[i].ends[end]);
            VEC_PUSH(router.arena, terminal->wires, i);
        }
    if (terminals.list.count > 0)
        add_obstacles(&router, drawn);
    NetBranches branches = list_branches(&router, &terminals);
    VEC_EACH (terminal, terminals.list)
        *cell_to_change(&router, grid_point(wire_end_point(sheet, terminal->end))) =
            (GridCell){.nets = {terminal->net, terminal->net}, .is_port = true};
    bool are_routed = true;
    VEC_EACH (branch, branches)
        are_routed = are_routed && route_branch(&router, branch, diags);
    arena_free(router.arena);
    return are_routed;
}
