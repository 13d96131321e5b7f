/* Builds and transposes lists of lists. Transposing is a counting sort, and takes linear time. */
#include "dae/graph/groups.h"

void groups_close(Arena *arena, Groups *groups)
{
    VEC_PUSH(arena, groups->ends, groups->members.count);
}

Groups groups_transpose(Arena *arena, const Groups *groups, uint32_t count)
{
    uint32_t total = groups->members.count;
    Groups result = {{ARENA_ARRAY(arena, uint32_t, count), count, count},
                     {ARENA_ARRAY(arena, uint32_t, total), total, total}};
    uint32_t *next = result.ends.items;
    VEC_EACH (member, groups->members)
        next[*member]++;
    for (uint32_t i = 0, first = 0; i < count; i++) {
        uint32_t size = next[i];
        next[i] = first;
        first += size;
    }
    for (uint32_t group = 0; group < groups->ends.count; group++)
        VEC_EACH (member, groups_at(groups, group))
            result.members.items[next[*member]++] = group;
    return result;
}
