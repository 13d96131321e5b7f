/* partition.h: disjoint sets of the numbers below a count (union-find). Each set is a tree whose
 * root is its least member, so the result does not depend on the order of the joins. */
#ifndef MINIMO_DAE_GRAPH_PARTITION_H
#define MINIMO_DAE_GRAPH_PARTITION_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t *parents;
} Partition;

/* Returns a partition in which each number is alone in its set. */
static inline Partition partition_new(Arena *arena, uint32_t count)
{
    Partition partition = {ARENA_ARRAY(arena, uint32_t, count)};
    for (uint32_t i = 0; i < count; i++)
        partition.parents[i] = i;
    return partition;
}

/* Returns the least member of the set. Path halving keeps the amortised time logarithmic. */
static inline uint32_t partition_find(Partition partition, uint32_t member)
{
    uint32_t *parents = partition.parents;
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

/* Unites two sets. Returns false if `a` and `b` were in the same set already. */
static inline bool partition_join(Partition partition, uint32_t a, uint32_t b)
{
    a = partition_find(partition, a);
    b = partition_find(partition, b);
    partition.parents[a < b ? b : a] = a < b ? a : b;
    return a != b;
}

#endif
