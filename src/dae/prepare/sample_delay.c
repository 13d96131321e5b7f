/* Lowers sample(), delay() and spatialDistribution(), for which the run keeps a schedule or a
 * record of the past. Each gets helper variables for its operands and an entry in the
 * EventSources. It is then replaced by a variable that the run sets, or by a service that the
 * run answers. */
#include "dae/prepare/site.h"

ExprId sample_lower(const EventSite *site, const ExprId *operands)
{
    EventLowering *lowering = site->lowering;
    if (site->equation->event_condition) {
        diag_warning(
            lowering->diags, site->span,
            "a guard never sees sample() tick, since it is read after the event iteration");
        diag_hint(
            lowering->diags,
            "declare 'event Boolean tick = sample(...)', and write 'event tick' in the transition");
    }
    HelperVariable start = site_add_parameter(site, "the start of sample()", operands[0]);
    HelperVariable interval = site_add_parameter(site, "the interval of sample()", operands[1]);
    HelperVariable tick = site_add_helper(site, "sample()", TYPE_BOOLEAN, VARIABILITY_PARAMETER);
    for (uint32_t i = 0; i < tick.size; i++)
        VEC_PUSH(lowering->arena, lowering->dae->sources.samplers,
                 (Sampler){start.slot + i, interval.slot + i, tick.slot + i, site->span});
    return tick.access;
}

static HelperVariable add_recorded_input(const EventSite *site, const char *name, ScalarType type,
                                         ExprId value)
{
    Variability variability = type == TYPE_REAL ? VARIABILITY_CONTINUOUS : VARIABILITY_DISCRETE;
    HelperVariable helper = site_add_helper(site, name, type, variability);
    site_define(site, &helper, value, EXPR_ZERO);
    return helper;
}

static ExprId if_initial(Ir *ir, ExprId first, ExprId afterwards)
{
    return expr_if(ir, expr_special(ir, SPECIAL_INITIAL, TYPE_BOOLEAN, NULL, 0), first, afterwards);
}

ExprId delay_lower(const EventSite *site, const ExprId *operands)
{
    EventLowering *lowering = site->lowering;
    Ir *ir = lowering->ir;
    EventSources *sources = &lowering->dae->sources;
    if (expr_is(ir, operands[1], 0))
        return operands[0];

    HelperVariable input = add_recorded_input(site, "the input of delay()", TYPE_REAL, operands[0]);
    HelperVariable time = add_recorded_input(site, "the time of delay()", TYPE_REAL, operands[1]);
    HelperVariable longest = site_add_parameter(site, "the longest time of delay()", operands[2]);
    ExprId arguments[] = {site_table_index(site, &input, sources->delays.count), operands[1]};
    for (uint32_t i = 0; i < input.size; i++)
        VEC_PUSH(lowering->arena, sources->delays,
                 (Delay){input.slot + i, time.slot + i, longest.slot + i, site->span});

    /* The run answers from its record even if the delay time turns out to be zero. Reading the
     * input itself would put it into the algebraic loops that a delay is meant to break. */
    return if_initial(ir, operands[0], expr_service(ir, SERVICE_DELAY, TYPE_REAL, arguments, 2));
}

/* Returns the first slot of a helper that follows the vector, and is read only at the start. */
static Slot profile_input(const EventSite *site, const char *name, ExprId vector, uint32_t count)
{
    Ir *ir = site->lowering->ir;
    ExprId i = ir_new_local(ir, "i", TYPE_INTEGER, 0);
    EnclosingLoop elements = {{i, count}, i, false, NULL};
    EventSite within = *site;
    within.loops = &elements;
    return add_recorded_input(&within, name, TYPE_REAL, expr_element(ir, vector, i)).slot;
}

/* The operands of SPECIAL_TRANSPORT. The last one tells which of the two outputs is meant. */
enum {
    OPERAND_IN0,
    OPERAND_IN1,
    OPERAND_POSITION,
    OPERAND_FORWARD,
    OPERAND_POINTS,
    OPERAND_VALUES,
    OPERAND_OUTPUT
};

/* Returns the index of the call's Transport, which its two outputs share. */
static uint32_t transport_number(const EventSite *site, const ExprId *operands, uint32_t count)
{
    EventLowering *lowering = site->lowering;
    EventSources *sources = &lowering->dae->sources;
    ExprId call =
        expr_special(lowering->ir, SPECIAL_TRANSPORT, TYPE_REAL, operands, OPERAND_OUTPUT);
    uint32_t number = map_get(&lowering->shared, call);
    if (number != NO_INDEX)
        return number;
    Transport transport = {.count = count, .span = site->span};
    transport.in0 = add_recorded_input(site, "in0", TYPE_REAL, operands[OPERAND_IN0]).slot;
    transport.in1 = add_recorded_input(site, "in1", TYPE_REAL, operands[OPERAND_IN1]).slot;
    transport.position = add_recorded_input(site, "x", TYPE_REAL, operands[OPERAND_POSITION]).slot;
    transport.forward =
        add_recorded_input(site, "positiveVelocity", TYPE_BOOLEAN, operands[OPERAND_FORWARD]).slot;
    transport.points = profile_input(site, "initialPoints", operands[OPERAND_POINTS], count);
    transport.values = profile_input(site, "initialValues", operands[OPERAND_VALUES], count);
    map_put(lowering->scratch, &lowering->shared, call, sources->transports.count);
    VEC_PUSH(lowering->arena, sources->transports, transport);
    return sources->transports.count - 1;
}

ExprId transport_lower(const EventSite *site, const ExprId *operands)
{
    Ir *ir = site->lowering->ir;
    if (site->loops) {
        diag_unsupported(site->lowering->diags, site->span, "spatialDistribution in a long loop");
        return operands[OPERAND_IN0];
    }
    bool is_first = expr_is(ir, operands[OPERAND_OUTPUT], 0);
    ExprId count = expr_size(ir, operands[OPERAND_VALUES], 0);
    ExprId at_start = expr_element(ir, operands[OPERAND_VALUES], is_first ? EXPR_ONE : count);
    if (site->is_initial)
        return at_start;

    uint32_t number = transport_number(site, operands, (uint32_t)ir_expr(ir, count).number);
    ExprId arguments[] = {expr_integer(ir, number), operands[OPERAND_OUTPUT],
                          operands[OPERAND_POSITION], operands[OPERAND_FORWARD]};
    ExprId carried =
        if_initial(ir, at_start, expr_service(ir, SERVICE_TRANSPORT, TYPE_REAL, arguments, 4));
    return is_first ? expr_if(ir, operands[OPERAND_FORWARD], operands[OPERAND_IN0], carried)
                    : expr_if(ir, operands[OPERAND_FORWARD], carried, operands[OPERAND_IN1]);
}
