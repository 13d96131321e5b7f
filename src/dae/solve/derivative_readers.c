/* Finds the variables that are computed from the derivatives of the states, for a run with
 * contacts.
 *
 * A resting contact adds its reaction to the derivatives after the equations have computed them.
 * A variable that reads a derivative, such as an acceleration, is then out of date. If it is
 * only an output, the function `update` computes it again. If the derivatives or an event depend
 * on it, that cannot be done, because the reaction was computed from its old value. Such an
 * equation is listed as a feedback, so that the run can tell the modeller. */
#include "base/indices.h"
#include "dae/solve/blocks.h"

typedef struct {
    BlockWriter *writer;
    const PassContext *context;
    Plan *plan;
    Arena *scratch;
    DerivativeReaders *readers;
    Map state_of; /* from each slot that a reaction changes to a state whose derivative it reads */
    uint32_t *block_of;     /* by row: 1 + its block, or 0 if only events evaluate it */
    bool *affects_run;      /* by row: the derivatives or an event depend on it */
    bool *names_derivative; /* by row: it has the form `a = der(v)` */
    StatementList update;
} ReaderFinder;

static uint32_t state_read_through(const ReaderFinder *finder, Slot slot)
{
    return map_get(&finder->state_of, slot);
}

static void add_reader(ReaderFinder *finder, Slot slot, uint32_t state)
{
    map_put(finder->scratch, &finder->state_of, slot, state);
    VEC_PUSH(finder->context->arena, finder->readers->slots, slot);
}

/* An equation `a = der(v)` gives the derivative a name. So `a` is recomputed from der(v), even
 * if the matching solves the equation for der(v). */
static void add_if_derivative_name(ReaderFinder *finder, uint32_t row)
{
    EquationSystem *system = finder->writer->system;
    const Equation *equation = row_equation(system, row);
    RowEdges edges = row_edges(system, row);
    if (row_is_causal(system, row) || edges.count != 2 ||
        (state_read_through(finder, edges.items[0].slot) == NO_INDEX) ==
            (state_read_through(finder, edges.items[1].slot) == NO_INDEX))
        return;
    Slot name = signed_access_slot(system->ir, row_instance(system, row, equation->left));
    Slot derivative = signed_access_slot(system->ir, row_instance(system, row, equation->right));
    uint32_t state = state_read_through(finder, derivative);
    if (name == NO_INDEX || state == NO_INDEX ||
        computing_row(&finder->writer->graph, name) == NO_INDEX)
        return;
    RowSolution solution = solution_at(system, row, row_solve(system, row, name));
    VEC_PUSH(system->ir->arena, finder->update,
             statement_assign(equation->span, solution.target, solution.value));
    add_reader(finder, name, state);
    finder->names_derivative[row] = true;
}

static void mark_affecting(ReaderFinder *finder, uint32_t row, SlotList *pending)
{
    finder->affects_run[row] = true;
    VEC_EACH (edge, row_edges(finder->writer->system, row))
        VEC_PUSH(finder->scratch, *pending, edge->slot);
}

static bool runs_only_at_events(const ReaderFinder *finder, uint32_t row)
{
    const Equation *equation = row_equation(finder->writer->system, row);
    return !finder->block_of[row] && !equation_is_check(finder->context->ir, equation);
}

static void find_affecting_rows(ReaderFinder *finder, SlotList watched)
{
    SlotList pending = indices_copy(finder->scratch, watched);
    VEC_EACH (state, finder->plan->states)
        VEC_PUSH(finder->scratch, pending, state->derivative);
    for (uint32_t row = 0; row < finder->writer->system->rows.count; row++)
        if (runs_only_at_events(finder, row))
            mark_affecting(finder, row, &pending);
    while (pending.count > 0) {
        uint32_t row = computing_row(&finder->writer->graph, VEC_POP(pending));
        if (row != NO_INDEX && !finder->affects_run[row])
            mark_affecting(finder, row, &pending);
    }
}

