/* Writes one tick of a partition that has differential equations (specification, 16.8).
 *
 * Index reduction and state selection turn the partition into x' = f(t, x, u), where u are the
 * values that conversions bring into it. Its first tick solves its initial system. Each later tick
 * takes one step of length h = interval() from the tick before, where the states were x0:
 *
 *   - An explicit method is a Butcher tableau (a, c). Stage i evaluates k_i = f at the time
 *     t0 + c_i h and the states x0 + h sum_j a_ij k_j. The last stage is the result, and its k is
 *     the first of the next step. Between the ticks, a Real input is interpolated linearly, and any
 *     other keeps its earlier value.
 *   - An implicit method adds x = x0 + h ((1 - theta) x0' + theta x') to the equations, which are
 *     then solved for the states too.
 *   - "External" takes as many steps of the pair of Bogacki and Shampine ("A 3(2) pair of
 *     Runge-Kutta formulas", 1989) as the tolerance of the run needs. */
#include "dae/clocks/partitions.h"
#include "dae/initial/initial.h"
#include "dae/solve/blocks.h"
#include "dae/states/states.h"

enum {
    MAX_STAGES = 4
};

/* It leaves out stage 0, which is the last one of the step before. */
typedef struct {
    uint32_t stages;
    double c[MAX_STAGES];
    double a[MAX_STAGES][MAX_STAGES];
    double error[MAX_STAGES]; /* the weights of the k in the estimate of the local error */
} ButcherTableau;

static const ButcherTableau TABLEAUS[METHOD_COUNT] = {
    [METHOD_EXPLICIT_EULER] = {1, {1}, {{1}}, {0}},
    [METHOD_EXPLICIT_MIDPOINT] = {2, {0.5, 1}, {{0.5}, {0, 1}}, {0}},
    [METHOD_EXPLICIT_RUNGE_KUTTA] = {4,
                                     {0.5, 0.5, 1, 1},
                                     {{0.5}, {0, 0.5}, {0, 0, 1}, {1. / 6, 1. / 3, 1. / 3, 1. / 6}},
                                     {0}},
    [METHOD_EXTERNAL] = {3,
                         {0.5, 0.75, 1},
                         {{0.5}, {0, 0.75}, {2. / 9, 1. / 3, 4. / 9}},
                         {-5. / 72, 1. / 12, 1. / 9, -1. / 8}}};

typedef struct {
    ExprId value, derivative;
    ExprId before; /* its value at the beginning of the step */
    ExprId k[MAX_STAGES];
} SteppedState;

typedef struct {
    ExprId value, before, now;
} SteppedInput;

typedef struct {
    ClockAnalysis *analysis;
    const ClockPartition *partition;
    Ir *ir;
    Span span;
    ClockedSystem system;
    VEC(SteppedState) states;
    VEC(SteppedInput) inputs; /* the time is one of them */
    StatementList evaluation; /* computes all variables from the states and the inputs */
} StepWriter;

static ExprId add_real(const StepWriter *writer, const char *name)
{
    return add_stored_value(writer->ir, name, TYPE_REAL, writer->span);
}

static void assign(const StepWriter *writer, StatementList *list, ExprId target, ExprId value)
{
    VEC_PUSH(writer->ir->arena, *list, statement_assign(writer->span, target, value));
}

static ExprId add_copy(const StepWriter *writer, const char *role, Slot slot)
{
    Ir *ir = writer->ir;
    return add_stored_value(
        ir, text_format(ir->arena, "%s(%s)", role, ir_slot_name(ir->arena, ir, slot)),
        ir_variable_at(ir, slot)->type, writer->span);
}

static void add_input(StepWriter *writer, Slot slot)
{
    VEC_PUSH(writer->analysis->scratch, writer->inputs,
             (SteppedInput){ir_slot_expr(writer->ir, slot), add_copy(writer, "before", slot),
                            add_copy(writer, "now", slot)});
}

static void add_state(StepWriter *writer, const StateVariable *variable)
{
    SteppedState state = {ir_slot_expr(writer->ir, variable->value),
                          ir_slot_expr(writer->ir, variable->derivative),
                          add_copy(writer, "before", variable->value),
                          {0}};
    for (uint32_t j = 0; j == 0 || j < TABLEAUS[writer->partition->method].stages; j++)
        state.k[j] =
            add_copy(writer, text_format(writer->analysis->scratch, "k%u", j), variable->value);
    VEC_PUSH(writer->analysis->scratch, writer->states, state);
}

