/* Gives each variable and each equation to its system, and makes the schedule of the clocks.
 *
 * The operators that join partitions become plain variables:
 *
 *   - hold(u) is u, which keeps its value between ticks.
 *   - The result r of subSample(u) and its kin gets the definition r := u on its own clock.
 *   - The run stores sample(u) before a tick. */
#include "base/verify.h"
#include "dae/clocks/lowering.h"

/* The schedule */

static Slot add_parameter(ClockAnalysis *analysis, ExprId value, Span span)
{
    Ir *ir = analysis->ir;
    Variable *parameter =
        ir_variable(ir, helper_variable(ir, "the interval of Clock()", TYPE_REAL,
                                        VARIABILITY_PARAMETER, (Domain){0}, span));
    parameter->binding = value;
    return parameter->slot;
}

static BaseClock base_clock(ClockAnalysis *analysis, const BasePartition *base)
{
    BaseClock clock = {.resolution = 1, .steps = base->steps, .span = base->span};
    const ClockOperator *op =
        base->constructor == NO_INDEX ? NULL : &analysis->operators.items[base->constructor];
    if (op && op->special == SPECIAL_EVENT_CLOCK) {
        clock.kind = BASE_EVENT;
        clock.condition = op->argument;
        clock.interval = add_parameter(analysis, op->operands[1], base->span);
    } else if (op && op->argument != NO_INDEX) {
        clock.kind = op->special == SPECIAL_REAL_CLOCK ? BASE_VARYING : BASE_COUNTED;
        clock.interval = op->argument;
        clock.resolution =
            clock.kind == BASE_COUNTED ? ir_expr(analysis->ir, op->operands[1]).number : 1;
    } else {
        bool is_real = op && op->special == SPECIAL_REAL_CLOCK;
        clock.interval = add_parameter(analysis, is_real ? op->operands[0] : EXPR_ONE, base->span);
    }
    return clock;
}

static void describe(ClockAnalysis *analysis, const ClockPartition *partition, uint32_t number)
{
    SlotList declared = {0};
    VEC_EACH (slot, partition->slots)
        if (!(ir_variable_at(analysis->ir, *slot)->flags & VAR_HELPER))
            VEC_PUSH(analysis->scratch, declared, *slot);
    VEC_PUSH(analysis->arena, analysis->schedule.descriptions,
             text_format(analysis->arena, "clock %u ticks %s%s%s%s%s", number,
                         rate_in_words(analysis, partition->base, partition->rate),
                         partition->method ? ", and integrates by " : "",
                         solver_method_spelling(partition->method), declared.count ? ": " : "",
                         slot_names_for_message(analysis->scratch, analysis->ir, declared)));
}

static void add_clock(ClockAnalysis *analysis, ClockPartition *partition)
{
    Ir *ir = analysis->ir;
    const BasePartition *base = &analysis->bases.items[partition->base];
    Rational steps = {(int64_t)base->steps, 1};
    Rational period = rational_multiply(partition->rate.period, steps);
    Rational shift = rational_multiply(partition->rate.shift, steps);
    if (!rational_is_valid(period) || !rational_is_valid(shift))
        diag_error(analysis->diags, base->span,
                   "the factors of this clock exceed the limit of 2^63");

    uint32_t number = analysis->schedule.clocks.count + 1;
    partition->is_ticking = add_stored_value(ir, text_format(ir->arena, "ticks(clock %u)", number),
                                             TYPE_BOOLEAN, base->span);
    partition->is_first = add_stored_value(
        ir, text_format(ir->arena, "firstTick(clock %u)", number), TYPE_BOOLEAN, base->span);
    partition->interval = add_stored_value(ir, text_format(ir->arena, "interval(clock %u)", number),
                                           TYPE_REAL, base->span);
    VEC_PUSH(analysis->arena, analysis->schedule.clocks,
             (SubClock){.base = partition->base,
                        .period = (uint64_t)period.numerator,
                        .shift = (uint64_t)shift.numerator,
                        .is_ticking = ir_expr_slot(ir, partition->is_ticking),
                        .is_first = ir_expr_slot(ir, partition->is_first),
                        .interval = ir_expr_slot(ir, partition->interval)});
    describe(analysis, partition, number);
}

/* A partition that has nothing but Clocks need not tick. */
static void make_schedule(ClockAnalysis *analysis)
{
    ClockSchedule *schedule = &analysis->schedule;
    uint32_t *clock_of = ARENA_ARRAY(analysis->scratch, uint32_t, analysis->partitions.count);
    VEC_EACH (base, analysis->bases)
        VEC_PUSH(analysis->arena, schedule->bases, base_clock(analysis, base));
    for (uint32_t i = 0; i < analysis->partitions.count; i++) {
        clock_of[i] = schedule->clocks.count;
        if (analysis->partitions.items[i].has_work)
            add_clock(analysis, &analysis->partitions.items[i]);
    }
    VEC_EACH (op, analysis->operators)
        if (op->special == SPECIAL_CLOCKED_SAMPLE)
            VEC_PUSH(analysis->arena,
                     schedule->clocks.items[clock_of[analysis->partition_of[op->result]]].samples,
                     (SampledInput){op->argument, op->result});
    schedule->tolerance = ir_expr_slot(
        analysis->ir, add_stored_value(analysis->ir, "tolerance", TYPE_REAL, analysis->model.span));
}

