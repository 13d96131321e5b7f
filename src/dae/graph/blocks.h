/* blocks.h: the strongly connected components of a directed graph (Tarjan, 1972), without
 * recursion. */
#ifndef MINIMO_DAE_GRAPH_BLOCKS_H
#define MINIMO_DAE_GRAPH_BLOCKS_H

#include "base/vec.h"

/* Lists of numbers, end to end. A zeroed one has no lists. */
typedef struct {
    IndexList ends;
    IndexList members;
} Groups;

/* Ends the list to which members have been pushed. */
void groups_close(Arena *arena, Groups *groups);

static inline IndexList groups_at(const Groups *groups, uint32_t index)
{
    uint32_t first = index ? groups->ends.items[index - 1] : 0;
    uint32_t count = groups->ends.items[index] - first;
    return (IndexList){count ? groups->members.items + first : NULL, count, 0};
}

/* For each number below `count`, the lists that hold it, in rising order. */
Groups groups_transpose(Arena *arena, const Groups *groups, uint32_t count);

void indices_sort(IndexList indices);

/* `needs` lists for each node the nodes that it needs. Each block comes after all that it needs. */
Groups blocks_find(Arena *arena, const Groups *needs);

#endif
