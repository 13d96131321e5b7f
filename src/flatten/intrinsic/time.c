/* The built-in operators of time and events (specification, 3.7.4 and 3.7.5). Their arguments are
 * checked here. Most of them become ir Specials, which dae/ resolves. */
#include "flatten/intrinsic/intrinsic.h"

/* Time */

static const Value *lower_der(const IntrinsicCall *call)
{
    const Value *value = call->values[0];
    bool is_named = call->syntax[0]->kind == AST_REFERENCE;
    if (is_named && value->type.kind != KIND_REAL)
        return refuse_argument(call, 0, "a Real");
    if (is_named && value->variability == VARIABILITY_DISCRETE) {
        refuse_first_argument(call, "a continuous variable");
        diag_hint(call->fl->diags, "to set a state in a when-equation, write reinit(x, value)");
        return NULL;
    }
    if (value->variability < VARIABILITY_CONTINUOUS)
        return intrinsic_result(call, KIND_REAL, expr_real(call->fl->ir, 0));
    return intrinsic_result(call, KIND_REAL, intrinsic_special(call, KIND_REAL, &value->expr, 1));
}

static bool delays_fit(const IntrinsicCall *call, ExprId delay, ExprId longest)
{
    double time, limit;
    if (!expr_is_literal(call->fl->ir, delay, &time) ||
        (time >= 0 && (!expr_is_literal(call->fl->ir, longest, &limit) || time <= limit)))
        return true;
    diag_error(call->fl->diags, call->syntax[1]->span, "the delay %.15g is %s", time,
               time < 0 ? "negative" : "longer than the longest delay that follows it");
    return false;
}

static const Value *lower_delay(const IntrinsicCall *call)
{
    const Value *value = call->values[0];
    const Value *delay = call->values[1];
    const Value *longest = call->values[2] ? call->values[2] : delay;
    if (longest->variability > VARIABILITY_PARAMETER) {
        diag_error(call->fl->diags, call->syntax[1]->span,
                   "a delay that is not a parameter expression needs a limit");
        diag_hint(call->fl->diags, "give the longest delay too, as in delay(x, d, 10)");
        return NULL;
    }
    if (!delays_fit(call, delay->expr, longest->expr))
        return NULL;
    if (value->variability <= VARIABILITY_PARAMETER)
        return value;
    ExprId operands[] = {value->expr, delay->expr, longest->expr};
    bool is_real = value->type.kind == KIND_REAL;
    return value_scalar(call->fl, value->type,
                        is_real ? VARIABILITY_CONTINUOUS : value->variability,
                        intrinsic_special(call, value->type.kind, operands, 3));
}

static const Value *lower_spatial_distribution(const IntrinsicCall *call)
{
    Ir *ir = call->fl->ir;
    const Value **values = call->values;
    ExprId zero = expr_real(ir, 0);
    ExprId points =
        values[4] ? values[4]->expr : expr_array(ir, (ExprId[]){zero, expr_real(ir, 1)}, 2);
    ExprId starts = values[5] ? values[5]->expr : expr_array(ir, (ExprId[]){zero, zero}, 2);
    if (sizes_differ(call->fl, expr_size(ir, points, 0), expr_size(ir, starts, 0))) {
        diag_error(call->fl->diags, call->span,
                   "'spatialDistribution' needs as many initialValues as initialPoints");
        return NULL;
    }
    if (values[5] && values[5]->variability > VARIABILITY_PARAMETER &&
        !diag_tolerate(call->fl->diags, call->syntax[5]->span,
                       "the initialValues of 'spatialDistribution' must be parameter expressions"))
        return NULL;
    ExprId operands[] = {values[0]->expr,
                         values[1]->expr,
                         values[2]->expr,
                         values[3]->expr,
                         points,
                         starts,
                         expr_integer(ir, call->output)};
    return value_scalar(call->fl, type_plain(KIND_REAL), VARIABILITY_CONTINUOUS,
                        intrinsic_special(call, KIND_REAL, operands, COUNT_OF(operands)));
}