/* Variables */

static void place_result(ClockAnalysis *analysis, const ClockOperator *op)
{
    Variable *result = ir_variable_at(analysis->ir, op->result);
    if (result->flags & VAR_CLOCK)
        return;
    result->variability = VARIABILITY_DISCRETE;
    result->system = operator_is_conversion(op) ? SYSTEM_CLOCKED : SYSTEM_NONE;
    if (op->special != SPECIAL_HOLD)
        VEC_PUSH(analysis->scratch, partition_at(analysis, op->result)->inputs, op->result);
}

static uint32_t system_at(const ClockAnalysis *analysis, uint32_t node)
{
    return partition_at(analysis, node) ? partition_at(analysis, node)->system : SYSTEM_CONTINUOUS;
}

static void place_variable(ClockAnalysis *analysis, Variable *variable)
{
    if (variable->flags & VAR_CLOCK)
        variable->system = SYSTEM_NONE;
    if (variable->system != SYSTEM_CONTINUOUS || variable->size == 0)
        return;
    variable->system = system_at(analysis, variable->slot);
    for (Slot slot = variable->slot; slot < variable->slot + variable->size; slot++) {
        assert(system_at(analysis, slot) == variable->system);
        if (variable->system != SYSTEM_CONTINUOUS)
            VEC_PUSH(analysis->scratch, partition_at(analysis, slot)->slots, slot);
    }
    if (variable->system != SYSTEM_CONTINUOUS && variable->part)
        diag_unsupported(analysis->diags, variable->span,
                         "clocked variables in a dynamic component");
}

static bool needs_iteration(const Ir *ir, Expr node)
{
    (void)ir;
    return node.kind == EXPR_SPECIAL &&
           (node.index == SPECIAL_REINIT || node.index == SPECIAL_SAMPLE);
}

static void note_kinds_of_equation(const ClockAnalysis *analysis)
{
    uint32_t node = analysis->slot_count;
    VEC_EACH (equation, analysis->model.equations) {
        bool is_in_state = equation->clock && !is_clock_access(analysis->ir, equation->clock);
        bool iterates = equation_any(analysis->scratch, analysis->ir, equation, needs_iteration);
        for (uint32_t left = equation_tie_count(analysis->ir, equation); left > 0; left--) {
            ClockPartition *partition = partition_at(analysis, node++);
            if (partition) {
                partition->has_machine |= is_in_state;
                partition->iterates |= iterates;
            }
        }
    }
}

static void place_variables(ClockAnalysis *analysis)
{
    uint32_t next_system = SYSTEM_FIRST_DISCRETIZED;
    note_kinds_of_equation(analysis);
    VEC_EACH (partition, analysis->partitions)
        partition->system = partition->dynamic_tie == NO_INDEX || partition->has_machine
                                ? SYSTEM_CLOCKED
                                : next_system++;
    VEC_EACH (op, analysis->operators)
        place_result(analysis, op);
    for (VarId var = VAR_TIME + 1; var < analysis->ir->variables.count; var++)
        place_variable(analysis, ir_variable(analysis->ir, var));
}

/* Equations */

static bool reads_switch(const Ir *ir, Expr node)
{
    return node.kind == EXPR_VARIABLE && ir_variable(ir, node.index)->flags & VAR_SET_BY_CHART;
}

static void refuse_if_switched(const ClockAnalysis *analysis, ExprId presence, bool is_dynamic,
                               Span span)
{
    if (is_dynamic || (presence && expr_any(analysis->scratch, analysis->ir, presence, HAS_VARIABLE,
                                            reads_switch)))
        diag_unsupported(analysis->diags, span,
                         "clocked equations that a statechart adds and removes");
}

static void place_equation(ClockedLowering *lowering, ClockPartition *partition,
                           const Equation *equation, EquationList *continuous)
{
    ClockAnalysis *analysis = lowering->analysis;
    if (!partition) {
        VEC_PUSH(analysis->arena, *continuous, *equation);
        return;
    }
    refuse_if_switched(analysis, equation->presence, equation->part, equation->span);
    if (is_clock_access(analysis->ir, equation->left) ||
        is_clock_access(analysis->ir, equation->right))
        return;
    Equation lowered = clocked_equation_lower(lowering, partition, equation);
    if (partition->system != SYSTEM_CLOCKED) {
        VEC_PUSH(analysis->scratch, partition->equations, lowered);
        return;
    }
    VEC_PUSH(analysis->scratch, analysis->clocked_equations, lowered);
}

