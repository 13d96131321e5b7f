/* Writes the functions that a run calls after initialisation.
 *
 * Between events, the discrete variables are known, and a row can change its result only if it
 * depends on time or on a state. `outputs` evaluates just these rows. `derivatives` and
 * `crossings` evaluate only those of them that their results need. `event` evaluates all rows,
 * the discrete ones too. */
#include "base/indices.h"
#include "dae/solve/blocks.h"
#include "dae/states/states.h"

/* Rough costs in nanoseconds, for the plan's `cost`. Reading an operand costs about 1. */
static const double COST_OF_CALL = 50;
static const double COST_OF_LOOP = 300;
static const double PASSES_PER_LOOP = 8; /* how often a solver evaluates a loop's rows */

typedef struct {
    const PassContext *context;
    const DynamicSystem *dynamic;
    Plan *plan;
    BlockWriter block_writer;
    Arena *scratch;
    StatementList alias_assignments;
    bool *varies; /* by row: what it computes can change between events */
} DynamicsWriter;

static void set_discretes_known(DynamicsWriter *writer, bool is_known)
{
    const Ir *ir = writer->context->ir;
    uint32_t slot_count = writer->block_writer.graph.matching->row_of.count;
    for (VarId var = VAR_TIME; var < ir->variables.count; var++) {
        const Variable *variable = ir_variable(ir, var);
        if (variable_is_continuous(variable) || variable->slot >= slot_count)
            continue;
        for (uint32_t i = 0; i < variable->size; i++)
            writer->block_writer.graph.is_known[variable->slot + i] = is_known;
    }
}

static IndexList marked_rows(DynamicsWriter *writer, const bool *is_marked)
{
    IndexList rows = {0};
    for (uint32_t row = 0; row < writer->block_writer.system->rows.count; row++)
        if (is_marked[row])
            VEC_PUSH(writer->scratch, rows, row);
    return rows;
}

/* Returns the rows that compute a slot which is not known. */
static IndexList computing_rows(DynamicsWriter *writer)
{
    const DependencyGraph *graph = &writer->block_writer.graph;
    bool *computes = ARENA_ARRAY(writer->scratch, bool, graph->system->rows.count);
    for (Slot slot = 0; slot < graph->matching->row_of.count; slot++)
        if (computing_row(graph, slot) != NO_INDEX)
            computes[computing_row(graph, slot)] = true;
    return marked_rows(writer, computes);
}

static bool reads_varying(const DynamicsWriter *writer, IndexList rows)
{
    VEC_EACH (row, rows)
        VEC_EACH (edge, row_edges(writer->block_writer.system, *row)) {
            uint32_t source = computing_row(&writer->block_writer.graph, edge->slot);
            if (source != NO_INDEX
                    ? writer->varies[source]
                    : edge->slot == SLOT_TIME || slot_is_state(writer->dynamic, edge->slot))
                return true;
        }
    return false;
}

static void find_varying_rows(DynamicsWriter *writer, const Groups *blocks)
{
    writer->varies = ARENA_ARRAY(writer->scratch, bool, writer->block_writer.system->rows.count);
    for (uint32_t i = 0; i < blocks->ends.count; i++) {
        bool varies = reads_varying(writer, groups_at(blocks, i));
        VEC_EACH (row, groups_at(blocks, i))
            writer->varies[*row] = varies;
    }
}

static void check_state_selects(const DynamicsWriter *writer)
{
    SlotList variables = model_variable_slots(writer->context, &writer->dynamic->model);
    VEC_EACH (slot, variables) {
        uint32_t source = computing_row(&writer->block_writer.graph, *slot);
        check_state_select(writer->context, writer->dynamic, *slot,
                           source != NO_INDEX && !writer->varies[source]);
    }
}