static const Value *lower_homotopy(const IntrinsicCall *call)
{
    ExprId operands[] = {call->values[0]->expr, call->values[1]->expr};
    bool is_fixed = call->context->frame || call->context->in_action ||
                    call->variability <= VARIABILITY_PARAMETER;
    return intrinsic_result(
        call, KIND_REAL, is_fixed ? operands[0] : intrinsic_special(call, KIND_REAL, operands, 2));
}

/* Events */

static ExprId previous(Ir *ir, ExprId access)
{
    const Variable *variable = ir_variable(ir, expr_accessed(ir, access));
    if (variable->variability <= VARIABILITY_PARAMETER)
        return access;
    return expr_special(ir, SPECIAL_PRE, variable->type, &access, 1);
}

static const Value *value_before(Flattener *fl, const Value *value)
{
    Value *before = value_copy(fl, value);
    if (before->variability > VARIABILITY_DISCRETE)
        before->variability = VARIABILITY_DISCRETE;
    VEC_EACH (field, before->fields)
        field->value = value_before(fl, field->value);
    if (!value_has_fields(value))
        before->expr = map_accesses(fl, value->expr, previous);
    return before;
}

static const Value *lower_pre(const IntrinsicCall *call)
{
    const LowerContext *context = call->context;
    if (call->syntax[0]->kind != AST_REFERENCE)
        return refuse_first_argument(call, "a variable");
    VarId var = expr_accessed(call->fl->ir, call->values[0]->expr);
    bool is_empty = var != VAR_NONE && ir_variable(call->fl->ir, var)->size == 0;
    if (call->variability == VARIABILITY_CONTINUOUS && !context->in_when && !context->in_initial &&
        !is_empty) {
        refuse_first_argument(call, "a discrete variable");
        diag_hint(call->fl->diags, "a continuous variable has a previous value only inside a when");
        return NULL;
    }
    return value_before(call->fl, call->values[0]);
}

/* edge(b) is `b and not pre(b)`, and change(x) is `x <> pre(x)`. */
static const Value *lower_change(const IntrinsicCall *call)
{
    Ir *ir = call->fl->ir;
    const Value *before = lower_pre(call);
    if (!before)
        return NULL;
    ExprId now = call->values[0]->expr;
    ExprId test = call->intrinsic->variant == BUILTIN_AND
                      ? expr_binary(ir, BUILTIN_AND, now, expr_unary(ir, BUILTIN_NOT, before->expr))
                      : expr_binary(ir, BUILTIN_NOT_EQUAL, now, before->expr);
    return value_scalar(call->fl, type_plain(KIND_BOOLEAN), before->variability, test);
}

static const Value *lower_event_operator(const IntrinsicCall *call)
{
    ExprId operands[2] = {EXPR_NONE, EXPR_NONE};
    uint32_t count = 0;
    for (; count < call->count && call->values[count]; count++)
        operands[count] = call->values[count]->expr;
    return value_scalar(call->fl, type_plain(KIND_BOOLEAN), VARIABILITY_DISCRETE,
                        intrinsic_special(call, KIND_BOOLEAN, operands, count));
}

static const Value *lower_sample(const IntrinsicCall *call)
{
    double interval;
    const Value *second = call->values[1];
    if (second && call->values[2])
        return refuse_argument(call, 2, "nothing more");
    if (!second || second->type.kind == KIND_CLOCK)
        return lower_clocked_sample(call, second ? second : call->values[2]);
    if (!type_is_numeric(call->values[0]->type))
        return refuse_argument(call, 0, "a number");
    if (expr_is_literal(call->fl->ir, call->values[1]->expr, &interval) && interval <= 0) {
        diag_error(call->fl->diags, call->syntax[1]->span,
                   "the interval of 'sample' must be positive");
        return NULL;
    }
    if (call->variability <= VARIABILITY_PARAMETER)
        return lower_event_operator(call);
    diag_error(call->fl->diags, call->span,
               "the start and the interval of 'sample' must be parameter expressions");
    return NULL;
}

static const Value *lower_no_event(const IntrinsicCall *call)
{
    LowerContext inner = *call->context;
    inner.no_events = true;
    return lower(&inner, call->syntax[0]);
}