/* An array equation whose rows have different clocks is taken apart. */
static void place_rows(ClockedLowering *lowering, const Equation *equation, uint32_t first,
                       uint32_t count, EquationList *continuous)
{
    ClockAnalysis *analysis = lowering->analysis;
    uint32_t alike = 0;
    while (alike < count && analysis->partition_of[first + alike] == analysis->partition_of[first])
        alike++;
    if (count > 0 && alike == count &&
        !clocked_equation_needs_rows(analysis, partition_at(analysis, first), equation)) {
        place_equation(lowering, partition_at(analysis, first), equation, continuous);
        return;
    }
    for (uint32_t point = 0; point < count; point++) {
        Equation row = equation_row(analysis->ir, equation, point);
        place_equation(lowering, partition_at(analysis, first + point), &row, continuous);
    }
}

static void place_initial_equation(ClockedLowering *lowering, const Equation *equation,
                                   Rewriter *holds, EquationList *continuous)
{
    ClockAnalysis *analysis = lowering->analysis;
    IndexList read = {0};
    expr_list_variables(analysis->scratch, analysis->ir, equation->left, &read);
    expr_list_variables(analysis->scratch, analysis->ir, equation->right, &read);
    VEC_EACH (output, equation->outputs)
        expr_list_variables(analysis->scratch, analysis->ir, *output, &read);
    VEC_EACH (var, read) {
        const Variable *variable = ir_variable(analysis->ir, *var);
        if (variable->system == SYSTEM_CLOCKED) {
            diag_error(analysis->diags, equation->span,
                       "an initial equation cannot use the clocked '%s'", variable->name);
            diag_hint(analysis->diags,
                      "give it a start value, which previous() has at the first tick");
            return;
        }
        if (variable->system >= SYSTEM_FIRST_DISCRETIZED) {
            ClockPartition *partition = partition_at(analysis, variable->slot);
            VEC_PUSH(analysis->scratch, partition->initial_equations,
                     clocked_equation_lower(lowering, partition, equation));
            return;
        }
    }
    VEC_PUSH(analysis->arena, *continuous, equation_rewrite(holds, equation));
}

static ExprId keep_node(Rewriter *rewriter, ExprId id)
{
    (void)rewriter, (void)id;
    return EXPR_NONE;
}

/* Defines the results of the conversions, and returns a rewriter that replaces those of hold(). */
static Rewriter lower_operators(ClockAnalysis *analysis)
{
    Ir *ir = analysis->ir;
    Rewriter holds = {ir, analysis->scratch, HAS_VARIABLE, keep_node, {0}};
    VEC_EACH (op, analysis->operators) {
        ExprId result = ir_slot_expr(ir, op->result);
        if (op->special == SPECIAL_HOLD)
            map_put(analysis->scratch, &holds.done, result, ir_slot_expr(ir, op->argument));
        else if (operator_is_conversion(op) && !is_clock_access(ir, result))
            VEC_PUSH(analysis->scratch, analysis->clocked_equations,
                     (Equation){.kind = EQUATION_DEFINE,
                                .type = ir_expr(ir, result).type,
                                .span = op->span,
                                .owner = op->owner,
                                .clock = partition_at(analysis, op->result)->is_ticking,
                                .left = result,
                                .right = ir_slot_expr(ir, op->argument)});
    }
    return holds;
}

/* A sample() or an event clock whose argument is hold(u) reads u itself. */
static void look_through_holds(ClockAnalysis *analysis, Rewriter *holds)
{
    Ir *ir = analysis->ir;
    VEC_EACH (clock, analysis->schedule.clocks)
        VEC_EACH (sample, clock->samples)
            sample->input = ir_expr_slot(ir, rewrite(holds, ir_slot_expr(ir, sample->input)));
    VEC_EACH (base, analysis->schedule.bases)
        if (base->kind == BASE_EVENT)
            base->condition = ir_expr_slot(ir, rewrite(holds, ir_slot_expr(ir, base->condition)));
}

bool clock_equations_split(ClockAnalysis *analysis)
{
    DiagMark mark = diag_mark(analysis->diags);
    Model *model = &analysis->model;
    place_variables(analysis);
    if (diag_failed_since(analysis->diags, mark))
        return false;
    make_schedule(analysis);
    Rewriter holds = lower_operators(analysis);
    look_through_holds(analysis, &holds);
    ClockedLowering lowering = clocked_lowering_new(analysis);
    EquationList continuous = {0}, initial = {0};
    uint32_t node = analysis->slot_count;
    VEC_EACH (equation, model->equations) {
        uint32_t count = equation_tie_count(analysis->ir, equation);
        place_rows(&lowering, equation, node, count, &continuous);
        node += count;
    }
    inline_steps_add(&lowering);
    VEC_EACH (equation, model->initial_equations)
        place_initial_equation(&lowering, equation, &holds, &initial);
    VEC_EACH (connection, model->connections)
        VEC_EACH (link, connection->links)
            if (partition_at(analysis, link->a.slot))
                refuse_if_switched(analysis, connection->presence, connection->switch_slot,
                                   connection->span);
    equations_rewrite(&holds, &continuous);
    model->equations = continuous;
    model->initial_equations = initial;
    return !diag_failed_since(analysis->diags, mark);
}
