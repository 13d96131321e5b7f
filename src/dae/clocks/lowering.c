/* Replaces the special operators in clocked equations.
 *
 *   - The run stores interval() and firstTick() before a tick.
 *   - previous(x) is a copy of x that is made at the beginning of each tick. pre(x) means the same,
 *     unless the partition has an event iteration. Relations cause no events (specification,
 *     16.8.1).
 *   - sample(start, interval) is true at the first tick that is not before each of its instants.
 *   - delay() and spatialDistribution() read a record that the run keeps of their inputs at the
 *     ticks. */
#include "dae/clocks/lowering.h"

/* A tick that misses an instant of sample() by less than this share of its interval meets it. */
static const double SAME_INSTANT = 1e-9;

/* Earlier values */

static VarId add_copy(Ir *ir, VarId var, const char *role)
{
    const Variable *variable = ir_variable(ir, var);
    VarId copy =
        helper_variable(ir, text_format(ir->arena, "%s(%s)", role, variable->name), variable->type,
                        VARIABILITY_DISCRETE, domain_of_variable(ir, var), variable->span);
    ir_variable(ir, copy)->system = SYSTEM_NONE;
    return copy;
}

static ExprId element_of(Ir *ir, VarId var, uint32_t index)
{
    return ir_slot_expr(ir, ir_variable(ir, var)->slot + index);
}

static VarId previous_copy(ClockedLowering *lowering, VarId var)
{
    ClockAnalysis *analysis = lowering->analysis;
    Ir *ir = analysis->ir;
    if (map_get(&lowering->previous_copies, var) != NO_INDEX)
        return map_get(&lowering->previous_copies, var);
    const Variable *variable = ir_variable(ir, var);
    VarId copy = add_copy(ir, var, "previous");
    map_put(analysis->scratch, &lowering->previous_copies, var, copy);
    for (uint32_t i = 0; i < variable->size && variable->system != SYSTEM_CONTINUOUS; i++)
        VEC_PUSH(ir->arena, partition_at(analysis, variable->slot + i)->saves,
                 statement_assign(variable->span, element_of(ir, copy, i), element_of(ir, var, i)));
    return copy;
}

static VarId pre_copy(ClockedLowering *lowering, VarId var)
{
    ClockAnalysis *analysis = lowering->analysis;
    Ir *ir = analysis->ir;
    if (map_get(&lowering->pre_copies, var) != NO_INDEX)
        return map_get(&lowering->pre_copies, var);
    const Variable *variable = ir_variable(ir, var);
    VarId copy = add_copy(ir, var, "pre");
    VarId previous =
        variable->variability == VARIABILITY_DISCRETE ? previous_copy(lowering, var) : VAR_NONE;
    map_put(analysis->scratch, &lowering->pre_copies, var, copy);
    for (uint32_t i = 0; i < variable->size; i++)
        VEC_PUSH(analysis->scratch, lowering->partition->pre_values,
                 (TickPreValue){element_of(ir, var, i), element_of(ir, copy, i),
                                previous ? element_of(ir, previous, i) : EXPR_NONE});
    return copy;
}

/* The operand may select among several variables, as `c[i].x` does. What selects keeps its present
 * value. */
static ExprId copy_of(ClockedLowering *lowering, ExprId id, VarId (*copy)(ClockedLowering *, VarId))
{
    Ir *ir = lowering->rewriter.ir;
    Expr node = ir_expr(ir, id);
    if (node.kind == EXPR_VARIABLE &&
        ir_variable(ir, node.index)->variability >= VARIABILITY_DISCRETE)
        return expr_variable(ir, copy(lowering, node.index));
    if (node.kind == EXPR_VARIABLE || !(node.traits & HAS_VARIABLE))
        return id;
    ExprId *operands = ARENA_COPY(lowering->rewriter.scratch, ExprId, node.operands, node.count);
    for (uint32_t i = node.kind == EXPR_IF; i < (node.kind == EXPR_ELEMENT ? 1 : node.count); i++)
        operands[i] = copy_of(lowering, operands[i], copy);
    return expr_rebuild(ir, id, operands);
}

