#include "dae/solve/reach.h"

#include "dae/graph/groups.h"

enum {
    BUDGET_AT_LEAST = 1 << 24,
    BUDGET_PER_EDGE = 16
};

struct Reach {
    Arena *arena; /* of one matrix */
    const System *system;
    uint32_t source_count;
    Groups sets;

    uint32_t *set_of;  /* by slot, plus 1 */
    SlotList assigned; /* where that is not 0 */
    uint32_t *taken;   /* by source: the latest set that has it, plus 1 */
    int64_t budget;
};

Reach *reach_new(Arena *arena, const System *system)
{
    Reach *reach = ARENA_NEW(arena, Reach);
    *reach = (Reach){.arena = arena_new(arena),
                     .system = system,
                     .set_of = ARENA_ARRAY(arena, uint32_t, system->ir->slot_count)};
    return reach;
}

void reach_begin(Reach *reach, SlotList sources)
{
    VEC_EACH (slot, reach->assigned)
        reach->set_of[*slot] = 0;
    arena_reset(reach->arena);
    reach->assigned = (SlotList){0};
    reach->sets = (Groups){0};
    reach->source_count = sources.count;
    reach->taken = ARENA_ARRAY(reach->arena, uint32_t, sources.count);
    reach->budget = BUDGET_AT_LEAST + (int64_t)BUDGET_PER_EDGE * reach->system->edges.count;
    for (uint32_t i = 0; i < sources.count; i++) {
        VEC_PUSH(reach->arena, reach->sets.members, i);
        groups_close(reach->arena, &reach->sets);
        reach_assign(reach, sources.items[i], i);
    }
}

static void include(Reach *reach, uint32_t set)
{
    Groups *sets = &reach->sets;
    uint32_t stamp = sets->ends.count + 1;
    uint32_t count = groups_at(sets, set).count;
    reach->budget -= count;
    VEC_RESERVE(reach->arena, sets->members, (size_t)sets->members.count + count);
    VEC_EACH (source, groups_at(sets, set)) {
        if (reach->taken[*source] != stamp)
            sets->members.items[sets->members.count++] = *source;
        reach->taken[*source] = stamp;
    }
}

uint32_t reach_rows(Reach *reach, IndexList rows)
{
    VEC_EACH (row, rows)
        VEC_EACH (edge, row_edges(reach->system, *row)) {
            uint32_t set = reach_of_slot(reach, edge->slot);
            if (set != NO_INDEX && reach->budget > 0)
                include(reach, set);
        }
    groups_close(reach->arena, &reach->sets);
    return reach->sets.ends.count - 1;
}

void reach_assign(Reach *reach, Slot slot, uint32_t set)
{
    reach->set_of[slot] = set + 1;
    VEC_PUSH(reach->arena, reach->assigned, slot);
}

uint32_t reach_of_slot(const Reach *reach, Slot slot)
{
    return reach->set_of[slot] - 1;
}

Sparsity reach_sparsity(Arena *arena, Reach *reach, IndexList sets)
{
    Groups rows = {0};
    VEC_EACH (set, sets) {
        IndexList sources = *set == NO_INDEX ? (IndexList){0} : groups_at(&reach->sets, *set);
        reach->budget -= sources.count;
        if (reach->budget <= 0)
            return (Sparsity){0};
        VEC_EACH (source, sources)
            VEC_PUSH(reach->arena, rows.members, *source);
        groups_close(reach->arena, &rows);
    }
    Groups columns = groups_transpose(reach->arena, &rows, reach->source_count);
    uint32_t *starts = ARENA_ARRAY(arena, uint32_t, reach->source_count + 1);
    for (uint32_t i = 0; i < reach->source_count; i++)
        starts[i + 1] = columns.ends.items[i];
    return (Sparsity){starts,
                      ARENA_COPY(arena, uint32_t, columns.members.items, columns.members.count)};
}
