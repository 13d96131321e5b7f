/* The built-in operators of clocks (specification, chapter 16). Their arguments are checked here,
 * and their factors are evaluated. Each becomes an ir Special, which dae/clocks/ resolves. */
#include "flatten/intrinsic/intrinsic.h"

#include "base/verify.h"

#include <string.h>

/* An operator with all its operands but the first, which is each scalar of a value in turn. */
typedef struct {
    Flattener *fl;
    Special special;
    ExprId operands[4];
    uint32_t count;
} OperatorPattern;

static OperatorPattern pattern_of(const IntrinsicCall *call, Special special, const ExprId *further,
                                  uint32_t count)
{
    OperatorPattern pattern = {.fl = call->fl, .special = special, .count = count + 2};
    for (uint32_t i = 0; i < count; i++)
        pattern.operands[i + 1] = further[i];
    pattern.operands[count + 1] = clock_operator_number(call->fl, call->span);
    return pattern;
}

ExprId clock_operator_number(Flattener *fl, Span span)
{
    VEC_PUSH(fl->ir->arena, fl->model->clock_operators, span);
    return expr_integer(fl->ir, fl->model->clock_operators.count - 1);
}

static ExprId apply_to_scalars(OperatorPattern *pattern, ScalarType type, ExprId expr)
{
    Ir *ir = pattern->fl->ir;
    if (ir_expr(ir, expr).rank == 0) {
        pattern->operands[0] = expr;
        return expr_special(ir, pattern->special, type, pattern->operands, pattern->count);
    }
    ExprId at = new_iterator(pattern->fl);
    return expr_tabulate(ir, at, expr_size(ir, expr, 0),
                         apply_to_scalars(pattern, type, expr_element(ir, expr, at)));
}

/* A Real result counts as continuous, like the clocked variables themselves, so that der() of it
 * reaches dae/ and is refused there. That of hold() is discrete. */
static const Value *apply(OperatorPattern *pattern, const Value *value)
{
    Value *result = value_copy(pattern->fl, value);
    bool is_continuous = value->type.kind == KIND_REAL && pattern->special != SPECIAL_HOLD &&
                         pattern->special != SPECIAL_PREVIOUS;
    result->variability = is_continuous ? VARIABILITY_CONTINUOUS : VARIABILITY_DISCRETE;
    VEC_EACH (field, result->fields)
        field->value = field->value->variability <= VARIABILITY_PARAMETER &&
                               value->variability > VARIABILITY_PARAMETER
                           ? field->value
                           : apply(pattern, field->value);
    if (!value_has_fields(value))
        result->expr = apply_to_scalars(pattern, type_scalar(value->type), value->expr);
    return result;
}

/* Returns an optional Integer argument as a literal, or EXPR_NONE after an error. */
static ExprId evaluate_count(const IntrinsicCall *call, const AstExpr *argument, const char *name,
                             double least)
{
    Flattener *fl = call->fl;
    const char *what = text_format(fl->scratch, "the %s of '%s'", name, call->intrinsic->name);
    double number = least;
    if (argument && !evaluate_as(call->context, argument, KIND_INTEGER, what, &number))
        return EXPR_NONE;
    if (!argument || number >= least)
        return expr_integer(fl->ir, number);
    diag_error(fl->diags, argument->span, "%s must be at least %g, but is %g", what, least, number);
    return EXPR_NONE;
}

static bool names_variable(const IntrinsicCall *call, const AstExpr *argument, const Value *value)
{
    if (argument->kind == AST_REFERENCE && value->expr != expr_variable(call->fl->ir, VAR_TIME))
        return true;
    diag_error(call->fl->diags, argument->span, "'%s' takes a variable here, which '%s' is not",
               call->intrinsic->name, span_excerpt(call->fl->scratch, argument->span));
    diag_hint(call->fl->diags,
              "give it to a variable, whose start value then holds until the first tick");
    return false;
}

/* Constructors (16.3) */

/* The inputs of Clock() have other names for each kind of clock. */
enum {
    INPUT_FIRST,
    INPUT_SECOND
};

static const Value *new_clock(const IntrinsicCall *call, Special special, ExprId first,
                              ExprId second)
{
    ExprId operands[] = {first, second, EXPR_NONE};
    uint32_t count = second ? 2 : first ? 1 : 0;
    operands[count] = clock_operator_number(call->fl, call->span);
    return value_scalar(call->fl, type_plain(KIND_CLOCK), VARIABILITY_DISCRETE,
                        expr_special(call->fl->ir, special, TYPE_BOOLEAN, operands, count + 1));
}

