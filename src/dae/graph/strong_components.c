/* Tarjan's algorithm for strongly connected components (R. Tarjan, "Depth-first search and
 * linear graph algorithms", 1972).
 *
 * A depth-first search numbers the nodes as it reaches them, and pushes them on a stack. The
 * low-link of a node is the least number on that stack that the search has reached from it. When
 * the search leaves a node whose low-link is still its own number, that node and all above it on
 * the stack are one component, and they are popped. The time is linear in the nodes and edges.
 *
 * The search keeps its path in a vector and does not recurse, because one path can run through
 * the whole model. */
#include "dae/graph/strong_components.h"

#include <stdbool.h>

typedef struct {
    uint32_t node;
    uint32_t next;   /* the edge to follow next */
    uint32_t number; /* in the order in which the nodes were reached, from 1 */
} TarjanFrame;

typedef struct {
    Arena *scratch;
    const Groups *successors;
    uint32_t *low_link; /* by node: 0 until it is reached, and NO_INDEX once it is in a component */
    uint32_t reached;
    IndexList stack;
    VEC(TarjanFrame) path;
} TarjanSearch;

static void enter_node(TarjanSearch *search, uint32_t node)
{
    search->low_link[node] = ++search->reached;
    VEC_PUSH(search->scratch, search->stack, node);
    VEC_PUSH(search->scratch, search->path, (TarjanFrame){node, 0, search->reached});
}

/* Follows the node's edges until one leads to a new node, and then returns true. That edge is
 * read again when the search comes back, which passes the child's low-link up. */
static bool descend(TarjanSearch *search, TarjanFrame *frame)
{
    IndexList targets = groups_at(search->successors, frame->node);
    for (; frame->next < targets.count; frame->next++) {
        uint32_t low_link = search->low_link[targets.items[frame->next]];
        if (low_link == 0) {
            enter_node(search, targets.items[frame->next]);
            return true;
        }
        if (low_link < search->low_link[frame->node])
            search->low_link[frame->node] = low_link;
    }
    return false;
}

static void pop_component(TarjanSearch *search, uint32_t root, Arena *arena, Groups *components)
{
    for (uint32_t node = NO_INDEX; node != root;) {
        node = VEC_POP(search->stack);
        search->low_link[node] = NO_INDEX;
        VEC_PUSH(arena, components->members, node);
    }
    groups_close(arena, components);
}

Groups strong_components(Arena *arena, const Groups *successors)
{
    Groups components = {0};
    TarjanSearch search = {.scratch = arena_new(arena), .successors = successors};
    search.low_link = ARENA_ARRAY(search.scratch, uint32_t, successors->ends.count);
    for (uint32_t root = 0; root < successors->ends.count; root++) {
        if (search.low_link[root] == 0)
            enter_node(&search, root);
        while (search.path.count > 0) {
            if (descend(&search, &VEC_LAST(search.path)))
                continue;
            TarjanFrame done = VEC_POP(search.path);
            if (search.low_link[done.node] == done.number)
                pop_component(&search, done.node, arena, &components);
        }
    }
    arena_free(search.scratch);
    return components;
}

bool component_is_cycle(const Groups *successors, IndexList component)
{
    VEC_EACH (target, groups_at(successors, component.items[0]))
        if (*target == component.items[0])
            return true;
    return component.count > 1;
}