static StatementList solve_all(StepWriter *writer, StatementList alias_assignments)
{
    DynamicSystem *dynamic = &writer->system.dynamic;
    BlockWriter blocks = block_writer_new(&writer->system.context, &dynamic->model, dynamic->system,
                                          dynamic->matching, &writer->analysis->plan);
    StatementList statements = {0};
    write_blocks(&blocks, clocked_system_rows(&writer->system), &statements);
    statements_append(writer->ir, &statements, alias_assignments);
    return statements;
}

static void begin_step(const StepWriter *writer, StatementList *list)
{
    VEC_EACH (state, writer->states) {
        assign(writer, list, state->before, state->value);
        assign(writer, list, state->k[0], state->derivative);
    }
}

/* Explicit methods */

/* Returns h times the weighted sum of a state's first `count` k. The last may be its derivative. */
static ExprId increment(const StepWriter *writer, const SteppedState *state, const double *weights,
                        uint32_t count, ExprId h)
{
    Ir *ir = writer->ir;
    ExprId terms[MAX_STAGES];
    for (uint32_t j = 0; j < count; j++)
        terms[j] = expr_multiply(ir, expr_real(ir, weights[j]),
                                 state->k[j] ? state->k[j] : state->derivative);
    return expr_multiply(ir, h, expr_sum(ir, terms, count));
}

/* Sets the inputs to their values at a fraction of the interval between the ticks. */
static void interpolate_inputs(const StepWriter *writer, ExprId fraction, StatementList *list)
{
    Ir *ir = writer->ir;
    ExprId is_end = expr_binary(ir, BUILTIN_GREATER_EQUAL, fraction, EXPR_ONE);
    VEC_EACH (input, writer->inputs) {
        ExprId between = input->before;
        if (ir_expr(ir, between).type == TYPE_REAL)
            between = expr_add(ir, between,
                               expr_multiply(ir, fraction, expr_subtract(ir, input->now, between)));
        assign(writer, list, input->value, expr_if(ir, is_end, input->now, between));
    }
}

/* Writes a step that begins at the fraction `from` of the interval, and covers `length` of it. */
static void write_stages(const StepWriter *writer, ExprId from, ExprId length, StatementList *list)
{
    Ir *ir = writer->ir;
    const ButcherTableau *tableau = &TABLEAUS[writer->partition->method];
    ExprId h = expr_multiply(ir, length, writer->partition->interval);
    for (uint32_t i = 0; i < tableau->stages; i++) {
        VEC_EACH (state, writer->states)
            assign(writer, list, state->value,
                   expr_add(ir, state->before, increment(writer, state, tableau->a[i], i + 1, h)));
        interpolate_inputs(
            writer, expr_add(ir, from, expr_multiply(ir, expr_real(ir, tableau->c[i]), length)),
            list);
        statements_append(ir, list, writer->evaluation);
        for (uint32_t j = 0; i + 1 < tableau->stages && j < writer->states.count; j++)
            assign(writer, list, writer->states.items[j].k[i + 1],
                   writer->states.items[j].derivative);
    }
}

/* Sets `error` to the largest local error, in units of tolerance * (1 + |x|). */
static void estimate_error(const StepWriter *writer, ExprId length, ExprId error,
                           StatementList *list)
{
    Ir *ir = writer->ir;
    const ButcherTableau *tableau = &TABLEAUS[METHOD_EXTERNAL];
    ExprId h = expr_multiply(ir, length, writer->partition->interval);
    ExprId tolerance = ir_slot_expr(ir, writer->analysis->schedule.tolerance);
    assign(writer, list, error, expr_real(ir, 1e-6));
    VEC_EACH (state, writer->states) {
        ExprId allowed = expr_multiply(
            ir, tolerance, expr_add(ir, EXPR_ONE, expr_unary(ir, BUILTIN_ABS, state->before)));
        ExprId local = expr_unary(ir, BUILTIN_ABS,
                                  increment(writer, state, tableau->error, tableau->stages + 1, h));
        assign(writer, list, error,
               expr_binary(ir, BUILTIN_MAX, error, expr_divide(ir, local, allowed)));
    }
}

