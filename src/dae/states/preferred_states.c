/* StateSelect.prefer and StateSelect.always on a variable that stands under no der(), such as
 * the pressure in a vessel whose balance is written for its mass.
 *
 * Such a variable is promoted: it is given a derivative. The equations that compute it then
 * become constraints, index reduction differentiates them, and state selection weighs the
 * variable like any other. This is done only if the variable is computed from a state of less
 * priority, whose place it can take, and from nothing that could make it jump. */
#include "dae/states/states.h"
#include "dae/system/blt.h"

/* What a variable is computed from, directly or through other rows. */
typedef enum {
    READS_UNPREFERRED_STATE = 1 << 0, /* a state that is not preferred itself */
    READS_INPUT = 1 << 1              /* time, a pre value or the like, which may make it jump */
} DependencyFlag;

static bool is_preferred(const SimplifiedModel *model, Slot slot)
{
    return aliases_state_priority(model->aliases, slot) >= PRIORITY_PREFER;
}

static SlotList preferred_algebraic_slots(const PassContext *context, const DynamicSystem *dynamic)
{
    Ir *ir = context->ir;
    SlotList slots = {0};
    for (VarId var = VAR_TIME + 1; var < context->dae->variable_count; var++) {
        const Variable *variable = ir_variable(ir, var);
        if (!variable->state_select || !variable_is_continuous(variable))
            continue;
        for (Slot slot = variable->slot; slot < variable->slot + variable->size; slot++) {
            Slot root = aliases_representative(dynamic->model.aliases, slot);
            if (root != NO_INDEX && is_preferred(&dynamic->model, root) &&
                dynamic->matching->row_of.items[root] != NO_INDEX)
                VEC_PUSH(context->scratch, slots, root);
        }
    }
    return slots;
}

/* `flags` holds the dependencies of each row that has been traced. */
static unsigned dependencies_of(const DynamicSystem *dynamic, const uint8_t *flags, Slot slot)
{
    if (derivative_slot(dynamic, slot) != NO_INDEX)
        return is_preferred(&dynamic->model, slot) ? 0 : READS_UNPREFERRED_STATE;
    uint32_t row = dynamic->matching->row_of.items[slot];
    return row == NO_INDEX ? READS_INPUT : flags[row];
}

/* A relation within a loop, such as one for the phase of a medium, only picks a branch of the
 * loop's solution. So what it reads does not count. */
static unsigned dependencies_of_block(const DynamicSystem *dynamic, const uint8_t *flags,
                                      IndexList rows)
{
    unsigned all = 0;
    VEC_EACH (row, rows)
        if (rows.count == 1 || !row_is_causal(dynamic->system, *row))
            VEC_EACH (edge, row_edges(dynamic->system, *row))
                all |= dependencies_of(dynamic, flags, edge->slot);
    return all;
}

static const uint8_t *trace_dependencies(const PassContext *context, const DynamicSystem *dynamic)
{
    const EquationSystem *system = dynamic->system;
    IndexList rows = {0};
    for (uint32_t row = 0; row < system->rows.count; row++)
        if (row_is_causal(system, row) || dynamic->matching->slot_of.items[row] != NO_INDEX)
            VEC_PUSH(context->scratch, rows, row);
    DependencyGraph graph = dependency_graph_new(context->scratch, dynamic->matching);
    Groups blocks = blt_sort(&graph, context->scratch, rows);
    uint8_t *flags = ARENA_ARRAY(context->scratch, uint8_t, system->rows.count);
    for (uint32_t i = 0; i < blocks.ends.count; i++) {
        unsigned all = dependencies_of_block(dynamic, flags, groups_at(&blocks, i));
        VEC_EACH (row, groups_at(&blocks, i))
            flags[*row] = (uint8_t)all;
    }
    return flags;
}

SlotList find_promotable_states(const PassContext *context, const DynamicSystem *dynamic)
{
    SlotList promoted = {0};
    SlotList preferred = preferred_algebraic_slots(context, dynamic);
    if (preferred.count == 0)
        return promoted;
    const uint8_t *flags = trace_dependencies(context, dynamic);
    VEC_EACH (slot, preferred)
        if (dependencies_of(dynamic, flags, *slot) == READS_UNPREFERRED_STATE)
            VEC_PUSH(context->scratch, promoted, *slot);
    return promoted;
}
