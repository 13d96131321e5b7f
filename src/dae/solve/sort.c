/* The order in which rows are solved: by the length of the longest chain before them. */
#include "base/indices.h"
#include "dae/graph/blocks.h"
#include "dae/solve/solver.h"

/* By position in `rows`. */
static Groups needs_among(Solver *solver, Arena *arena, IndexList rows)
{
    for (uint32_t i = 0; i < rows.count; i++)
        solver->position[rows.items[i]] = i + 1;
    Groups needs = {0};
    VEC_EACH (row, rows) {
        VEC_EACH (edge, row_edges(solver->system, *row)) {
            uint32_t source = solver_source(solver, edge->slot);
            if (source != NO_INDEX && source != *row && solver->position[source])
                VEC_PUSH(arena, needs.members, solver->position[source] - 1);
        }
        groups_close(arena, &needs);
    }
    VEC_EACH (row, rows)
        solver->position[*row] = 0;
    return needs;
}

/* For each node, its block's level: the length of the longest chain before it. */
static uint32_t *levels_of(Arena *arena, const Groups *needs, const Groups *blocks)
{
    uint32_t *levels = ARENA_ARRAY(arena, uint32_t, needs->ends.count);
    for (uint32_t block = 0; block < blocks->ends.count; block++) {
        uint32_t level = 1;
        VEC_EACH (node, groups_at(blocks, block))
            VEC_EACH (needed, groups_at(needs, *node))
                if (levels[*needed] >= level)
                    level = levels[*needed] + 1;
        VEC_EACH (node, groups_at(blocks, block))
            levels[*node] = level;
    }
    return levels;
}

/* The numbers below `count` by their keys, which are at most `count`; equals keep their order. */
static uint32_t *counting_sort(Arena *arena, const uint32_t *keys, uint32_t count)
{
    uint32_t *places = ARENA_ARRAY(arena, uint32_t, count + 2);
    uint32_t *order = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        places[keys[i] + 1]++;
        largest = keys[i] > largest ? keys[i] : largest;
    }
    for (uint32_t key = 1; key <= largest; key++)
        places[key] += places[key - 1];
    for (uint32_t i = 0; i < count; i++)
        order[places[keys[i]]++] = i;
    return order;
}

Groups solver_sort(Solver *solver, Arena *arena, IndexList rows)
{
    Arena *scratch = arena_new(arena);
    Groups needs = needs_among(solver, scratch, rows);
    Groups blocks = blocks_find(scratch, &needs);
    const uint32_t *order = counting_sort(scratch, levels_of(scratch, &needs, &blocks), rows.count);
    /* By node: the block in which it comes first, plus 1. */
    uint32_t *block_led = ARENA_ARRAY(scratch, uint32_t, rows.count);
    for (uint32_t block = 0; block < blocks.ends.count; block++) {
        indices_sort(groups_at(&blocks, block));
        block_led[groups_at(&blocks, block).items[0]] = block + 1;
    }

    Groups sorted = {0};
    for (uint32_t i = 0; i < rows.count; i++) {
        if (!block_led[order[i]])
            continue;
        VEC_EACH (member, groups_at(&blocks, block_led[order[i]] - 1))
            VEC_PUSH(arena, sorted.members, rows.items[*member]);
        groups_close(arena, &sorted);
    }
    arena_free(scratch);
    return sorted;
}
