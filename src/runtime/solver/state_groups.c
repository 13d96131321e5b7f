/* Finds the states that are cells of one field, such as the temperatures along a rod.
 *
 * When a front enters a chain of cells at rest, the k-th cell rises like t^k. If each cell had a
 * scale of its own, the steps would follow the far end through all those powers of ten, though only
 * its share of the whole field matters. So the cells form one group. They are recognised as many
 * states that come from one declaration, be it an array or a variable of a class, and that the
 * equations connect with each other by a stencil. That leaves out the species of a network of
 * reactions, of which the rarest may matter most. Every other state is a group by itself. */
#include "runtime/solver/state_groups.h"

#include "dae/graph/partition.h"

/* It is cheap to follow so many cells one by one. */
enum {
    MOST_SEPARATE_CELLS = 32
};

/* The states that come from one declaration and are connected. */
typedef struct {
    uint32_t size, group;
    uint32_t offsets; /* the different distances from its cells to the cells that they act on */
} CellSet;

static Partition find_connected_states(Arena *arena, uint32_t count, Sparsity sparsity)
{
    Partition connected = partition_new(arena, count);
    for (uint32_t column = 0; column < count; column++) {
        if (!sparsity.starts) {
            partition_join(connected, 0, column);
            continue;
        }
        for (uint32_t entry = sparsity.starts[column]; entry < sparsity.starts[column + 1]; entry++)
            partition_join(connected, sparsity.rows[entry], column);
    }
    return connected;
}

/* A derivative counts as another declaration than its variable. */
static uint64_t declaration_of(const Equations *eq, uint32_t state)
{
    const Plan *plan = eq->mode->plan;
    const Variable *variable = equations_variable(eq, plan->states.items[state].value);
    uint64_t order = 0;
    for (; variable->origin; order++)
        variable = ir_variable(plan->ir, variable->origin);
    Span span = variable->span;
    return 4 * (uintptr_t)(span.source ? span.source->text + span.begin : NULL) + order % 4;
}

/* Numbers the keys in the order in which they first appear. */
static uint32_t number_of(Arena *arena, Map *numbers, uint64_t key)
{
    if (map_get(numbers, key) == NO_INDEX)
        map_put(arena, numbers, key, numbers->count);
    return map_get(numbers, key);
}

static void count_offsets(Arena *arena, Sparsity sparsity, uint32_t count, const uint32_t *set_of,
                          CellSet *sets)
{
    Map seen = {0};
    for (uint32_t column = 0; column < count; column++) {
        CellSet *set = &sets[set_of[column]];
        if (!sparsity.starts)
            set->offsets = count;
        if (!sparsity.starts || set->size <= MOST_SEPARATE_CELLS)
            continue;
        for (uint32_t entry = sparsity.starts[column]; entry < sparsity.starts[column + 1];
             entry++) {
            uint32_t row = sparsity.rows[entry], known = seen.count;
            if (sets[set_of[row]].size > MOST_SEPARATE_CELLS)
                number_of(arena, &seen, map_pair(set_of[column], row - column + count));
            set->offsets += seen.count - known;
        }
    }
}

/* A stencil has the same few distances everywhere. In a network, nearly every cell adds its own. */
static bool is_field(const CellSet *set)
{
    return set->size > MOST_SEPARATE_CELLS && 2 * set->offsets < set->size;
}

StateGroups state_groups_find(const Equations *eq)
{
    const CompiledMode *mode = eq->mode;
    uint32_t count = mode->state_count;
    uint32_t *numbers = ARENA_ARRAY(mode->arena, uint32_t, count);
    Arena *scratch = arena_new(mode->arena);
    Partition connected = find_connected_states(scratch, count, mode->plan->sparsity);
    CellSet *sets = ARENA_ARRAY(scratch, CellSet, count);
    Map declarations = {0}, set_numbers = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t declaration = number_of(scratch, &declarations, declaration_of(eq, i));
        numbers[i] =
            number_of(scratch, &set_numbers, map_pair(declaration, partition_find(connected, i)));
        sets[numbers[i]] = (CellSet){sets[numbers[i]].size + 1, NO_INDEX, 0};
    }
    count_offsets(scratch, mode->plan->sparsity, count, numbers, sets);

    StateGroups groups = {.of_state = numbers};
    for (uint32_t i = 0; i < count; i++) {
        CellSet *set = &sets[numbers[i]];
        if (!is_field(set) || set->group == NO_INDEX)
            set->group = groups.count++;
        numbers[i] = set->group;
    }
    arena_free(scratch);
    return groups;
}