ExprId previous_of(ClockedLowering *lowering, ExprId id)
{
    return copy_of(lowering, id, previous_copy);
}

/* Time */

/* On a periodic clock, the time in a state is a number of periods. A difference of two times would
 * be rounded, and `timeInState() >= 0.3` might hold a tick late. */
static ExprId time_in_state(ClockedLowering *lowering, Expr node)
{
    Ir *ir = lowering->rewriter.ir;
    const ClockPartition *partition = lowering->partition;
    const BaseClock *base = &lowering->analysis->schedule.bases.items[partition->base];
    if (base->kind != BASE_PERIODIC)
        return rewrite(&lowering->rewriter, node.operands[1]);
    Rational period = partition->rate.period;
    ExprId steps = expr_multiply(ir, rewrite(&lowering->rewriter, node.operands[0]),
                                 expr_real(ir, (double)period.numerator));
    return expr_divide(ir, expr_multiply(ir, steps, ir_slot_expr(ir, base->interval)),
                       expr_real(ir, (double)period.denominator));
}

static ExprId is_initial(const ClockedLowering *lowering)
{
    return lowering->partition->system == SYSTEM_CLOCKED
               ? lowering->partition->is_first
               : expr_special(lowering->rewriter.ir, SPECIAL_INITIAL, TYPE_BOOLEAN, NULL, 0);
}

/* The instants are numbered from 0. Each tick finds the number of the latest that has come. */
static ExprId lower_sampler(ClockedLowering *lowering, Expr node)
{
    Ir *ir = lowering->rewriter.ir;
    ClockPartition *partition = lowering->partition;
    Span span = lowering->span;
    TickSampler sampler = {add_stored_value(ir, "sample()", TYPE_BOOLEAN, span),
                           add_stored_value(ir, "sample() is due", TYPE_BOOLEAN, span)};
    ExprId passed = add_stored_value(ir, "the latest instant of sample()", TYPE_REAL, span);
    ExprId position = expr_divide(
        ir, expr_subtract(ir, expr_variable(ir, VAR_TIME), node.operands[0]), node.operands[1]);
    ExprId slack = expr_real(ir, SAME_INSTANT);
    ExprId latest = expr_unary(ir, BUILTIN_FLOOR, expr_add(ir, position, slack));
    ExprId before =
        expr_if(ir, partition->is_first,
                expr_unary(ir, BUILTIN_FLOOR, expr_subtract(ir, position, slack)), passed);
    before = expr_binary(ir, BUILTIN_MAX, before, expr_real(ir, -1));
    Statement statements[] = {
        statement_assert(
            span, expr_binary(ir, BUILTIN_LESS_EQUAL, expr_subtract(ir, latest, before), EXPR_ONE),
            expr_string(ir, "sample() is faster than the clock of its equation, so "
                            "some of its instants are lost")),
        statement_assign(span, sampler.is_due, expr_binary(ir, BUILTIN_GREATER, latest, before)),
        statement_assign(span, passed, latest)};
    statements[0].check.is_error = EXPR_FALSE;
    statements_append(ir, &partition->saves,
                      (StatementList){statements, COUNT_OF(statements), COUNT_OF(statements)});
    VEC_PUSH(lowering->rewriter.scratch, partition->samplers, sampler);
    return sampler.tick;
}

/* Records */

static ExprId request(Ir *ir, uint32_t record, TickRequest kind, ExprId a, ExprId b, ExprId c)
{
    ExprId operands[] = {expr_integer(ir, record), expr_integer(ir, kind), a, b, c};
    return expr_service(ir, SERVICE_TICK_RECORD, TYPE_REAL, operands, c ? 5 : b ? 4 : 3);
}

/* Inputs are recorded by a check, since those run when a tick has computed all variables. */
static void add_check(const ClockedLowering *lowering, StatementList body)
{
    VEC_PUSH(
        lowering->analysis->scratch, lowering->partition->equations,
        (Equation){.kind = EQUATION_ALGORITHM, .span = lowering->span, .owner = "", .body = body});
}