/* Returns, by row, whether it varies and one of the wanted slots depends on it. */
static const bool *needed_rows(DynamicsWriter *writer, SlotList wanted)
{
    const DependencyGraph *graph = &writer->block_writer.graph;
    bool *is_needed = ARENA_ARRAY(writer->scratch, bool, graph->system->rows.count);
    while (wanted.count > 0) {
        uint32_t row = computing_row(graph, VEC_POP(wanted));
        if (row == NO_INDEX || is_needed[row] || !writer->varies[row])
            continue;
        is_needed[row] = true;
        VEC_EACH (edge, row_edges(graph->system, row))
            VEC_PUSH(writer->scratch, wanted, edge->slot);
    }
    return is_needed;
}

static StatementList solve_marked(DynamicsWriter *writer, const bool *is_marked)
{
    StatementList statements = {0};
    write_blocks(&writer->block_writer, marked_rows(writer, is_marked), &statements);
    return statements;
}

/* Finds the pattern of the Jacobian of the derivatives by the states. All unknowns of a block
 * depend on everything that the block reads. */
static void find_sparsity(DynamicsWriter *writer, const Groups *blocks, const bool *is_needed)
{
    Plan *plan = writer->plan;
    Arena *scratch = arena_new(writer->scratch);
    Arena *block_scratch = arena_new(scratch);
    SlotList states = {0};
    VEC_EACH (state, plan->states)
        VEC_PUSH(scratch, states, state->value);
    SparsityTracer *tracer = writer->block_writer.tracer;
    sparsity_begin(tracer, states);
    for (uint32_t i = 0; i < blocks->ends.count; i++) {
        IndexList block = groups_at(blocks, i);
        if (!is_needed[block.items[0]])
            continue;
        uint32_t set = sparsity_set_of_rows(tracer, block);
        SlotList unknowns = block_unknowns(&writer->block_writer.graph, block_scratch, block);
        VEC_EACH (slot, unknowns)
            sparsity_assign(tracer, *slot, set);
        arena_reset(block_scratch);
    }
    IndexList sets = {0};
    VEC_EACH (state, plan->states)
        VEC_PUSH(scratch, sets, sparsity_set_of_slot(tracer, state->derivative));
    plan->sparsity = sparsity_finish(writer->context->arena, tracer, sets);
    arena_free(scratch);
}

static double estimate_cost(const DynamicsWriter *writer, const Groups *blocks,
                            const bool *is_needed)
{
    const EquationSystem *system = writer->block_writer.system;
    double cost = COST_OF_LOOP * writer->plan->loops.count;
    for (uint32_t i = 0; i < blocks->ends.count; i++) {
        IndexList block = groups_at(blocks, i);
        for (uint32_t j = 0; j < block.count && is_needed[block.items[0]]; j++) {
            bool calls = equation_has(system->ir, row_equation(system, block.items[j]), HAS_CALL);
            cost += (row_edges(system, block.items[j]).count + (calls ? COST_OF_CALL : 0)) *
                    (block.count > 1 ? PASSES_PER_LOOP : 1);
        }
    }
    return cost;
}

static void write_derivatives(DynamicsWriter *writer, const Groups *blocks)
{
    Plan *plan = writer->plan;
    SlotList wanted = {0};
    VEC_EACH (state, plan->states)
        VEC_PUSH(writer->scratch, wanted, state->derivative);
    const bool *is_needed = needed_rows(writer, wanted);
    plan->derivatives = plan_add_function(writer->context, writer->plan, "derivatives",
                                          solve_marked(writer, is_needed));
    plan->derivative_loop_count = plan->loops.count;
    ir_function(writer->context->ir, plan->derivatives)->is_traced = true;
    plan->cost = estimate_cost(writer, blocks, is_needed);
    find_sparsity(writer, blocks, is_needed);
    write_dae_form(&writer->block_writer, blocks, is_needed);
}

/* Returns the slots that `crossings` must compute. */
static SlotList watched_slots(Arena *arena, const EventSources *sources)
{
    SlotList slots = {0};
    VEC_EACH (crossing, sources->crossings)
        VEC_PUSH(arena, slots, crossing->function);
    VEC_EACH (delay, sources->delays) {
        VEC_PUSH(arena, slots, delay->input);
        VEC_PUSH(arena, slots, delay->time);
    }
    VEC_EACH (transport, sources->transports) {
        VEC_PUSH(arena, slots, transport->in0);
        VEC_PUSH(arena, slots, transport->in1);
        VEC_PUSH(arena, slots, transport->position);
    }
    return slots;
}