static const Value *rational_clock(const IntrinsicCall *call, const Value *counter)
{
    const AstExpr **syntax = call->syntax;
    bool is_periodic = counter->variability <= VARIABILITY_PARAMETER;
    if (!is_periodic && !names_variable(call, syntax[INPUT_FIRST], counter))
        return NULL;
    ExprId count = is_periodic ? evaluate_count(call, syntax[INPUT_FIRST], "intervalCounter", 0)
                               : counter->expr;
    ExprId resolution = evaluate_count(call, syntax[INPUT_SECOND], "resolution", 1);
    if (!count || !resolution)
        return NULL;
    return expr_is(call->fl->ir, count, 0)
               ? new_clock(call, SPECIAL_INFERRED_CLOCK, EXPR_NONE, EXPR_NONE)
               : new_clock(call, SPECIAL_RATIONAL_CLOCK, count, resolution);
}

static const Value *real_clock(const IntrinsicCall *call, const Value *interval)
{
    Span span = call->syntax[INPUT_FIRST]->span;
    if (call->syntax[INPUT_SECOND]) {
        diag_error(call->fl->diags, span, "a Clock with a resolution needs an Integer here");
        return NULL;
    }
    if (expr_literal_or(call->fl->ir, interval->expr, 1) <= 0) {
        diag_error(call->fl->diags, span, "the interval of a Clock must be positive");
        return NULL;
    }
    if (interval->variability > VARIABILITY_PARAMETER &&
        !names_variable(call, call->syntax[INPUT_FIRST], interval))
        return NULL;
    return new_clock(call, SPECIAL_REAL_CLOCK, interval->expr, EXPR_NONE);
}

static const Value *event_clock(const IntrinsicCall *call, const Value *condition)
{
    Flattener *fl = call->fl;
    const AstExpr *second = call->syntax[INPUT_SECOND];
    const Value *start = second ? lower_as(call->context, second, type_plain(KIND_REAL),
                                           "the startInterval of 'Clock'")
                                : value_literal(fl, type_plain(KIND_REAL), VARIABILITY_CONSTANT, 0);
    if (!start)
        return NULL;
    if (condition->variability == VARIABILITY_CONTINUOUS)
        diag_error(fl->diags, call->span, "the condition of a Clock must change only at events");
    else if (start->variability > VARIABILITY_PARAMETER)
        diag_error(fl->diags, call->span,
                   "the startInterval of a Clock must be a parameter expression");
    else
        return new_clock(call, SPECIAL_EVENT_CLOCK, condition->expr, start->expr);
    return NULL;
}

static const Value *solver_clock(const IntrinsicCall *call, const Value *clock)
{
    Flattener *fl = call->fl;
    const AstExpr *second = call->syntax[INPUT_SECOND];
    double id;
    if (!second)
        return clock;
    if (!evaluate_as(call->context, second, KIND_STRING, "the solverMethod of 'Clock'", &id))
        return NULL;
    const char *name = name_by_id(fl->ir->strings, (uint32_t)id)->text;
    Nearest nearest = {.wanted = name};
    for (SolverMethod method = 0; method < METHOD_COUNT; method++) {
        if (strcmp(name, solver_method_spelling(method)) == 0)
            return new_clock(call, SPECIAL_SOLVER_CLOCK, clock->expr, expr_integer(fl->ir, method));
        nearest_offer(&nearest, solver_method_spelling(method));
    }
    diag_error(fl->diags, second->span, "there is no solver method \"%s\"", name);
    diag_hint(fl->diags, "docs/clocks.md lists them; \"External\" controls its error");
    diag_suggest(fl->diags, &nearest);
    return NULL;
}

/* The row of Clock lists the names of the first input, and then those of the second, after the two
 * positions. This moves each named argument to its position. */
static bool place_named_inputs(const IntrinsicCall *call)
{
    enum {
        FIRST_NAMES_END = 5
    };
    for (uint32_t i = INPUT_SECOND + 1; i < call->count; i++) {
        const AstExpr **place = &call->syntax[i < FIRST_NAMES_END ? INPUT_FIRST : INPUT_SECOND];
        if (call->syntax[i] && *place) {
            diag_error(call->fl->diags, call->syntax[i]->span,
                       "no kind of Clock takes these arguments");
            return false;
        }
        *place = *place ? *place : call->syntax[i];
    }
    return true;
}

static const Value *lower_clock(const IntrinsicCall *call)
{
    bool names_interval = call->syntax[2] != NULL;
    if (!place_named_inputs(call))
        return NULL;
    if (!call->syntax[INPUT_FIRST])
        return new_clock(call, SPECIAL_INFERRED_CLOCK, EXPR_NONE, EXPR_NONE);
    LowerContext context = *call->context;
    context.is_event_condition = true;
    const Value *first = call->values[INPUT_FIRST] = lower(&context, call->syntax[INPUT_FIRST]);
    if (!first)
        return NULL;
    switch (first->rank == 0 ? first->type.kind : KIND_RECORD) {
    case KIND_INTEGER:
        return names_interval ? real_clock(call, first) : rational_clock(call, first);
    case KIND_REAL:
        return real_clock(call, first);
    case KIND_BOOLEAN:
        return event_clock(call, first);
    case KIND_CLOCK:
        return solver_clock(call, first);
    default:
        return refuse_argument(call, INPUT_FIRST, "a number, a Boolean or a Clock");
    }
}

