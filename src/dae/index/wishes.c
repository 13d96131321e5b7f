/* StateSelect.prefer and always on a variable that stands under no der(), such as the pressure in a
 * vessel whose balance is written for its mass. Giving it a derivative turns the equations that
 * compute it into constraints, and the choice of states then weighs it like any other. */
#include "dae/solve/solver.h"

/* What a variable is computed from, through any number of rows. */
typedef enum {
    FROM_LESSER_STATE = 1 << 0, /* one that is not preferred itself */
    FROM_OUTSIDE = 1 << 1       /* time or a memory, which may make it jump as no state can */
} Provenance;

static bool is_preferred(const Planner *planner, Slot slot)
{
    return aliases_claim(planner->aliases, slot) >= CLAIM_PREFER;
}

static SlotList unfulfilled_wishes(const Planner *planner)
{
    Ir *ir = planner->ir;
    SlotList slots = {0};
    for (VarId var = VAR_TIME + 1; var < planner->dae->variable_count; var++) {
        const Variable *variable = ir_variable(ir, var);
        if (!variable->state_select || !variable_is_continuous(variable))
            continue;
        for (Slot slot = variable->slot; slot < variable->slot + variable->size; slot++) {
            Slot root = aliases_representative(planner->aliases, slot);
            if (root != NO_INDEX && is_preferred(planner, root) &&
                planner->matching->row_of.items[root] != NO_INDEX)
                VEC_PUSH(planner->scratch, slots, root);
        }
    }
    return slots;
}

/* `sources` is by row. */
static unsigned sources_of(const Planner *planner, const uint8_t *sources, Slot slot)
{
    if (planner_derivative(planner, slot) != NO_INDEX)
        return is_preferred(planner, slot) ? 0 : FROM_LESSER_STATE;
    uint32_t row = planner->matching->row_of.items[slot];
    return row == NO_INDEX ? FROM_OUTSIDE : sources[row];
}

/* A relation within a loop, as for the phase of a medium, only picks the branch of its solution. */
static unsigned sources_of_block(const Planner *planner, const uint8_t *sources, IndexList rows)
{
    unsigned all = 0;
    VEC_EACH (row, rows)
        if (rows.count == 1 || !row_is_causal(planner->system, *row))
            VEC_EACH (edge, row_edges(planner->system, *row))
                all |= sources_of(planner, sources, edge->slot);
    return all;
}

static const uint8_t *trace_sources(Planner *planner)
{
    const System *system = planner->system;
    IndexList rows = {0};
    for (uint32_t row = 0; row < system->rows.count; row++)
        if (row_is_causal(system, row) || planner->matching->slot_of.items[row] != NO_INDEX)
            VEC_PUSH(planner->scratch, rows, row);
    Solver solver = solver_of(planner, planner->system, planner->matching);
    Groups blocks = solver_sort(&solver, planner->scratch, rows);
    uint8_t *sources = ARENA_ARRAY(planner->scratch, uint8_t, system->rows.count);
    for (uint32_t i = 0; i < blocks.ends.count; i++) {
        unsigned all = sources_of_block(planner, sources, groups_at(&blocks, i));
        VEC_EACH (row, groups_at(&blocks, i))
            sources[*row] = (uint8_t)all;
    }
    return sources;
}

bool planner_grant_wishes(Planner *planner)
{
    SlotList wishes = unfulfilled_wishes(planner);
    if (wishes.count == 0)
        return false;
    const uint8_t *sources = trace_sources(planner);
    VEC_EACH (slot, wishes)
        if (sources_of(planner, sources, *slot) == FROM_LESSER_STATE)
            VEC_PUSH(planner->scratch, planner->wished, *slot);
    return planner->wished.count > 0;
}
