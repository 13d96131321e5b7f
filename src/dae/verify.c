/* The verifiers of dae/. Each takes time in proportion to the size of what it checks. */
#include "dae/verify.h"

#include "base/indices.h"

/* Adds a number to a set. Returns false if it was there already. */
static bool add_to_set(Arena *arena, Map *set, uint32_t number)
{
    bool was_absent = map_get(set, number) == NO_INDEX;
    map_put(arena, set, number, true);
    return was_absent;
}

static bool set_has(const Map *set, uint32_t number)
{
    return map_get(set, number) != NO_INDEX;
}

/* Matching */

const char *matching_fault(const Matching *matching)
{
    const EquationSystem *system = matching->system;
    for (uint32_t row = 0; row < matching->slot_of.count; row++) {
        Slot slot = matching->slot_of.items[row];
        if (slot != NO_INDEX && matching->row_of.items[slot] != row)
            return "a row's unknown belongs to another row";
        if (slot != NO_INDEX && !row_may_solve(system, row, slot))
            return "a row cannot be solved for its unknown";
    }
    for (Slot slot = 0; slot < matching->row_of.count; slot++) {
        uint32_t row = matching->row_of.items[slot];
        if (row != NO_INDEX && !row_is_causal(system, row) && matching->slot_of.items[row] != slot)
            return "an unknown's row computes another unknown";
    }
    return NULL;
}

const char *complete_matching_fault(Arena *scratch, const Matching *matching, IndexList exempt_rows)
{
    Map exempt = {0};
    VEC_EACH (row, exempt_rows)
        add_to_set(scratch, &exempt, *row);
    for (uint32_t row = 0; row < matching->system->rows.count; row++)
        if (matching->slot_of.items[row] == NO_INDEX && !row_is_causal(matching->system, row) &&
            !set_has(&exempt, row))
            return "a row has no unknown";
    return matching_fault(matching);
}

/* BLT order */

const char *blt_fault(Arena *scratch, const DependencyGraph *graph, IndexList rows,
                      const Groups *blocks)
{
    Map block_of = {0};
    for (uint32_t block = 0; block < blocks->ends.count; block++)
        VEC_EACH (row, groups_at(blocks, block))
            map_put(scratch, &block_of, *row, block);
    if (blocks->members.count != rows.count || block_of.count != rows.count)
        return "the blocks do not hold each row once";
    VEC_EACH (row, rows) {
        uint32_t block = map_get(&block_of, *row);
        if (block == NO_INDEX)
            return "the blocks do not hold each row once";
        VEC_EACH (edge, row_edges(graph->system, *row)) {
            uint32_t needed = map_get(&block_of, computing_row(graph, edge->slot));
            if (needed != NO_INDEX && needed > block)
                return "a row reads what a later block computes";
        }
    }
    return NULL;
}

/* Tearing */

const char *tearing_fault(Arena *scratch, const LoopIncidence *incidence, const Tearing *tearing)
{
    if (tearing->variables.count + tearing->steps.count != incidence->unknowns.count)
        return "the tearing does not account for each unknown once";
    if (tearing->residual_rows.count + tearing->steps.count != incidence->rows.count)
        return "the tearing does not account for each row once";
    Map position_of = {0}, known = {0};
    for (uint32_t i = 0; i < incidence->rows.count; i++)
        map_put(scratch, &position_of, incidence->rows.items[i], i);
    VEC_EACH (slot, tearing->variables)
        if (!add_to_set(scratch, &known, *slot))
            return "a tearing variable is listed twice";
    VEC_EACH (step, tearing->steps) {
        if (!add_to_set(scratch, &known, step->slot))
            return "a step computes what is already known";
        VEC_EACH (unknown, groups_at(&incidence->uses, map_get(&position_of, step->row)))
            if (!set_has(&known, incidence->unknowns.items[*unknown]))
                return "a step reads an unknown that is computed later";
    }
    return NULL;
}

/* The plan */

/* Whether the numbers rise strictly, and stay below `limit`. */
static bool rises_below(const uint32_t *numbers, uint32_t count, uint32_t limit)
{
    for (uint32_t i = 0; i < count; i++)
        if (numbers[i] >= limit || (i > 0 && numbers[i] <= numbers[i - 1]))
            return false;
    return true;
}