static ExprId lower_delay(ClockedLowering *lowering, const ExprId *operands)
{
    Ir *ir = lowering->rewriter.ir;
    ExprId input = operands[0], time = operands[1], longest = operands[2];
    uint32_t record = lowering->analysis->schedule.record_count++;
    ExprId is_in_range =
        expr_binary(ir, BUILTIN_AND, expr_binary(ir, BUILTIN_GREATER_EQUAL, time, EXPR_ZERO),
                    expr_binary(ir, BUILTIN_LESS_EQUAL, time, longest));
    StatementList body = {0};
    VEC_PUSH(ir->arena, body,
             statement_assert(lowering->span, is_in_range,
                              expr_string(ir, "the delay time is negative, or beyond its limit")));
    VEC_PUSH(ir->arena, body,
             statement_effect(lowering->span,
                              request(ir, record, TICK_ADD_SAMPLE, input, longest, EXPR_NONE)));
    add_check(lowering, body);
    return expr_if(ir, is_initial(lowering), input,
                   request(ir, record, TICK_READ_DELAY, time, EXPR_NONE, EXPR_NONE));
}

/* Each of the two outputs has a record of its own. */
static ExprId lower_transport(ClockedLowering *lowering, const ExprId *operands)
{
    Ir *ir = lowering->rewriter.ir;
    Span span = lowering->span;
    ExprId x = operands[2], is_backward = expr_unary(ir, BUILTIN_NOT, operands[3]);
    ExprId points = operands[4], values = operands[5], count = expr_size(ir, values, 0);
    bool is_second = !expr_is(ir, operands[6], 0);
    uint32_t record = lowering->analysis->schedule.record_count++;

    ExprId i = ir_new_local(ir, "i", TYPE_INTEGER, 0);
    StatementList one = {0}, fill = {0}, body = {0};
    VEC_PUSH(
        ir->arena, one,
        statement_effect(span, request(ir, record, TICK_FILL_PROFILE, x,
                                       expr_element(ir, points, i), expr_element(ir, values, i))));
    VEC_PUSH(ir->arena, fill, statement_for(span, i, count, one));
    statements_add_if(ir, &body, span, lowering->partition->is_first, fill, (StatementList){0});
    VEC_PUSH(ir->arena, body,
             statement_effect(span, request(ir, record, TICK_FEED_PROFILE, x, is_backward,
                                            expr_if(ir, is_backward, operands[1], operands[0]))));
    add_check(lowering, body);
    ExprId carried =
        expr_if(ir, is_initial(lowering), expr_element(ir, values, is_second ? count : EXPR_ONE),
                request(ir, record, TICK_READ_PROFILE, x, operands[6], EXPR_NONE));
    return is_second ? expr_if(ir, is_backward, operands[1], carried)
                     : expr_if(ir, is_backward, carried, operands[0]);
}

/* Equations */

static ExprId refuse(const ClockedLowering *lowering, ExprId id, const char *where)
{
    Expr node = ir_expr(lowering->rewriter.ir, id);
    diag_unsupported(lowering->analysis->diags, lowering->span, "%s(%s) in %s",
                     special_spelling(node.index),
                     node.index == SPECIAL_SAMPLE ? "start, interval" : "", where);
    diag_hint(lowering->analysis->diags,
              "if it is meant to be continuous-time, read its clocked variables through hold()");
    return id;
}

/* The initial profile of a transport, which follows its scalars, may bind an iterator of its own.
 */
static bool reads_local(const Ir *ir, Expr node)
{
    for (uint32_t i = 0; i < node.count && ir_expr(ir, node.operands[i]).rank == 0; i++)
        if (ir_expr(ir, node.operands[i]).traits & HAS_LOCAL)
            return true;
    return false;
}

static ExprId lower_dynamic_operator(ClockedLowering *lowering, ExprId id)
{
    Expr node = ir_expr(lowering->rewriter.ir, id);
    if (lowering->partition->has_machine)
        return refuse(lowering, id, "a partition that has a state machine");
    if (node.index == SPECIAL_REINIT)
        return EXPR_NONE;
    if (reads_local(lowering->rewriter.ir, node))
        return refuse(lowering, id, "a loop within a clocked expression");
    if (node.index == SPECIAL_SAMPLE)
        return lower_sampler(lowering, node);
    const ExprId *operands =
        ir_expr(lowering->rewriter.ir, rewrite_operands(&lowering->rewriter, id)).operands;
    return node.index == SPECIAL_DELAY ? lower_delay(lowering, operands)
                                       : lower_transport(lowering, operands);
}

