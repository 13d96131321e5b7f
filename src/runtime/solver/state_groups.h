/* state_groups.h: finds the states that are cells of one field, and so share a scale. */
#ifndef MINIMO_RUNTIME_SOLVER_STATE_GROUPS_H
#define MINIMO_RUNTIME_SOLVER_STATE_GROUPS_H

#include "runtime/equations/equations.h"

typedef struct {
    uint32_t count;
    const uint32_t *of_state; /* the number of each state's group */
} StateGroups;

/* Groups the states of the active mode. The result lives in that mode's arena. */
StateGroups state_groups_find(const Equations *eq);

#endif