static bool is_index_set(IndexList indices, uint32_t limit)
{
    return rises_below(indices.items, indices.count, limit);
}

static bool is_square_pattern(Sparsity sparsity, uint32_t size)
{
    for (uint32_t column = 0; sparsity.starts && column < size; column++) {
        uint32_t first = sparsity.starts[column], end = sparsity.starts[column + 1];
        if (end < first || (end > first && !rises_below(sparsity.rows + first, end - first, size)))
            return false;
    }
    return true;
}

static const char *states_fault(Arena *scratch, const Plan *plan)
{
    const Ir *ir = plan->ir;
    if (!is_index_set(plan->structure.dummies, ir->slot_count))
        return "the dummy derivatives are not in rising order";
    Map seen = {0};
    VEC_EACH (state, plan->states) {
        if (state->derivative >= ir->slot_count ||
            !variable_is_companion(ir_variable_at(ir, state->derivative), COMPANION_DER) ||
            slot_origin(ir, state->derivative) != state->value)
            return "a state is listed with a slot that is not its derivative";
        if (!add_to_set(scratch, &seen, state->value))
            return "a state is listed twice";
        if (indices_contain(plan->structure.dummies, state->derivative))
            return "the derivative of a state is a dummy derivative";
    }
    return is_square_pattern(plan->sparsity, plan->states.count)
               ? NULL
               : "the sparsity pattern of the states is malformed";
}

static const char *loops_fault(const Plan *plan, const Map *listed)
{
    VEC_EACH (loop, plan->loops) {
        if (loop->unknowns.count == 0 || loop->unknowns.count != loop->residuals.count)
            return "an algebraic loop does not have one residual for each unknown";
        if (!is_square_pattern(loop->sparsity, loop->unknowns.count))
            return "the sparsity pattern of an algebraic loop is malformed";
        if (!set_has(listed, loop->residual) || (loop->tangent && !set_has(listed, loop->tangent)))
            return "a function of an algebraic loop is not listed";
    }
    VEC_EACH (loop, plan->mixed_loops) {
        if (loop->discrete_unknowns.count == 0)
            return "a mixed loop has no discrete unknown";
        if (!set_has(listed, loop->evaluate) || !set_has(listed, loop->update))
            return "a function of a mixed loop is not listed";
    }
    return NULL;
}

static const char *functions_fault(const Plan *plan, const Map *listed)
{
    const FunctionId required[] = {plan->derivatives, plan->crossings, plan->outputs, plan->check,
                                   plan->event};
    const FunctionId optional[] = {plan->finalize,   plan->bind,
                                   plan->initialize, plan->check_start,
                                   plan->pivots,     plan->derivative_readers.update};
    for (size_t i = 0; i < COUNT_OF(required); i++)
        if (!set_has(listed, required[i]))
            return "a function that every plan has is not listed";
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        if (optional[i] && !set_has(listed, optional[i]))
            return "a function of the plan is not listed";
    if (!plan->pivots != !plan->constraint_jacobian || (plan->pivots_vary && !plan->pivots))
        return "the plan has only a part of what reviews its states";
    return NULL;
}

static bool has_valid_sources(const Plan *plan)
{
    const EventSources *all = plan->sources;
    const ActiveSources *active = &plan->active;
    return is_index_set(active->crossings, all->crossings.count) &&
           is_index_set(active->event_times, all->event_times.count) &&
           is_index_set(active->samplers, all->samplers.count) &&
           is_index_set(active->delays, all->delays.count) &&
           is_index_set(active->transports, all->transports.count) &&
           is_index_set(active->pre_variables, all->pre_variables.count);
}

const char *plan_fault(Arena *scratch, const Plan *plan)
{
    Map listed = {0};
    VEC_EACH (function, plan->functions)
        add_to_set(scratch, &listed, *function);
    const char *fault = states_fault(scratch, plan);
    if (!fault)
        fault = loops_fault(plan, &listed);
    if (!fault)
        fault = functions_fault(plan, &listed);
    if (!fault && !has_valid_sources(plan))
        fault = "an active event source is listed twice, or does not exist";
    return fault;
}
