/* strong_components.h: the strongly connected components of a directed graph. */
#ifndef MINIMO_DAE_GRAPH_STRONG_COMPONENTS_H
#define MINIMO_DAE_GRAPH_STRONG_COMPONENTS_H

#include "dae/graph/groups.h"

#include <stdbool.h>

/* `successors` lists, for each node, the nodes that its edges lead to. Each component comes
 * after all those that can be reached from it. So if an edge means "depends on", the result is
 * an order of evaluation. */
Groups strong_components(Arena *arena, const Groups *successors);

/* Whether the component has several nodes, or one node with an edge to itself. */
bool component_is_cycle(const Groups *successors, IndexList component);

#endif
