/* Lowers calls that stand alone, as equations or as statements: assert, terminate, reinit
 * (specification, 8.3), and functions that are called for their side effects. */
#include "flatten/connect/connect.h"
#include "flatten/equation/equation.h"

enum {
    LEVEL_ERROR = 2 /* the ordinal of AssertionLevel.error */
};

static ExprId lower_is_error(const LowerContext *context, const AstExpr *level)
{
    Flattener *fl = context->fl;
    Type type = predefined_enumeration(fl, "AssertionLevel");
    const Value *value = lower_as(context, level, type, "the level of assert");
    if (!value)
        return EXPR_NONE;
    if (!context->frame && value->variability > VARIABILITY_PARAMETER) {
        diag_error(fl->diags, level->span, "the level of assert must be a parameter expression");
        return EXPR_NONE;
    }
    return expr_binary(fl->ir, BUILTIN_EQUAL, value->expr, expr_integer(fl->ir, LEVEL_ERROR));
}

/* An assert only observes the simulation, so its condition causes no events. */
static bool lower_assert(const LowerContext *outer, const AstExpr *call, StatementList *statements)
{
    static const char *const names[] = {"condition", "message", "level"};
    const AstExpr *arguments[COUNT_OF(names)] = {0};
    LowerContext context = *outer;
    context.no_events = true;
    if (!match_arguments(&context, call, names, COUNT_OF(names), 2, arguments))
        return false;
    const Value *condition = lower_condition(&context, arguments[0], "the condition of assert");
    const Value *message =
        lower_as(&context, arguments[1], type_plain(KIND_STRING), "the message of assert");
    ExprId is_error = arguments[2] ? lower_is_error(&context, arguments[2]) : EXPR_TRUE;
    if (!condition || !message || !is_error)
        return false;
    if (condition->expr != EXPR_TRUE)
        VEC_PUSH(context.fl->ir->arena, *statements,
                 (Statement){.kind = STATEMENT_ASSERT,
                             .span = call->span,
                             .check = {condition->expr, message->expr, is_error}});
    return true;
}

static bool lower_terminate(const LowerContext *context, const AstExpr *call,
                            StatementList *statements)
{
    static const char *const names[] = {"message"};
    const AstExpr *argument = NULL;
    Ir *ir = context->fl->ir;
    if (context->frame) {
        diag_error(context->fl->diags, call->span, "terminate cannot be used in a function");
        return false;
    }
    if (!match_arguments(context, call, names, 1, 1, &argument))
        return false;
    const Value *message =
        lower_as(context, argument, type_plain(KIND_STRING), "the message of terminate");
    if (message)
        VEC_PUSH(ir->arena, *statements,
                 statement_special(ir, call->span, SPECIAL_TERMINATE, &message->expr, 1));
    return message != NULL;
}

static bool check_state(Flattener *fl, const Value *state, ExprList scalars, const AstExpr *expr)
{
    const char *fault = NULL;
    if (state->type.kind != KIND_REAL)
        fault = text_format(fl->scratch, "is of type %s", value_type_name(fl, state));
    else if (state->variability <= VARIABILITY_PARAMETER)
        fault = state->variability == VARIABILITY_CONSTANT ? "is a constant" : "is a parameter";
    VEC_EACH (scalar, scalars)
        if (!fault && expr_accessed(fl->ir, *scalar) <= VAR_TIME)
            fault = "is not a variable";
    if (fault)
        diag_error(fl->diags, expr->span, "reinit restarts a Real state, but '%s' %s",
                   span_excerpt(fl->scratch, expr->span), fault);
    return !fault;
}

static bool lower_reinit(const LowerContext *context, const AstExpr *call,
                         StatementList *statements)
{
    static const char *const names[] = {"x", "expr"};
    const AstExpr *arguments[COUNT_OF(names)] = {0};
    Flattener *fl = context->fl;
    if (!context->in_when || context->in_action) {
        diag_error(fl->diags, call->span, "reinit can be used only in the body of a when-clause");
        diag_hint(fl->diags, context->in_action
                                 ? "an action restarts a state by assigning it: 'x := value;'"
                                 : "write 'when CONDITION then reinit(...); end when;'");
        return false;
    }
    if (!match_arguments(context, call, names, COUNT_OF(names), 2, arguments))
        return false;
    const Value *state = lower(context, arguments[0]);
    const Value *value = lower(context, arguments[1]);
    ExprList states = {0};
    ExprList values = {0};
    if (state && state->expr)
        add_scalars(fl, state->expr, &states);
    if (!state || !value || !check_state(fl, state, states, arguments[0]) ||
        !(value = value_convert(fl, value, state, arguments[1]->span, "the value of reinit")))
        return false;
    add_scalars(fl, value->expr, &values);
    for (uint32_t i = 0; i < states.count; i++) {
        ExprId operands[] = {states.items[i], values.items[i]};
        VEC_PUSH(fl->ir->arena, *statements,
                 statement_special(fl->ir, call->span, SPECIAL_REINIT, operands, 2));
    }
    return true;
}

static bool lower_procedure(const LowerContext *context, const AstExpr *call,
                            StatementList *statements)
{
    Ir *ir = context->fl->ir;
    LoweredCall lowered = {0};
    if (!lower_call(context, call, &lowered))
        return false;
    if (lowered.call)
        VEC_PUSH(ir->arena, *statements, statement_call(ir, call->span, lowered.call));
    return true;
}

bool lower_effect(const LowerContext *context, const AstExpr *call, StatementList *statements)
{

    if (ast_calls(call, "assert"))
        return lower_assert(context, call, statements);
    if (ast_calls(call, "terminate"))
        return lower_terminate(context, call, statements);
    if (ast_calls(call, "reinit"))
        return lower_reinit(context, call, statements);

    if (is_graph_fact(call)) {
        diag_error(context->fl->diags, call->span,
                   "an operator of the connection graph cannot stand in an algorithm");
        return false;
    }
    return lower_procedure(context, call, statements);
}
