/* blocks.h: the strongly connected components of a directed graph (Tarjan, 1972), without
 * recursion. */
#ifndef MINIMO_DAE_GRAPH_BLOCKS_H
#define MINIMO_DAE_GRAPH_BLOCKS_H

#include "dae/graph/groups.h"

#include <stdbool.h>

/* `needs` lists for each node the nodes that it needs. Each block comes after all that it needs. */
Groups blocks_find(Arena *arena, const Groups *needs);

/* Whether the block has several nodes, or one that needs itself. */
bool block_is_cycle(const Groups *needs, IndexList block);

#endif
