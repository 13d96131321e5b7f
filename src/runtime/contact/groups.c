/* Groups the active surfaces by their clusters (dae/plan.h).
 *
 * A reaction changes only the states of its own cluster, and a gap reads only those. So the
 * Delassus matrix is block diagonal, with a block for each group. Also, one evaluation of the model
 * can measure a surface of every group at once. The cost of all forces thus grows with the size of
 * the largest group, and not with the number of surfaces. */
#include "runtime/contact/groups.h"

#include "base/indices.h"

typedef struct SurfaceGrouping {
    uint64_t mode;            /* the id of the mode for which it holds; 0 after a change */
    VEC(SurfaceGroup) groups; /* those beyond `used` only keep their memory */
    uint32_t used;
    IndexList by_cluster; /* the group; the last entry is for surfaces that have no cluster */
} SurfaceGrouping;

SurfaceGrouping *groups_new(Arena *arena)
{
    return ARENA_NEW(arena, SurfaceGrouping);
}

void groups_forget(Contacts *contacts)
{
    contacts->grouping->mode = 0;
}

static uint32_t *group_number_at(const Contacts *contacts, Slot slot)
{
    const Plan *plan = contacts->eq->mode->plan;
    const Cluster *cluster = plan_cluster_at(plan, slot);
    return &contacts->grouping->by_cluster
                .items[cluster ? (uint32_t)(cluster - plan->clusters.items) : plan->clusters.count];
}

static SurfaceGroup *group_for(Contacts *contacts, const Surface *surface)
{
    SurfaceGrouping *grouping = contacts->grouping;
    const Equations *eq = contacts->eq;
    uint32_t *number = group_number_at(contacts, crossing_of(eq, surface->crossing)->function);
    if (*number != NO_INDEX)
        return &grouping->groups.items[*number];
    *number = grouping->used++;
    if (*number == grouping->groups.count)
        VEC_PUSH(eq->arena, grouping->groups, (SurfaceGroup){0});
    SurfaceGroup *group = &grouping->groups.items[*number];
    group->states = crossing_states(eq, surface->crossing);
    group->places.count = group->sliding.count = 0;
    return group;
}

static void make_groups(Contacts *contacts)
{
    SurfaceGrouping *grouping = contacts->grouping;
    const Equations *eq = contacts->eq;
    grouping->mode = eq->mode->id;
    grouping->used = grouping->by_cluster.count = 0;
    indices_extend(eq->arena, &grouping->by_cluster, eq->mode->plan->clusters.count + 1, NO_INDEX);
    for (uint32_t place = 0; place < contacts->active.count; place++) {
        Surface *surface = contacts->active.items[place];
        SurfaceGroup *group = group_for(contacts, surface);
        VEC_PUSH(eq->arena, group->places, place);
        if (surface->is_switching)
            VEC_PUSH(eq->arena, group->sliding, surface);
    }
}

SurfaceGroups groups_of(Contacts *contacts)
{
    if (contacts->grouping->mode != contacts->eq->mode->id)
        make_groups(contacts);
    return (SurfaceGroups){contacts->grouping->groups.items, contacts->grouping->used};
}

SurfaceGroup *group_at(Contacts *contacts, Slot slot)
{
    SurfaceGroups groups = groups_of(contacts);
    uint32_t number = *group_number_at(contacts, slot);
    return number == NO_INDEX ? NULL : &groups.items[number];
}
