/* The operators for which the run keeps a clock or a record of the past. */
#include "dae/prepare/site.h"

ExprId sample_lower(const Site *site, const ExprId *operands)
{
    Lowering *lowering = site->lowering;
    if (site->equation->watched) {
        diag_warning(
            lowering->diags, site->span,
            "a guard never sees sample() tick, since it is read after the equations have settled");
        diag_hint(
            lowering->diags,
            "declare 'event Boolean tick = sample(...)', and write 'event tick' in the transition");
    }
    Helper start = site_parameter(site, "the start of sample()", operands[0]);
    Helper interval = site_parameter(site, "the interval of sample()", operands[1]);
    Helper tick = site_helper(site, "sample()", TYPE_BOOLEAN, VARIABILITY_PARAMETER);
    for (uint32_t i = 0; i < tick.size; i++)
        VEC_PUSH(lowering->arena, lowering->dae->triggers.samplers,
                 (Sampler){start.slot + i, interval.slot + i, tick.slot + i, site->span});
    return tick.access;
}

static Helper recorded(const Site *site, const char *name, ScalarType type, ExprId value)
{
    Variability variability = type == TYPE_REAL ? VARIABILITY_CONTINUOUS : VARIABILITY_DISCRETE;
    Helper helper = site_helper(site, name, type, variability);
    site_define(site, &helper, value, EXPR_ZERO);
    return helper;
}

static ExprId initially(Ir *ir, ExprId first, ExprId afterwards)
{
    return expr_if(ir, expr_special(ir, SPECIAL_INITIAL, TYPE_BOOLEAN, NULL, 0), first, afterwards);
}

ExprId delay_lower(const Site *site, const ExprId *operands)
{
    Lowering *lowering = site->lowering;
    Ir *ir = lowering->ir;
    EventSources *triggers = &lowering->dae->triggers;
    if (expr_is(ir, operands[1], 0))
        return operands[0];

    Helper input = recorded(site, "the input of delay()", TYPE_REAL, operands[0]);
    Helper time = recorded(site, "the time of delay()", TYPE_REAL, operands[1]);
    Helper longest = site_parameter(site, "the longest time of delay()", operands[2]);
    ExprId question[] = {site_number(site, &input, triggers->delays.count), operands[1]};
    for (uint32_t i = 0; i < input.size; i++)
        VEC_PUSH(lowering->arena, triggers->delays,
                 (Delay){input.slot + i, time.slot + i, longest.slot + i, site->span});

    /* A delay of zero that is not known to be one until the run cannot be told apart from the
     * past: reading the input itself would put it into the algebraic loops that a delay breaks. */
    return initially(ir, operands[0], expr_service(ir, SERVICE_DELAY, TYPE_REAL, question, 2));
}

static Slot profile_parameter(const Site *site, const char *name, ExprId vector, uint32_t count)
{
    Ir *ir = site->lowering->ir;
    Range range = {EXPR_NONE, count};
    VarId var = helper_variable(ir, name, TYPE_REAL, VARIABILITY_PARAMETER, (Domain){&range, 1, 1},
                                site->span);
    ir_variable(ir, var)->binding = vector;
    ir_variable(ir, var)->part = site->equation->part;
    return ir_variable(ir, var)->slot;
}

enum {
    IN0,
    IN1,
    POSITION,
    FORWARD,
    POINTS,
    VALUES,
    WHICH_OUTPUT
};

/* The two outputs of one call share a transport. */
static uint32_t transport_number(const Site *site, const ExprId *operands, uint32_t count)
{
    Lowering *lowering = site->lowering;
    EventSources *triggers = &lowering->dae->triggers;
    ExprId call = expr_special(lowering->ir, SPECIAL_TRANSPORT, TYPE_REAL, operands, WHICH_OUTPUT);
    uint32_t number = map_get(&lowering->shared, call);
    if (number != NO_INDEX)
        return number;
    Transport transport = {.count = count, .span = site->span};
    transport.in0 = recorded(site, "in0", TYPE_REAL, operands[IN0]).slot;
    transport.in1 = recorded(site, "in1", TYPE_REAL, operands[IN1]).slot;
    transport.position = recorded(site, "x", TYPE_REAL, operands[POSITION]).slot;
    transport.forward = recorded(site, "positiveVelocity", TYPE_BOOLEAN, operands[FORWARD]).slot;
    transport.points = profile_parameter(site, "initialPoints", operands[POINTS], count);
    transport.values = profile_parameter(site, "initialValues", operands[VALUES], count);
    map_put(lowering->scratch, &lowering->shared, call, triggers->transports.count);
    VEC_PUSH(lowering->arena, triggers->transports, transport);
    return triggers->transports.count - 1;
}

ExprId transport_lower(const Site *site, const ExprId *operands)
{
    Ir *ir = site->lowering->ir;
    if (site->levels) {
        diag_unsupported(site->lowering->diags, site->span, "spatialDistribution in a long loop");
        return operands[IN0];
    }
    bool is_first = expr_is(ir, operands[WHICH_OUTPUT], 0);
    ExprId count = expr_size(ir, operands[VALUES], 0);
    ExprId at_start = expr_element(ir, operands[VALUES], is_first ? EXPR_ONE : count);
    if (site->is_initial)
        return at_start;

    uint32_t number = transport_number(site, operands, (uint32_t)ir_expr(ir, count).number);
    ExprId question[] = {expr_integer(ir, number), operands[WHICH_OUTPUT], operands[POSITION],
                         operands[FORWARD]};
    ExprId carried =
        initially(ir, at_start, expr_service(ir, SERVICE_TRANSPORT, TYPE_REAL, question, 4));
    return is_first ? expr_if(ir, operands[FORWARD], operands[IN0], carried)
                    : expr_if(ir, operands[FORWARD], carried, operands[IN1]);
}