static const Value *lower_pure(const IntrinsicCall *call)
{
    LowerContext inner = *call->context;
    inner.expects_pure = false;
    return lower(&inner, call->syntax[0]);
}

/* smooth(p, e) is e. minimo makes no use of the promise that e is differentiable. */
static const Value *lower_smooth(const IntrinsicCall *call)
{
    return call->values[1];
}

/* assert, reinit and terminate are lowered by equation/effect.c. They arrive here only if they are
 * used as a value. */
static const Value *refuse_as_value(const IntrinsicCall *call)
{
    diag_error(call->fl->diags, call->span, "'%s' has no value, and must stand on its own",
               call->intrinsic->name);
    return NULL;
}

enum {
    NUMBERS = TAKES_NUMBER | AS_ITEMS,
    SIMPLE = TAKES_ORDERED | TAKES_STRING | AS_ITEMS,
    PROFILE = TAKES_NUMBER | AS_VECTOR | AS_OPTIONAL,
    ANYTHING = AS_WRITTEN | AS_REPEATED | AS_OPTIONAL
};

const Intrinsic time_intrinsics[] = {
    {"der", lower_der, SPECIAL_DER, ONLY_IN_MODELS, {{"x", NUMBERS}}},
    {"pre", lower_pre, SPECIAL_PRE, ONLY_IN_MODELS, {{"y", SIMPLE | TAKES_RECORD}}},
    {"edge", lower_change, BUILTIN_AND, ONLY_IN_MODELS, {{"b", TAKES_BOOLEAN | AS_ITEMS}}},
    {"change", lower_change, BUILTIN_NOT_EQUAL, ONLY_IN_MODELS, {{"v", SIMPLE}}},
    {"initial", lower_event_operator, SPECIAL_INITIAL, .flags = ONLY_IN_EQUATIONS},
    {"terminal", lower_event_operator, SPECIAL_TERMINAL, .flags = ONLY_IN_EQUATIONS},
    {"sample",
     lower_sample,
     SPECIAL_SAMPLE,
     ONLY_IN_EQUATIONS,
     {{"start", SIMPLE | TAKES_RECORD},
      {"interval", NUMBERS | TAKES_CLOCK | AS_OPTIONAL},
      {"clock", TAKES_CLOCK | AS_SCALAR | AS_OPTIONAL}}},
    {"noEvent", lower_no_event, .inputs = {{"expr", AS_WRITTEN}}},
    {"smooth", lower_smooth,
     .inputs = {{"p", TAKES_INTEGER | AS_SCALAR | AS_PARAMETER},
                {"expr", TAKES_NUMBER | TAKES_RECORD}}},
    {"pure", lower_pure, .inputs = {{"call", AS_WRITTEN}}},
    {"delay",
     lower_delay,
     SPECIAL_DELAY,
     ONLY_IN_EQUATIONS,
     {{"expr", TAKES_ORDERED | AS_ITEMS},
      {"delayTime", NUMBERS},
      {"delayMax", NUMBERS | AS_PARAMETER | AS_OPTIONAL}}},
    {"homotopy",
     lower_homotopy,
     SPECIAL_HOMOTOPY,
     0,
     {{"actual", NUMBERS}, {"simplified", NUMBERS}}},
    {"spatialDistribution",
     lower_spatial_distribution,
     SPECIAL_TRANSPORT,
     ONLY_IN_EQUATIONS | TWO_OUTPUTS,
     {{"in0", NUMBERS},
      {"in1", NUMBERS},
      {"x", TAKES_NUMBER | AS_SCALAR},
      {"positiveVelocity", TAKES_BOOLEAN | AS_SCALAR},
      {"initialPoints", PROFILE | AS_PARAMETER},
      {"initialValues", PROFILE}}},
    {"assert", refuse_as_value, .inputs = {{"condition", ANYTHING}}},
    {"reinit", refuse_as_value, .inputs = {{"x", ANYTHING}}},
    {"terminate", refuse_as_value, .inputs = {{"message", ANYTHING}}},
    {0}};
