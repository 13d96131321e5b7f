/* groups.h: many short lists of numbers, kept end to end. */
#ifndef MINIMO_DAE_GRAPH_GROUPS_H
#define MINIMO_DAE_GRAPH_GROUPS_H

#include "base/vec.h"

/* A zeroed one has no lists. */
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

#endif
