#include "dae/graph/blocks.h"

#include <stdbool.h>

typedef struct {
    uint32_t node;
    uint32_t next;   /* the edge to follow next */
    uint32_t number; /* when the node was reached */
} Visit;

typedef struct {
    Arena *scratch;
    const Groups *needs;
    uint32_t *low; /* 0 until reached; NO_INDEX once in a block */
    uint32_t reached;
    IndexList pending;
    VEC(Visit) visits;
} Search;

static void enter(Search *search, uint32_t node)
{
    search->low[node] = ++search->reached;
    VEC_PUSH(search->scratch, search->pending, node);
    VEC_PUSH(search->scratch, search->visits, (Visit){node, 0, search->reached});
}

/* Follows edges until one leads to a new node; that edge is looked at again on the way back. */
static bool descend(Search *search, Visit *visit)
{
    IndexList needed = groups_at(search->needs, visit->node);
    for (; visit->next < needed.count; visit->next++) {
        uint32_t low = search->low[needed.items[visit->next]];
        if (low == 0) {
            enter(search, needed.items[visit->next]);
            return true;
        }
        if (low < search->low[visit->node])
            search->low[visit->node] = low;
    }
    return false;
}

static void close_block(Search *search, uint32_t root, Arena *arena, Groups *blocks)
{
    for (uint32_t node = NO_INDEX; node != root;) {
        node = VEC_POP(search->pending);
        search->low[node] = NO_INDEX;
        VEC_PUSH(arena, blocks->members, node);
    }
    groups_close(arena, blocks);
}

Groups blocks_find(Arena *arena, const Groups *needs)
{
    Groups blocks = {0};
    Search search = {.scratch = arena_new(arena), .needs = needs};
    search.low = ARENA_ARRAY(search.scratch, uint32_t, needs->ends.count);
    for (uint32_t root = 0; root < needs->ends.count; root++) {
        if (search.low[root] == 0)
            enter(&search, root);
        while (search.visits.count > 0) {
            if (descend(&search, &VEC_LAST(search.visits)))
                continue;
            Visit done = VEC_POP(search.visits);
            if (search.low[done.node] == done.number)
                close_block(&search, done.node, arena, &blocks);
        }
    }
    arena_free(search.scratch);
    return blocks;
}

bool block_is_cycle(const Groups *needs, IndexList block)
{
    VEC_EACH (needed, groups_at(needs, block.items[0]))
        if (*needed == block.items[0])
            return true;
    return block.count > 1;
}
