/* Stream connectors (specification, 15.2).
 *
 * Both inStream(h) and the value that leaves through an outside connector are what one member of
 * a connection set receives from the others. That is their mean, weighted by the flows m_j that
 * they send into the set:
 *
 *     received = sum_j w_j h_j / sum_j w_j,   with w_j = max(m_j, 0).
 *
 * When no flow enters, this is 0/0. So, with s = sum_j max(m_j, 0) and a small flow eps, the
 * weights are regularised to w_j = a max(m_j, 0) + (1 - a) eps, where `a` rises smoothly from 0
 * at s = 0 to 1 at s = eps. In a set of two members, each simply receives the other's value. */
#include "dae/connect/connection_sets.h"

/* eps, as a fraction of the nominal flow. It must exceed the error that Newton's method leaves
 * in a flow, or that error would decide the result. */
static const double SMALL_FLOW = 1e-7;

typedef struct {
    ExprId value;   /* the value that it carries into the set */
    ExprId inflow;  /* its flow into the set, or 0 */
    ExprId nominal; /* of its flow */
} StreamSource;

static ExprId in_stream(ConnectionSets *sets, Slot slot);

static Slot flow_of(const Ir *ir, Slot slot)
{
    const Variable *stream = ir_variable_at(ir, slot);
    const Variable *flow = ir_variable(ir, stream->flow);
    return flow->slot + (slot - stream->slot) / (stream->size / flow->size);
}

/* Whether fluid can enter the set through this port. The flow's min or max may rule that out. */
static bool may_flow_in(Ir *ir, Port port)
{
    Slot slot = flow_of(ir, port.slot);
    const Variable *flow = ir_variable_at(ir, slot);
    ExprId limit = ir_attribute_at(ir, port.is_outside ? flow->max : flow->min, slot);
    double number;
    return !expr_is_literal(ir, limit, &number) || (port.is_outside ? number > 0 : number < 0);
}

static ExprId value_sent_by(ConnectionSets *sets, Port port)
{
    Ir *ir = sets->ir;
    ExprId stream = ir_slot_expr(ir, port.slot);
    if (!port.is_outside)
        return stream;
    VarId companion = ir_variable_at(ir, port.slot)->companions[COMPANION_IN_STREAM];
    return companion ? expr_redirect(ir, stream, companion) : in_stream(sets, port.slot);
}

static StreamSource source_at(ConnectionSets *sets, Port port)
{
    Ir *ir = sets->ir;
    Slot slot = flow_of(ir, port.slot);
    ExprId flow = ir_slot_expr(ir, slot);
    ExprId nominal = ir_attribute_at(ir, ir_variable_at(ir, slot)->nominal, slot);
    StreamSource source = {.value = value_sent_by(sets, port)};
    source.inflow =
        expr_binary(ir, BUILTIN_MAX, port.is_outside ? flow : expr_negate(ir, flow), EXPR_ZERO);
    source.nominal = nominal ? expr_unary(ir, BUILTIN_ABS, nominal) : EXPR_ONE;
    return source;
}

/* Returns 3 x^2 - 2 x^3, which rises smoothly from 0 at x = 0 to 1 at x = 1, and 1 beyond that. */
static ExprId smooth_step(Ir *ir, ExprId x)
{
    x = expr_binary(ir, BUILTIN_MIN, x, EXPR_ONE);
    ExprId slope = expr_subtract(ir, expr_real(ir, 3), expr_multiply(ir, expr_real(ir, 2), x));
    return expr_multiply(ir, expr_multiply(ir, x, x), slope);
}

static ExprId weighted_mean(ConnectionSets *sets, const StreamSource *sources, uint32_t count)
{
    Ir *ir = sets->ir;
    ExprId *weights = ARENA_ARRAY(sets->scratch, ExprId, count);
    ExprId *terms = ARENA_ARRAY(sets->scratch, ExprId, count);
    ExprId nominal = sources[0].nominal;
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = sources[i].inflow;
        nominal = expr_binary(ir, BUILTIN_MIN, nominal, sources[i].nominal);
    }
    ExprId small = expr_multiply(ir, expr_real(ir, SMALL_FLOW), nominal);
    ExprId blend = smooth_step(ir, expr_divide(ir, expr_sum(ir, weights, count), small));
    ExprId least = expr_multiply(ir, expr_subtract(ir, EXPR_ONE, blend), small);
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = expr_add(ir, expr_multiply(ir, blend, sources[i].inflow), least);
        terms[i] = expr_multiply(ir, weights[i], sources[i].value);
    }
    ExprId carried = expr_sum(ir, terms, count);
    return expr_divide(ir, carried, expr_sum(ir, weights, count));
}

/* Returns EXPR_NONE if fluid can enter through no other member. */
static ExprId value_received_by(ConnectionSets *sets, uint32_t member)
{
    const ConnectionSetMember *members = sets->members.items;
    uint32_t first = partition_find(sets->sets, member), second = members[first].next;
    if (second != NO_INDEX && members[second].next == NO_INDEX)
        return value_sent_by(sets, members[member == first ? second : first].port);

    VEC(StreamSource) sources = {0};
    for (uint32_t i = first; i != NO_INDEX; i = members[i].next)
        if (i != member && may_flow_in(sets->ir, members[i].port))
            VEC_PUSH(sets->scratch, sources, source_at(sets, members[i].port));
    if (sources.count < 2)
        return sources.count ? sources.items[0].value : EXPR_NONE;
    return weighted_mean(sets, sources.items, sources.count);
}

/* The recursion through value_sent_by leads only outwards, so it is no deeper than the
 * components around the connector. */
static ExprId in_stream(ConnectionSets *sets, Slot slot)
{
    uint32_t member = connection_sets_find(sets, slot, false);
    ExprId received = member == NO_INDEX ? EXPR_NONE : value_received_by(sets, member);
    return received ? received : ir_slot_expr(sets->ir, slot);
}

static void define_in_stream(ConnectionSets *sets, const Variable *stream)
{
    Ir *ir = sets->ir;
    const Connection none = {.span = stream->span};
    for (Slot slot = stream->slot; slot < stream->slot + stream->size; slot++) {
        uint32_t member = connection_sets_find(sets, slot, false);
        ExprId left =
            expr_redirect(ir, ir_slot_expr(ir, slot), stream->companions[COMPANION_IN_STREAM]);
        connection_sets_equate(sets,
                               member == NO_INDEX ? &none : sets->members.items[member].connection,
                               left, in_stream(sets, slot));
    }
}

void streams_add_equations(ConnectionSets *sets)
{
    Ir *ir = sets->ir;
    for (uint32_t i = 0; i < sets->members.count; i++) {
        const ConnectionSetMember *member = &sets->members.items[i];
        if (!member->port.is_outside ||
            !(ir_variable_at(ir, member->port.slot)->flags & VAR_STREAM))
            continue;
        ExprId left = ir_slot_expr(ir, member->port.slot);
        ExprId received = value_received_by(sets, i);
        connection_sets_equate(sets, member->connection, left,
                               received ? received : expr_real(ir, 0));
    }
    VEC_EACH (variable, ir->variables)
        if ((*variable)->companions[COMPANION_IN_STREAM])
            define_in_stream(sets, *variable);
}