/* The length of a step changes by the factor 0.9 / error^(1/3), but at most fivefold. It is kept
 * from one tick to the next. */
static void write_controlled_steps(const StepWriter *writer, StatementList *list)
{
    Ir *ir = writer->ir;
    ExprId done = add_real(writer, "done"), length = add_real(writer, "length");
    ExprId proposed = add_real(writer, "proposed"), error = add_real(writer, "error");
    ir_variable(ir, expr_accessed(ir, proposed))->start = EXPR_ONE;
    Statement loop = {.kind = STATEMENT_WHILE, .span = writer->span};
    loop.branch.condition = expr_binary(ir, BUILTIN_LESS, done, EXPR_ONE);
    StatementList *body = &loop.branch.body, accept = {0};
    VEC_PUSH(ir->arena, *body,
             statement_assert(
                 writer->span, expr_binary(ir, BUILTIN_GREATER, proposed, expr_real(ir, 1e-12)),
                 expr_string(ir, "the solver method \"External\" cannot reach the next tick")));
    assign(writer, body, length,
           expr_binary(ir, BUILTIN_MIN, proposed, expr_subtract(ir, EXPR_ONE, done)));
    write_stages(writer, done, length, body);
    estimate_error(writer, length, error, body);

    assign(writer, &accept, done, expr_add(ir, done, length));
    begin_step(writer, &accept);
    statements_add_if(ir, body, writer->span, expr_binary(ir, BUILTIN_LESS_EQUAL, error, EXPR_ONE),
                      accept, (StatementList){0});
    ExprId factor = expr_multiply(ir, expr_real(ir, 0.9),
                                  expr_binary(ir, BUILTIN_POWER, error, expr_real(ir, -1. / 3)));
    factor = expr_binary(ir, BUILTIN_MIN, expr_real(ir, 5),
                         expr_binary(ir, BUILTIN_MAX, expr_real(ir, 0.2), factor));
    assign(writer, body, proposed,
           expr_if(ir, loop.branch.condition, expr_multiply(ir, length, factor), proposed));

    assign(writer, list, done, EXPR_ZERO);
    VEC_PUSH(ir->arena, *list, loop);
}

/* Implicit methods */

static void add_step_equations(StepWriter *writer, double theta)
{
    Ir *ir = writer->ir;
    DynamicSystem *dynamic = &writer->system.dynamic;
    uint32_t first = dynamic->system->rows.count;
    VEC_EACH (state, writer->states) {
        ExprId change =
            increment(writer, state, (double[]){1 - theta, theta}, 2, writer->partition->interval);
        system_add(dynamic->system, &(Equation){.type = TYPE_REAL,
                                                .span = writer->span,
                                                .owner = "",
                                                .left = state->value,
                                                .right = expr_add(ir, state->before, change)});
    }
    matching_grow(dynamic->matching);
    for (uint32_t i = 0; i < writer->states.count; i++) {
        Slot slot = ir_expr_slot(ir, writer->states.items[i].value);
        matching_add_unknown(dynamic->matching, slot);
        matching_pair(dynamic->matching, first + i, slot);
    }
}

/* The whole tick */

static StatementList write_step(StepWriter *writer, StatementList alias_assignments)
{
    SolverMethod method = writer->partition->method;
    bool is_implicit = TABLEAUS[method].stages == 0;
    StatementList step = {0};
    begin_step(writer, &step);
    if (is_implicit)
        add_step_equations(writer, method == METHOD_IMPLICIT_EULER ? 1 : 0.5);
    writer->evaluation = solve_all(writer, alias_assignments);
    if (is_implicit)
        statements_append(writer->ir, &step, writer->evaluation);
    else if (method == METHOD_EXTERNAL)
        write_controlled_steps(writer, &step);
    else
        write_stages(writer, EXPR_ZERO, EXPR_ONE, &step);
    return write_event_pass(&writer->system.context, writer->system.dynamic.system, step,
                            (StatementList){0});
}

/* The loops of the initial system stay in the shared plan, and the bodies of its functions are
 * returned. */
