/* inStream, and what leaves through outside connectors (specification, 15.2). Both are what a
 * member of a set receives: the mean of what the others give, weighted by their flows. */
#include "dae/connect/connection_sets.h"

/* Below this share of the nominal flow, the weights blend into equal ones. It must exceed the
 * error that Newton's method leaves in a flow, or that noise would pick the result. */
static const double TRICKLE = 1e-7;

typedef struct {
    ExprId value;   /* what it carries into the set */
    ExprId inflow;  /* not negative */
    ExprId nominal; /* of its flow */
} Giver;

static ExprId in_stream(ConnectionSets *sets, Slot slot);

static Slot flow_of(const Ir *ir, Slot slot)
{
    const Variable *stream = ir_variable_at(ir, slot);
    const Variable *flow = ir_variable(ir, stream->flow);
    return flow->slot + (slot - stream->slot) / (stream->size / flow->size);
}

/* False where the flow's min or max rules it out. */
static bool may_give(Ir *ir, Port port)
{
    Slot slot = flow_of(ir, port.slot);
    const Variable *flow = ir_variable_at(ir, slot);
    ExprId limit = ir_attribute_at(ir, port.is_outside ? flow->max : flow->min, slot);
    double number;
    return !expr_is_literal(ir, limit, &number) || (port.is_outside ? number > 0 : number < 0);
}

static ExprId carried_by(ConnectionSets *sets, Port port)
{
    Ir *ir = sets->ir;
    ExprId stream = ir_slot_expr(ir, port.slot);
    if (!port.is_outside)
        return stream;
    VarId companion = ir_variable_at(ir, port.slot)->companions[COMPANION_IN_STREAM];
    return companion ? expr_redirect(ir, stream, companion) : in_stream(sets, port.slot);
}

static Giver giver_at(ConnectionSets *sets, Port port)
{
    Ir *ir = sets->ir;
    Slot slot = flow_of(ir, port.slot);
    ExprId flow = ir_slot_expr(ir, slot);
    ExprId nominal = ir_attribute_at(ir, ir_variable_at(ir, slot)->nominal, slot);
    Giver giver = {.value = carried_by(sets, port)};
    giver.inflow =
        expr_binary(ir, BUILTIN_MAX, port.is_outside ? flow : expr_negate(ir, flow), EXPR_ZERO);
    giver.nominal = nominal ? expr_unary(ir, BUILTIN_ABS, nominal) : EXPR_ONE;
    return giver;
}

/* Rises smoothly from 0 at x = 0 to 1 at x = 1, and stays there. */
static ExprId smooth_step(Ir *ir, ExprId x)
{
    x = expr_binary(ir, BUILTIN_MIN, x, EXPR_ONE);
    ExprId slope = expr_subtract(ir, expr_real(ir, 3), expr_multiply(ir, expr_real(ir, 2), x));
    return expr_multiply(ir, expr_multiply(ir, x, x), slope);
}

static ExprId mix(ConnectionSets *sets, const Giver *givers, uint32_t count)
{
    Ir *ir = sets->ir;
    ExprId *weights = ARENA_ARRAY(sets->scratch, ExprId, count);
    ExprId *terms = ARENA_ARRAY(sets->scratch, ExprId, count);
    ExprId nominal = givers[0].nominal;
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = givers[i].inflow;
        nominal = expr_binary(ir, BUILTIN_MIN, nominal, givers[i].nominal);
    }
    ExprId small = expr_multiply(ir, expr_real(ir, TRICKLE), nominal);
    ExprId blend = smooth_step(ir, expr_divide(ir, expr_sum(ir, weights, count), small));
    ExprId least = expr_multiply(ir, expr_subtract(ir, EXPR_ONE, blend), small);
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = expr_add(ir, expr_multiply(ir, blend, givers[i].inflow), least);
        terms[i] = expr_multiply(ir, weights[i], givers[i].value);
    }
    ExprId carried = expr_sum(ir, terms, count);
    return expr_divide(ir, carried, expr_sum(ir, weights, count));
}

/* EXPR_NONE where no other member can give. In a pair the flows do not matter. */
static ExprId received_by(ConnectionSets *sets, uint32_t member)
{
    const SetMember *members = sets->members.items;
    uint32_t first = partition_find(sets->sets, member), second = members[first].next;
    if (second != NO_INDEX && members[second].next == NO_INDEX)
        return carried_by(sets, members[member == first ? second : first].port);

    VEC(Giver) givers = {0};
    for (uint32_t i = first; i != NO_INDEX; i = members[i].next)
        if (i != member && may_give(sets->ir, members[i].port))
            VEC_PUSH(sets->scratch, givers, giver_at(sets, members[i].port));
    if (givers.count < 2)
        return givers.count ? givers.items[0].value : EXPR_NONE;
    return mix(sets, givers.items, givers.count);
}

/* This recurs only outwards, through the components around the connector. */
static ExprId in_stream(ConnectionSets *sets, Slot slot)
{
    uint32_t member = sets_find_member(sets, slot, false);
    ExprId received = member == NO_INDEX ? EXPR_NONE : received_by(sets, member);
    return received ? received : ir_slot_expr(sets->ir, slot);
}

static void define_in_stream(ConnectionSets *sets, const Variable *stream)
{
    Ir *ir = sets->ir;
    const Connection none = {.span = stream->span};
    for (Slot slot = stream->slot; slot < stream->slot + stream->size; slot++) {
        uint32_t member = sets_find_member(sets, slot, false);
        ExprId left =
            expr_redirect(ir, ir_slot_expr(ir, slot), stream->companions[COMPANION_IN_STREAM]);
        sets_equate(sets, member == NO_INDEX ? &none : sets->members.items[member].connection, left,
                    in_stream(sets, slot));
    }
}

void streams_add_equations(ConnectionSets *sets)
{
    Ir *ir = sets->ir;
    for (uint32_t i = 0; i < sets->members.count; i++) {
        const SetMember *member = &sets->members.items[i];
        if (!member->port.is_outside ||
            !(ir_variable_at(ir, member->port.slot)->flags & VAR_STREAM))
            continue;
        ExprId left = ir_slot_expr(ir, member->port.slot);
        ExprId received = received_by(sets, i);
        sets_equate(sets, member->connection, left, received ? received : expr_real(ir, 0));
    }
    VEC_EACH (variable, ir->variables)
        if ((*variable)->companions[COMPANION_IN_STREAM])
            define_in_stream(sets, *variable);
}
