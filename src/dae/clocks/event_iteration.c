/* The event iteration at a tick of a discretized partition that has reinit() or sample().
 *
 * The step up to the tick is taken with all when-clauses held. The discrete variables then get
 * their values from before the step back, and the equations are evaluated from the states in passes
 * as at an event of continuous time (specification, 8.6). Each pass begins by setting pre(x) to x,
 * and ends by carrying out its reinits. The first has the ticks of sample() that are due. */
#include "base/limit.h"
#include "dae/clocks/partitions.h"

typedef struct {
    ExprId state, value, is_requested;
} TickReinit;

typedef struct {
    ClockAnalysis *analysis;
    Ir *ir;
    Span span;
    VEC(TickReinit) reinits;
} IterationWriter;

static void assign(const IterationWriter *writer, StatementList *list, ExprId target, ExprId value)
{
    VEC_PUSH(writer->ir->arena, *list, statement_assign(writer->span, target, value));
}

static void request_reinit(const IterationWriter *writer, Expr service, StatementList *list)
{
    Ir *ir = writer->ir;
    VEC_EACH (reinit, writer->reinits) {
        StatementList request = {0};
        assign(writer, &request, reinit->value, service.operands[1]);
        assign(writer, &request, reinit->is_requested, EXPR_TRUE);
        ExprId slot = expr_integer(ir, ir_expr_slot(ir, reinit->state));
        statements_add_if(ir, list, writer->span,
                          expr_binary(ir, BUILTIN_EQUAL, service.operands[0], slot), request,
                          (StatementList){0});
    }
}

/* The run's own reinit is for the states of continuous time. */
static StatementList with_own_reinits(const IterationWriter *writer, StatementList statements)
{
    StatementList result = {0};
    VEC_EACH (original, statements) {
        Statement s = *original;
        Expr effect = ir_expr(writer->ir, s.kind == STATEMENT_EFFECT ? s.effect : EXPR_ZERO);
        if (effect.kind == EXPR_SERVICE && effect.index == SERVICE_REINIT) {
            request_reinit(writer, effect, &result);
            continue;
        }
        if (s.kind == STATEMENT_FOR) {
            s.loop.body = with_own_reinits(writer, s.loop.body);
        } else if (s.kind == STATEMENT_IF || s.kind == STATEMENT_WHILE) {
            s.branch.body = with_own_reinits(writer, s.branch.body);
            s.branch.otherwise = with_own_reinits(writer, s.branch.otherwise);
        }
        VEC_PUSH(writer->ir->arena, result, s);
    }
    return result;
}

static void apply_reinits(const IterationWriter *writer, ExprId goes_on, StatementList *list)
{
    VEC_EACH (reinit, writer->reinits) {
        StatementList apply = {0};
        assign(writer, &apply, reinit->state, reinit->value);
        assign(writer, &apply, reinit->is_requested, EXPR_FALSE);
        assign(writer, &apply, goes_on, EXPR_TRUE);
        statements_add_if(writer->ir, list, writer->span, reinit->is_requested, apply,
                          (StatementList){0});
    }
}

static Statement write_passes(const IterationWriter *writer, const ClockPartition *partition,
                              StatementList pass, ExprId goes_on, ExprId count)
{
    Ir *ir = writer->ir;
    Statement loop = {.kind = STATEMENT_WHILE, .span = writer->span, .branch.condition = goes_on};
    StatementList *body = &loop.branch.body;
    double limit = LIMIT_EVENT_ITERATIONS + 2.0 * partition->pre_values.count;
    assign(writer, body, count, expr_add(ir, count, EXPR_ONE));
    VEC_PUSH(ir->arena, *body,
             statement_assert(writer->span,
                              expr_binary(ir, BUILTIN_LESS_EQUAL, count, expr_integer(ir, limit)),
                              expr_string(ir, "the event iteration at this tick does not end")));
    VEC_EACH (value, partition->pre_values)
        assign(writer, body, value->pre, value->value);
    ExprList reasons = {0};
    VEC_EACH (sampler, partition->samplers) {
        assign(writer, body, sampler->tick, sampler->is_due);
        assign(writer, body, sampler->is_due, EXPR_FALSE);
        VEC_PUSH(writer->analysis->scratch, reasons, sampler->tick);
    }
    statements_append(ir, body, with_own_reinits(writer, pass));
    VEC_PUSH(writer->analysis->scratch, reasons, EXPR_FALSE);
    VEC_EACH (value, partition->pre_values)
        if (value->previous)
            VEC_PUSH(writer->analysis->scratch, reasons,
                     expr_binary(ir, BUILTIN_NOT_EQUAL, value->value, value->pre));
    assign(writer, body, goes_on, expr_join(ir, BUILTIN_OR, reasons.items, reasons.count));
    apply_reinits(writer, goes_on, body);
    return loop;
}

StatementList tick_with_event_iteration(ClockAnalysis *analysis, const ClockPartition *partition,
                                        TickStatements parts)
{
    Ir *ir = analysis->ir;
    IterationWriter writer = {analysis, ir,
                              .span = analysis->ties.items[partition->dynamic_tie].span};
    VEC_EACH (state, analysis->plan.states)
        VEC_PUSH(analysis->scratch, writer.reinits,
                 (TickReinit){ir_slot_expr(ir, state->value),
                              add_stored_value(ir, "reinit value", TYPE_REAL, writer.span),
                              add_stored_value(ir, "reinit request", TYPE_BOOLEAN, writer.span)});
    ExprId goes_on = add_stored_value(ir, "iteration goes on", TYPE_BOOLEAN, writer.span);
    ExprId count = add_stored_value(ir, "passes", TYPE_INTEGER, writer.span);

    StatementList body = {0}, later = {0};
    VEC_EACH (value, partition->pre_values) {
        assign(&writer, &body, value->pre, value->value);
        if (ir_variable(ir, expr_accessed(ir, value->value))->flags & VAR_WHEN_CONDITION)
            assign(&writer, &later, value->pre, EXPR_TRUE);
    }
    statements_append(ir, &later, with_own_reinits(&writer, parts.step));
    VEC_EACH (value, partition->pre_values)
        if (value->previous)
            assign(&writer, &later, value->value, value->previous);
    statements_add_if(ir, &body, writer.span, partition->is_first,
                      with_own_reinits(&writer, parts.first), later);
    apply_reinits(&writer, goes_on, &body);
    assign(&writer, &body, goes_on, EXPR_TRUE);
    assign(&writer, &body, count, EXPR_ZERO);
    VEC_PUSH(ir->arena, body, write_passes(&writer, partition, parts.pass, goes_on, count));
    return body;
}