static void write_continuous(DynamicsWriter *writer)
{
    const PassContext *context = writer->context;
    const DynamicSystem *dynamic = writer->dynamic;
    Plan *plan = writer->plan;
    set_discretes_known(writer, true);
    Groups blocks = blt_sort(&writer->block_writer.graph, writer->scratch, computing_rows(writer));
    find_varying_rows(writer, &blocks);
    check_state_selects(writer);
    write_derivatives(writer, &blocks);

    plan->watched = watched_slots(context->arena, plan->sources);
    const bool *is_watched = needed_rows(writer, indices_copy(writer->scratch, plan->watched));
    plan->crossings =
        plan_add_function(context, plan, "crossings", solve_marked(writer, is_watched));
    ir_function(context->ir, plan->crossings)->is_traced = true;
    ir_function(context->ir, plan->crossings)->traces_squares = true;

    StatementList outputs = solve_marked(writer, writer->varies);
    plan->is_polynomial = statements_are_polynomial(context->ir, outputs);
    writer->alias_assignments = write_alias_assignments(context, dynamic);
    statements_append(context->ir, &outputs, writer->alias_assignments);
    plan->alias_count = writer->alias_assignments.count;
    plan->outputs_cost = estimate_cost(writer, &blocks, writer->varies) + plan->alias_count;
    plan->outputs = plan_add_function(context, plan, "outputs", outputs);
    Function *written = ir_function(context->ir, plan->outputs);
    written->is_traced = written->traces_squares = context->dae->model->traces_outputs;
    plan->continuous_loop_count = plan->loops.count;
    if (plan->has_reinits)
        write_derivative_readers(&writer->block_writer, &blocks, plan->watched,
                                 writer->alias_assignments);
    set_discretes_known(writer, false);
}

static void write_event(DynamicsWriter *writer)
{
    const PassContext *context = writer->context;
    const DynamicSystem *dynamic = writer->dynamic;
    Plan *plan = writer->plan;
    StatementList pass = {0};
    write_blocks(&writer->block_writer, computing_rows(writer), &pass);
    plan->event = plan_add_function(
        context, plan, "event",
        write_event_pass(context, dynamic->system, pass, writer->alias_assignments));
}

static void write_check(const PassContext *context, const DynamicSystem *dynamic, Plan *plan)
{
    StatementList checks = {0};
    VEC_EACH (body, dynamic->system->bodies)
        if (equation_is_check(context->ir, &body->equation))
            statements_append(context->ir, &checks, body->equation.body);
    uint32_t assert_count = checks.count;
    write_bound_checks(context, &dynamic->model, false, &checks);
    plan->bound_count = checks.count - assert_count;
    plan->check = plan_add_function(context, plan, "check", checks);
}

bool write_dynamics(const PassContext *context, const DynamicSystem *dynamic, Plan *plan,
                    StatementList *alias_assignments)
{
    DiagMark mark = diag_mark(context->diags);
    plan->has_reinits = dynamic->reinits.count + context->dae->model->charts.actions.count > 0;
    DynamicsWriter writer = {
        .context = context,
        .dynamic = dynamic,
        .plan = plan,
        .block_writer =
            block_writer_new(context, &dynamic->model, dynamic->system, dynamic->matching, plan),
        .scratch = arena_new(context->scratch)};

    /* At an event, an action or a switch may have left values that are no solution at all. */
    writer.block_writer.follows_solution_branch = true;
    write_continuous(&writer);
    writer.block_writer.follows_solution_branch = false;
    write_event(&writer);
    write_clusters(&writer.block_writer, writer.varies);
    if (context->dae->model->traces_dependencies)
        write_dependencies(&writer.block_writer, computing_rows(&writer));

    write_check(context, dynamic, plan);
    if (dynamic->model.is_under_der)
        list_constrained_variables(context, dynamic, plan);
    *alias_assignments = writer.alias_assignments;
    arena_free(writer.scratch);
    return !diag_failed_since(context->diags, mark);
}