/* Conversions (16.4 and 16.5) */

const Value *lower_clocked_sample(const IntrinsicCall *call, const Value *clock)
{
    ExprId named = clock ? clock->expr : EXPR_NONE;
    OperatorPattern pattern = pattern_of(call, SPECIAL_CLOCKED_SAMPLE, &named, clock != NULL);
    return apply(&pattern, call->values[0]);
}

/* previous() and hold() of a parameter are that parameter. */
static const Value *lower_memory(const IntrinsicCall *call)
{
    const Value *value = call->values[0];
    if (value->variability <= VARIABILITY_PARAMETER)
        return value;
    if (!names_variable(call, call->syntax[0], value))
        return NULL;
    OperatorPattern pattern = pattern_of(call, (Special)call->intrinsic->variant, NULL, 0);
    return apply(&pattern, value);
}

/* The counts that follow the value are a factor, or a counter and a resolution. */
static const Value *lower_conversion(const IntrinsicCall *call)
{
    const Value *value = call->values[0];
    Special special = (Special)call->intrinsic->variant;
    if (special == SPECIAL_BACK_SAMPLE && value->type.kind != KIND_CLOCK &&
        !names_variable(call, call->syntax[0], value))
        return NULL;
    ExprId counts[2] = {EXPR_NONE, EXPR_NONE};
    assert(call->count >= 1 && call->count <= 1 + COUNT_OF(counts));
    for (uint32_t i = 1; i < call->count; i++) {
        counts[i - 1] =
            evaluate_count(call, call->syntax[i], call->intrinsic->inputs[i].name, i - 1);
        if (!counts[i - 1])
            return NULL;
    }
    OperatorPattern pattern = pattern_of(call, special, counts, call->count - 1);
    return apply(&pattern, value);
}

/* interval() and firstTick() (16.10) */
static const Value *lower_tick_query(const IntrinsicCall *call)
{
    Flattener *fl = call->fl;
    ExprList operands = {0};
    if (call->values[0])
        value_exprs(fl, call->values[0], &operands);
    VEC_PUSH(fl->scratch, operands, clock_operator_number(fl, call->span));
    TypeKind kind = call->intrinsic->variant == SPECIAL_INTERVAL ? KIND_REAL : KIND_BOOLEAN;
    return value_scalar(fl, type_plain(kind), VARIABILITY_DISCRETE,
                        intrinsic_special(call, kind, operands.items, operands.count));
}

enum {
    VALUE = TAKES_ORDERED | TAKES_STRING | TAKES_RECORD,
    SIGNAL = VALUE | TAKES_CLOCK,
    OPTION = AS_WRITTEN | AS_OPTIONAL
};

const Intrinsic clock_intrinsics[] = {
    {"Clock",
     lower_clock,
     0,
     ONLY_IN_EQUATIONS,
     {{"intervalCounter", OPTION},
      {"resolution", OPTION},
      {"interval", OPTION},
      {"condition", OPTION},
      {"c", OPTION},
      {"startInterval", OPTION},
      {"solverMethod", OPTION}}},
    {"previous", lower_memory, SPECIAL_PREVIOUS, ONLY_IN_EQUATIONS, {{"u", VALUE}}},
    {"hold", lower_memory, SPECIAL_HOLD, ONLY_IN_EQUATIONS, {{"u", VALUE}}},
    {"subSample",
     lower_conversion,
     SPECIAL_SUB_SAMPLE,
     ONLY_IN_EQUATIONS,
     {{"u", SIGNAL}, {"factor", OPTION}}},
    {"superSample",
     lower_conversion,
     SPECIAL_SUPER_SAMPLE,
     ONLY_IN_EQUATIONS,
     {{"u", SIGNAL}, {"factor", OPTION}}},
    {"shiftSample",
     lower_conversion,
     SPECIAL_SHIFT_SAMPLE,
     ONLY_IN_EQUATIONS,
     {{"u", SIGNAL}, {"shiftCounter", AS_WRITTEN}, {"resolution", OPTION}}},
    {"backSample",
     lower_conversion,
     SPECIAL_BACK_SAMPLE,
     ONLY_IN_EQUATIONS,
     {{"u", SIGNAL}, {"backCounter", AS_WRITTEN}, {"resolution", OPTION}}},
    {"noClock", lower_conversion, SPECIAL_NO_CLOCK, ONLY_IN_EQUATIONS, {{"u", VALUE}}},
    {"interval",
     lower_tick_query,
     SPECIAL_INTERVAL,
     ONLY_IN_EQUATIONS,
     {{"u", SIGNAL | AS_OPTIONAL}}},
    {"firstTick",
     lower_tick_query,
     SPECIAL_FIRST_TICK,
     ONLY_IN_EQUATIONS,
     {{"u", SIGNAL | AS_OPTIONAL}}},
    {0}};