/* Returns a state whose reaction the row reads from outside its own block, or NO_INDEX. */
static uint32_t state_read_by(const ReaderFinder *finder, uint32_t row)
{
    VEC_EACH (edge, row_edges(finder->writer->system, row)) {
        uint32_t state = state_read_through(finder, edge->slot);
        if (state != NO_INDEX &&
            finder->block_of[computing_row(&finder->writer->graph, edge->slot)] !=
                finder->block_of[row])
            return state;
    }
    return NO_INDEX;
}

static void list_feedbacks(ReaderFinder *finder)
{
    const EquationSystem *system = finder->writer->system;
    bool *is_listed = ARENA_ARRAY(finder->scratch, bool, finder->plan->states.count);
    for (uint32_t row = 0; row < system->rows.count; row++) {
        uint32_t state = finder->affects_run[row] && !finder->names_derivative[row]
                             ? state_read_by(finder, row)
                             : NO_INDEX;
        if (state == NO_INDEX || is_listed[state])
            continue;
        is_listed[state] = true;
        VEC_PUSH(finder->context->arena, finder->readers->feedbacks,
                 (DerivativeFeedback){state, row_equation(system, row)->span});
    }
}

/* Adds the block's rows if they read a reaction, and nothing in the run depends on them. */
static void add_if_output_block(ReaderFinder *finder, IndexList block, IndexList *rows)
{
    uint32_t state = NO_INDEX;
    VEC_EACH (row, block) {
        if (finder->affects_run[*row] || finder->names_derivative[*row])
            return;
        state = state == NO_INDEX ? state_read_by(finder, *row) : state;
    }
    if (state == NO_INDEX)
        return;
    SlotList unknowns = block_unknowns(&finder->writer->graph, finder->scratch, block);
    VEC_EACH (slot, unknowns)
        add_reader(finder, *slot, state);
    VEC_EACH (row, block)
        VEC_PUSH(finder->scratch, *rows, *row);
}

static void add_aliases(ReaderFinder *finder, StatementList alias_assignments)
{
    Ir *ir = finder->context->ir;
    VEC_EACH (alias, alias_assignments) {
        uint32_t state = state_read_through(finder, signed_access_slot(ir, alias->assign.value));
        if (state == NO_INDEX)
            continue;
        VEC_PUSH(ir->arena, finder->update, *alias);
        add_reader(finder, ir_expr_slot(ir, alias->assign.target), state);
    }
}

static ReaderFinder finder_of(BlockWriter *writer, const Groups *blocks)
{
    const PassContext *context = writer->context;
    Plan *plan = writer->plan;
    Arena *scratch = arena_new(context->scratch);
    uint32_t row_count = writer->system->rows.count;
    ReaderFinder finder = {.writer = writer,
                           .context = context,
                           .plan = plan,
                           .scratch = scratch,
                           .readers = &plan->derivative_readers,
                           .block_of = ARENA_ARRAY(scratch, uint32_t, row_count),
                           .affects_run = ARENA_ARRAY(scratch, bool, row_count),
                           .names_derivative = ARENA_ARRAY(scratch, bool, row_count)};
    for (uint32_t block = 0; block < blocks->ends.count; block++)
        VEC_EACH (row, groups_at(blocks, block))
            finder.block_of[*row] = block + 1;
    for (uint32_t state = 0; state < plan->states.count; state++) {
        Slot derivative = plan->states.items[state].derivative;
        if (computing_row(&writer->graph, derivative) != NO_INDEX)
            map_put(scratch, &finder.state_of, derivative, state);
    }
    return finder;
}

void write_derivative_readers(BlockWriter *writer, const Groups *blocks, SlotList watched,
                              StatementList alias_assignments)
{
    ReaderFinder finder = finder_of(writer, blocks);
    for (uint32_t row = 0; row < writer->system->rows.count; row++)
        add_if_derivative_name(&finder, row);
    find_affecting_rows(&finder, watched);
    list_feedbacks(&finder);

    IndexList rows = {0};
    for (uint32_t block = 0; block < blocks->ends.count; block++)
        add_if_output_block(&finder, groups_at(blocks, block), &rows);
    write_blocks(writer, rows, &finder.update);
    add_aliases(&finder, alias_assignments);
    if (finder.update.count > 0)
        finder.readers->update =
            plan_add_function(writer->context, writer->plan, "readers", finder.update);
    arena_free(finder.scratch);
}