static ExprId lower_clocked(Rewriter *rewriter, ExprId id)
{
    ClockedLowering *lowering = (ClockedLowering *)rewriter;
    const ClockPartition *partition = lowering->partition;
    Expr node = ir_expr(rewriter->ir, id);
    switch (node.kind == EXPR_SPECIAL ? node.index : NO_INDEX) {
    case SPECIAL_PRE:
        return copy_of(lowering, rewrite(rewriter, node.operands[0]),
                       partition->iterates ? pre_copy : previous_copy);
    case SPECIAL_PREVIOUS:
        return previous_of(lowering, rewrite(rewriter, node.operands[0]));
    case SPECIAL_EVENT:
    case SPECIAL_HOMOTOPY:
        return rewrite(rewriter, node.operands[0]);
    case SPECIAL_INTERVAL:
        return partition->interval;
    case SPECIAL_TIME_IN_STATE:
        return time_in_state(lowering, node);
    case SPECIAL_FIRST_TICK:
        return partition->is_first;
    case SPECIAL_INITIAL:
        return is_initial(lowering);
    case SPECIAL_TERMINAL:
        diag_warning(lowering->analysis->diags, lowering->span,
                     "terminal() is never true in a clocked equation, since no clock ticks then");
        return EXPR_FALSE;
    case SPECIAL_DER:
        return partition->has_machine ? inline_derivative(lowering, node) : EXPR_NONE;
    case SPECIAL_SAMPLE:
    case SPECIAL_DELAY:
    case SPECIAL_TRANSPORT:
    case SPECIAL_REINIT:
        return lower_dynamic_operator(lowering, id);
    default:
        return EXPR_NONE;
    }
}

/* The assignments that give the outputs their first values have the span of the whole section. */
StatementList begin_with_previous(Ir *ir, const Equation *algorithm)
{
    StatementList body = {0};
    statements_append(ir, &body, algorithm->body);
    VEC_EACH (statement, body)
        if (statement->kind == STATEMENT_ASSIGN && statement->span.begin == algorithm->span.begin)
            statement->assign.value = previous_of_access(ir, statement->assign.target);
    return body;
}

Equation clocked_equation_lower(ClockedLowering *lowering, ClockPartition *partition,
                                const Equation *equation)
{
    if (lowering->partition != partition)
        lowering->rewriter.done = (Map){0};
    lowering->partition = partition;
    lowering->span = equation->span;
    Ir *ir = lowering->rewriter.ir;
    bool is_in_state = equation->clock && !is_clock_access(ir, equation->clock);
    Equation lowered = *equation;
    if (partition->system == SYSTEM_CLOCKED && !is_in_state)
        lowered.body = begin_with_previous(ir, equation);
    lowered = equation_rewrite(&lowering->rewriter, &lowered);
    lowered.clock = partition->system != SYSTEM_CLOCKED
                        ? EXPR_NONE
                        : expr_binary(ir, BUILTIN_AND, partition->is_ticking,
                                      is_in_state ? equation->clock : EXPR_TRUE);
    return lowered;
}

static bool keeps_record(const Ir *ir, Expr node)
{
    (void)ir;
    return node.kind == EXPR_SPECIAL &&
           (node.index == SPECIAL_SAMPLE || node.index == SPECIAL_DELAY ||
            node.index == SPECIAL_TRANSPORT);
}

bool clocked_equation_needs_rows(const ClockAnalysis *analysis, const ClockPartition *partition,
                                 const Equation *equation)
{
    return partition && partition->dynamic_tie != NO_INDEX && equation->domain.count > 0 &&
           (partition->has_machine ||
            equation_any(analysis->scratch, analysis->ir, equation, keeps_record));
}

ClockedLowering clocked_lowering_new(ClockAnalysis *analysis)
{
    return (ClockedLowering){
        .rewriter = {analysis->ir, analysis->scratch, HAS_SPECIAL, lower_clocked, {0}},
        .analysis = analysis};
}
