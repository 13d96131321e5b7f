/* Finds the continuous variables that only events can change, such as `Real ratio = n1 / n2` with
 * the parameters n1 and n2.
 *
 * An algebraic variable is invariant if some row reads nothing else but parameters, discrete
 * variables and other invariants. The analysis is conservative: it passes over algebraic loops and
 * algorithms. */
#include "dae/graph/groups.h"
#include "dae/index/index.h"

typedef struct {
    Arena *arena;
    const Matching *matching;
    Groups reads;       /* by row: its continuous slots */
    uint32_t *varying;  /* by row: how many of those are not yet known to be invariant */
    bool *is_invariant; /* by slot */
    Invariants found;
} InvariantSearch;

static void review_row(InvariantSearch *search, uint32_t row)
{
    const EquationSystem *system = search->matching->system;
    if (search->varying[row] != 1 || row_is_causal(system, row))
        return;
    VEC_EACH (slot, groups_at(&search->reads, row))
        if (!search->is_invariant[*slot] && search->matching->column.items[*slot] != NO_INDEX &&
            !ir_variable_at(system->ir, *slot)->origin && row_may_solve(system, row, *slot)) {
            search->is_invariant[*slot] = true;
            VEC_PUSH(search->arena, search->found, (Invariant){*slot, row});
        }
}

Invariants find_invariants(Arena *arena, const Matching *matching)
{
    const EquationSystem *system = matching->system;
    const Ir *ir = system->ir;
    InvariantSearch search = {.arena = arena,
                              .matching = matching,
                              .varying = ARENA_ARRAY(arena, uint32_t, system->rows.count),
                              .is_invariant = ARENA_ARRAY(arena, bool, ir->slot_count)};
    for (uint32_t row = 0; row < system->rows.count; row++) {
        VEC_EACH (edge, row_edges(system, row))
            if (edge->slot == SLOT_TIME || variable_is_continuous(ir_variable_at(ir, edge->slot)))
                VEC_PUSH(arena, search.reads.members, edge->slot);
        groups_close(arena, &search.reads);
        search.varying[row] = groups_at(&search.reads, row).count;
        review_row(&search, row);
    }
    if (search.found.count == 0)
        return search.found;
    Groups readers = groups_transpose(arena, &search.reads, ir->slot_count);
    for (uint32_t i = 0; i < search.found.count; i++)
        VEC_EACH (row, groups_at(&readers, search.found.items[i].slot)) {
            search.varying[*row]--;
            review_row(&search, *row);
        }
    return search.found;
}