static bool write_first_tick(StepWriter *writer, const DummyDerivatives *dummies,
                             StatementList alias_assignments, StatementList *first)
{
    Ir *ir = writer->ir;
    const DynamicSystem *dynamic = &writer->system.dynamic;
    Plan *plan = &writer->analysis->plan;
    VEC_EACH (slot, writer->partition->slots) {
        ExprId start = aliases_inherited_start(dynamic->model.aliases, *slot);
        if (start && !aliases_is_eliminated(dynamic->model.aliases, *slot))
            assign(writer, first, ir_slot_expr(ir, *slot), start);
    }
    plan->bind = ir_new_function(ir, "guesses", writer->span);
    if (write_initial_system(&writer->system.context, dynamic, &(Map){0},
                             dummies->undetermined_states, alias_assignments, plan,
                             NULL) != PASS_SUCCEEDED)
        return false;
    statements_append(ir, first, ir_function(ir, plan->bind)->body);
    statements_append(ir, first, ir_function(ir, plan->initialize)->body);
    statements_append(ir, first, ir_function(ir, plan->check_start)->body);
    return true;
}

static bool check_inputs_undifferentiated(const StepWriter *writer)
{
    const ClockAnalysis *analysis = writer->analysis;
    const DynamicSystem *dynamic = &writer->system.dynamic;
    VEC_EACH (row, dynamic->differentiated_rows)
        VEC_EACH (edge, row_edges(dynamic->system, *row)) {
            const Variable *read = ir_variable_at(writer->ir, edge->slot);
            if (edge->slot == SLOT_TIME || edge->slot >= analysis->slot_count ||
                read->type != TYPE_REAL || read->system == writer->partition->system ||
                read->variability < VARIABILITY_DISCRETE)
                continue;
            diag_error(analysis->diags, row_equation(dynamic->system, *row)->span,
                       "this equation must be differentiated, but '%s' has no derivative",
                       read->name);
            diag_hint(analysis->diags,
                      "pass the sampled value through a filter of sufficient order");
            return false;
        }
    return true;
}

static ExprList list_outputs(const StepWriter *writer)
{
    ExprList outputs = {0};
    VEC_EACH (slot, writer->partition->slots)
        VEC_PUSH(writer->analysis->scratch, outputs, ir_slot_expr(writer->ir, *slot));
    return outputs;
}

bool partition_discretize(ClockAnalysis *analysis, const ClockPartition *partition,
                          Equation *algorithm)
{
    StepWriter writer = {.analysis = analysis,
                         .partition = partition,
                         .ir = analysis->ir,
                         .span = analysis->ties.items[partition->dynamic_tie].span};
    const PassContext *context = &writer.system.context;
    DynamicSystem *dynamic = &writer.system.dynamic;
    DummyDerivatives dummies;
    analysis->plan.states = (StateVariableList){0};
    if (!clocked_system_match(analysis, partition->system, partition->equations,
                              partition->initial_equations, &writer.system) ||
        !check_inputs_undifferentiated(&writer) ||
        !select_dummy_derivatives(context, dynamic, &dummies) ||
        !match_with_states(context, dummies.slots, dynamic, &analysis->plan.states) ||
        !check_reinits(context, dynamic))
        return false;
    StatementList aliases = write_alias_assignments(context, dynamic), first = {0}, body = {0};
    if (!write_first_tick(&writer, &dummies, aliases, &first))
        return false;

    add_input(&writer, SLOT_TIME);
    VEC_EACH (slot, partition->inputs)
        add_input(&writer, *slot);
    VEC_EACH (state, analysis->plan.states)
        add_state(&writer, state);
    VEC_EACH (input, writer.inputs) {
        assign(&writer, &body, input->before, input->now);
        assign(&writer, &body, input->now, input->value);
    }
    StatementList pass = {0};
    if (partition->iterates)
        pass = write_event_pass(context, dynamic->system, solve_all(&writer, aliases),
                                (StatementList){0});
    StatementList step = write_step(&writer, aliases);
    if (partition->iterates)
        statements_append(
            writer.ir, &body,
            tick_with_event_iteration(analysis, partition, (TickStatements){first, step, pass}));
    else
        statements_add_if(writer.ir, &body, writer.span, partition->is_first, first, step);
    VEC_EACH (entry, dynamic->system->bodies)
        if (equation_is_check(writer.ir, &entry->equation))
            statements_append(writer.ir, &body, entry->equation.body);
    *algorithm = (Equation){.kind = EQUATION_ALGORITHM,
                            .span = writer.span,
                            .owner = "",
                            .clock = partition->is_ticking,
                            .body = body,
                            .outputs = list_outputs(&writer)};
    return true;
}
